"""How much one bookmark holds."""

from datetime import UTC, datetime

MAX_LENGTHS = {"title": 1_000, "description": 20_000, "notes": 100_000}
# The search index on SQLite orders by a 33-bit count of seconds.
EARLIEST_DATE = datetime(1970, 1, 1, tzinfo=UTC)
LATEST_DATE = datetime(2200, 1, 1, tzinfo=UTC)
