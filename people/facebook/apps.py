from django.apps import AppConfig


class FacebookConfig(AppConfig):
    name = "people.facebook"

    def ready(self) -> None:
        from allauth.socialaccount.signals import social_account_added

        from people.facebook.login import keep_token

        # allauth's adapter has no hook for connecting an existing account.
        social_account_added.connect(keep_token)
