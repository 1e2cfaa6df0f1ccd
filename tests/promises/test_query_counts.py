"""No page, endpoint or admin list asks the database once for each of its rows."""

import re
from collections import Counter
from datetime import timedelta

from django.contrib import admin
from django.db import connection
from django.urls import reverse
from django.utils import timezone

from bookmarks import clicks, services, sharing
from bookmarks.capture.services import create_feed_key
from bookmarks.upkeep import rules, searches
from people import invitations, ties, tokens
from people.models import User
from races.core.trainer import Trait
from races.services import entering, organising, results
from races.sharing import cheers, comments, posts
from races.sharing.subjects import Subject
from races.training import plans, workouts
from recommender.tasks import start_rebuild
from tests.promises.routes import ROUTES
from tests.promises.world import activity, befriend
from tests.races import tracks

# More than any fixed number of like statements, such as one for each of five tags.
ROWS = 6
SEARCHES = [
    f"{path}?scope={scope}&q={query}"
    for path in ("/bookmarks", "/api/search/")
    for scope in ("mine", "friends", "everyone")
    for query in ("", "rust")
]


def add_one_of_everything(world, number):
    owner = world.owner
    friend, fan, asker, foe = (User.objects.create_user(f"{role}{number}") for role in "wxyz")
    befriend(owner, friend)
    ties.follow(user=fan, other=owner)
    ties.request_friendship(user=asker, other=owner)
    ties.block(user=owner, other=foe)
    linked = owner.bookmarks.get(pk=world.things["bookmark"][0].blanks["pk"])
    shared = {"tag_names": ["rust", f"tag{number}"], "visibility": "public"}
    for member in owner, friend, fan:
        own = services.save_bookmark(
            owner=member, url=f"https://{member}.example/{number}", **shared
        )
        clicks.count_click(user=member, opened=clicks.Opened(own, True, ["rust"]))
    for member in friend, fan:
        copy = services.save_bookmark(owner=member, url=linked.url, **shared)
        if member == friend:
            sharing.send_bookmark(sender=friend, pk=copy.pk, username="olive", message="")
    binned = services.save_bookmark(owner=owner, url=f"https://bin.example/{number}")
    services.delete_bookmarks(owner=owner, ids=[binned.pk])
    rules.save_rule(owner=owner, pattern=f"rule{number}.example", tag_names=["a"])
    searches.save_search(owner=owner, name=f"Search {number}", search="rust")
    tokens.create_token(user=owner)
    create_feed_key(owner=owner)
    invitations.issue(inviter=owner, note="")
    add_racing(world, friend, number)


def add_racing(world, friend, number):
    owner, start = world.owner, world.race.starts_at
    race = organising.create_race(
        owner=friend,
        name="Another race",
        distance_m=1000,
        starts_at=start,
        ends_at=start + timedelta(hours=2),
        visibility="public",
    )
    for runner, entered in (friend, world.race), (friend, race), (owner, race):
        entering.join(user=runner, race=entered)
        points = tracks.run(4, 300, start=start.timestamp())
        results.report(user=runner, race_id=entered.pk, points=points)
        posts.publish(user=runner, race=entered)
    for subject in Subject(world.race), Subject(world.race, world.race.entries.get(user=owner)):
        comments.add_comment(user=friend, subject=subject, text="Go!")
        cheers.cheer(user=friend, subject=subject)
    for member in owner, friend:
        file = activity(timezone.now().timestamp() - 86_400 * (10 + number))
        workouts.upload_workout(owner=member, file=file, name="Run", visibility="public")
    plans.save_plan(user=owner, name="Plan", sport="running", traits=[Trait(1000, 3)])
    plans.offer_coaching(coach=friend, username="olive")


def statements_of(browser, path):
    """How often each statement ran, whatever its values. None if the page was not served."""
    statements = Counter()

    def note(execute, sql, *arguments):
        statements[re.sub(r"(-?\d+|%s)(, (-?\d+|%s))*", "?", sql)] += 1
        return execute(sql, *arguments)

    with connection.execute_wrapper(note):
        reply = browser.get(path)
        reply.getvalue()
    return statements if reply.status_code == 200 else None


def test_no_statement_is_repeated_for_each_row(world, visit, run_jobs):
    User.objects.filter(pk=world.owner.pk).update(is_staff=True, is_superuser=True)
    browser = visit(world.owner)
    paths = [route.paths_in(world)[0] for route in ROUTES if "get" in route.methods] + SEARCHES
    paths += [
        reverse(f"admin:{model._meta.app_label}_{model._meta.model_name}_changelist")
        for model in admin.site._registry
    ]
    for number in range(ROWS):
        add_one_of_everything(world, number)
    start_rebuild()
    run_jobs()
    served = {path: found for path in paths if (found := statements_of(browser, path))}
    assert len(served) > 150
    most_repeated = {path: found.most_common(1)[0] for path, found in served.items()}
    assert {path: worst for path, worst in most_repeated.items() if worst[1] >= ROWS} == {}
