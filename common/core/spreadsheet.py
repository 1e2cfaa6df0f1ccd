"""CSV in which text cannot turn into a formula."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

from common.core.batches import batched

# Quotes that are already there count too, so that unguarding gives back the very same text.
_FORMULA = re.compile(r"'*(?:\s*[=+\-@＝＋－＠]|[\t\r\n])")


def guard(cell: object) -> object:
    return f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell


def unguard(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell


def csv_chunks(header: Sequence[str], rows: Iterable[Sequence[object]]) -> Iterator[str]:
    """The byte-order mark makes Excel read UTF-8; quoting every cell defeats other separators."""
    yield "\ufeff"
    for batch in batched(chain([header], rows), 500):
        buffer = io.StringIO()
        writer = csv.writer(buffer, quoting=csv.QUOTE_NONNUMERIC)
        writer.writerows([guard(cell) for cell in row] for row in batch)
        yield buffer.getvalue()
