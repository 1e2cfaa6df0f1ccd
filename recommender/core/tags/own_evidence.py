"""What a draft's own words, and its owner's library, say about which tags fit it."""

from collections.abc import Iterable, Sequence
from functools import cached_property

import numpy as np

from common.core.text import fold, is_unspaced
from recommender.core.tags.habits import Habits
from recommender.core.tags.links import FILLER, TAG, TaggedLink, Wording, phrases
from recommender.core.tags.spelling import spelling_key, tag_words

Signals = dict[str, np.ndarray]

# How many candidates each signal may put forward.
NOMINATIONS = {
    "named": 30,
    "alike": 25,
    "alike_lately": 15,
    "activation": 20,
    "this_session": 10,
    "words_mean": 20,
    "words_best": 10,
    "words_shared_rare": 10,
    "place": 8,
    "typed_mean": 15,
    "company": 8,
}
FRONT_RUNNERS = 5


def column(values: Iterable[float]) -> np.ndarray:
    return np.fromiter(values, float)


class OwnEvidence:
    def __init__(self, draft: TaggedLink, habits: Habits, page_text: str = "") -> None:
        self.draft, self.habits = draft, habits
        self.wording = wording = Wording.of(draft, page_text)
        self.written = wording.terms()
        self.title = phrases(wording.title)
        self.address, self.body = phrases(wording.address, 3), phrases(wording.body, 3)
        self.words = habits.history(list(self.written))
        self.places = habits.history(wording.places())
        self.typed = habits.history([TAG + tag for tag in draft.tags])
        self._minutes_ago, self._same_sitting = habits.by_the_clock(draft.time)
        self._folded_title = fold(draft.title)

    def candidates(self) -> list[str]:
        """The member's likeliest tags, then new ones from the title, or else the address."""
        names = self.habits.library.vocabulary.keys
        known = {
            names[number]
            for signal, count in NOMINATIONS.items()
            for number in self.habits.strongest(self._per_own_tag[signal], count)
        }
        run, spans = self.wording.title, self.title
        if not run:
            run, spans = self.wording.address, phrases(self.wording.address, 1)
        new = (run[span] for key, span in spans.items() if self._is_new(key, run[span]))
        return sorted(known) + [self.habits.separator.join(phrase) for phrase in new]

    def _is_new(self, key: str, phrase: Sequence[str]) -> bool:
        return (
            len(phrase) <= 2
            and all(1 < len(word) < 30 and word not in FILLER for word in phrase)
            and not any(word.isdigit() or is_unspaced(word) for word in phrase)
            and not self.habits.spelled(key)
        )

    def in_title(self, key: str) -> bool:
        return key in self.title or (
            not key.isascii() and is_unspaced(key) and key in self._folded_title
        )

    def signals(self, names: Sequence[str]) -> Signals:
        numbers = self.habits.library.vocabulary.rows(names)
        # An unknown tag has the number -1, and so gets the appended zero.
        found = {name: np.append(values, 0)[numbers] for name, values in self._per_own_tag.items()}
        context = {name: np.full(len(names), value) for name, value in self._context().items()}
        return found | self._of_names(names, numbers) | context

    @cached_property
    def _per_own_tag(self) -> Signals:
        habits, words, typed = self.habits, self.words, self.typed
        word_weights = words.rarity / (words.rarity.sum() or 1)
        found = {
            "known": habits.uses > 0,
            "uses": np.log1p(habits.uses) / 5,
            **habits.recency,
            "minutes_ago": self._minutes_ago,
            **habits.nearest([words, self.places, typed]),
            **self._named_tags(),
            "words_best": _best(words.chances),
            "words_best_in_title": _best(words.chances[[t in self.title for t in words.terms]]),
            "words_mean": word_weights @ words.chances,
            "words_agreeing": word_weights @ (words.term_tags > 0),
            "words_typical": words.rarity @ words.term_tags / (habits.uses + 1) / self._rarest / 4,
            "words_lately_best": _best(words.lately),
            "words_lately_mean": word_weights @ words.lately,
            "place": _best(self.places.chances),
            "place_lately": _best(self.places.lately),
            "typed_best": _best(typed.chances),
            "typed_mean": typed.chances.sum(axis=0) / max(1, len(typed.terms)),
            "typed_all": typed.chances.min(axis=0) if typed.terms else np.zeros(habits.width),
        }
        first_guess = found["alike"] + (found["words_best"] + found["place"] + found["named"]) / 2
        leaders = habits.strongest(first_guess, FRONT_RUNNERS)
        return found | {"company": first_guess[leaders] @ habits.company(leaders)}

    @property
    def _rarest(self) -> float:
        return float(np.log(2 * self.habits.tagged + 2))

    def _named_tags(self) -> Signals:
        """The member's tags that the draft spells out, in whole or in part."""
        tags = self.habits.library.vocabulary
        named, rarity = np.zeros((2, self.habits.width))
        for key in (*self.title, *self.address, *self.body):
            if numbers := tags.spelled(key):
                named[numbers] = 1
        for term, term_rarity in zip(self.words.terms, self.words.rarity, strict=True):
            if numbers := tags.with_word(term):
                rarity[numbers] = np.maximum(rarity[numbers], term_rarity / self._rarest)
        used = self.habits.uses > 0
        return {"named": named * used, "words_shared_rare": rarity * used}

    def _of_names(self, names: Sequence[str], numbers: np.ndarray) -> Signals:
        keys, parts = [spelling_key(name) for name in names], [tag_words(name) for name in names]
        letters = "".join(self.wording.title + self.wording.address)
        initials = "".join(word[0] for word in self.wording.title if word not in FILLER)
        stems = {term[:5] for term in self.written}
        seen = dict(zip(self.words.terms, np.log1p(self.words.posts) / 5, strict=True))
        seen_parts = [[seen[word] for word in part if word in seen] or [0] for part in parts]
        rows = {term: row for row, term in enumerate(self.words.terms)}
        return {
            "in_title": column(map(self.in_title, keys)),
            "in_address": column(key in self.address for key in keys),
            "in_host": column(key in self.wording.host for key in keys),
            "in_body": column(key in self.body for key in keys),
            "in_letters": column(len(key) > 3 and key in letters for key in keys),
            "in_initials": column(2 < len(name) < 6 and name in initials for name in names),
            "title_position": column(
                1 / (1 + self.title[key].start) if key in self.title else 0 for key in keys
            ),
            "words_shared": column(sum(w in seen for w in p) / (len(p) or 1) for p in parts),
            "stems_shared": column(sum(w[:5] in stems for w in p) / (len(p) or 1) for p in parts),
            "rarest_word_seen": column(map(min, seen_parts)),
            "commonest_word_seen": column(map(max, seen_parts)),
            "used_when_named": column(
                self.words.chances[rows[key], number] if key in rows and number >= 0 else 0
                for key, number in zip(keys, numbers, strict=True)
            ),
            "several_words": column(len(part) > 1 for part in parts),
            "length": np.log(column(map(len, names))) / 3,
        }

    def _context(self) -> dict[str, float]:
        """The same for every candidate. They tell the ranker which other signals to trust."""
        per_bookmark, coined = self.habits.style
        return {
            "library_size": np.log1p(self.habits.tagged) / 8,
            "tags_per_bookmark": np.log1p(per_bookmark) / 2,
            "new_tag_rate": coined,
            "same_sitting": self._same_sitting,
            "tags_typed": np.log1p(len(self.draft.tags)),
            "best_likeness": self._per_own_tag["most_alike"].max(initial=0),
        }


def _best(term_tags: np.ndarray) -> np.ndarray:
    return term_tags.max(axis=0, initial=0)
