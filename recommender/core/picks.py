"""A suggestion with its evidence, in the site's own ids, as the rebuild stores it.

It holds no sentence: reasons are worded when read, from whatever evidence is still true.
"""

from typing import NamedTuple


class FriendPick(NamedTuple):
    user: int
    score: float
    pages: list[int]  # That both saved.
    tags: list[str]  # That both use.
    kindred_friend: int | None = None  # A friend of theirs who bookmarks like the member.
    distant_friend: int | None = None  # A friend of theirs who is a friend of a friend.


class PagePick(NamedTuple):
    page: int
    score: float
    saver: int  # The one nearest to the member.
    shared_page: int | None  # That the saver and the member both have.
    shared_tag: str | None  # That they both use.
    like_page: int | None  # The member's own page that is most like it.
    likeness: float
