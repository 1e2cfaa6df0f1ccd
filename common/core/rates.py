import re

_SECONDS = {"s": 1, "m": 60, "h": 3600, "d": 86400}
_RATE = re.compile(r"([1-9]\d*)/(s|sec|second|m|min|minute|h|hour|d|day)")


def parse_rate(rate: str) -> tuple[int, int]:
    """Turn "600/min" into (600, 60)."""
    if not (match := _RATE.fullmatch(rate.strip())):
        raise ValueError(f"'{rate}' is not a rate such as 600/min.")
    return int(match[1]), _SECONDS[match[2][0]]
