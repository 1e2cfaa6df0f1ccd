"""Marks a search's words in a text."""

import re
from html import escape

from bookmarks.core.query import Node, Text, wanted
from common.core.text import fold, is_unspaced, words


class Highlighter:
    def __init__(self, query: Node) -> None:
        patterns = {_pattern(term) for term in wanted(query) if isinstance(term, Text)} - {""}
        longest_first = sorted(patterns, key=len, reverse=True)
        self._pattern = re.compile("|".join(longest_first)) if patterns else None

    def html(self, text: str) -> str:
        if not self._pattern:
            return escape(text)
        if text.isascii():
            spans = [match.span() for match in self._pattern.finditer(text.lower())]
        else:
            # Folding changes lengths, so remember where each folded character came from.
            folded = list(map(fold, text))
            origins = [at for at, part in enumerate(folded) for _ in part]
            matches = self._pattern.finditer("".join(folded))
            spans = [(origins[it.start()], origins[it.end() - 1] + 1) for it in matches]
        parts, done = [], 0
        for start, end in spans:
            parts += [
                escape(text[done:start]),
                "<mark>",
                escape(text[max(start, done) : end]),
                "</mark>",
            ]
            done = end
        return "".join(parts) + escape(text[done:])


def _pattern(term: Text) -> str:
    found = words(term.text)
    if not found:
        return ""
    if any(map(is_unspaced, found)):
        return re.escape(fold(term.text).rstrip("*"))
    ending = "[a-z0-9]*" if term.prefix else "(?![a-z0-9])"
    return "(?<![a-z0-9])" + r"[\W_]+".join(map(re.escape, found)) + ending
