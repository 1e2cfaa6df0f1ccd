"""A query's words, tags and sites as FTS5's and PostgreSQL's own search expressions."""

from collections.abc import Iterator
from itertools import filterfalse

from bookmarks.core import terms
from bookmarks.core.query import And, Filter, Node, Not, Or, Text, wanted
from bookmarks.core.tags import MAX_TAG_LENGTH, is_owner_only, normal_tag
from common.core.text import is_unspaced, words

MAX_PHRASE_WORDS = 40

# The tokens in order, and whether the last is a prefix.
Phrase = tuple[list[str], bool]


def is_indexed(node: Node) -> bool:
    """Whether the index alone can answer it."""
    if isinstance(node, And | Or):
        return bool(node.parts) and all(map(is_indexed, node.parts))
    if isinstance(node, Not):
        return is_indexed(node.part)
    return isinstance(node, Text) or (isinstance(node, Filter) and node.kind in ("tag", "site"))


def split(node: Node) -> tuple[And, And]:
    """What the index can answer, and the rest. A match must satisfy both."""
    parts = list(_conjuncts(node))
    return And(tuple(filter(is_indexed, parts))), And(tuple(filterfalse(is_indexed, parts)))


def _conjuncts(node: Node) -> Iterator[Node]:
    if isinstance(node, And):
        for part in node.parts:
            yield from _conjuncts(part)
    else:
        yield node


def needs_a_term(node: Node) -> bool:
    """Whether a bookmark with none of its terms fails it, so that the index narrows the search."""
    if isinstance(node, And | Or):
        return (any if isinstance(node, And) else all)(map(needs_a_term, node.parts))
    return not needs_a_term(node.part) if isinstance(node, Not) else True


def has_prefix(node: Node) -> bool:
    """Whether it asks for any word by its beginning."""
    texts = (term for term in wanted(node) if isinstance(term, Text))
    return any(prefix for text in texts for _, prefix in _phrases(text, None))


def fts5(node: Node, viewer: int | None) -> tuple[str, bool]:
    """The expression, and whether it is to be negated: FTS5 has only "a NOT b"."""
    if isinstance(node, Not):
        expression, negated = fts5(node.part, viewer)
        return expression, not negated
    if isinstance(node, And | Or):
        # "a or b" is "not (not a and not b)".
        flip = isinstance(node, Or)
        parts = [fts5(part, viewer) for part in node.parts]
        kept = " AND ".join(part for part, negated in parts if negated == flip)
        excluded = " OR ".join(part for part, negated in parts if negated != flip)
        if not kept:
            return f"({excluded})", not flip
        return (f"(({kept}) NOT ({excluded}))" if excluded else f"({kept})"), flip
    phrases = [f'"{" ".join(tokens)}"{"*" * prefix}' for tokens, prefix in _phrases(node, viewer)]
    return f"({' OR '.join(phrases)})", False


def tsquery(node: Node, viewer: int | None) -> str:
    if isinstance(node, Not):
        return f"!{tsquery(node.part, viewer)}"
    if isinstance(node, And | Or):
        joint = " & " if isinstance(node, And) else " | "
        return f"({joint.join(tsquery(part, viewer) for part in node.parts)})"
    phrases = [
        " <-> ".join(f"'{token}'" for token in tokens) + ":*" * prefix
        for tokens, prefix in _phrases(node, viewer)
    ]
    return f"({' | '.join(phrases)})"


def _phrases(node: Node, viewer: int | None) -> list[Phrase]:
    """The alternatives that satisfy one term. Tokens hold no quotes, so they need no escaping."""
    if isinstance(node, Filter):
        if node.kind == "site":
            return [([terms.site_token(node.value)], False)]
        return _tag_phrases(node.value, viewer)
    assert isinstance(node, Text)
    tokens, prefix = words(node.text)[:MAX_PHRASE_WORDS], node.prefix
    if not tokens:
        return _tag_phrases(normal_tag(node.text), viewer)
    if is_unspaced(tokens[-1]):
        # Where the run goes on in the bookmark, its last character here starts a bigram there.
        prefix = True
    shared: list[Phrase] = [(tokens, prefix)]
    return [*shared, (terms.owner_only(viewer, tokens), prefix)] if viewer else shared


def _tag_phrases(tag: str, viewer: int | None) -> list[Phrase]:
    tokens = [terms.tag_token(tag[: MAX_TAG_LENGTH + 1])]
    return [(terms.owner_only(viewer, tokens) if viewer and is_owner_only(tag) else tokens, False)]
