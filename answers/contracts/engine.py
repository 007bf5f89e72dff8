"""Answers a question over all of one person's contracts."""

import re
from collections.abc import Sequence
from dataclasses import replace

from answers.contracts.bills import add_indemnity
from answers.contracts.facts import moments_of
from answers.contracts.fixed import add_fixed_sums
from answers.contracts.held import HeldContract, Person
from answers.contracts.history import earlier_claims
from answers.contracts.standing import not_in_force
from answers.contracts.tally import Case, Tally
from answers.contracts.total import listed, total_of
from answers.contracts.words import words
from answers.indemnity.understanding import read_claim
from answers.indemnity.vocabulary import words as indemnity_words
from answers.lookup.explain import explain
from answers.reasoning.claim import includes
from answers.reasoning.decisions import claim_of
from answers.reasoning.outcome import SOME_DOUBT, Doubt
from answers.reasoning.schedules import payout_rates, start_of_cover
from answers.reasoning.waivers import premium_waiver
from answers.result import Answer, Choice, Verdict
from answers.understanding.diagnosis import ORDINARY_CANCER
from answers.understanding.editions import edition_spans
from answers.understanding.holdings import Holding
from answers.understanding.intent import Intent, intent_of
from answers.understanding.question import Question, understand
from answers.understanding.riders import RiderMention
from answers.understanding.timing import Elapsed, Moment, Role
from answers.understanding.utterance import Utterance
from knowledge.ontology.ontology import Ontology
from knowledge.reader import PolicyReader
from policies.figures.money import find_amounts
from policies.figures.periods import Days

_EVENT_ROLES = (Role.DIAGNOSED, Role.TREATED)
_OWN_ROLES = (Role.CONTRACT, Role.REINSTATED, Role.RENEWED, Role.BORN)


def answer_for(
    person: Person, text: str, readers: Sequence[PolicyReader], ontology: Ontology, *, earlier: Sequence[str] = ()
) -> Answer:
    """With `person` bound, it is called as `answers.engine.answer` is."""
    chain = "\n".join(" ".join(question.split()) for question in (*earlier, text))
    said = Utterance(chain)
    compact, intent = said.compact(whole=True), intent_of(said)
    named = _named(chain, readers, ontology)
    if named:
        others = {reader.edition.id for reader in readers if reader not in named}
        person = replace(person, contracts=tuple(each for each in person.contracts if each.edition not in others))
    readers = named or readers
    claiming = re.search(words()["about_claiming"], compact) and re.search(words()["asks_what_is_paid"], compact)
    found = None
    if intent in (Intent.PAYABLE, Intent.AMOUNT) or claiming:
        found = _event(person, chain, readers, ontology)
    found = found or _about_terms(person, chain, intent, readers, ontology)
    return replace(found, lead=f"{found.lead}\n질문에 나온 상품의 계약만 보았습니다.") if named else found


def _named(text: str, readers: Sequence[PolicyReader], ontology: Ontology) -> list[PolicyReader]:
    """The products that the question confines itself to; none when it is about all."""
    for mention in ontology.find(text):
        text = text[: mention.start] + " " * (mention.end - mention.start) + text[mention.end :]
    said = Utterance(re.sub(indemnity_words()["names_indemnity"], " ", text))
    if re.search(words()["asks_for_everything"], said.compact()):
        return []
    named = [reader for reader in readers if edition_spans(said, reader.edition)]
    return named if len(named) < len(readers) else []


def _event(person: Person, text: str, readers: Sequence[PolicyReader], ontology: Ontology) -> Answer | None:
    phrases = Utterance(text)
    about_indemnity = bool(re.search(indemnity_words()["names_indemnity"], phrases.compact(whole=True)))
    bill = read_claim(phrases, [reader.edition for reader in readers], ontology)
    question = understand(_without_amounts(text) if bill.priced else text, readers, ontology)
    if bill.priced or about_indemnity:
        left = question.leftovers
        unread = tuple(word for word in left.words if word in bill.unread)
        figures = tuple(each for each in left.figures if each in bill.unread)
        question = replace(question, leftovers=replace(left, words=unread, figures=figures))
    question = replace(question, leftovers=replace(question.leftovers, unfound=""))
    if query := _unclear(question, ontology):
        return query
    treated = bill.priced or bill.subjects or any(line.name for line in bill.lines)
    if not (question.describes_event or treated):
        return None
    tally = Tally()
    if _states_a_certificate(question):
        tally.doubts.append(Doubt(SOME_DOUBT, "계약일과 가입금액은 질문이 아니라 저장된 계약의 것을 썼습니다."))
    dated = _dated(question, person)
    if dated is None:
        lead = "계약마다 가입일이 달라 날짜가 필요합니다. 진단·치료일을 연월일로 알려 주세요."
        return Answer(lead, 0.0, Verdict.NEEDS_INPUT, choices=(Choice("오늘", f"{person.today:%Y.%m.%d} 진단"),))
    question, when = dated
    by_edition = {reader.edition.id: reader for reader in readers}
    case = Case(person, question, when, by_edition, ontology, earlier_claims(person, when.first, ontology))
    for contract in person.contracts:
        _note_unmatched(case, contract, tally)
        if (reader := by_edition.get(contract.edition or 0)) and question.describes_event:
            add_fixed_sums(case, contract, reader, tally)
    add_indemnity(case, bill, phrases, tally, asked=about_indemnity or not question.describes_event)
    return total_of(case, tally)


def _without_amounts(text: str) -> str:
    for amount in reversed(find_amounts(text, spoken=True)):
        text = text[: amount.start] + text[amount.end :]
    return text


