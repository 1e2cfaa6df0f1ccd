"""When two strings are the same word: `web2.0` and `web20`, `recipe` and `Recipes`."""

import re
from functools import lru_cache

from common.core.text import fold, words

# Words that end in s and mean something else without it.
NOT_PLURALS = frozenset(
    {"news", "windows", "https", "rails", "canvas", "physics", "economics", "politics", "ethics"}
    | {"graphics", "analytics", "blues", "redis", "lens", "mars", "goods", "glasses", "aids"}
)
# A leading dot makes a tag private, so it is no mere separator.
_SEPARATORS = re.compile(r"(?<!^)\.|[-_'’]")


@lru_cache(maxsize=50_000)
def singular(word: str) -> str:
    """A key that an English noun shares with its plural. It need not be a word itself."""
    if len(word) < 4 or word in NOT_PLURALS or word.endswith(("ss", "us", "sis", "js")):
        return word
    if word.endswith(("sses", "shes", "ches", "xes", "ies")):
        word = word[:-2]
    elif word.endswith("s"):
        word = word[:-1]
    # The plural hides which ending a word had: movies and libraries, caches and churches.
    if len(word) > 3 and word.endswith(("ie", "che")):
        return word[:-1]
    return word[:-1] + "i" if word.endswith("y") and word[-2] not in "aeiou" else word


def unseparated(tag: str) -> str:
    return _SEPARATORS.sub("", fold(tag)) or tag


@lru_cache(maxsize=50_000)
def spelling_key(tag: str) -> str:
    """The same for tags that differ only in accents, separators or a plural."""
    return singular(unseparated(tag))


@lru_cache(maxsize=50_000)
def tag_words(tag: str) -> tuple[str, ...]:
    return tuple(map(singular, words(tag)))
