"""A damaged file can print one passage hundreds of times, and each copy would be weighed against every other."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable
from typing import TypeVar

Item = TypeVar("Item")
_MOST_COPIES = 8  # each plan of a product may rightly print the same words


def without_echoes(items: Iterable[Item], words: Callable[[Item], Hashable]) -> list[Item]:
    seen: Counter[Hashable] = Counter()
    kept = []
    for item in items:
        key = words(item)
        seen[key] += 1
        if seen[key] <= _MOST_COPIES:
            kept.append(item)
    return kept
