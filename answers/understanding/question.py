"""A claim question as typed facts: what happened, and under which contracts."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from answers.understanding.diagnosis import ORDINARY_CANCER, Diagnosis, Illness, take_diagnosis
from answers.understanding.editions import edition_spans
from answers.understanding.elapsed import take_elapsed, with_earlier_diagnosis
from answers.understanding.facts import Facts, note_circumstances, take_counts, take_words
from answers.understanding.leftovers import Leftovers, find_leftovers
from answers.understanding.morphemes import kiwi
from answers.understanding.owners import Owners
from answers.understanding.rider_names import PAID
from answers.understanding.riders import RiderMention, find_riders, named_benefits
from answers.understanding.timing import Moment, Role, take_dates
from answers.understanding.utterance import Utterance
from knowledge.ontology.ontology import Ontology
from knowledge.reader import PolicyReader
from knowledge.rules.conditions import Fact
from knowledge.rules.coverage import Event
from knowledge.search.letters import letters
from policies.figures.money import AmountMention, find_amounts
from policies.structure.tree import SectionKind

_BARE_AMOUNT = (
    r"(?<=가입금액)[은이]?(\d{3,4}|\d,\d{3})(?![\d천백만억원년.\-/]|,\d)"
    r"|(?<![\d.])(?<!\d,)([1-9],?[05]00|[1-9]00)(?=가입|짜리)"
    r"|(?<=_)([1-9],?\d00|[1-9]\d0)(?=[,.](?!\d)|$|이고|인데)"  # after a benefit's name
)
_OWN_DATES = (Role.CONTRACT, Role.REINSTATED, Role.RENEWED)


@dataclass(frozen=True, slots=True)
class Holding:
    """One rider or main contract that the customer holds."""

    reader: PolicyReader
    rider: RiderMention | None
    insured_won: int | None
    moments: tuple[Moment, ...]


@dataclass(frozen=True, slots=True)
class Question:
    said: Utterance
    holdings: tuple[Holding, ...]
    diagnosis: Diagnosis
    facts: Facts
    leftovers: Leftovers
    unreadable_dates: tuple[str, ...]

    @property
    def describes_event(self) -> bool:
        return self.has_known_event or self.tells_of_claim

    @property
    def has_known_event(self) -> bool:
        facts = self.facts
        insured = any(holding.insured_won for holding in self.holdings) or facts.spent_won
        happened = (
            facts.events - {Event.DIAGNOSIS} or facts.circumstances or facts.numbers or Fact.PROCEDURE in facts.words
        )
        return bool(self.diagnosis.illness or self.diagnosis.rivals or happened or insured)

    @property
    def tells_of_claim(self) -> bool:
        """Whatever is told in the past tense beside a rider's name is a claim on it, even in words that we lack."""
        return any(each.rider and each.rider.end and not each.rider.main for each in self.holdings) and any(
            token.tag == "EP" and token.form in ("었", "았") for token in kiwi().tokenize(self.said.text)
        )


def understand(text: str, readers: Sequence[PolicyReader], ontology: Ontology) -> Question:
    said = Utterance(text)
    owners = Owners(said, readers)
    riders = [(reader, _riders(said, reader, owners)) for reader in readers]
    none_named = not any(mentions for _, mentions in riders)
    riders = [
        (reader, mentions or (_only_rider(reader) if none_named or owners.names(reader) else []))
        for reader, mentions in riders
    ]
    for reader in readers:
        for mention in find_riders(said.text, reader):
            said.use(mention.start, mention.end)
        for span in edition_spans(said, reader.edition):
            if "보험" in said.text[span[0] : span[1]] or not ontology.find(said.text[span[0] : span[1]]):
                said.use(*span)
    facts = Facts()
    moments, unreadable = take_dates(said)
    take_counts(said, facts)
    moments += take_elapsed(said)
    note_circumstances(said, facts)
    in_sequence = _covers_recurrence(riders)
    diagnosis = take_diagnosis(said, ontology, in_sequence=in_sequence)
    if diagnosis.earlier:
        moments = with_earlier_diagnosis(said, moments, diagnosis.earlier.position)
    if diagnosis == Diagnosis():
        diagnosis = _diagnosis_in_names(said, [each for _, mentions in riders for each in mentions], ontology)
    diagnosis = diagnosis if diagnosis != Diagnosis() else _diagnosis_by_tier(said, readers)
    amounts = _insured_amounts(said, facts)
    take_words(said, facts)
    holdings = [
        holding
        for reader, mentions in riders
        for holding in _holdings(
            said,
            reader,
            mentions,
            [each for each in amounts if owners.allow(reader, each.start)],
            tuple(each for each in moments if each.role not in _OWN_DATES or owners.allow(reader, each.position))
            if owners.separate(moments)
            else tuple(moments),
        )
    ]
    leftovers = find_leftovers(said)
    weighed = ["재발"] * in_sequence + ["또 받기"] * bool(diagnosis.earlier)
    leftovers = replace(leftovers, unweighed=tuple(each for each in leftovers.unweighed if each not in weighed))
    if diagnosis.rivals and re.search("작년|예전|과거|[년달] ?전에|이번에", said.text):
        leftovers = replace(leftovers, unweighed=(*leftovers.unweighed, "앞선 진단"))
    leftovers = replace(leftovers, unfound=_unfound_benefit(said, riders, owners, leftovers.words))
    question = Question(said, tuple(holdings), diagnosis, facts, leftovers, tuple(unreadable))
    if leftovers.words and not question.has_known_event:
        # The whole story is in words that nothing understood.
        unweighed = (*leftovers.unweighed, ", ".join(leftovers.words))
        return replace(question, leftovers=replace(leftovers, unweighed=unweighed))
    return question


