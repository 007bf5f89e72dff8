import io
import json

import pytest
from django.core.management import CommandError, call_command

from answers.lookup.explain import explain
from knowledge.graph.connection import cypher
from knowledge.ontology.seed import seed_ontology
from knowledge.search import tasks

QUESTION = "해지된 계약의 부활 청약"
REVISED = (("2024년 1월", "2025년 1월"), ("4년 이내", "2년 이내"))


def closest(reader):
    scores = reader.similarities(QUESTION, reader.article_texts())
    return reader.passage(max(scores, key=scores.get)).article.title if scores else None


def vector_sizes(reader):
    query = "MATCH (e:Embedding {edition_id: $edition}) RETURN DISTINCT size(e.vector)"
    return [size for (size,) in cypher(query, edition=reader.edition.id)]


def run(*command):
    out = io.StringIO()
    call_command(*command, stdout=out)
    return out.getvalue()


@pytest.fixture(autouse=True)
def _shared_graph_server(monkeypatch):
    """The commands would stop the server that the other tests go on using."""
    monkeypatch.setattr("knowledge.graph.connection._disconnect", lambda engine: None)


def test_edition_is_embedded_slice_by_slice_and_searched_within_its_scope(endpoint, ingest, monkeypatch):
    monkeypatch.setattr(tasks, "SLICE", 5)
    reader = ingest()
    assert [len(request["input"]) for request in endpoint.requests][:2] == [5, 5]
    assert closest(reader) == "해지된 계약의 부활"
    riders = [article for article in reader.article_texts() if article.section != reader.sections()[0].id]
    assert set(reader.similarities(QUESTION, riders)) == {article.id for article in riders}


def test_text_is_embedded_once_across_riders_and_editions(endpoint, ingest):
    ingest()
    revised = ingest(*REVISED, name="개정.txt")
    sent = [text for request in endpoint.requests for text in request["input"]]
    assert len(sent) == len(set(sent))
    assert len(endpoint.requests[-1]["input"]) == 1
    assert closest(revised) == "해지된 계약의 부활"


def test_failing_service_leaves_the_edition_answerable_and_the_command_mends_it(endpoint, ingest):
    endpoint.replies.append((401, {"error": {"message": "no"}}))
    reader = ingest()
    assert closest(reader) is None
    assert "4년" in explain("부활 기한", [reader], seed_ontology()).lead
    assert "1건" in run("embed")
    assert closest(reader) == "해지된 계약의 부활"
    endpoint.replies.append((500, {"error": {"message": "down"}}))
    assert "4년" in explain("부활 기한", [reader], seed_ontology()).lead


def test_new_model_is_never_compared_with_the_old_ones_vectors(endpoint, ingest, monkeypatch):
    reader = ingest()
    monkeypatch.setenv("INSUREGRAPH_EMBEDDING_MODEL", "large-passage")
    monkeypatch.setattr(tasks, "SLICE", 5)
    assert tasks.embed_slice(reader.edition.id) > 0
    assert closest(reader) is None
    run("embed")
    assert closest(reader) == "해지된 계약의 부활"
    assert vector_sizes(reader) == [768]


def test_embed_without_a_model_says_which_variable_to_set():
    with pytest.raises(CommandError, match="INSUREGRAPH_EMBEDDING_MODEL"):
        run("embed")


def test_benchmark_gives_a_row_for_each_blend(endpoint, ingest, tmp_path):
    ingest()
    cases = [
        {"question": QUESTION, "evidence": [{"document": "약관.txt", "phrase": "4년 이내에 부활을 청약할"}]},
        {"question": QUESTION, "evidence": [{"document": "약관.txt", "phrase": "어디에도 적히지 않은 문장"}]},
        {"question": QUESTION, "evidence": [{"document": "없는 파일.pdf", "phrase": "건너뜁니다"}]},
    ]
    path = tmp_path / "cases.jsonl"
    path.write_bytes("\r\n".join(json.dumps(case, ensure_ascii=False) for case in cases).encode("cp949"))
    rows = [line.split("\t") for line in run("benchmark_search", path).splitlines()[1:]]
    assert rows == [[weight, "2", "50%", "50%", "50%"] for weight in ("0.0", "0.3", "0.5", "0.7", "1.0")]
    path.write_text("{", "utf-8")
    with pytest.raises(CommandError, match="1번째 줄"):
        run("benchmark_search", path)
