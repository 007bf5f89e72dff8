"""What a request takes over from the turns before it: their products, and the question that it follows up."""

from collections.abc import Collection, Sequence

from accounts.models import User
from answers.actions import MOST_FOLLOW_UPS, ProductNeeded, editions_for
from answers.conversations.models import Turn
from answers.conversations.routing.reading import Wording
from answers.conversations.tools.run import catalogue_of
from answers.models import Question
from answers.result import Verdict
from answers.understanding.editions import asks_across_catalogue, edition_spans
from answers.understanding.intent import Intent, intent_of
from answers.understanding.timing import Role, take_dates
from answers.understanding.utterance import Utterance
from knowledge.graph.reader import edition_info
from policies.models import Edition


def products_of(
    user: User | None, text: str, picked: Collection[int] | None, last: Turn | None
) -> tuple[list[Edition], bool]:
    """The products in hand, and whether they were chosen rather than named. Naming another ends an inherited choice."""
    inherited = set(last.editions) if last else set()
    if picked and set(picked) != inherited:
        return _editions(user, text, set(picked)), True
    kept = list(catalogue_of(user).filter(pk__in=inherited)) if picked is None or picked else []
    try:
        named = _editions(user, text, set())
    except ProductNeeded:
        named = []
    held, said = {each.product_id for each in kept}, Utterance(text)
    others = (each for each in named if each.product_id not in held)
    if not kept or any(asks_across_catalogue(text) or edition_spans(said, edition_info(each)) for each in others):
        return named, False
    return kept, True


def _editions(user: User | None, text: str, picked: set[int]) -> list[Edition]:
    ids = [each.id for each in editions_for(user, text, picked)]
    found = catalogue_of(user).in_bulk(ids)
    return [found[pk] for pk in ids if pk in found]


def followed(text: str, earlier: Question | None, products: Sequence[Edition], chosen: bool) -> Question | None:
    """The earlier question, when this one leans on its facts. One that stands by itself must not inherit them."""
    if earlier is None:
        return None
    before, now = {each.id for each in earlier.record.editions}, {each.pk for each in products}
    wording, said = Wording(text), Utterance(text)
    # Another product is another contract, with dates and sums of its own.
    if wording.has("afresh") or not now <= before:
        return None
    if replies_to(text, earlier) or wording.has("follows"):
        return earlier
    own_contract = any(moment.role is Role.CONTRACT for moment in take_dates(Utterance(text))[0]) or "가입금액" in text
    stands_alone = own_contract or not chosen or intent_of(said) is Intent.LOOKUP
    return None if stands_alone or len(earlier.earlier()) >= MOST_FOLLOW_UPS else earlier


def replies_to(text: str, earlier: Question | None) -> bool:
    """Whether it gives what we asked back for."""
    if earlier is None:
        return False
    offered = [choice.reply for choice in earlier.record.answer.choices]
    return text in offered or ((bool(offered) or earlier.verdict == Verdict.NEEDS_INPUT) and "?" not in text)
