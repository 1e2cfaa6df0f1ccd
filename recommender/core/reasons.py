"""Says in a sentence or two why a person or a page is suggested. Empty if nothing is left."""

from collections.abc import Sequence
from typing import NamedTuple

LONGEST_QUOTE = 60


class Ties(NamedTuple):
    """What links a member to another user right now."""

    pages: Sequence[str] = ()  # Titles, as the member saved them.
    tags: Sequence[str] = ()
    topics: Sequence[str] = ()  # That the member chose and the other uses.
    mutual_friends: Sequence[str] = ()
    kindred_friend: str = ""
    distant_friend: str = ""
    is_friend: bool = False
    is_on_facebook: bool = False


def friend_reason(ties: Ties) -> str:
    sentences = ["Your friend on Facebook."] if ties.is_on_facebook else []
    if friends := list(ties.mutual_friends):
        named = friends if len(friends) <= 3 else [*friends[:2], f"{len(friends) - 2} others"]
        sentences.append(f"You both know {listed(named)}.")
    if ties.pages:
        sentences.append(f"You both saved {listed([quoted(title) for title in ties.pages])}.")
    if ties.tags:
        sentences.append(f"You both use {hashtags(ties.tags)}.")
    elif ties.topics:
        sentences.append(f"Shares pages on {hashtags(ties.topics)}, which you chose.")
    if sentences:
        return " ".join(sentences)
    if ties.distant_friend:
        return f"Knows {ties.distant_friend}, a friend of a friend of yours."
    if ties.kindred_friend:
        return f"Knows {ties.kindred_friend}, whose bookmarks are like yours."
    return ""


def page_reason(
    *, like: str, tags: Sequence[str], topics: Sequence[str], saver: str, ties: Ties
) -> str:
    """`saver` is empty for someone who must not be named; nor is anything else said of them."""
    content = ""
    if like:
        content = f"Like your {quoted(like)}."
    elif tags:
        content = f"You use {hashtags(tags[:3])} too."
    elif topics:
        content = f"You chose {hashtags(topics[:3])}."
    person = _saver_reason(saver, ties, must_say=not content) if saver else ""
    if like and quoted(like) in person:
        content = "It is on the same lines."
    return f"{person} {content}".strip()


def _saver_reason(saver: str, ties: Ties, *, must_say: bool) -> str:
    if ties.is_friend:
        return f"Saved by your friend {saver}."
    if ties.pages:
        return f"Saved by {saver}, who also has your {quoted(ties.pages[0])}."
    if ties.mutual_friends:
        return f"Saved by {saver}, who knows your friend {ties.mutual_friends[0]}."
    if must_say and (tags := ties.tags or ties.topics):
        return f"Saved by {saver}, who shares your interest in {hashtags(tags)}."
    return ""


def listed(names: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))


def quoted(title: str) -> str:
    short = title if len(title) <= LONGEST_QUOTE else f"{title[: LONGEST_QUOTE - 1].rstrip()}…"
    return f"“{short}”"


def hashtags(tags: Sequence[str]) -> str:
    return listed([f"#{tag}" for tag in tags])
