"""Vectors in the graph: one `Embedding` node for each edition, model and distinct chunk of text.

They stand outside the generations. A node is found by the digest of its text, so none can be stale.
"""

import logging
from collections.abc import Mapping, Sequence

from knowledge.graph.connection import cypher, writing
from knowledge.reader import ArticleText
from knowledge.search.chunks import chunks_of
from knowledge.search.config import EmbeddingConfig, embedding_config
from knowledge.search.embedders import EmbeddingError, open_embedder

logger = logging.getLogger(__name__)

_REMOVED_AT_ONCE = 1000


def similarities(edition: int, text: str, articles: Sequence[ArticleText]) -> Mapping[str, float]:
    """By article, that of its closest chunk. Empty while any chunk lacks its vector, or the model does not answer."""
    config = embedding_config()
    if config is None:
        return {}
    chunks = {article.id: chunks_of(article.title, article.text) for article in articles}
    uids = {_uid(edition, config, digest) for digests in chunks.values() for digest in digests}
    if not uids or not uids <= _stored(edition):
        return {}
    try:
        vector = open_embedder(config, download=False).question(text)
    except EmbeddingError as error:
        logger.warning("Searching by keywords alone: %s", error)
        return {}
    # Exact and scoped: the engines' approximate indexes rank the whole catalogue and can only be filtered afterwards.
    rows = cypher(
        """UNWIND $uids AS uid MATCH (e:Embedding {uid: uid}) WHERE size(e.vector) = size($vector)
        RETURN e.uid, vector.similarity.cosine(e.vector, $vector)""",
        uids=list(uids),
        vector=vector,
    )
    scores = {row[0]: row[1] for row in rows}
    if len(scores) < len(uids):
        return {}
    return {
        article: max(scores[_uid(edition, config, digest)] for digest in digests)
        for article, digests in chunks.items()
        if digests
    }


def embed_some(edition: int, articles: Sequence[ArticleText], config: EmbeddingConfig, limit: int) -> int:
    """Store up to `limit` missing vectors and say how many are still missing. The last call removes outdated ones."""
    wanted = {digest: chunk for article in articles for digest, chunk in chunks_of(article.title, article.text).items()}
    stored = _stored(edition)
    missing = [digest for digest in wanted if _uid(edition, config, digest) not in stored]
    if batch := {f"{config.fingerprint}:{digest}": digest for digest in missing[:limit]}:
        known = "UNWIND $contents AS content MATCH (e:Embedding {content: content}) RETURN e.content, e.vector"
        vectors = {row[0]: row[1] for row in cypher(known, contents=list(batch))}
        if new := [content for content in batch if content not in vectors]:
            embedded = open_embedder(config, download=True).passages([wanted[batch[content]] for content in new])
            vectors.update(zip(new, embedded, strict=True))
        rows = [
            {"uid": _uid(edition, config, digest), "content": content, "vector": vectors[content]}
            for content, digest in batch.items()
        ]
        with writing():
            cypher(
                """UNWIND $rows AS row MERGE (e:Embedding {uid: row.uid})
                SET e.edition_id = $edition, e.content = row.content, e.vector = row.vector""",
                rows=rows,
                edition=edition,
            )
    if len(missing) <= limit:
        _remove(list(stored - {_uid(edition, config, digest) for digest in wanted}))
    return max(len(missing) - limit, 0)


def remove_vectors(edition: int) -> None:
    _remove(list(_stored(edition)))


def _remove(uids: list[str]) -> None:
    for start in range(0, len(uids), _REMOVED_AT_ONCE):
        with writing():
            batch = uids[start : start + _REMOVED_AT_ONCE]
            cypher("UNWIND $uids AS uid MATCH (e:Embedding {uid: uid}) DELETE e", uids=batch)


def _stored(edition: int) -> set[str]:
    return {uid for (uid,) in cypher("MATCH (e:Embedding {edition_id: $edition}) RETURN e.uid", edition=edition)}


def _uid(edition: int, config: EmbeddingConfig, digest: str) -> str:
    return f"{edition}:{config.fingerprint}:{digest}"
