from django.apps import AppConfig


class SiteConfig(AppConfig):
    name = "tagtrail"

    def ready(self) -> None:
        import tagtrail.celery  # noqa: F401
