"""Passages' vectors, kept in their rows. With no embedding model the library is searched by keywords alone."""

import logging

import numpy as np
from django.db import transaction
from django.db.models import QuerySet
from django_q.tasks import async_task

from knowledge.library.models import Passage
from knowledge.search.config import embedding_config
from knowledge.search.embedders import EmbeddingError, open_embedder

logger = logging.getLogger(__name__)

_SLICE = 100
_MOST_COMPARED = 20_000


def queue_embedding() -> None:
    if embedding_config():
        transaction.on_commit(lambda: async_task(f"{__name__}.embed_missing"))


def embed_missing() -> None:
    """A slice at a time. It also runs on a schedule, which catches up after a failure or a change of model."""
    if (config := embedding_config()) is None:
        return
    passages = list(Passage.objects.exclude(embedded_with=config.fingerprint).select_related("reference")[:_SLICE])
    if not passages:
        return
    try:
        texts = [f"{each.reference.title}\n{each.text}" for each in passages]
        vectors = open_embedder(config, download=True).passages(texts)
    except EmbeddingError as error:
        logger.error("New references are searched by keywords alone: %s", error)
        return
    for passage, vector in zip(passages, vectors, strict=True):
        passage.vector, passage.embedded_with = np.array(vector, np.float32).tobytes(), config.fingerprint
    Passage.objects.bulk_update(passages, ["vector", "embedded_with"])
    queue_embedding()


def similarities(text: str, passages: QuerySet[Passage]) -> dict[str, float]:
    """Cosines by passage id. Empty while any passage lacks its vector, or the model does not answer."""
    config = embedding_config()
    if config is None or passages.exclude(embedded_with=config.fingerprint).exists():
        return {}
    try:
        asked = np.array(open_embedder(config, download=False).question(text), np.float32)
    except EmbeddingError as error:
        logger.warning("Searching the library by keywords alone: %s", error)
        return {}
    rows = passages.order_by("-id").values_list("pk", "vector")[:_MOST_COMPARED].iterator()
    return {
        str(pk): float(np.frombuffer(row, np.float32) @ asked) for pk, row in rows if row and len(row) == asked.nbytes
    }
