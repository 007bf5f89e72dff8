"""The main contracts that a rider which came on its own may belong to."""

from dataclasses import dataclass, replace

from django.db.models import QuerySet

from accounts.models import User
from policies.catalogue import UNKNOWN_INSURER
from policies.models import Document, Edition
from policies.structure.grouping import likely_mains, named_main
from policies.structure.identity import Identity


@dataclass(frozen=True, slots=True)
class Offer:
    likely: list[Edition]  # the documents point to these, likeliest first
    others: list[Edition]  # nothing but the insurer speaks for these

    def __bool__(self) -> bool:
        return bool(self.likely or self.others)


def edition_named_by(rider: Identity, editions: QuerySet[Edition]) -> Edition | None:
    if not rider.main_product:
        return None
    mains = _main_contracts(editions)
    at = named_main(rider, list(mains.values()))
    return None if at is None else list(mains)[at]


def offer_for(edition: Edition, user: User) -> Offer:
    """Empty unless the edition lacks its main contract and the user may change it."""
    if not (edition.lacks_main_contract and Edition.objects.editable_by(user).filter(pk=edition.pk).exists()):
        return Offer([], [])
    rider = _as_corrected(edition.documents.all()[0])
    editions = Edition.objects.catalogue() if edition.shared else Edition.objects.visible_to(user)
    mains = {
        other: main
        for other, main in _main_contracts(editions).items()
        if not (rider.insurer and main.insurer) or rider.insurer == main.insurer
    }
    candidates = list(mains)
    likely = [candidates[at] for at in likely_mains(rider, list(mains.values()))]
    return Offer(likely, [other for other in candidates if other not in likely])


def _main_contracts(editions: QuerySet[Edition]) -> dict[Edition, Identity]:
    leading = Document.objects.filter(edition__in=editions, position=0).defer("bookmarks")
    leading = leading.select_related("edition__product__insurer")
    leading = leading.order_by("edition__product__insurer__name", "edition__name", "-edition__version")
    return {document.edition: _as_corrected(document) for document in leading if not document.found.riders_only}


def _as_corrected(document: Document) -> Identity:
    edition = document.edition
    insurer = "" if edition.insurer.name == str(UNKNOWN_INSURER) else edition.insurer.name
    return replace(document.found, insurer=insurer, product=edition.name, edition=edition.version)
