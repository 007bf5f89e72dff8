"""The riders that a question is about, and the amount insured under each."""

import re
from dataclasses import dataclass, replace

from answers.understanding.facts import Facts
from answers.understanding.owners import Owners
from answers.understanding.riders import RiderMention, find_riders
from answers.understanding.timing import Moment
from answers.understanding.utterance import Utterance
from knowledge.reader import PolicyReader
from policies.figures.money import AmountMention, find_amounts
from policies.structure.tree import SectionKind

_BARE_COST = r"(?<![\d.,])([1-9]\d{1,2}0)(?=나왔|냈)"
_BARE_AMOUNT = (
    r"(?<=가입금액)[은이]?(\d{3,4}|\d,\d{3})(?![\d천백만억원년.\-/]|,\d)"
    r"|(?<![\d.])(?<!\d,)([1-9],?[05]00|[1-9]00)(?=가입|짜리)"
    r"|(?<=_)([1-9],?\d00|[1-9]\d0)(?=[,.](?!\d)|$|이고|인데|얼마|있)"  # after a benefit's name
)


@dataclass(frozen=True, slots=True)
class Holding:
    """One rider or main contract that the customer holds."""

    reader: PolicyReader
    rider: RiderMention | None
    insured_won: int | None
    moments: tuple[Moment, ...]


def riders_meant(said: Utterance, reader: PolicyReader, owners: Owners) -> list[RiderMention]:
    """The riders that the question is about. A benefit named after its rider narrows that rider."""
    kept: list[RiderMention] = []
    for mention in find_riders(said.text, reader):
        if (
            not owners.allow(reader, mention.start)
            or said.denied(mention.end)
            or re.match("지급사유|[을를은는]?이미", said.after(mention.end))
        ):
            continue
        kept = [each for each in kept if said.turn(each.start) == said.turn(mention.start)]  # a follow-up replaces them
        if mention.main and any(each.main for each in kept):
            continue
        for index, earlier in enumerate(kept):
            inside = [
                each
                for each in find_riders(said.text, reader, earlier.sections)
                if each.end == mention.end and each.start <= mention.start
            ]
            if inside and (
                set(inside[0].sections) & set(mention.sections)
                or not find_amounts(said.after(mention.end, 10), spoken=True)
                or said.text[earlier.end : mention.start].strip() == ""
            ):
                narrowed = replace(
                    earlier, sections=inside[0].sections, coverages=inside[0].coverages or earlier.coverages
                )
                only = re.match(r"(?:만|에서만?)(?:은|는)?(?:얼마|요|\?|$)", said.after(mention.end))
                kept = [narrowed] if only else [*kept[:index], narrowed, *kept[index + 1 :]]
                break
        else:
            if not (kept and said.text[mention.start : mention.end].endswith("세부보장")):
                kept.append(mention)
    return kept


def only_rider(reader: PolicyReader) -> list[RiderMention]:
    """Whoever asks about a file that holds one rider and nothing else means that rider."""
    terms = [each for each in reader.sections() if each.kind in (SectionKind.MAIN, SectionKind.RIDER)]
    return [RiderMention(0, 0, (terms[0].id,))] if len(terms) == 1 and terms[0].kind is SectionKind.RIDER else []


def holdings_of(
    said: Utterance,
    reader: PolicyReader,
    riders: list[RiderMention],
    amounts: list[AmountMention],
    moments: tuple[Moment, ...],
) -> list[Holding]:
    """Each amount goes to the rider named before it, or else to the one named after it."""
    latest = max((said.turn(amount.start) for amount in amounts), default=0)
    if len(riders) <= 1:
        sums = [amount for amount in amounts if said.turn(amount.start) == latest]
        for amount in amounts:
            if amount not in sums or amount.won == sums[0].won:
                said.use(amount.start, amount.end)
        return [Holding(reader, riders[0] if riders else None, sums[0].won if sums else None, moments)]
    leading = bool(amounts) and amounts[0].start < riders[0].start
    insured: dict[RiderMention, int] = {}
    for amount in amounts:
        owner = (
            next((each for each in riders if each.start > amount.start), None)
            if leading
            else [each for each in riders if each.start < amount.start][-1]
        )
        if owner and owner not in insured:
            insured[owner] = amount.won
            said.use(amount.start, amount.end)
            if re.search("각각?$", said.before(amount.start)) or said.after(amount.end).startswith("씩"):
                insured = dict.fromkeys(riders, amount.won) | insured
    return [Holding(reader, rider, insured.get(rider), moments) for rider in riders]


def insured_amounts(said: Utterance, facts: Facts) -> list[AmountMention]:
    """A premium, a fine or a hospital bill must not be taken for the insured amount."""
    amounts, costs = [], set()
    for amount in find_amounts(said.unused, spoken=True):
        before, after = said.before(amount.start), said.after(amount.end)
        premium = re.search(r"(?:보험료|월|매달)[은는이가도로]?총?$", before)
        cost = re.search(r"(?:병원비|의료비|진료비|비용|벌금|합의금|선임료)[은는이가도로]?총?$", before)
        if cost and re.match("한도|가입|짜리|특약|담보", after):
            amounts.append(amount)
        elif premium or cost or re.match(r"[이가을를]?(?:정도|쯤)?(?:냈|내고|내는|납입|나왔|결제|지불|썼|줬)", after):
            said.use(amount.start, amount.end)
            costs |= set() if premium else {amount.won}
        else:
            amounts.append(amount)
    # Planners write insured amounts in 만원, and after the label often leave the unit out.
    for found in said.find(_BARE_AMOUNT):
        if not any(each.start < found.end and found.start < each.end for each in amounts):
            written = found.match[found.match.lastindex or 1]
            amounts.append(AmountMention(found.start, found.end, int(written.replace(",", "")) * 10_000))
    costs |= {int(found.match[1]) * 10_000 for found in said.take(_BARE_COST)}
    facts.spent_won = costs.pop() if len(costs) == 1 else None
    return sorted(amounts, key=lambda amount: amount.start)
