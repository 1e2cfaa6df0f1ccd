"""Why a tag is suggested: of the facts that favour it, the most convincing, in plain words."""

from collections import Counter
from collections.abc import Iterator, Sequence

from recommender.core.tags.habits import LATEST_POSTINGS, TermHistory
from recommender.core.tags.links import FOLDER, HOST
from recommender.core.tags.own_evidence import OwnEvidence
from recommender.core.tags.public_evidence import LATEST_SAVERS, PublicEvidence
from recommender.core.tags.spelling import spelling_key, tag_words

Fact = tuple[float, str]


def reason(tag: str, evidence: PublicEvidence) -> str:
    own = evidence.own
    facts = (
        *_from_wording(tag, own),
        *_from_library(tag, own),
        *_from_page(tag, evidence),
        *_from_graph(tag, evidence),
    )
    return max(facts)[1]


def _from_wording(tag: str, own: OwnEvidence) -> Iterator[Fact]:
    key, known = spelling_key(tag), own.habits.used(tag)
    start = "Your tag, in" if known else "In"
    if own.in_title(key):
        yield 0.8 if known else 0.3, f"{start} the title"
    elif key in own.address:
        yield 0.5 if known else 0.2, f"{start} the address"
    elif key in own.body:
        yield 0.4 if known else 0.15, f"{start} the description or text"
    elif known and (shared := [word for word in tag_words(tag) if word in own.written]):
        yield 0.1, f"Your tag, and the page mentions “{own.written[shared[0]]}”"


def _from_library(tag: str, own: OwnEvidence) -> Iterator[Fact]:
    habits = own.habits
    if not habits.used(tag):
        return
    number = habits.library.vocabulary.row(tag)
    places = [f"from {term.lstrip(HOST + FOLDER)}" for term in own.places.terms]
    yield from _habit(own.words, number, [f"with “{word}”" for word in own.written.values()])
    yield from _habit(own.places, number, places)
    yield from _habit(own.typed, number, [f"tagged {typed}" for typed in own.draft.tags])
    uses, age = habits.uses[number], habits.age_of(number)
    if age == 0:
        yield 0.22, "On the last bookmark you tagged"
    elif age < 10:
        yield 0.12, f"On one of the last {age + 1} bookmarks you tagged"
    yield 0.06, f"You have used it {'once' if uses == 1 else f'{uses:,} times'}"


def _habit(history: TermHistory, number: int, descriptions: Sequence[str]) -> Iterator[Fact]:
    for term in history.term_tags[:, number].nonzero()[0].tolist():
        tagged, total = int(history.term_tags[term, number]), int(history.posts[term])
        if total == 1:
            which = "your one tagged bookmark"
        elif total == LATEST_POSTINGS:
            which = f"{tagged} of your last {total} tagged bookmarks"
        else:
            which = f"{tagged} of your {total} tagged bookmarks"
        yield tagged / (total + 3), f"On {which} {descriptions[term]}"


def _from_page(tag: str, evidence: PublicEvidence) -> Iterator[Fact]:
    key, posts = spelling_key(tag), evidence.page_posts
    spellings = Counter(name for post in posts for name in post.tags if spelling_key(name) == key)
    if spellings:
        name, people = (tag, spellings[tag]) if tag in spellings else spellings.most_common(1)[0]
        who = "Someone else" if people == 1 else f"{people} others"
        if len(posts) == LATEST_SAVERS:
            who = f"{people} of its last {LATEST_SAVERS} savers"
        what = "gave this page this tag" if name == tag else f"tagged this page {name}"
        yield 0.2 + people / (len(posts) + 1), f"{who} {what}"


def _from_graph(tag: str, evidence: PublicEvidence) -> Iterator[Fact]:
    key, typed = spelling_key(tag), {spelling_key(name) for name in evidence.own.draft.tags}
    for name, neighbours in evidence.neighbours.items():
        for neighbour in neighbours:
            if spelling_key(neighbour.name) == key:
                strength = neighbour.cosine * (0.8 if spelling_key(name) in typed else 0.1)
                yield strength, related_reason(name, neighbour.same_cluster)


def related_reason(other: str, same_cluster: bool) -> str:
    if same_cluster:
        return f"In the same cluster as {other}"
    return f"Shares public pages with {other}"
