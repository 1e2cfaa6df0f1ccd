"""Visiting links, and recording what they said."""

import logging
import re
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import timedelta
from functools import cache

from django.utils import timezone
from urllib3.util import parse_url

from bookmarks import writing
from bookmarks.models import Bookmark, PageText
from bookmarks.reader import queue
from bookmarks.reader.core import pages
from bookmarks.reader.core.verdicts import (
    Outcome,
    State,
    Verdict,
    is_new_address,
    judge,
    outcome_of,
)
from bookmarks.reader.models import LinkCheck
from common.fetching import Fetched, FetchError, fetch, resolves
from people.models import User

log = logging.getLogger(__name__)

SECONDS = 10
MAX_BYTES = 3_000_000
WITNESSES = 5
TOO_MANY_REQUESTS_PAUSE = timedelta(hours=1)


@dataclass
class Finding:
    outcome: Outcome
    answer: str
    moved_to: str = ""
    metadata: pages.Metadata = field(default_factory=pages.Metadata)
    text: str = ""


def visit_round() -> bool:
    """False if it was no link's turn."""
    checks = queue.claim_round()
    # With the network down each look-up takes seconds, so none is made twice in a round.
    is_up = cache(resolves)
    with ThreadPoolExecutor(queue.ROUND) as pool:
        fetching = {pool.submit(_fetch, check): check for check in checks}
        for done in as_completed(fetching):
            check = fetching[done]
            try:
                finding = _found_on(done.result(), check)
            except FetchError as error:
                finding = Finding(_outcome_of_failure(error, check.host, is_up), error.cause)
            # The bookmark, or its owner, may have been deleted meanwhile.
            with suppress(Bookmark.DoesNotExist, LinkCheck.DoesNotExist, User.DoesNotExist):
                _record(check, finding)
            if finding.answer == "429":
                queue.back_off(check.host, TOO_MANY_REQUESTS_PAUSE)
    return bool(checks)


def _fetch(check: LinkCheck) -> Fetched:
    # Always GET, as some servers answer HEAD with 404. A mere check hangs up before the body.
    return fetch(check.bookmark.url, seconds=SECONDS, max_bytes=MAX_BYTES * check.wants_text)


def _found_on(page: Fetched, check: LinkCheck) -> Finding:
    finding = Finding(outcome_of(page.status), str(page.status))
    if finding.outcome is not Outcome.ALIVE:
        return finding
    saved = check.bookmark.url
    # As in a browser, the fragment outlives a redirect.
    fragment = "" if "#" in page.url else saved.partition("#")[2]
    reached = f"{page.url}#{fragment}" if fragment else page.url
    if page.moved_for_good and is_new_address(saved, reached):
        finding.outcome, finding.moved_to = Outcome.MOVED, reached
    if page.body:
        try:
            content = pages.decoded(page.body, page.content_type)
            if pages.is_html(page.content_type):
                finding.metadata = pages.metadata_of(content)
            finding.text = pages.readable_text(content, page.content_type)
        except Exception as error:  # No page may hold up the queue.
            log.warning("The page of bookmark %s was unreadable: %s", check.pk, type(error))
    return finding


def _outcome_of_failure(error: FetchError, host: str, is_up: Callable[[str], bool]) -> Outcome:
    """A failure counts only while the names of hosts that answered lately still resolve."""
    if error.cause == "refused":
        return Outcome.REFUSED
    if not (witnesses := _witnesses(host)):
        return Outcome.TEMPORARY
    if not any(map(is_up, witnesses)):
        return Outcome.OFFLINE
    return Outcome.GONE if error.cause == "no such host" else Outcome.TEMPORARY


def _witnesses(failing_host: str) -> list[str]:
    answered = LinkCheck.objects.filter(answer="200", checked_at__isnull=False)
    latest = answered.exclude(host=failing_host).order_by("-checked_at")[:100]
    # The parser that fetched them: the standard one refuses a bracket in a password.
    hosts = (parse_url(url).host or "" for url in latest.values_list("bookmark__url", flat=True))
    # A bare IP address resolves without any network.
    return [host for host in dict.fromkeys(hosts) if not re.search(r":|\d$", host)][:WITNESSES]


def _record(claimed: LinkCheck, finding: Finding) -> None:
    visited, now = claimed.bookmark, timezone.now()
    with writing.locked(visited.owner) as library:
        bookmark = Bookmark.objects.get(pk=visited.pk, url=visited.url)
        check = LinkCheck.objects.exclude(state=State.TRUSTED).get(pk=visited.pk)
        if check.wants_text and not claimed.wants_text:
            return  # Its owner asked for the text meanwhile, so another visit is due.
        verdict = judge(Verdict(State(check.state), check.misses, check.retries), finding.outcome)
        is_dead = verdict.state is State.DEAD
        has_changed = bookmark.is_dead != is_dead
        bookmark.is_dead = is_dead
        if check.wants_text and finding.outcome in (Outcome.ALIVE, Outcome.MOVED):
            check.wants_text = False
            if check.fills_in:
                has_changed |= _fill_in(bookmark, finding.metadata)
            if finding.text:
                PageText(bookmark=bookmark, text=finding.text, fetched_at=now).save()
                has_changed = True
        if has_changed:
            writing.update(library, [bookmark])
        check.state, check.misses, check.retries = verdict.state, verdict.misses, verdict.retries
        check.checked_at, check.due_at = now, now + verdict.wait
        if finding.outcome is not Outcome.OFFLINE:
            check.answer = finding.answer
        if verdict.is_settled:
            check.is_requested, check.moved_to = False, finding.moved_to
        check.save(force_update=True)


def _fill_in(bookmark: Bookmark, metadata: pages.Metadata) -> bool:
    own = bookmark.title, bookmark.description
    bookmark.title = bookmark.title or metadata.title
    bookmark.description = bookmark.description or metadata.description
    is_filled = own != (bookmark.title, bookmark.description)
    # Syncing clients need the new time; but undoing an import would take it for the owner's edit.
    if is_filled and bookmark.may_fetch:
        bookmark.date_modified = timezone.now()
    return is_filled
