"""Answers a question about what indemnity (실손) contracts pay for a treatment."""

import re
from collections.abc import Sequence
from dataclasses import replace

from answers.indemnity.facts import Claim, Line, NeedsFact, Undecided
from answers.indemnity.mixed import FixedSums, combined, without_indemnity
from answers.indemnity.outcomes import Outcome, deciding_facts, outcomes
from answers.indemnity.settlement import Contract
from answers.indemnity.terms import describe_terms
from answers.indemnity.understanding import read_claim
from answers.indemnity.unread import that_matter
from answers.indemnity.vocabulary import words
from answers.indemnity.wording import ask_for, decided, undecided
from answers.lookup.inquiry import one_product
from answers.result import Answer
from answers.understanding.intent import Intent, intent_of
from answers.understanding.riders import find_riders
from answers.understanding.timing import Role
from answers.understanding.utterance import Utterance
from knowledge.indemnity.rules import Cost
from knowledge.ontology.ontology import Ontology
from knowledge.reader import PolicyReader
from policies.figures.periods import Days

MOST_LINES = 20
_ANOTHER_CONTRACT = (
    "중복|비례|(?:실손|실비|보험)[이을]?(?:두|2)[개건]|(?:다른|타사|단체|회사)실[손비](?!보?험?[은는이]?없)|양쪽|두회사"
)


def answer_indemnity(
    text: str, readers: Sequence[PolicyReader], ontology: Ontology, fixed_sums: FixedSums | None = None
) -> Answer | None:
    """None when the question is not an indemnity claim: it is about other cover, or only asks what the terms say.

    `fixed_sums` answers for those of the readers that have no indemnity cover.
    """
    contracts = [Contract(reader, covers) for reader in readers if (covers := reader.indemnity())]
    said = Utterance(text)
    question = said.compact(whole=True)
    if not contracts or re.search(words()["not_about_a_claim"], question.rpartition("\n")[2]):
        return None
    others = [reader for reader in readers if not reader.indemnity()]
    if others and not re.search(words()["names_indemnity"], question):
        return None
    if any(_is_about_fixed_sums(said, contract.reader) for contract in contracts):
        return None
    if not others and (terms := describe_terms(text, contracts, ontology)):
        return terms
    for mention in (mention for reader in others for mention in find_riders(said.text, reader)):
        said.use(mention.start, mention.end)
    claim = read_claim(said, [reader.edition for reader in readers], ontology)
    intent = intent_of(said)
    if not (claim.priced or others) and len(contracts) > 1 and _asks_which_pays(claim, question):
        found = settle_claim(claim, said, contracts, ontology, Intent.PAYABLE)
        return found if len(found.findings) > 1 and not one_product(readers) else None
    if not claim.priced and not _asks_if_paid(claim, question, intent):
        return None
    found = settle_claim(claim, said, contracts, ontology, intent)
    if not others:
        return found
    fixed = fixed_sums(without_indemnity(said, claim, contracts, others), others) if fixed_sums else None
    return combined(found, fixed, others)


def settle_claim(
    claim: Claim, said: Utterance, contracts: list[Contract], ontology: Ontology, intent: Intent
) -> Answer:
    claim = _with_lines(claim)
    found = outcomes(claim, contracts) if len(claim.lines) <= MOST_LINES else []
    try:
        _check(claim, said, contracts, ontology, found)
    except Undecided as problem:
        return undecided(problem, contracts)
    if facts := deciding_facts(found):
        return ask_for(facts, found, contracts)
    if found[0].problem:
        return undecided(found[0].problem, contracts)
    return decided(claim, found, wants_amount=intent is Intent.AMOUNT)


def _is_about_fixed_sums(said: Utterance, reader: PolicyReader) -> bool:
    """In a policy with both kinds of cover, a question must speak of indemnity and name no other rider."""
    fixed = {name.section for name in reader.coverage_names()} - {cover.section for cover in reader.indemnity()}
    if not fixed or "실손" in reader.edition.product:
        return False
    question = said.compact(whole=True)
    if not re.search(words()["names_indemnity"], question):
        return True
    named = [set(mention.sections) for mention in find_riders(said.text, reader)]
    return not re.search("실[손비]", question) and any(sections and sections <= fixed for sections in named)


def _asks_if_paid(claim: Claim, question: str, intent: Intent) -> bool:
    describes_treatment = (
        claim.illness or claim.subjects or any(line.name for line in claim.lines) or (claim.lines and claim.known.cause)
    )
    lacks_cover = any(flag.startswith("no_") for flag in claim.flags)
    about_terms = intent not in (Intent.PAYABLE, Intent.AMOUNT) or re.search(words()["asks_for_terms"], question)
    asks = intent is Intent.AMOUNT or re.search(words()["asks_if_paid"], question)
    return bool((describes_treatment or lacks_cover) and asks and not about_terms and "정액 담보" not in claim.unread)


def _asks_which_pays(claim: Claim, question: str) -> bool:
    """As in "도수치료는 어느 쪽이 보상돼요?", which the rules answer better than two tables side by side."""
    named = claim.subjects or any(line.name for line in claim.lines)
    return bool(named and "comparing" in claim.flags and re.search(words()["asks_if_paid"], question))


def _with_lines(claim: Claim) -> Claim:
    """A question that names no line of the bill asks about both 급여 and 비급여."""
    if claim.priced:
        return claim
    costs = [claim.known.cost] if claim.known.cost else [Cost.COVERED, Cost.UNCOVERED]
    lines = [
        replace(line, cost=cost)
        for line in claim.lines or [Line(0, "", None)]
        for cost in ([line.cost] if line.cost else costs)
    ]
    return replace(claim, lines=tuple(lines))


def _check(claim: Claim, said: Utterance, contracts: list[Contract], ontology: Ontology, found: list[Outcome]) -> None:
    """Raises when something in the question forbids a verdict."""
    covers = [decision.cover for outcome in found[:1] for decision in outcome.decisions]
    grants = [cover.clauses[0] for cover in covers or contracts[0].covers]
    if not found:
        raise Undecided(f"한 번에 {MOST_LINES}개 항목까지 계산합니다. 나누어 물어봐 주세요.", *grants)
    for word in ontology.unknown_words(said.unused) if not claim.illness else ():
        question = f"모르는 병명입니다: {word.word}. 진단서의 질병분류코드를 알려 주세요."
        raise NeedsFact(question, *grants, replies=word.suggestions)
    refused = all(outcome.refused for outcome in found)
    if unread := that_matter(claim, found):
        raise Undecided(f"질문에서 계산에 반영하지 못한 내용이 있습니다: {', '.join(unread[:6])}", *grants)
    if (
        len(contracts) == 1
        and not refused
        and re.search(_ANOTHER_CONTRACT, said.compact(whole=True))
        and "단체" not in contracts[0].reader.edition.product
    ):
        sharing = contracts[0].covers[0].sharing_clauses
        raise NeedsFact(
            "실손 계약이 여럿이면 의료비를 나누어 냅니다. 다른 계약의 약관도 함께 선택해 주세요.", *sharing, *grants
        )
    dates = [(moment.role, moment.when) for moment in claim.moments if isinstance(moment.when, Days)]
    began = [when.first for role, when in dates if role in (Role.CONTRACT, Role.REINSTATED)]
    if began and any(when.last < max(began) for role, when in dates if role in (Role.DIAGNOSED, Role.TREATED)):
        raise Undecided("진단이나 치료가 가입일보다 앞섭니다.", *grants)
