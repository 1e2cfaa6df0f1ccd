"""Fitting text to a box: wrap it, then shrink it, and only then cut it short."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate

import regex
from bidi import get_base_level

from common.cards.shaping import Line, drawable, graphemes, shape

# More than any box on a card can show.
MAX_CHARACTERS = 400

_SQUARE = r"[\p{Han}\p{Hiragana}\p{Katakana}、。，！？]"
_NEVER_FIRST = r"[\p{P}\p{M}ーぁぃぅぇぉっゃゅょァィゥェォッャュョ]"
# Thai and Lao put no spaces between words, but these vowels always begin a syllable.
_LEADING_VOWEL = r"\p{Logical_Order_Exception}"
_BREAK = regex.compile(
    rf"(?= |{_LEADING_VOWEL})|(?<=\w[-/])(?=\w)|(?<={_SQUARE})(?!{_NEVER_FIRST})"
)


@dataclass(frozen=True)
class Block:
    lines: list[Line]
    size: int
    right_to_left: bool


def fit(text: str, *, width: float, weight: int, tries: Sequence[tuple[int, int]]) -> Block:
    """`tries` are pairs of a size in pixels and a number of lines, the most wanted first."""
    text = drawable(text[:MAX_CHARACTERS])
    right_to_left = bool(text and get_base_level(text))

    def longest(rest: str, ends: Sequence[int], ems: float, ending: str = "") -> str:
        def measure(end: int) -> float:
            return shape(rest[:end] + ending, weight, right_to_left).ems

        fitting = bisect_right(ends, ems, key=measure)
        return rest[: ends[fitting - 1]] if fitting else ""

    for size, most in tries:
        lines, rest, ems = list[str](), text, width / size
        is_last_try = (size, most) == tries[-1]
        while rest and len(lines) < most:
            line = longest(rest, [*(gap.start() for gap in _BREAK.finditer(rest)), len(rest)], ems)
            if line != rest and is_last_try and len(lines) == most - 1:
                line = rest = longest(rest, _letter_ends(rest), ems, "…").rstrip(" ,.") + "…"
            elif not line and is_last_try:
                line = longest(rest, _letter_ends(rest), ems) or graphemes(rest)[0]
            elif not line:
                break
            lines.append(line)
            rest = rest[len(line) :].lstrip()
        if not rest:
            break
    return Block(
        [shape(line.strip(), weight, right_to_left) for line in lines], size, right_to_left
    )


def _letter_ends(text: str) -> list[int]:
    return list(accumulate(map(len, graphemes(text))))
