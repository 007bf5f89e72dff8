"""Insurance terms explained at four levels."""

from functools import cache
from pathlib import Path
from typing import Any

import yaml

from knowledge.library.models import Term
from knowledge.search.letters import letters


def find_term(name: str) -> Term | None:
    """By its name, or else by an alias. Spacing and case do not matter."""
    wanted = letters(name)
    terms = [term for term in Term.objects.filter(in_use=True).only("name", "aliases") if wanted in term.spellings()]
    best = min(terms, key=lambda term: letters(term.name) != wanted, default=None)
    return Term.objects.filter(pk=best.pk).first() if best else None


def seed_glossary(**_signal: object) -> None:
    """Adds the shipped terms that are missing, and leaves alone whatever an expert has edited."""
    seeded = set(Term.objects.values_list("seeded_as", flat=True))
    missing = (
        Term(name=name, seeded_as=name, model_written=True, **entry)
        for name, entry in _shipped().items()
        if name not in seeded
    )
    Term.objects.bulk_create(missing, ignore_conflicts=True)


@cache
def _shipped() -> dict[str, dict[str, Any]]:
    files = sorted((Path(__file__).parent / "data" / "glossary").glob("*.yaml"))
    return {name: entry for file in files for name, entry in yaml.safe_load(file.read_text("utf-8")).items()}
