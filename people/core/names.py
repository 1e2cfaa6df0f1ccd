"""Finding a name whatever its case and accents, which the two databases fold differently."""

import re
from collections import defaultdict
from functools import cache

from common.core.text import fold

# Latin, Greek, Cyrillic, Armenian and Georgian all lie below it.
_END_OF_CASED_SCRIPTS = 0x2000


def name_pattern(word: str) -> str:
    """A regular expression that means the same to Python and PostgreSQL."""
    spellings = _spellings()
    return "".join(
        f"[{spellings[plain]}]" if (plain := fold(letter)) in spellings else re.escape(letter)
        for letter in word
    )


@cache
def _spellings() -> dict[str, str]:
    spellings: dict[str, str] = defaultdict(str)
    for letter in filter(str.isalpha, map(chr, range(_END_OF_CASED_SCRIPTS))):
        spellings[fold(letter)] += letter
    return dict(spellings)
