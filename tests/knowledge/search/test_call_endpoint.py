import math

import pytest

from common.refusal import Refusal
from knowledge.search.config import embedding_config, vector_weight
from knowledge.search.embedders import EmbeddingError, HostedEmbedder, LocalEmbedder

REFUSED = {"error": {"message": "no", "type": "error", "code": "no"}}


@pytest.fixture
def embedder(endpoint, monkeypatch):
    monkeypatch.setenv("INSUREGRAPH_EMBEDDING_QUERY_MODEL", "small-query")
    monkeypatch.setenv("OPENAI_API_KEY", "key-for-another-service")
    monkeypatch.setenv("OPENAI_ORG_ID", "another-organisation")
    return HostedEmbedder(embedding_config())


def test_passages_go_in_batches_and_come_back_in_order(embedder, endpoint):
    texts = [f"조항 {number}" for number in range(130)]
    vectors = embedder.passages(texts)
    assert [len(request["input"]) for request in endpoint.requests] == [100, 30]
    assert vectors[7] == embedder.passages([texts[7]])[0]
    assert math.hypot(*vectors[0]) == pytest.approx(1)


def test_question_uses_its_own_model_and_only_this_services_key(embedder, endpoint):
    embedder.question("부활")
    (request,) = endpoint.requests
    assert (request["path"], request["model"]) == ("/v1/embeddings", "small-query")
    assert request["headers"]["Authorization"] == "Bearer test-key"
    assert "OpenAI-Organization" not in request["headers"]


def test_passages_are_retried_and_a_question_is_not(embedder, endpoint):
    endpoint.replies += [(429, REFUSED), (503, REFUSED)]
    assert len(embedder.passages(["부활"])) == 1
    endpoint.replies.append((429, REFUSED))
    with pytest.raises(EmbeddingError, match="사용 한도"):
        embedder.question("부활")
    assert len(endpoint.requests) == 4


@pytest.mark.parametrize(
    ("status", "reply", "cause"),
    [
        (401, REFUSED, "API 키"),
        (403, REFUSED, "잔액"),
        (400, REFUSED, "모델 이름"),
        (200, {"data": []}, "응답을 읽지"),
        (200, {"unexpected": True}, "응답을 읽지"),
        (200, {"data": [{"index": 0, "embedding": [0, 0]}]}, "쓸 수 없는 벡터"),
    ],
)
def test_failure_names_its_cause(embedder, endpoint, status, reply, cause):
    endpoint.replies.append((status, reply))
    with pytest.raises(EmbeddingError, match=cause):
        embedder.passages(["부활"])


def test_folder_without_a_model_is_named(tmp_path):
    pytest.importorskip("onnxruntime")
    with pytest.raises(EmbeddingError, match=tmp_path.name):
        LocalEmbedder(str(tmp_path), download=False)


def test_blend_follows_the_kind_of_model_unless_it_is_set(endpoint, monkeypatch):
    assert vector_weight() == 0.7
    monkeypatch.delenv("INSUREGRAPH_EMBEDDING_BASE_URL")
    assert vector_weight() == 0.3
    monkeypatch.setenv("INSUREGRAPH_VECTOR_WEIGHT", "0.5")
    assert vector_weight() == 0.5
    monkeypatch.setenv("INSUREGRAPH_VECTOR_WEIGHT", "70")
    with pytest.raises(Refusal, match="0부터 1까지"):
        vector_weight()
