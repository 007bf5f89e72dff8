"""A real ONNX model, through ingestion, the graph and an answer. CI names one; it is downloaded on first use."""

import os

import pytest

from answers.lookup.explain import explain
from knowledge.ontology.seed import seed_ontology

MODEL = os.environ.get("EMBEDDING_TEST_MODEL")


@pytest.mark.skipif(not MODEL, reason="EMBEDDING_TEST_MODEL is not set")
def test_real_model_finds_an_article_by_meaning_alone(ingest, monkeypatch):
    monkeypatch.setenv("INSUREGRAPH_EMBEDDING_MODEL", MODEL)
    # In English, so that the smallest models will do.
    reader = ingest(("회사는 계약을 10년 유지한 계약자에게 축하금을 드립니다.", "Loyal customers receive a cash gift."))
    scores = reader.similarities("Is there a money reward for faithful clients?", reader.article_texts())
    assert len(scores) == len(reader.article_texts())
    assert reader.passage(max(scores, key=scores.get)).article.title == "장기유지 축하금"
    assert "4년" in explain("부활 기한", [reader], seed_ontology()).lead
