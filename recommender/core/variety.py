"""Keeps one host from filling a list."""

from collections import Counter
from collections.abc import Hashable, Sequence

SCREEN = 10
MOST_PER_HOST = 3


def varied(hosts: Sequence[Hashable], limit: int) -> list[int]:
    """Positions in a ranked list, with at most three of a host in each ten while others last."""
    waiting = list(range(len(hosts)))
    order: list[int] = []
    while waiting and len(order) < limit:
        seen, screen = Counter[Hashable](), []
        for position in waiting:
            seen[hosts[position]] += 1
            if seen[hosts[position]] <= MOST_PER_HOST:
                screen.append(position)
                if len(screen) == SCREEN:
                    break
        waiting = [position for position in waiting if position not in screen]
        shortfall = SCREEN - len(screen)
        order += screen + waiting[:shortfall]
        del waiting[:shortfall]
    return order[:limit]
