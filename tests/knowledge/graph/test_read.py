from dataclasses import replace
from unittest.mock import Mock

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from knowledge.graph import connection as graph_connection
from knowledge.graph import generations
from knowledge.graph.errors import GraphUnavailable
from knowledge.graph.reader import open_readers
from knowledge.memory_reader import MemoryReader
from policies.figures.codes import CodeRange


@pytest.fixture
def edition(add_edition):
    return add_edition()


@pytest.mark.parametrize("singly", [0, 9])
def test_the_graph_gives_back_what_was_extracted(edition, tree, rulebook, monkeypatch, singly):
    monkeypatch.setattr("knowledge.graph.traversals._MOST_SECTIONS_SINGLY", singly)
    (graph,) = open_readers([edition])
    memory = MemoryReader(graph.edition, tree, rulebook)
    sections = ["m", "r", "g", "none"]
    clauses = [clause.id for section in tree.sections for article in section.clauses for clause in article.walk()]
    calls = [
        *((name,) for name in ("sections", "article_texts", "coverage_names", "waivers", "indemnity")),
        *((name, section) for name in ("articles", "incorporations", "terms") for section in sections),
        *(("references", clause) for clause in clauses),
        ("coverages", ["r"]),
        ("coverages", sections),
    ]
    for name, *arguments in calls:
        assert list(getattr(graph, name)(*arguments)) == list(getattr(memory, name)(*arguments)), (name, arguments)
    for clause in [*clauses, "", "') RETURN 1 //"]:
        assert graph.passage(clause) == memory.passage(clause)


@pytest.mark.parametrize(
    ("asked", "names"),
    [
        (["C16.1"], ["큰암진단금"]),
        (["C73"], ["작은암진단금"]),
        (["C18"], ["큰암진단금", "작은암진단금"]),  # by code, and by the kind that only pathology tells apart
        (["C43~C44"], ["큰암진단금", "작은암진단금"]),
        (["I21", "C44.9"], ["작은암진단금"]),
        (["D00"], []),
        ([], []),
    ],
)
def test_a_disease_leads_through_terms_to_coverages(edition, asked, names):
    (reader,) = open_readers([edition])
    assert [coverage.name for coverage in reader.coverages_for([*map(CodeRange.parse, asked)])] == names


def test_another_edition_is_never_reached(edition, add_edition, rulebook):
    other = add_edition(insurer="다른생명", rules=replace(rulebook, coverages=rulebook.coverages[1:]))
    first, second = open_readers([edition, other])
    assert len(first.coverages_for([CodeRange.parse("C16")])) == 1
    assert second.coverages_for([CodeRange.parse("C16")]) == []


def test_a_catalogue_is_searched_with_as_many_queries_whatever_its_size(add_edition, rulebook, monkeypatch):
    editions = [add_edition(rules=replace(rulebook, coverages=rulebook.coverages[1:])), *(add_edition() for _ in "abc")]
    monkeypatch.setattr(graph_connection, "_run", cypher := Mock(wraps=graph_connection._run))

    def search(among, code):
        cypher.reset_mock()
        with CaptureQueriesContext(connection) as sql:
            found = [
                [each.coverage for each in reader.offers([CodeRange.parse(code)])] for reader in open_readers(among)
            ]
        return found, (len(sql), cypher.call_count)

    (_, few), (found, many) = search(editions[2:], "C15"), search(editions, "C16")
    assert many == few
    assert found == [[], *[["m:1"]] * 3]


def test_a_generation_in_an_older_format_is_written_again(edition, monkeypatch):
    (old,) = open_readers([edition])
    monkeypatch.setattr(generations, "FORMAT", generations.FORMAT + 1)
    (new,) = open_readers([edition])
    assert new.generation != old.generation
    assert len(new.coverages(["m"])) == 1


def test_a_long_list_of_generations_is_checked_by_a_scan(edition, add_edition, monkeypatch):
    add_edition()
    (reader,) = open_readers([edition])
    monkeypatch.setattr(generations, "_MOST_SOUGHT", 1)
    assert generations.whole_among([reader.generation, "gone"]) == {reader.generation}


def test_a_reader_confined_to_one_file_shows_nothing_of_the_other(edition):
    (reader,) = open_readers([edition], files={"특약.txt"})
    assert [section.id for section in reader.sections()] == ["r"]
    assert {article.section for article in reader.article_texts()} == {"r"}
    assert {name.section for name in reader.coverage_names()} == {"r"}
    assert [coverage.id for coverage in reader.coverages_for([CodeRange.parse("C18")])] == ["r:1"]
    assert [each.source for each in reader.incorporations("r")] == [None, None]
    assert reader.passage("m2-1") is None
    hidden = reader.articles("m"), reader.coverages(["m"]), reader.terms("m"), reader.references("r2"), reader.waivers()
    assert not any(hidden)
    assert reader.indemnity() == []


def test_a_reader_overtaken_by_a_new_generation_fails_rather_than_finding_nothing(edition, analyse):
    (reader,) = open_readers([edition])
    analyse(edition)
    with pytest.raises(GraphUnavailable):
        reader.coverages_for([CodeRange.parse("C16")])
