"""What happens to an edition's rules and graph as it arrives, changes and goes."""

from collections.abc import Callable, Sequence

from django.db import transaction
from django.utils.translation import gettext as _

from knowledge import hooks
from knowledge.corrections.anchors import Anchors, Benefit, anchors_in, digest
from knowledge.corrections.patches import DETACHED, Patch, bind
from knowledge.diseases import list_seed, replace_names
from knowledge.extraction.compile import extract_rules
from knowledge.graph.connection import cypher, engine
from knowledge.graph.projection import describe_edition, project, project_saved, remove_unused
from knowledge.models import Correction, DiseaseName, Projection, Rule
from knowledge.ontology.schedules import learn_from_schedules
from knowledge.records import PARTS, Record, flatten, rulebook_of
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
    save_rules(edition, records, tree)
    replace_names(DiseaseName.Source.SCHEDULE, learn_from_schedules(tree), edition)
    announce(_("그래프 구성"))
    project(edition, tree, records)
    queue_embedding(edition.pk)


@transaction.atomic
def save_rules(edition: Edition, records: Sequence[Record], tree: Tree) -> None:
    anchors = anchors_in(tree, rulebook_of(records))
    titles = {section.id: f"{section.group} {section.title}".strip() for section in tree.sections}
    before = _contents(edition)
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
            **_of_coverage(record.rule, anchors, titles) if record.kind in PARTS else {},
        )
        for record in records
    )
    _reattach_corrections(edition, anchors)
    after = _contents(edition) if before else {}
    if changed := [key for key, content in before.items() if after.get(key) != content]:
        hooks.rules_changed(edition, changed, None)


def _of_coverage(benefit: Benefit, anchors: Anchors, titles: dict[str, str]) -> dict[str, object]:
    doubts = {
        Rule.Doubt.TERMS: any(not (term.complete and term.diseases) for term in getattr(benefit, "terms", ())),
        Rule.Doubt.GAP: benefit.gaps,
        Rule.Doubt.CONFLICT: getattr(benefit, "conflicts", ()),
        Rule.Doubt.UNACCOUNTED: getattr(benefit, "unaccounted", ()),
    }
    return {
        "understood": benefit.understood,
        "key": anchors.keys[benefit.id],
        "section": titles.get(benefit.section, ""),
        "doubt": next((doubt for doubt, held in doubts.items() if held), ""),
    }


def _contents(edition: Edition) -> dict[str, str]:
    """A hash of each coverage with its parts, by key."""
    rows = list(Rule.objects.filter(edition=edition).values_list("number", "key", "data", "parts"))
    data = {number: data for number, _key, data, _parts in rows}
    return {key: digest(own, *(data[part] for part in parts)) for _number, key, own, parts in rows if key}


def _reattach_corrections(edition: Edition, anchors: Anchors) -> None:
    """A correction follows its coverage to a new name. One whose words are gone is put before an expert."""
    for correction in Correction.objects.filter(edition=edition, active=True):
        bound = bind(Patch.from_json(correction.patch), anchors)
        attached, key = bound is not None and not bound.detached, correction.key
        if bound and not Correction.objects.filter(
            edition=edition, agency=correction.agency_id, key=anchors.keys[bound.coverage]
        ):
            key = anchors.keys[bound.coverage]
        Correction.objects.filter(pk=correction.pk).update(attached=attached, key=key)
        if correction.attached and not attached:
            hooks.rule_doubted(Rule(edition=edition, key=key, name=correction.name), DETACHED, None)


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
