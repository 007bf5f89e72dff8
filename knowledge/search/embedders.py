"""Text to unit vectors, by an OpenAI-compatible endpoint or by an ONNX model on this machine."""

from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any, Protocol

import numpy as np

from knowledge.llm.endpoint import open_client
from knowledge.search.config import EmbeddingConfig

Vector = list[float]

_REQUEST_INPUTS = 100  # Upstage's limit; OpenAI's is higher
_PASSAGE_SECONDS, _QUESTION_SECONDS = 60, 3
_LOCAL_BATCH, _LOCAL_TOKENS = 16, 256


class EmbeddingError(Exception):
    """The message is for the operator, in Korean."""


class Embedder(Protocol):
    def passages(self, texts: Sequence[str]) -> list[Vector]: ...

    def question(self, text: str) -> Vector: ...


@lru_cache(maxsize=1)
def open_embedder(config: EmbeddingConfig, *, download: bool) -> Embedder:
    """A planner's question never waits for a download; the background task does that."""
    return HostedEmbedder(config) if config.base_url else LocalEmbedder(config.model, download=download)


class HostedEmbedder:
    def __init__(self, config: EmbeddingConfig) -> None:
        self._config = config
        self._client = open_client(config.base_url, config.api_key, timeout=_PASSAGE_SECONDS, max_retries=4)

    def passages(self, texts: Sequence[str]) -> list[Vector]:
        batches = (texts[start : start + _REQUEST_INPUTS] for start in range(0, len(texts), _REQUEST_INPUTS))
        return [vector for batch in batches for vector in self._request(self._client, self._config.model, batch)]

    def question(self, text: str) -> Vector:
        impatient = self._client.with_options(timeout=_QUESTION_SECONDS, max_retries=0)
        return self._request(impatient, self._config.query_model or self._config.model, [text])[0]

    def _request(self, client: Any, model: str, texts: Sequence[str]) -> list[Vector]:
        import openai

        try:
            response = client.embeddings.create(model=model, input=list(texts), encoding_format="float")
            rows = {row.index: row.embedding for row in response.data}
            return _unit(np.array([rows[index] for index in range(len(texts))], dtype=np.float32))
        except openai.APIStatusError as error:
            causes = {401: "API 키를 확인하세요", 403: "잔액과 권한을 확인하세요", 429: "사용 한도를 넘었습니다"}
            cause = causes.get(error.status_code, "주소와 모델 이름, 서비스 상태를 확인하세요")
            raise EmbeddingError(f"임베딩 서비스가 요청을 거절했습니다({error.status_code}). {cause}.") from error
        except openai.APIConnectionError as error:
            raise EmbeddingError("임베딩 서비스에 연결하지 못했거나 응답이 늦습니다.") from error
        except (openai.APIError, AttributeError, KeyError, TypeError, ValueError) as error:
            raise EmbeddingError("임베딩 서비스의 응답을 읽지 못했습니다.") from error


class LocalEmbedder:
    """A sentence-transformers model exported to ONNX: `tokenizer.json` and `onnx/model.onnx`, mean-pooled."""

    def __init__(self, model: str, *, download: bool) -> None:
        try:
            import onnxruntime
            from tokenizers import Padding, Tokenizer, Truncation
        except ImportError as error:
            raise EmbeddingError(
                '로컬 모델을 쓰려면 설치하세요: pip install "insuregraph[local-embeddings]"'
            ) from error
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # leaves the other cores to the web server
        try:
            tokenizer = Tokenizer.from_file(_model_file(model, "tokenizer.json", download))
            self._session = onnxruntime.InferenceSession(_model_file(model, "onnx/model.onnx", download), options)
        except Exception as error:  # the three libraries share no narrower class
            raise EmbeddingError(f"임베딩 모델을 열지 못했습니다: {model} ({error})") from error
        tokenizer.truncation, tokenizer.padding = Truncation(_LOCAL_TOKENS), Padding()
        self._tokenizer = tokenizer.compile()
        self._prefixes = ("query: ", "passage: ") if "e5" in Path(model).name.lower().split("-") else ("", "")

    def passages(self, texts: Sequence[str]) -> list[Vector]:
        by_length = sorted(set(texts), key=len)  # so that a batch needs little padding
        vectors: dict[str, Vector] = {}
        for start in range(0, len(by_length), _LOCAL_BATCH):
            batch = by_length[start : start + _LOCAL_BATCH]
            vectors.update(zip(batch, self._run([self._prefixes[1] + text for text in batch]), strict=True))
        return [vectors[text] for text in texts]

    def question(self, text: str) -> Vector:
        return self._run([self._prefixes[0] + text])[0]

    def _run(self, texts: list[str]) -> list[Vector]:
        encodings = self._tokenizer.encode_batch(texts)
        mask = np.array([encoding.attention_mask for encoding in encodings], dtype=np.int64)
        ids = np.array([encoding.ids for encoding in encodings], dtype=np.int64)
        inputs = {"input_ids": ids, "attention_mask": mask, "token_type_ids": np.zeros_like(ids)}
        states = self._session.run(None, {each.name: inputs[each.name] for each in self._session.get_inputs()})[0]
        return _unit((states * mask[:, :, None]).sum(axis=1))


def _model_file(model: str, name: str, download: bool) -> str:
    folder = Path(model).expanduser()
    if folder.is_dir():
        return str(folder / name)
    from huggingface_hub import hf_hub_download

    return hf_hub_download(model, name, local_files_only=not download)


def _unit(vectors: np.ndarray) -> list[Vector]:
    lengths = np.linalg.norm(vectors, axis=1, keepdims=True)
    if not (np.isfinite(lengths) & (lengths > 0)).all():
        raise EmbeddingError("임베딩 모델이 쓸 수 없는 벡터를 돌려주었습니다.")
    return (vectors / lengths).tolist()
