"""The phrase lists as experts have them now."""

from pathlib import Path

import yaml
from django.db import connection, transaction

from answers.guards.models import ForbiddenPhrase, PreferredPhrase
from answers.guards.phrasebook import Phrasebook


def load_phrasebook() -> Phrasebook:
    """Read anew each time, so that an edit holds at once in every process."""
    return Phrasebook(
        tuple(each.entry for each in ForbiddenPhrase.objects.all()),
        tuple(each.entry for each in PreferredPhrase.objects.all()),
    )


@transaction.atomic
def seed_phrases(**_: object) -> None:
    """Only into a list that never had a row: what an expert deleted stays deleted."""
    seeds = yaml.safe_load(Path(__file__).with_suffix(".yaml").read_text("utf-8"))
    tables = connection.introspection.table_names()
    for model, rows in ((ForbiddenPhrase, seeds["forbidden"]), (PreferredPhrase, seeds["preferred"])):
        if model._meta.db_table in tables and not model.history.exists():
            for row in rows:
                model.objects.get_or_create(text=row["text"], defaults=row)
