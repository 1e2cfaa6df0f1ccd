"""What one visit says about a link, and when to visit it next."""

from dataclasses import dataclass, replace
from datetime import timedelta
from enum import Enum, StrEnum, auto
from urllib.parse import urlsplit

from bookmarks.core.urls import UrlError, clean_url, page_of

RECHECK = timedelta(days=30)
OFFLINE_PAUSE = timedelta(hours=1)
RETRIES = (timedelta(minutes=10), timedelta(hours=2), timedelta(days=1))
# A link is dead when it is still missing after each of these waits.
SECOND_LOOKS = (timedelta(days=1), timedelta(days=3))


class Outcome(Enum):
    ALIVE = auto()
    MOVED = auto()
    GONE = auto()
    UNKNOWN = auto()
    TEMPORARY = auto()
    REFUSED = auto()
    OFFLINE = auto()


class State(StrEnum):
    WAITING = "waiting"
    ALIVE = "alive"
    MOVED = "moved"
    MISSING = "missing"
    DEAD = "dead"
    UNKNOWN = "unknown"
    SKIPPED = "skipped"
    TRUSTED = "trusted"


@dataclass(frozen=True)
class Verdict:
    state: State = State.WAITING
    misses: int = 0
    retries: int = 0
    wait: timedelta = RECHECK
    # False while this visit is still being tried.
    is_settled: bool = True


_PLAIN = {
    Outcome.ALIVE: State.ALIVE,
    Outcome.MOVED: State.MOVED,
    Outcome.UNKNOWN: State.UNKNOWN,
    Outcome.REFUSED: State.SKIPPED,
}


def judge(before: Verdict, outcome: Outcome) -> Verdict:
    if outcome in _PLAIN:
        return Verdict(_PLAIN[outcome])
    if outcome is Outcome.OFFLINE:
        return replace(before, wait=OFFLINE_PAUSE, is_settled=False)
    if outcome is Outcome.GONE:
        if before.misses < len(SECOND_LOOKS):
            return Verdict(State.MISSING, before.misses + 1, wait=SECOND_LOOKS[before.misses])
        return Verdict(State.DEAD, before.misses)
    if before.retries < len(RETRIES):
        wait = RETRIES[before.retries]
        return replace(before, retries=before.retries + 1, wait=wait, is_settled=False)
    return Verdict(State.DEAD if before.state == State.DEAD else State.UNKNOWN, before.misses)


def outcome_of(status: int) -> Outcome:
    if 200 <= status < 300:
        return Outcome.ALIVE
    if status in (404, 410):
        return Outcome.GONE
    return Outcome.TEMPORARY if status in (408, 429) or status >= 500 else Outcome.UNKNOWN


def is_new_address(saved: str, reached: str) -> bool:
    """Sites send what they no longer have to their front page, which is no move."""
    try:
        clean_url(reached)
    except UrlError:
        return False
    fell_to_front = urlsplit(saved).path.strip("/") and not urlsplit(reached).path.strip("/")
    return not fell_to_front and page_of(reached) != page_of(saved)
