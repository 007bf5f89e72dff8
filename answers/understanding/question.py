"""A claim question as typed facts: what happened, and under which contracts."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from answers.understanding.days import weigh_days
from answers.understanding.diagnosis import ORDINARY_CANCER, Diagnosis, Illness, take_diagnosis
from answers.understanding.editions import edition_spans
from answers.understanding.elapsed import take_elapsed, with_earlier_diagnosis
from answers.understanding.excluded_parts import ExcludedPart, take_excluded_part
from answers.understanding.facts import Facts, note_circumstances, take_counts, take_words
from answers.understanding.holdings import Holding, holdings_of, insured_amounts, only_rider, riders_meant
from answers.understanding.leftovers import Leftovers, find_leftovers
from answers.understanding.morphemes import kiwi
from answers.understanding.owners import Owners
from answers.understanding.rider_names import PAID
from answers.understanding.riders import RiderMention, find_riders, is_printed, named_benefits
from answers.understanding.timing import Elapsed, Moment, Role, take_dates
from answers.understanding.utterance import Utterance
from knowledge.ontology.ontology import Ontology
from knowledge.reader import PolicyReader
from knowledge.rules.conditions import Fact
from knowledge.rules.coverage import Event
from policies.structure.tree import SectionKind

_OWN_DATES = (Role.CONTRACT, Role.REINSTATED, Role.RENEWED)


@dataclass(frozen=True, slots=True)
class Question:
    said: Utterance
    holdings: tuple[Holding, ...]
    diagnosis: Diagnosis
    facts: Facts
    leftovers: Leftovers
    unreadable_dates: tuple[str, ...]
    excluded_part: ExcludedPart | None = None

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
    riders = [(reader, riders_meant(said, reader, owners)) for reader in readers]
    none_named = not any(mentions for _, mentions in riders)
    riders = [
        (reader, mentions or (only_rider(reader) if none_named or owners.names(reader) else []))
        for reader, mentions in riders
    ]
    for reader in readers:
        for mention in find_riders(said.text, reader):
            said.use(mention.start, mention.end)
        for span in edition_spans(said, reader.edition):
            if "보험" in said.text[span[0] : span[1]] or not ontology.find(said.text[span[0] : span[1]]):
                said.use(*span)
    _take_limits_in_names(said, riders)
    excluded_part = take_excluded_part(said, ontology)
    facts = Facts()
    moments, unreadable = take_dates(said)
    take_counts(said, facts)
    moments += take_elapsed(said)
    moments, unreadable = weigh_days(said, facts, moments, unreadable)
    note_circumstances(said, facts)
    in_sequence = _covers_recurrence(riders)
    diagnosis = take_diagnosis(said, ontology, in_sequence=in_sequence)
    if diagnosis.earlier:
        moments = with_earlier_diagnosis(said, moments, diagnosis.earlier.position)
    if diagnosis == Diagnosis():
        diagnosis = _diagnosis_in_names(said, [each for _, mentions in riders for each in mentions], ontology)
    diagnosis = diagnosis if diagnosis != Diagnosis() else _diagnosis_by_tier(said, readers)
    amounts = insured_amounts(said, facts)
    take_words(said, facts)
    holdings = [
        holding
        for reader, mentions in riders
        for holding in holdings_of(
            said,
            reader,
            mentions,
            [
                each
                for each in amounts
                if owners.allow(reader, each.start) and (mentions or not _follows_a_rider(said, each.start, riders))
            ],
            _moments_of(reader, moments, owners, readers),
        )
    ]
    leftovers = find_leftovers(said)
    weighed = ["재발"] * in_sequence + ["또 받기"] * bool(diagnosis.earlier)
    leftovers = replace(leftovers, unweighed=tuple(each for each in leftovers.unweighed if each not in weighed))
    if diagnosis.rivals and re.search("작년|예전|과거|[년달] ?전에|이번에", said.text):
        leftovers = replace(leftovers, unweighed=(*leftovers.unweighed, "앞선 진단"))
    leftovers = replace(leftovers, unfound=_unfound_benefit(said, riders, owners, leftovers.words))
    question = Question(said, tuple(holdings), diagnosis, facts, leftovers, tuple(unreadable), excluded_part)
    if leftovers.words and not question.has_known_event:
        # The whole story is in words that nothing understood.
        unweighed = (*leftovers.unweighed, ", ".join(leftovers.words))
        return replace(question, leftovers=replace(leftovers, unweighed=unweighed))
    return question


def _moments_of(
    reader: PolicyReader, moments: list[Moment], owners: Owners, readers: Sequence[PolicyReader]
) -> tuple[Moment, ...]:
    """Each product keeps its own contract date, and its own time since the contract when each was given one."""
    elapsed = [each for each in moments if isinstance(each.when, Elapsed)]
    owned = [{each for each in elapsed if owners.allow(one, each.position)} for one in readers if owners.names(one)]
    apart = len(owned) > 1 and all(owned) and sum(map(len, owned)) == len(set(elapsed))
    return tuple(
        each
        for each in moments
        if owners.allow(reader, each.position)
        or not ((each.role in _OWN_DATES and owners.separate(moments)) or (apart and each in elapsed))
    )


def _follows_a_rider(said: Utterance, position: int, riders: list[tuple[PolicyReader, list[RiderMention]]]) -> bool:
    """A sum straight after a rider's name is that rider's alone."""
    ends = [each.end for _, mentions in riders for each in mentions if 0 < each.end <= position]
    return any(not said.text[end:position].strip() for end in ends)


def _take_limits_in_names(said: Utterance, riders: list[tuple[PolicyReader, list[RiderMention]]]) -> None:
    """The figure of "10일한도짜리" only says which rider is meant."""
    for found in list(said.find(r"(?<!\d)\d{1,3}일(?:한도|이상)")):
        meant = [
            each.title.replace(" ", "")
            for reader, mentions in riders
            for each in reader.sections()
            if any(each.id in mention.sections for mention in mentions)
        ]
        if meant and all(re.search(rf"(?<!\d){found.match[0]}", title) for title in meant):
            said.use(found.start, found.end)


def _unfound_benefit(
    said: Utterance, riders: list[tuple[PolicyReader, list[RiderMention]]], owners: Owners, unknown: Sequence[str]
) -> str:
    """One named for a product that lacks it, or described by a word that no policy asked about prints."""
    for reader, mentions in riders:
        for start, end in named_benefits(said) if not mentions and len(riders) > 1 else ():
            if owners.names(reader) and owners.allow(reader, start):
                return said.text[start:end]
    for word in unknown:
        named = re.search(rf"{re.escape(word)} ?(?:진단|수술|입원|치료|통원)?(?!(?<= )금){PAID}", said.text)
        if named and not is_printed(word, (reader for reader, _ in riders)):
            return named[0]
    return ""


def _covers_recurrence(riders: list[tuple[PolicyReader, list[RiderMention]]]) -> bool:
    return any(
        coverage.follows_a_diagnosis
        for reader, mentions in riders
        for mention in mentions
        for coverage in reader.coverages(mention.sections)
    )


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
