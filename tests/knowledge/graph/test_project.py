import io
from dataclasses import replace
from itertools import permutations

import pytest
from django.core.management import call_command

from knowledge.graph import generations, schema
from knowledge.graph.connection import cypher, exclusively, writing
from knowledge.graph.errors import GraphUnavailable
from knowledge.graph.projection import replaced_edition
from knowledge.graph.reader import open_readers
from knowledge.models import Projection, Rule
from policies import hooks


def generations_in_graph():
    return {generation for (generation,) in cypher("MATCH (n) RETURN DISTINCT n.generation")} - {"kcd", None}


def pointed_at():
    return set(Projection.objects.values_list("generation", flat=True))


def coverages(edition):
    return tuple(open_readers([edition])[0].coverages(["m", "r"]))


@pytest.fixture
def committed(django_capture_on_commit_callbacks):
    return lambda: django_capture_on_commit_callbacks(execute=True)


def test_the_schema_can_be_walked_with_neomodel(add_edition):
    product = schema.Product.nodes.get(uid=add_edition().projection.generation)
    assert (product.insurer, product.version) == ("가상생명", "2025-01")
    coverage = product.coverages.get(name="작은암진단금")
    term = coverage.covers.single()
    assert coverage.covers.relationship(term).confidence == 0.5
    assert {codes.code for codes in term.subtypes.all()} == {"C44", "C73", "C18~C20"}
    assert coverage.excludes.all()[0].based_on.single().title == "드리지 않는 경우"


def test_terms_lead_into_the_kcd(add_edition):
    query = """
        MATCH (:Disease {uid: 'kcd:C16'})<-[:HAS_SUBTYPE*..6]-(:Disease)<-[:COVERS]-(c:Coverage)
        WHERE c.generation = $generation
        RETURN DISTINCT c.name
    """
    assert cypher(query, generation=add_edition().projection.generation) == [["큰암진단금"]]


def test_a_rule_that_coverages_share_is_stored_once(add_edition):
    assert add_edition().rules.filter(name="일부러다친때").count() == 1


def test_reading_again_replaces_the_generation(add_edition, analyse, rulebook):
    edition = add_edition()
    before = pointed_at()
    analyse(edition, replace(rulebook, coverages=rulebook.coverages[:1]))
    assert coverages(edition) == rulebook.coverages[:1]
    assert generations_in_graph() == pointed_at() != before


def test_a_failure_half_way_leaves_the_old_generation_and_nothing_else(add_edition, analyse, rulebook, monkeypatch):
    edition = add_edition()
    before = pointed_at()

    def fail(*_arguments):
        raise OSError("the disk is full")

    monkeypatch.setattr(generations, "_write_edges", fail)
    with pytest.raises(OSError, match="disk"):
        analyse(edition, replace(rulebook, coverages=()))
    assert coverages(edition) == rulebook.coverages
    assert generations_in_graph() == pointed_at() == before


def test_removing_an_edition_leaves_no_rows_or_nodes(add_edition, committed):
    edition = add_edition()
    with writing():
        schema.Embedding(uid="left-over", edition_id=edition.pk).save()
    with committed():
        hooks.edition_removed(edition)
        edition.delete()
    assert generations_in_graph() == set()
    assert not Rule.objects.exists()
    assert schema.Embedding.nodes.all() == []


def test_rebuild_graph_restores_a_lost_graph(add_edition, rulebook):
    edition = add_edition()
    with writing():
        cypher("MATCH (n) DETACH DELETE n")
    call_command("rebuild_graph", stdout=io.StringIO())
    assert generations_in_graph() == pointed_at()
    assert generations.has_kcd()
    assert coverages(edition) == rulebook.coverages


def test_a_question_mends_a_lost_edition_unless_its_analysis_was_cut_short(add_edition, rulebook):
    finished, cut_short = add_edition(), add_edition()
    cut_short.analysed = False
    cut_short.save()
    with exclusively():
        for generation in pointed_at():
            generations.remove_generation(generation)
    assert coverages(finished) == rulebook.coverages
    with pytest.raises(GraphUnavailable, match="분석이 끝나지"):
        open_readers([cut_short])


@pytest.mark.parametrize("order", list(permutations(["2011-04", "2019-01", "2025-07"]))[1::2])
def test_editions_chain_in_any_load_order(add_edition, order):
    editions = [add_edition(version) for version in (*order, "")]
    chain = {edition.version: getattr(replaced_edition(edition), "version", None) for edition in editions}
    assert chain == {"": None, "2011-04": None, "2019-01": "2011-04", "2025-07": "2019-01"}


def test_the_chain_follows_corrections_and_removals(add_edition, committed):
    first, second, third = map(add_edition, ["2011-04", "2019-01", "2025-07"])
    with committed():
        first.version = "2026-01"
        first.save()
        hooks.edition_changed(first)
    assert [replaced_edition(each) for each in (first, second, third)] == [third, None, second]
    with committed():
        hooks.edition_removed(third)
        third.delete()
    assert replaced_edition(first) == second


def test_no_chain_leads_to_another_agencys_edition(add_edition, owner, outsider):
    shared = add_edition("2011-04")
    private = add_edition("2019-01", agency=owner.agency)
    assert replaced_edition(add_edition("2025-07")) == shared
    assert replaced_edition(add_edition("2020-01", agency=outsider.agency)) == shared
    assert replaced_edition(add_edition("2020-01", agency=owner.agency)) == private
