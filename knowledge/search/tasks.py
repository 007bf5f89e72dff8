"""Embedding in the background. An edition answers by keywords from the moment it is projected."""

import logging

from django_q.tasks import async_task

from common.locks import lock
from knowledge.graph.reader import open_readers
from knowledge.search.config import embedding_config
from knowledge.search.embedders import EmbeddingError
from knowledge.search.graph_vectors import embed_some
from policies.models import Edition

logger = logging.getLogger(__name__)

SLICE = 100  # chunks for one task, so that an upload never waits long for a worker


def queue_embedding(edition: int) -> None:
    if embedding_config():
        async_task(f"{__name__}.embed_in_background", edition)


def embed_in_background(edition: int) -> None:
    """After a failure the next start, or the `embed` command, goes on from what is stored."""
    try:
        if embed_slice(edition):
            queue_embedding(edition)
    except EmbeddingError as error:
        logger.error("Edition %s is searched by keywords alone: %s", edition, error)


def embed_slice(edition: int) -> int:
    """The number of chunks still missing."""
    config = embedding_config()
    readers = open_readers(Edition.objects.filter(pk=edition).select_related("product__insurer"))
    if config is None or not readers:
        return 0
    # One at a time, or two editions would each pay for the text that they share.
    with lock("embedding"):
        return embed_some(edition, readers[0].article_texts(), config, SLICE)
