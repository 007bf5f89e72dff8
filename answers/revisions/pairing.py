"""Which item of the old edition became which of the new, whatever their numbers."""

import re
from collections import defaultdict, deque
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import TypeVar

from rapidfuzz import fuzz, process

from policies.structure.tree import Clause

Item = TypeVar("Item")

_RENUMBERED = re.compile(r"(?<![법령칙])제\d+(?:[-의]\d+)?(?:조(?:의\d+)?|[관항])|[별부]표\d+(?:-\d+)?")
_PUNCTUATION = re.compile(r"[^\w%~.]|(?<!\d)\.|\.(?!\d)")
_LEADING_NUMBER = re.compile(r"^\s*\d+(?:-\d+)*[.)]\s*")
_COMPARED = 1500  # characters; the start of a text is enough to recognise it


@lru_cache(maxsize=50_000)
def wording(text: str) -> str:
    """The text without what a reprint changes by itself: spacing, quotation marks and the numbers of clauses."""
    return _PUNCTUATION.sub("", _RENUMBERED.sub("", "".join(text.split())))


def own_words(clause: Clause) -> str:
    """A clause's own text without its label."""
    return clause.text.removeprefix(clause.label).strip()


def name_of(title: str) -> str:
    return wording(_LEADING_NUMBER.sub("", title))


def pair_up(
    old: Sequence[Item],
    new: Sequence[Item],
    same: Sequence[Callable[[Item], str]],
    alike: Callable[[Item], str],
    least: int,
) -> list[tuple[Item | None, Item | None]]:
    """Pair by each key of `same` in turn, then the rest by the likeness (0 to 100) of `alike`, best first.

    The result is in the new order, with each removed item after the one that it followed.
    """
    partner: dict[int, int] = {}
    for key in same:
        waiting: dict[str, deque[int]] = defaultdict(deque)
        for index in _unpaired(old, set(partner.values())):
            waiting[key(old[index])].append(index)
        waiting.pop("", None)
        for index in _unpaired(new, set(partner)):
            if equals := waiting.get(key(new[index])):
                partner[index] = equals.popleft()

    taken = set(partner.values())
    left = {index: alike(old[index])[:_COMPARED] for index in _unpaired(old, taken)}
    likeness = [
        (-score, index, old_index)
        for index in (_unpaired(new, set(partner)) if left else ())
        for _, score, old_index in process.extract(
            alike(new[index])[:_COMPARED], left, scorer=fuzz.ratio, score_cutoff=least
        )
    ]
    for _, index, old_index in sorted(likeness):
        if index not in partner and old_index not in taken:
            partner[index] = old_index
            taken.add(old_index)

    successor = {old_index: index for index, old_index in partner.items()}
    removed_after: dict[int, list[Item]] = defaultdict(list)
    position = -1
    for old_index, item in enumerate(old):
        position = successor.get(old_index, position)
        if old_index not in taken:
            removed_after[position].append(item)
    pairs: list[tuple[Item | None, Item | None]] = [(item, None) for item in removed_after[-1]]
    for index, item in enumerate(new):
        pairs.append((old[partner[index]] if index in partner else None, item))
        pairs += [(removed, None) for removed in removed_after[index]]
    return pairs


def _unpaired(items: Sequence[Item], paired: set[int]) -> list[int]:
    return [index for index in range(len(items)) if index not in paired]