def _unfound_benefit(
    said: Utterance, riders: list[tuple[PolicyReader, list[RiderMention]]], owners: Owners, unknown: Sequence[str]
) -> str:
    """One named for a product that lacks it, or described by a word that no policy asked about prints."""
    for reader, mentions in riders:
        for start, end in named_benefits(said) if not mentions and len(riders) > 1 else ():
            if owners.names(reader) and owners.allow(reader, start):
                return said.text[start:end]
    for word in unknown:
        named = re.search(rf"{re.escape(word)} ?(?:진단|수술|입원|치료|통원)?{PAID}", said.text)
        if named and not any(word in letters(each.text) for reader, _ in riders for each in reader.article_texts()):
            return named[0]
    return ""


def _riders(said: Utterance, reader: PolicyReader, owners: Owners) -> list[RiderMention]:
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


def _only_rider(reader: PolicyReader) -> list[RiderMention]:
    """Whoever asks about a file that holds one rider and nothing else means that rider."""
    terms = [each for each in reader.sections() if each.kind in (SectionKind.MAIN, SectionKind.RIDER)]
    return [RiderMention(0, 0, (terms[0].id,))] if len(terms) == 1 and terms[0].kind is SectionKind.RIDER else []


def _covers_recurrence(riders: list[tuple[PolicyReader, list[RiderMention]]]) -> bool:
    return any(
        wait.after is not None
        for reader, mentions in riders
        for mention in mentions
        for coverage in reader.coverages(mention.sections)
        for wait in coverage.waits
    )


def _holdings(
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


def _diagnosis_in_names(said: Utterance, riders: list[RiderMention], ontology: Ontology) -> Diagnosis:
    """ "폐암 진단비 얼마?" names the disease only inside the benefit's name."""
    words = [
        re.sub(r"\(.*", "", said.text[each.start : each.end])
        for each in riders
        if not re.search("특약|담보", said.text[each.start : each.end])
    ]
    diagnosis = take_diagnosis(Utterance(" ".join(words)), ontology)
    return replace(diagnosis, implied=True) if diagnosis.illness and len(diagnosis.illness.name) > 1 else Diagnosis()


def _diagnosis_by_tier(said: Utterance, readers: Sequence[PolicyReader]) -> Diagnosis:
    """ "일반암이면 얼마?": a tier means what the main contract defines it as."""
    tier = re.search(r"(일반암|유사암|소액암)(?! ?(?:및|제외|포함))", said.text)
    if tier is None:
        return Diagnosis()
    defined = {
        term.diseases.codes
        for reader in readers
        for section in reader.sections()
        for term in (reader.terms(section.id) if section.kind is SectionKind.MAIN else ())
        if term.name == tier[1]
    }
    if tier[1] == "일반암":
        return Diagnosis(ORDINARY_CANCER)
    return Diagnosis(Illness(tier.start(), tier[1], defined.pop())) if len(defined) == 1 else Diagnosis()


def _insured_amounts(said: Utterance, facts: Facts) -> list[AmountMention]:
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
    facts.spent_won = costs.pop() if len(costs) == 1 else None
    return sorted(amounts, key=lambda amount: amount.start)
