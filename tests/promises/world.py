"""A small site with one of everything, whose texts are all hostile and say who may read them."""

import io
from collections import defaultdict
from contextlib import contextmanager
from datetime import timedelta
from random import Random
from typing import NamedTuple

from allauth.account.models import EmailAddress, EmailConfirmationHMAC
from django.core import signing
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import transaction
from django.utils import timezone

from bookmarks import clicks, services, sharing, writing
from bookmarks.capture.services import create_feed_key
from bookmarks.models import Bookmark, PageText, Tag
from bookmarks.reader.models import LinkCheck
from bookmarks.transfer.services import start_import
from bookmarks.upkeep import bulk, rules, searches
from common import worker
from people import accounts, invitations, ties, tokens
from people.facebook.models import Connection, FacebookFriend
from people.models import User
from people.relationships import friend_ids
from races.core.trainer import Trait
from races.services import entering, organising, results, trackers
from races.sharing import cheers, comments, posts
from races.sharing.subjects import Subject
from races.training import plans, runs, workouts
from recommender import services as discovering
from tests.races import tracks

OWNER, FRIEND = {"owner"}, {"owner", "friend"}
EVERYONE = FRIEND | {"follower", "stranger", "visitor"}
VIEWERS = ["owner", "friend", "follower", "blocked", "stranger", "visitor"]
AUDIENCES = {"private": OWNER, "friends": FRIEND, "public": EVERYONE}
# A word in every text, and who may ever be sent it.
WORDS = {"private": "zprivate", "friends": "zfriends", "public": "zpublic"}
MARKUP = "\"'><xss xss=1>&lt;{{7*7}}"
TAG = "zpublic\"'><xss>"
TOPICS = ["rust async tokio", "baking bread rye", f"running shoes {TAG}"]


def text(visibility):
    return f"={WORDS[visibility]} </title></script>]]>{MARKUP}\r\nXSS:1"


def tag(visibility):
    return f"{WORDS[visibility]}\"'><xss>"


def address(topic, number):
    return f"https://{TOPICS[topic].split()[0]}{number}.example/"


class Thing(NamedTuple):
    """What fills a route's blanks, and who may know that it exists."""

    blanks: dict
    audience: set


@contextmanager
def undone():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


