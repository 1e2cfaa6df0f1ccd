"""The mapping between the site's keys (ids, tag names) and the rows of a matrix."""

from collections.abc import Hashable, Iterable, Iterator
from typing import Generic, TypeVar

import numpy as np

Key = TypeVar("Key", bound=Hashable)

UNKNOWN = -1


class Vocabulary(Generic[Key]):
    """Numbers keys in the order in which they first appear."""

    def __init__(self, keys: Iterable[Key] = ()) -> None:
        self.keys: list[Key] = list(dict.fromkeys(keys))
        self._rows = {key: row for row, key in enumerate(self.keys)}

    def __len__(self) -> int:
        return len(self.keys)

    def __iter__(self) -> Iterator[Key]:
        return iter(self.keys)

    def __contains__(self, key: Key) -> bool:
        return key in self._rows

    def add(self, key: Key) -> int:
        row = self._rows.setdefault(key, len(self.keys))
        if row == len(self.keys):
            self.keys.append(key)
        return row

    def row(self, key: Key) -> int:
        return self._rows.get(key, UNKNOWN)

    def rows(self, keys: Iterable[Key]) -> np.ndarray:
        return np.fromiter((self._rows.get(key, UNKNOWN) for key in keys), dtype=np.int32)
