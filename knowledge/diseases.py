"""The ontology as the database holds it: the seed, an imported KCD, experts' synonyms and editions' schedules."""

from collections.abc import Iterable
from functools import lru_cache

from django.db import transaction
from django.db.models import Count, Max, Q

from common.queries import listed
from knowledge.models import DiseaseName
from knowledge.ontology.entries import Entry, parse_codes
from knowledge.ontology.ontology import Ontology
from knowledge.ontology.seed import seed_ontology
from policies.models import Edition

Source = DiseaseName.Source


def load_ontology(editions: Iterable[int] = ()) -> Ontology:
    """With the names in the schedules of the editions of these ids. An edit in the admin shows at the next call."""
    shared, own = Q(source__in=[Source.KCD, Source.EXPERT]), Q(edition__in=listed(sorted(editions)))
    return _with_own(_shared(shared, _stamp(shared)), own, _stamp(own))


def _stamp(scope: Q) -> tuple[object, ...]:
    """Changes whenever a row in the scope is added, edited or deleted."""
    return tuple(DiseaseName.objects.filter(scope).aggregate(Count("id"), Max("updated_at")).values())


@lru_cache(maxsize=1)
def _shared(scope: Q, _stamp: object) -> Ontology:
    return _extend(seed_ontology(), scope)


@lru_cache(maxsize=8)
def _with_own(shared: Ontology, scope: Q, _stamp: object) -> Ontology:
    return _extend(shared, scope)


def _extend(ontology: Ontology, scope: Q) -> Ontology:
    rows = DiseaseName.objects.filter(scope).order_by("id")
    added = [
        Entry(row.name, parse_codes(row.codes), row.official, row.pathology, row.revision)
        for row in rows.values_list("name", "codes", "official", "pathology", "revision", named=True)
    ]
    return ontology.extended(added) if added else ontology


@transaction.atomic
def replace_names(source: str, entries: Iterable[Entry], edition: Edition | None = None) -> None:
    DiseaseName.objects.filter(source=source, edition=edition).delete()
    DiseaseName.objects.bulk_create(DiseaseName.of(entry, source, edition) for entry in entries)


def list_seed() -> None:
    """The seed is read from its files. Its rows let experts see in the admin what is already known."""
    entries = seed_ontology().entries
    wanted = [(entry.name, ", ".join(map(str, entry.codes))) for entry in entries]
    if list(DiseaseName.objects.filter(source=Source.SEED).order_by("id").values_list("name", "codes")) != wanted:
        replace_names(Source.SEED, entries)
