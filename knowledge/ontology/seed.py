"""The ontology that ships with the product, built from the files under data/."""

from collections.abc import Iterator
from functools import cache

from knowledge.ontology.entries import Entry, parse_codes
from knowledge.ontology.ontology import Ontology
from knowledge.ontology.spelling import DATA, load_data

SEED_REVISION = "KCD-8"


@cache
def seed_ontology() -> Ontology:
    # The first entry of a name decides its meaning, so the most particular lists come first.
    return Ontology([*_pathology_names(), *_group_names(), *_hierarchy(), *_site_names()])


def _names(written: str) -> list[str]:
    return [name.strip() for name in written.split("|")]


def _hierarchy() -> Iterator[Entry]:
    for path in sorted((DATA / "kcd").glob("*.yaml")):
        for written, names in load_data(f"kcd/{path.name}").items():
            codes = parse_codes(written)
            for position, name in enumerate(_names(names)):
                yield Entry(name, codes, official=position == 0, revision=SEED_REVISION)


def _group_names() -> Iterator[Entry]:
    for written, names in load_data("groups.yaml").items():
        codes = parse_codes(written)
        yield from (Entry(name, codes, revision=SEED_REVISION) for name in _names(names))


def _pathology_names() -> Iterator[Entry]:
    for kind in load_data("pathology.yaml"):
        codes = parse_codes(kind["codes"])
        for name in _names(kind["names"]):
            yield Entry(name, codes, pathology=kind["pathology"], revision=SEED_REVISION)


def _site_names() -> Iterator[Entry]:
    """Every way of saying a kind of tumour at every organ: 위암, 위 상피내암, 전이성 간암."""
    data = load_data("sites.yaml")
    for organs, behaviours in data["sites"].items():
        for behaviour, written in behaviours.items():
            codes = parse_codes(written)
            for pattern in _names(data["patterns"][behaviour]):
                yield from (Entry(pattern.format(organ), codes, revision=SEED_REVISION) for organ in _names(organs))
