"""A made-up community, so that every feature has something to show."""

import csv
from datetime import timedelta
from itertools import combinations
from pathlib import Path
from random import Random

from django.db import transaction
from django.utils import timezone

from bookmarks import writing
from common.errors import Refused
from people import ties
from people.models import User
from races import demo as race_demo
from tagtrail.accounts import delete_member

# Named for birds, so that nobody takes them for real people. The first is the one who logs in.
INTERESTS = {
    "robin": "python running cooking",
    "wren": "running outdoors cooking",
    "finch": "python servers running",
    "heron": "cooking space running",
    "swift": "running web python",
    "lark": "web cooking",
    "plover": "outdoors running space",
    "kestrel": "data python",
    "linnet": "cooking outdoors",
    "merlin": "servers python web",
    "oriole": "space data",
    "pipit": "running cooking",
    "raven": "servers space",
    "siskin": "web data python",
    "tern": "outdoors running",
    "avocet": "cooking python running",
    "curlew": "space outdoors",
    "dunlin": "python running data",
    "egret": "web servers",
    "jay": "data space cooking",
    "puffin": "outdoors cooking servers",
    "sparrow": "python web cooking",
    "starling": "running data",
    "teal": "servers outdoors web",
}
TOPIC_NAMES = {
    "python": "Python",
    "web": "web design",
    "data": "statistics",
    "running": "running",
    "cooking": "cooking",
    "space": "the night sky",
    "servers": "home servers",
    "outdoors": "long walks and rides",
}
NOTES = ["Come back to this **before the weekend**.", "Wren recommended it.\n\n- read\n- try it"]


@transaction.atomic
def add(password: str) -> User:
    if User.objects.filter(is_demo=True).exists():
        raise Refused("The demo is already here. `tagtrail demo --remove` takes it away.")
    rng = Random(1)
    with (Path(__file__).parent / "pages.tsv").open(encoding="utf-8") as file:
        pages = list(csv.DictReader(file, delimiter="\t"))
    members = {name: _member(name) for name in INTERESTS}
    for name, member in members.items():
        liked = [page for page in pages if page["topic"] in INTERESTS[name].split()]
        chosen = rng.sample(liked, round(len(liked) * rng.uniform(0.55, 0.8)))
        with writing.locked(member) as library:
            writing.add(library, [_draft(page, rng) for page in chosen])
    _connect(members, rng)
    first, *_ = everyone = list(members.values())
    first.set_password(password)
    first.save(update_fields=["password"])
    race_demo.add(everyone, rng)
    return first


def remove() -> int:
    members = list(User.objects.filter(is_demo=True))
    for member in members:
        delete_member(member)
    return len(members)


def _member(name: str) -> User:
    username = name
    while User.objects.filter(username__iexact=username).exists():
        username += "-demo"
    *others, last = (TOPIC_NAMES[topic] for topic in INTERESTS[name].split())
    bio = f"A made-up member, fond of {', '.join(others)} and {last}."
    return User.objects.create_user(username, display_name=name.title(), bio=bio, is_demo=True)


def _draft(page: dict[str, str], rng: Random) -> writing.Draft:
    main, *others = page["tags"].split()
    added = timezone.now() - timedelta(days=120 * rng.random() ** 2)
    return writing.Draft(
        url=page["url"],
        title=page["title"],
        description=page["description"] if rng.random() < 0.85 else "",
        notes=rng.choice(NOTES) if rng.random() < 0.1 else "",
        tags=" ".join([main, *(tag for tag in others if rng.random() < 0.8)]),
        visibility=rng.choices(["public", "friends", "private"], [85, 8, 7])[0],
        unread=rng.random() < 0.15,
        may_fetch=False,
        date_added=added,
        date_modified=added,
    )


def _connect(members: dict[str, User], rng: Random) -> None:
    first, *others = members.values()
    pairs = [(first, other) for other in others[:4]]
    for one, other in combinations(list(members)[1:], 2):
        shared = set(INTERESTS[one].split()) & set(INTERESTS[other].split())
        if rng.random() < 0.18 * len(shared):
            pairs.append((members[one], members[other]))
    for asking, asked in pairs:
        ties.request_friendship(user=asking, other=asked)
        ties.accept_friendship(user=asked, other=asking)
    ties.request_friendship(user=others[5], other=first)
    ties.follow(user=first, other=others[6])
    ties.follow(user=others[7], other=first)
