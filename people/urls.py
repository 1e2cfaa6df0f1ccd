from django.urls import include, path
from django.views.generic import RedirectView

from people import ties
from people.views import members
from people.views import ties as tie_views

TIE_CHANGES = {
    "friend_request": ties.request_friendship,
    "friend_accept": ties.accept_friendship,
    "friend_decline": ties.decline_friendship,
    "unfriend": ties.unfriend,
    "follow": ties.follow,
    "unfollow": ties.unfollow,
}

urlpatterns = [
    path("accounts/", include("allauth.urls")),
    path("friends/", members.friends, name="friends"),
    path("people/", members.directory, name="members"),
    path("people/<username>/", members.profile, name="profile"),
    path("people/<username>/friends/", members.member_friends, name="member_friends"),
    *(
        path(f"people/<username>/{name}/", tie_views.change, {"service": service}, name=name)
        for name, service in TIE_CHANGES.items()
    ),
    path("people/<username>/block/", tie_views.block, name="block"),
    path("people/<username>/unblock/", tie_views.unblock, name="unblock"),
    *(
        path(f"{name}/", RedirectView.as_view(pattern_name="friends"), name=name)
        for name in ("settings", "notifications", "report")
    ),
]
