"""What happens to an edition's rules and graph as it arrives, changes and goes."""

from collections.abc import Callable, Sequence

from django.db import transaction
from django.utils.translation import gettext as _

from knowledge.diseases import list_seed, replace_names
from knowledge.extraction.compile import extract_rules
from knowledge.graph.connection import cypher, engine
from knowledge.graph.projection import describe_edition, project, project_saved, remove_unused
from knowledge.models import DiseaseName, Projection, Rule
from knowledge.ontology.schedules import learn_from_schedules
from knowledge.records import Record, flatten
from knowledge.search.graph_vectors import remove_vectors
from knowledge.search.tasks import queue_embedding
from policies.hooks import Fact
from policies.models import Edition
from policies.structure.tree import Tree


def start_graph() -> None:
    """It gets ready while the files are still being read."""
    engine().start()


def analyse_edition(edition: Edition, tree: Tree, announce: Callable[[str], None]) -> None:
    announce(_("보장 규칙 추출"))
    records = flatten(extract_rules(tree))
    save_rules(edition, records)
    replace_names(DiseaseName.Source.SCHEDULE, learn_from_schedules(tree), edition)
    announce(_("그래프 구성"))
    project(edition, tree, records)
    queue_embedding(edition.pk)


@transaction.atomic
def save_rules(edition: Edition, records: Sequence[Record]) -> None:
    Rule.objects.filter(edition=edition).delete()
    Rule.objects.bulk_create(
        Rule(
            edition_id=edition.pk,
            number=record.number,
            kind=record.kind.value,
            name=record.name,
            data=record.data,
            parts=record.parts,
            listed=record.listed,
            understood=getattr(record.rule, "understood", None),
        )
        for record in records
    )


def rebuild_edition(edition: Edition) -> None:
    project_saved(edition)
    queue_embedding(edition.pk)


# The graph is written after the commit: a writer of the graph may be waiting for the SQL lock that we hold.
def rename_edition(edition: Edition) -> None:
    transaction.on_commit(lambda: describe_edition(edition))


def forget_edition(edition: Edition) -> None:
    Projection.objects.filter(edition=edition).delete()
    if edition.articles.exists():
        transaction.on_commit(sweep_graph, robust=True)  # if it fails, the next start removes the nodes


def sweep_graph() -> None:
    """Remove from the graph all that SQL no longer knows."""
    remove_unused()
    embedded = {edition for (edition,) in cypher("MATCH (embedding:Embedding) RETURN DISTINCT embedding.edition_id")}
    for edition in embedded - set(Projection.objects.values_list("edition", flat=True)):
        remove_vectors(edition)


def prepare_to_serve() -> None:
    list_seed()
    sweep_graph()
    for edition in Projection.objects.values_list("edition", flat=True):
        queue_embedding(edition)  # the model may have been changed since the last run


def rule_facts(edition: Edition) -> list[Fact]:
    coverages = Rule.objects.filter(edition=edition, understood__isnull=False)
    return [
        Fact("coverages", _("찾은 담보"), coverages.count()),
        Fact("coverages_understood", _("모두 해석한 담보"), coverages.filter(understood=True).count()),
    ]
