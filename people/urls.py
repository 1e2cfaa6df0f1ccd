from django.urls import include, path

from people.ties import CHANGES
from people.views import joining, members, notifications, reports, settings, ties

urlpatterns = [
    path("accounts/password/reset/", joining.reset_password),
    path("accounts/", include("allauth.account.urls")),
    path("accounts/2fa/", include("allauth.mfa.urls")),
    path("join/<key>/", joining.join, name="join"),
    path("welcome/", joining.welcome, name="welcome"),
    path("friends/", members.friends, name="friends"),
    path("people/", members.directory, name="members"),
    path("people/<username>/", members.profile, name="profile"),
    path("people/<username>/friends/", members.member_friends, name="member_friends"),
    *(
        path(f"people/<username>/{name}/", ties.change, {"service": service}, name=name)
        for name, service in CHANGES.items()
    ),
    path("people/<username>/block/", ties.block, name="block"),
    path("people/<username>/unblock/", ties.unblock, name="unblock"),
    path("notifications/", notifications.notifications, name="notifications"),
    path("unsubscribe/<key>/", notifications.unsubscribe, name="unsubscribe"),
    path("report/", reports.report, name="report"),
    path("settings/", settings.general, name="settings"),
    path("settings/security/", settings.security, name="security"),
    path("settings/tokens/", settings.tokens, name="api_tokens"),
    path("settings/tokens/<int:pk>/revoke/", settings.revoke_token, name="revoke_token"),
    path("settings/invitations/", settings.invite, name="invitations"),
    path(
        "settings/invitations/<int:pk>/withdraw/",
        settings.withdraw_invitation,
        name="withdraw_invitation",
    ),
    path("settings/blocked/", settings.blocked, name="blocked"),
    path("settings/data/", settings.data, name="settings_data"),
    path("api/", include("people.api.urls")),
    path("", include("people.facebook.urls")),
]