def _unclear(question: Question, ontology: Ontology) -> Answer | None:
    diagnosis = question.diagnosis
    if diagnosis.rivals:
        choices = tuple(Choice(str(each), str(each)) for each in diagnosis.rivals)
        return Answer("한 번에 한 가지 진단을 계산합니다. 어느 것인가요?", 0.0, Verdict.NEEDS_INPUT, choices=choices)
    for word in ontology.unknown_words(question.said.unused) if diagnosis.illness is None else ():
        lead = f"모르는 병명입니다: {word.word}. 진단서의 질병분류코드를 알려 주세요."
        return Answer(lead, 0.0, Verdict.NEEDS_INPUT, choices=tuple(Choice(name, name) for name in word.suggestions))
    return None


def _states_a_certificate(question: Question) -> bool:
    moments = [each for holding in question.holdings for each in holding.moments]
    return any(each.insured_won for each in question.holdings) or any(each.role in _OWN_ROLES for each in moments)


def _dated(question: Question, person: Person) -> tuple[Question, Days] | None:
    """The question with the dates of the event alone: today, if it speaks of no time. None if it is vague."""
    said = [each for holding in question.holdings for each in holding.moments if each.role in _EVENT_ROLES]
    dated = [each for each in said if isinstance(each.when, Days)]
    # A follow-up's dates replace the earlier ones.
    moments = tuple(dict.fromkeys(each for each in dated if each.turn == max(other.turn for other in dated)))
    vague = [each.turn for each in said if isinstance(each.when, Elapsed)]
    vague += [question.said.turn(each.start) for each in question.said.find(words()["vague_time"])]
    if vague and all(each.turn < max(vague) for each in moments):
        return None
    moments = moments or (Moment(0, Role.DIAGNOSED, Days.on(person.today)),)
    moments += tuple(each for each in question.holdings[0].moments if each.role is Role.EARLIER)
    holding = Holding(question.holdings[0].reader, None, None, moments)
    when = claim_of(question, holding).when(*_EVENT_ROLES)
    assert isinstance(when, Days)
    return replace(question, holdings=(holding,)), when


def _note_unmatched(case: Case, contract: HeldContract, tally: Tally) -> None:
    whole = contract.edition not in case.readers or not contract.riders
    riders = [each for each in contract.riders if whole or not each.section]
    if whole and not riders and not contract.ended:
        tally.leave_out(contract.label, contract.unmatched or "가입 담보가 입력되지 않았습니다.")
    for rider in riders:
        obstacle = not_in_force(contract, rider, case.span, case.person.today)
        name = contract.label if whole else f"{contract.label} {rider.name}"
        if obstacle and obstacle.certain:
            tally.rule_out(f"{contract.label} {rider.name}", obstacle.reason, certain=True)
        else:
            tally.leave_out(name, (contract.unmatched if whole else rider.unmatched) or "약관을 읽을 수 없습니다.")


def _about_terms(
    person: Person, text: str, intent: Intent, readers: Sequence[PolicyReader], ontology: Ontology
) -> Answer:
    """What the terms say: for the riders held where a rule answers, and otherwise from the text."""
    found = None
    if compute := {Intent.START: start_of_cover, Intent.RATE: payout_rates, Intent.WAIVER: premium_waiver}.get(intent):
        question = understand(text, readers, ontology)
        parts = [
            (contract, part)
            for contract in person.contracts
            for reader in readers
            if reader.edition.id == contract.edition
            for holding in _holdings(person, contract, reader, question, intent)
            if (part := compute(replace(question, holdings=(holding,))))
        ]
        found = _side_by_side(parts) if parts else None
        answered = {contract.key for contract, _ in parts}
    if found is None:
        found = explain(text, readers, ontology)
        found = replace(found, notes=(*found.notes, "약관 전체에서 찾았습니다. 가입한 특약의 조항인지 확인하세요."))
        answered = {each.key for each in person.contracts if each.edition}
    if silent := [each.label for each in person.contracts if each.key not in answered and not each.ended]:
        found = replace(found, notes=(*found.notes, f"이 답에 들어 있지 않은 계약: {listed(silent)}"))
    return found


def _holdings(
    person: Person, contract: HeldContract, reader: PolicyReader, question: Question, intent: Intent
) -> list[Holding]:
    riders = contract.riders_held(person.today)
    if intent is Intent.WAIVER:
        return [Holding(reader, None, None, ())] if riders else []
    illness = question.diagnosis.illness
    illness = ORDINARY_CANCER if illness and illness.name == "암" else illness
    return [
        Holding(
            reader,
            RiderMention(0, 0, (rider.section,), fitting, main=True),
            None,
            moments_of(person, contract, rider, person.today),
        )
        for rider in riders
        if (fitting := tuple(c.id for c in rider.coverages_in(reader) if includes(c.diseases, illness) is not False))
    ]


def _side_by_side(parts: list[tuple[HeldContract, Answer]]) -> Answer:
    verdicts = {part.verdict for _, part in parts}
    return Answer(
        lead="\n".join(dict.fromkeys(f"{_subject(contract, part)} — {part.lead}" for contract, part in parts)),
        confidence=min(part.confidence for _, part in parts),
        verdict=verdicts.pop() if len(verdicts) == 1 else None,
        findings=tuple(
            replace(each, title=f"{contract.label} · {each.path[-1] if each.path else each.title}")
            for contract, part in parts
            for each in part.findings
        ),
        notes=tuple(dict.fromkeys(note for _, part in parts for note in part.notes)),
        citations=tuple(dict.fromkeys(each for _, part in parts for each in part.citations)),
    )


def _subject(contract: HeldContract, part: Answer) -> str:
    return " ".join([contract.label, *dict.fromkeys(each.path[-1] for each in part.findings if each.path)])