class World:
    """Starts with public data alone. Olive owns whatever `things` names."""

    def __init__(self):
        self.things, self.keys = defaultdict(list), {}
        name = text("public").replace("\r\n", " ")
        self.users = {
            role: User.objects.create_user(username, display_name=name, bio=text("public"))
            for role, username in zip(VIEWERS, ["olive", "fred", "flo", "bo", "sam"], strict=False)
        }
        self.owner, self.friend = self.users["owner"], self.users["friend"]
        self.crowd = [User.objects.create_user(f"member{number}") for number in range(9)]
        self.discreet = User.objects.create_user("dora", is_discreet=True)
        self._add_community()
        self._name("member", EVERYONE, username="olive")
        self._name("tag name", {*VIEWERS}, name="rust")
        self._name("format", {*VIEWERS}, kind="csv")
        self._name("format", {*VIEWERS}, kind="html")
        self._name("format", {*VIEWERS}, kind="json")
        self.add_shareable("public")

    def _name(self, what, audience, /, **blanks):
        self.things[what].append(Thing(blanks, audience))

    def _add_community(self):
        rng, stranger = Random(1), self.users["stranger"]
        for number, member in enumerate([*self.users.values(), *self.crowd, self.discreet]):
            drafts = [
                writing.Draft(
                    url=address(topic, page),
                    title=f"{TOPICS[topic]} {page}",
                    tags=" ".join(rng.sample(TOPICS[topic].split(), 2)),
                    visibility="public",
                    date_added=timezone.now() - timedelta(hours=rng.uniform(1, 500)),
                )
                for topic in (number % 3, (number + 1) % 3)
                for page in rng.sample(range(8), 3)
            ]
            with writing.locked(member) as library:
                writing.add(library, drafts)
        for one, other in (self.owner, self.friend), (stranger, self.crowd[0]), self.crowd[:2]:
            befriend(one, other)
        ties.follow(user=self.users["follower"], other=self.owner)
        ties.block(user=self.owner, other=self.users["blocked"])
        for member in self.owner, stranger, *self.crowd[:3]:
            Connection.objects.create(user=member, uid=member.username, state="synced")

    def add_shareable(self, visibility):
        """A bookmark of a new page and some of known ones, a race and a workout."""
        owner, audience, words = self.owner, AUDIENCES[visibility], text(visibility)
        number = list(AUDIENCES).index(visibility)
        unsaved = [
            url
            for url in (address(topic, page) for page in range(8) for topic in range(3))
            if not owner.bookmarks.filter(url=url).exists()
        ]
        for url in [*unsaved[:4], f"https://{WORDS[visibility]}.example/\"'><xss>"]:
            bookmark = services.save_bookmark(
                owner=owner,
                url=url,
                title=words,
                description=words,
                tag_names=["rust", "bread", tag(visibility)],
                visibility=visibility,
            )
        self._name("bookmark", audience, pk=bookmark.pk, kind="page", action="save")
        self._name("link", audience, page=f"{bookmark.page:016x}")
        self._name("click", audience, token=clicks.click_token(owner, bookmark, ["rust"]))

        start = timezone.now() - timedelta(minutes=30)
        race = organising.create_race(
            owner=owner,
            name=words,
            description=words,
            place=words,
            distance_m=1000,
            starts_at=start,
            ends_at=start + timedelta(hours=2),
            visibility=visibility,
        )
        entering.join(user=owner, race=race)
        points = tracks.run(4, 300, start=start.timestamp())
        results.report(user=owner, race_id=race.pk, points=points)
        comment = comments.add_comment(user=owner, subject=Subject(race), text=words)
        cheers.cheer(user=owner, subject=Subject(race))
        self._name("race", audience, pk=race.pk, username="olive")
        self._name("comment", audience, pk=comment.pk)
        if visibility == "public":
            self.race = race
            self._name("post", audience, key=posts.publish(user=owner, race=race).key)

        file = activity(start.timestamp() - 86_400 * (number + 1))
        upload = workouts.upload_workout(owner=owner, file=file, name=words, visibility=visibility)
        self._name("workout", audience, pk=upload.workout.pk)

    def add_secrets(self):
        """What is for the owner alone, much of it attached to what she shares."""
        self.add_shareable("private")
        self._annotate_bookmarks()
        self._add_upkeep()
        self._add_training()
        self._add_hidden_ties()
        self._add_keys()

    def _annotate_bookmarks(self):
        owner, secret = self.owner, text("private")
        accounts.update_settings(user=owner, shares_clicks=False)
        for number, bookmark in enumerate(owner.bookmarks.order_by("pk")):
            PageText.objects.create(bookmark=bookmark, text=secret)
            found = {"state": "moved", "moved_to": f"https://zprivate.example/moved/{number}"}
            LinkCheck.objects.update_or_create(bookmark=bookmark, owner=owner, defaults=found)
            Bookmark.objects.filter(pk=bookmark.pk).update(is_dead=True)
            services.edit_bookmark(
                owner=owner,
                pk=bookmark.pk,
                notes=f"{secret} [link](javascript:xss)",
                tag_names=[*bookmark.tag_names, ".zprivate", "for:zprivate"],
                unread=True,
                is_archived=number % 3 == 0,
            )
        for bookmark in Bookmark.objects.filter(owner__in=self.crowd[:3]):
            opened = clicks.Opened(bookmark, True, bookmark.tag_names)
            clicks.count_click(user=owner, opened=opened)
        discovering.set_taste(user=owner, topics=["rust", tag("private")])
        discovering.answer_friend(user=owner, username="sam", action="dismiss")
        self._name("tag", OWNER, pk=Tag.objects.get(owner=owner, name="rust").pk)

    def _add_upkeep(self):
        owner, secret = self.owner, text("private")
        self.binned = services.save_bookmark(
            owner=owner,
            url="javascript:xss('zprivate')",
            title=secret,
            tag_names=["rust", "tokio"],
            visibility="public",
        )
        self.deletion = bulk.edit_bookmarks(owner=owner, action="delete", ids=[self.binned.pk])
        # Only a large edit is kept as a row.
        self.deletion.save()
        self._name("bulk edit", OWNER, pk=self.deletion.pk)
        services.save_bookmark(owner=owner, url="javascript:xss('zprivate', 2)")
        rule = rules.save_rule(owner=owner, pattern="zprivate.example", tag_names=[tag("private")])
        self._name("rule", OWNER, pk=rule.pk)
        self.search = searches.save_search(owner=owner, name=secret, search="rust -zprivate")
        self._name("saved search", OWNER, pk=self.search.pk)
        file = b'<DL><DT><A HREF="https://zprivate.example/imported" PRIVATE="0" TAGS="rust">Z</A>'
        source = start_import(
            owner=owner, file=io.BytesIO(file), name=secret, keep_visibility=False
        )
        self._name("import", OWNER, pk=source.pk)
        while worker.run_next():
            pass

    def _add_training(self):
        owner = self.owner
        plan = plans.save_plan(
            user=owner, name=text("private"), sport="running", traits=[Trait(1000, 3)]
        )
        run = runs.start_run(user=owner, plan=plan)
        runs.report(run=run, points=tracks.run(3, 60, start=timezone.now().timestamp() - 60))
        self._name("plan", OWNER, pk=plan.pk)
        self._name("run", OWNER, pk=run.pk)
        offer = plans.offer_coaching(coach=self.crowd[4], username="olive")
        self._name("coaching", OWNER, pk=offer.pk)
        for workout in owner.workouts.all():
            workout.shape = [[east + 7, -north] for east, north in workout.shape]
            workout.save()

    def _add_hidden_ties(self):
        owner = self.owner
        for member in owner, *User.objects.filter(pk__in=friend_ids(self.users["stranger"])):
            befriend(self.discreet, member)
        for member in self.crowd[:3]:
            FacebookFriend.objects.create(connection=owner.facebook, friend=member.facebook)
            FacebookFriend.objects.create(connection=member.facebook, friend=owner.facebook)
        ties.follow(user=owner, other=self.crowd[5])
        ties.request_friendship(user=owner, other=self.crowd[6])
        ties.block(user=owner, other=self.crowd[7])

    def _add_keys(self):
        owner, secret = self.owner, text("private")
        email = EmailAddress.objects.create(user=owner, email="zprivate@example.org", primary=True)
        User.objects.filter(pk=owner.pk).update(email=email.email)
        owner.refresh_from_db()
        token = tokens.create_token(user=owner, name=secret)
        self._name("token", OWNER, pk=owner.api_tokens.get().pk)
        feed, feed_path = create_feed_key(owner=owner, name=secret)
        self._name("feed key", OWNER, pk=feed.pk)
        invitation = invitations.issue(inviter=owner, note=secret)
        self._name("invitation", OWNER, pk=owner.invitations.get().pk)
        race = owner.races.get(visibility="private")
        organising.set_link(user=owner, race=race, on=True)
        uid, _, reset = accounts.reset_path(owner).split("/")[-2].partition("-")
        self.keys = {
            "api": {"key": token},
            "feed": {"key": feed_path.split("/")[2], "feed": "all"},
            "join": {"key": invitation.split("/")[2]},
            "race link": {"key": race.link_key, "pk": race.pk},
            "tracker": {"key": trackers.new_address(user=owner)},
            "reset": {"key": reset, "uidb36": uid},
            "confirm": {"key": EmailConfirmationHMAC(email).key},
            "unsubscribe": {"key": signing.Signer(salt="unsubscribe").sign(str(owner.pk))},
        }

    def add_friends_only(self):
        self.add_shareable("friends")
        bookmark = self.owner.bookmarks.filter(visibility="friends").latest("pk")
        sharing.send_bookmark(
            sender=self.owner, pk=bookmark.pk, username="fred", message=text("friends")
        )

    def complete(self):
        self.add_secrets()
        self.add_friends_only()
        return self


def befriend(one, other):
    ties.request_friendship(user=one, other=other)
    ties.accept_friendship(user=other, other=one)


def activity(start):
    return SimpleUploadedFile("run.gpx", tracks.gpx(tracks.run(4, 300, start=start, every=10)))
