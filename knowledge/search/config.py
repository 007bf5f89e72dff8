"""The vector leg's settings, from the environment. Without a model, search uses keywords alone."""

import hashlib
import os
from dataclasses import dataclass, field

from common.refusal import Refusal

HOSTED_WEIGHT, LOCAL_WEIGHT = 0.7, 0.3  # the vectors' share of the blend; docs/search.md has the measurements


@dataclass(frozen=True, slots=True)
class EmbeddingConfig:
    model: str  # the endpoint's name for it; with no endpoint, a folder or a Hugging Face repository
    query_model: str = ""  # for services that embed questions with a model of their own
    base_url: str = ""
    api_key: str = field(default="", repr=False)

    @property
    def fingerprint(self) -> str:
        """Vectors are comparable only under the same fingerprint."""
        return hashlib.sha256(f"{self.base_url}\n{self.model}".encode()).hexdigest()[:12]


def embedding_config() -> EmbeddingConfig | None:
    values = [
        os.environ.get(f"INSUREGRAPH_EMBEDDING_{name}", "").strip()
        for name in ("MODEL", "QUERY_MODEL", "BASE_URL", "API_KEY")
    ]
    return EmbeddingConfig(*values) if values[0] else None


def vector_weight() -> float:
    written = os.environ.get("INSUREGRAPH_VECTOR_WEIGHT", "").strip()
    if not written:
        config = embedding_config()
        return HOSTED_WEIGHT if config and config.base_url else LOCAL_WEIGHT
    try:
        weight = float(written)
    except ValueError:
        weight = -1
    if not 0 <= weight <= 1:
        raise Refusal("bad_setting", f"INSUREGRAPH_VECTOR_WEIGHT는 0부터 1까지의 수여야 합니다: {written}")
    return weight
