"""Made-up cheers and comments on the demo's races."""

from collections.abc import Sequence
from datetime import timedelta
from random import Random

from django.utils import timezone

from people.models import User
from races.models import Race, Status
from races.sharing.models import Cheer, Comment

ON_RACES: dict[str, list[str]] = {
    Status.FUTURE: [
        "Is anyone aiming for an easy pace? I would love company.",
        "Count me in, from three time zones away.",
        "The forecast says dry. No excuses!",
        "This will be my first race since the spring.",
    ],
    Status.ONGOING: ["What a fight at the front!", "Watching from the sofa. Go, all of you!"],
    Status.FINISHED: [
        "Thanks for organising. Same again next month?",
        "That headwind on the way back was something.",
        "Slower than I hoped, happier than I expected.",
    ],
}
ON_RESULTS = ["Strong finish!", "You made that look easy.", "Well paced. I could not hold on."]


def add(members: Sequence[User], rng: Random) -> None:
    me, others = members[0], list(members[1:12])
    cheers, comments = [], []
    for race in Race.objects.filter(owner__in=[me, *others]).order_by("pk"):
        cheers += [Cheer(user=user, race=race) for user in rng.sample(others, len(others) // 2)]
        said = zip(rng.sample(others, 2), rng.sample(ON_RACES[race.status], 2), strict=True)
        comments += [Comment(owner=user, race=race, text=text) for user, text in said]
        if race.status == Status.FINISHED and (entry := race.entries.filter(user=me).first()):
            fans = rng.sample(others, min(3, len(others)))
            cheers += [Cheer(user=fan, race=race, entry=entry) for fan in fans]
            text = rng.choice(ON_RESULTS)
            comments.append(Comment(owner=fans[0], race=race, entry=entry, text=text))
    for comment in comments:
        comment.created_at = timezone.now() - timedelta(minutes=rng.randrange(1, 12))
    Cheer.objects.bulk_create(cheers)
    Comment.objects.bulk_create(comments)
