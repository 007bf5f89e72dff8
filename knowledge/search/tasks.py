"""Embedding in the background. An edition answers by keywords from the moment it is projected."""

from django_q.tasks import async_task

from knowledge.search.config import embedding_config


def queue_embedding(edition: int) -> None:
    if embedding_config():
        async_task(f"{__name__}.embed_slice", edition, ack_failure=True)
