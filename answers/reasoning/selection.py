"""Which coverages a holding puts in question, and the alternatives when its rider is ambiguous."""

import re
from dataclasses import dataclass

from answers.reasoning.claim import Claim, includes
from answers.understanding.holdings import Holding
from answers.understanding.question import Question
from knowledge.extraction.text import bare
from knowledge.rules.conditions import Fact
from knowledge.rules.coverage import Coverage, Event
from policies.structure.tree import Section, SectionKind

_BENEFIT_WORDS = {
    Event.DIAGNOSIS: "진단(?:비|금|자금|급여금|보험금)",
    Event.SURGERY: "수술(?:비|급여금|보험금|자금)",
    Event.STAY: "입원(?:비|급여금|보험금)|일당",
    Event.VISIT: "통원(?:비|급여금|일당)",
    Event.DEATH: "사망보험금",
}
_NOT_SET_ASIDE = "(?![은는]?(?:빼고|말고|제외하고))"
_PLANS = re.compile(r"일반(?:고지|심사|가입)|간편|\d[종형]")


@dataclass(frozen=True, slots=True)
class Alternative:
    label: str
    coverages: tuple[Coverage, ...]
    unread: tuple[Coverage, ...] = ()  # for the same event, and left out for their gaps


def alternatives(holding: Holding, question: Question) -> list[Alternative]:
    """Empty when no rider is named and the main contract has nothing for this event."""
    reader, rider = holding.reader, holding.rider
    sections = {section.id: section for section in reader.sections()}
    ids = rider.sections if rider else tuple(each.id for each in sections.values() if each.kind is SectionKind.MAIN)
    coverages = [
        each for each in reader.coverages(ids) if not (rider and rider.coverages) or each.id in rider.coverages
    ]
    whole_contract = rider is None or (rider.main and not rider.coverages)
    if whole_contract:
        coverages = [
            each for each in coverages if each.event in events_of(question) and _treats(each, question) is not False
        ]
    groups: dict[str, list[Coverage]] = {}
    for coverage in _in_plan(coverages, sections, question):
        section = sections[coverage.section]
        sex = "".join(each.text for each in coverage.conditions if each.fact is Fact.SEX)
        if not sex or sex in question.facts.words.get(Fact.SEX, {sex}):
            title = "주계약" if whole_contract else section.title
            groups.setdefault(" ".join(filter(None, (section.group, title, sex))), []).append(coverage)
    # Of several riders that the words fit, those for what happened are meant.
    events = events_of(question)
    fitting = {label: group for label, group in groups.items() if any(each.event in events for each in group)}
    fitting = fitting or groups
    fitting = {label: group for label, group in fitting.items() if _for_the_cause(group, question)} or fitting
    return [_alternative(label, group, question) for label, group in fitting.items()]


def _alternative(label: str, group: list[Coverage], question: Question) -> Alternative:
    chosen = _for_event(group, question)
    events = {each.event for each in chosen}
    return Alternative(
        label, tuple(chosen), tuple(each for each in group if each.gaps and each.event in events and each not in chosen)
    )


def _for_the_cause(coverages: list[Coverage], question: Question) -> bool:
    """Of 상해입원일당 and 질병입원일당, someone who tells of a fall means the first."""
    claim = Claim(question.diagnosis, question.facts, (), None, "")
    return any(
        all(claim.holds(rule, None) is not False for rule in each.conditions if rule.fact is Fact.CAUSE)
        for each in coverages
    )


def every_coverage(holding: Holding, question: Question) -> list[Coverage]:
    """Through the graph from the disease; and for any illness or injury, by the event."""
    reader, illness = holding.reader, question.diagnosis.illness
    events = events_of(question)
    found = (
        [each for each in reader.coverages_for(illness.codes) if includes(each.diseases, illness) is not False]
        if illness
        else []
    )
    if events - {Event.DIAGNOSIS}:
        found += [
            each
            for each in reader.coverages([section.id for section in reader.sections()])
            if not each.terms or (not found and _treats(each, question))
        ]
    sections = {section.id: section for section in reader.sections()}
    return _in_plan(
        [each for each in found if each.event in events and not each.gaps and _treats(each, question) is not False],
        sections,
        question,
    )


def events_of(question: Question) -> set[Event]:
    """The kind of benefit asked for; or else everything that is said to have happened."""
    said = question.said.compact(whole=True)
    asked = {event for event, words in _BENEFIT_WORDS.items() if re.search(f"(?:{words}){_NOT_SET_ASIDE}", said)}
    diagnosed = question.diagnosis.illness and Event.DEATH not in question.facts.events
    return asked or (question.facts.events | ({Event.DIAGNOSIS} if diagnosed else set())) or {Event.DIAGNOSIS}


def _treats(coverage: Coverage, question: Question) -> bool | None:
    """Whether a treatment benefit is for the treatment that the question names; None when that does not apply."""
    done = question.facts.words.get(Fact.PROCEDURE, set())
    wanted = coverage.treatments
    if coverage.event is not Event.TREATMENT or not done or (coverage.terms and not wanted):
        return None
    return bool(done & wanted) or any(name in question.said.compact(whole=True) for name in wanted)


def _for_event(coverages: list[Coverage], question: Question) -> list[Coverage]:
    coverages = [each for each in coverages if each.event in events_of(question)] or coverages
    done = question.facts.words.get(Fact.PROCEDURE, set())
    had = [
        each
        for each in coverages
        if all(done & set(condition.values) for condition in each.conditions if condition.fact is Fact.PROCEDURE)
    ]
    return [each for each in had or coverages if not each.gaps] or had or coverages


def _in_plan(coverages: list[Coverage], sections: dict[str, Section], question: Question) -> list[Coverage]:
    """Where a file holds several sets of terms, those of the 종 or 고지형 that the question names."""
    said = {word[:2] for word in _PLANS.findall(question.said.compact(whole=True))}

    def fit(coverage: Coverage) -> int:
        section = sections[coverage.section]
        printed = {word[:2] for word in _PLANS.findall(bare(section.group + section.title))}
        return (
            len(said & printed)
            - ("일반" in said and "간편" in printed)
            - any(word[1] == "종" and word not in printed for word in said if any(each[1] == "종" for each in printed))
        )

    best = max(map(fit, coverages), default=0)
    return [each for each in coverages if fit(each) == best]
