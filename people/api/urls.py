from django.urls import path
from rest_framework.routers import SimpleRouter

from people.api import account, members, notifications, reports
from people.ties import CHANGES

router = SimpleRouter(use_regex_path=False)
router.register("user/tokens", account.Tokens, basename="api_token")
router.register("invitations", account.Invitations, basename="api_invitation")

urlpatterns = [
    path("user/profile/", account.Profile.as_view()),
    path("user/settings/", account.Settings.as_view()),
    path("people/", members.Members.as_view()),
    path("people/<str:username>/", members.Member.as_view()),
    path("people/<str:username>/friends/", members.MemberFriends.as_view()),
    *(
        path(f"people/<str:username>/{name}/", members.ChangeTie.as_view(), {"service": service})
        for name, service in CHANGES.items()
    ),
    path("people/<str:username>/block/", members.Block.as_view()),
    path("people/<str:username>/unblock/", members.Unblock.as_view()),
    path("notifications/", notifications.Notifications.as_view()),
    path("notifications/read/", notifications.MarkRead.as_view()),
    path("reports/", reports.Reports.as_view()),
    *router.urls,
]
