from people.facebook.models import FacebookFriend
from people.models import Viewer
from people.relationships import Ids, hidden_ids


def facebook_friend_ids(user: Viewer) -> Ids:
    """The member's Facebook friends here, to show to that member alone. A subquery.

    Those who asked not to be suggested are left out, as are the blocked and the suspended.
    """
    return (
        FacebookFriend.objects.filter(
            connection__user=user.pk or 0, friend__user__is_discreet=False
        )
        .exclude(friend__user__in=hidden_ids(user))
        .values_list("friend__user", flat=True)
    )
