"""Which files are one edition, and which editions are one product."""

import re
from collections.abc import Sequence

from policies.structure import words
from policies.structure.editions import NAME_CODE
from policies.structure.identity import DocumentKind, Identity
from policies.structure.insurers import canonical_insurer, without_insurer

_CODE_IN_BRACKETS = re.compile(rf"\(\s?[A-Za-z]{{0,2}}{NAME_CODE.pattern}\s?\)")
_GENERIC = re.compile(words.any_of(words.GENERIC_NAME_WORDS))
_MONTHS_APART = 12  # a rider is reprinted only when it changes, so it may be older than its main contract


def product_key(name: str) -> str:
    """Equal for all editions of a product. Variants such as (갱신형) are different products."""
    name = NAME_CODE.sub("", _CODE_IN_BRACKETS.sub("", name)).replace("(무)", "")
    # The law renamed 해지환급금 to 해약환급금, and product names followed.
    return re.sub("무배당|(?:보통)?약관$", "", words.letters(name).replace("해지환급", "해약환급")).casefold()


def group_files(identities: Sequence[Identity]) -> list[list[int]]:
    """Indexes into `identities`, one list for each edition, its main contract first."""
    terms = [at for at, identity in enumerate(identities) if identity.kind == DocumentKind.TERMS]
    mains = [at for at in terms if not identities[at].riders_only]
    groups = {at: [at] for at in range(len(identities))}
    for at in terms:
        if not identities[at].riders_only:
            continue
        fits = {main: fit for main in mains if (fit := _fit(identities[at], identities[main]))}
        best = [main for main, fit in fits.items() if fit == max(fits.values())]
        if len(best) == 1:
            groups[best[0]] += groups.pop(at)
    return list(groups.values())


def named_main(rider: Identity, mains: Sequence[Identity]) -> int | None:
    """The one main contract that the rider itself names, in a printing of its own time."""
    fits = {at: fit for at, main in enumerate(mains) if rider.main_product and (fit := _fit(rider, main))}
    best = [at for at, fit in fits.items() if fit == max(fits.values()) and fit[2] >= -_MONTHS_APART]
    return best[0] if len(best) == 1 else None


def likely_mains(rider: Identity, mains: Sequence[Identity]) -> list[int]:
    """Indexes of the main contracts that anything in the documents ties the rider to, likeliest first."""
    fits = {at: fit for at, main in enumerate(mains) if (fit := _fit(rider, main))}
    return sorted(fits, key=fits.__getitem__, reverse=True)


def _fit(rider: Identity, main: Identity) -> tuple[int, bool, int] | None:
    """How strongly the documents tie a rider to a main contract; greater is stronger."""
    if rider.insurer and main.insurer and canonical_insurer(rider.insurer) != canonical_insurer(main.insurer):
        return None
    apart = abs(_months(rider.edition) - _months(main.edition)) if rider.edition and main.edition else None
    closeness = -apart if apart is not None else -_MONTHS_APART
    if rider.main_product:
        return (100, True, closeness) if product_key(rider.main_product) == product_key(main.product) else None
    if apart is not None and apart > _MONTHS_APART:
        return None
    # Some insurers are named only by a logo, and then the two files must at least be printed alike.
    if not (rider.insurer and main.insurer) and not main.house_style.startswith(rider.house_style):
        return None
    # A rider made for one product opens with that product's own word.
    word, name = _distinctive(rider.product).split("|")[0], _distinctive(main.product)
    shared = max((size for size in range(2, len(word) + 1) if word[:size] in name), default=0)
    return (shared, bool(rider.insurer and main.insurer), closeness) if shared else None


def _distinctive(name: str) -> str:
    bare = NAME_CODE.sub("", words.outside_brackets(name))
    return _GENERIC.sub("|", without_insurer(words.letters(bare))).lstrip("|")


def _months(edition: str) -> int:
    year, month = edition.split("-")
    return int(year) * 12 + int(month)
