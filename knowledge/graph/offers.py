"""The offers of a whole catalogue: read in one query, and kept, since a generation never changes."""

from collections.abc import Sequence

from knowledge.graph.blueprint import OFFERS, uid
from knowledge.graph.connection import cypher
from knowledge.graph.errors import GenerationGone
from knowledge.offers import Offer, unpack_offers

_MOST_KEPT = 2000  # generations; replaced ones would otherwise stay for ever
_kept: dict[str, list[Offer]] = {}


def offers_of(generation: str, catalogue: Sequence[str]) -> list[Offer]:
    """`catalogue` are the generations that will be asked for next."""
    if (offers := _kept.get(generation)) is not None:
        return offers
    if len(_kept) > _MOST_KEPT:
        _kept.clear()
    wanted = {generation, *(each for each in catalogue if each not in _kept)}
    rows = cypher(
        "UNWIND $uids AS uid MATCH (offers:Offers {uid: uid}) RETURN offers.generation, offers.data",
        uids=[uid(each, OFFERS) for each in wanted],
    )
    found = {key: unpack_offers(data) for key, data in rows}
    _kept.update(found)
    if generation not in found:
        raise GenerationGone
    return found[generation]
