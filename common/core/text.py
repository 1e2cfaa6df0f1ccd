"""Cleaning, folding and splitting text, the same way everywhere."""

import re
import unicodedata

import regex

MAX_WORD_LENGTH = 64

# What XML or PostgreSQL cannot hold: most control characters, lone surrogates, non-characters.
_UNSTORABLE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f\ud800-\udfff\ufffe\uffff]")
# Only marks that decorate Latin, Greek and Cyrillic letters; other scripts spell with theirs.
_ACCENTS = re.compile("[\u0300-\u036f\u00ad]")
_PLAIN_LETTERS = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe"})
_UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}ー\p{Hangul}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}"
_LANGUAGE_SUFFIX = r"(?:(?:\+\+|#)(?![a-z+#]))?"
_ASCII_WORD = re.compile(rf"[a-z0-9]+{_LANGUAGE_SUFFIX}")
_WORD = regex.compile(
    rf"([[{_UNSPACED}]&&[\p{{L}}\p{{M}}\p{{N}}]]+)"
    rf"|([[\p{{L}}\p{{N}}]--[{_UNSPACED}]][[\p{{L}}\p{{M}}\p{{N}}]--[{_UNSPACED}]]*{_LANGUAGE_SUFFIX}"
    r"|\p{Emoji_Presentation})",
    flags=regex.VERSION1,
)
_UNSPACED_START = regex.compile(rf"[{_UNSPACED}]")


def storable(text: str) -> str:
    return _UNSTORABLE.sub("", text)


def one_line(text: str) -> str:
    return " ".join(storable(text).split())


def many_lines(text: str) -> str:
    return storable(text.replace("\r\n", "\n").replace("\r", "\n")).strip()


def fold(text: str) -> str:
    """Drop case and accents."""
    if text.isascii():
        return text.lower()
    bare = _ACCENTS.sub("", unicodedata.normalize("NFKD", text).casefold())
    return unicodedata.normalize("NFC", bare).translate(_PLAIN_LETTERS)


def is_unspaced(word: str) -> bool:
    return bool(_UNSPACED_START.match(word))


def words(text: str) -> list[str]:
    """Folded words in order. `c++` and `c#` stay whole.

    A run in a script without spaces becomes its bigrams and then its last character, so that
    every character starts a word.
    """
    folded = fold(text)
    if folded.isascii():
        return [word[:MAX_WORD_LENGTH] for word in _ASCII_WORD.findall(folded)]
    found = []
    for run, word in _WORD.findall(folded):
        if run:
            found += [run[start : start + 2] for start in range(len(run))]
        else:
            found.append(word[:MAX_WORD_LENGTH])
    return found
