"""A claim question that the rules could not read: the model fills in its facts, and the planner confirms them.

No code can tell whether a word was chatter or a reason to refuse, so a model's reading is never answered unasked.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date
from typing import Any

from pydantic import BaseModel, Field

from answers.engine import answer
from answers.guards.figures import unsupported_figures
from answers.guards.phrasebook import Phrasebook
from answers.result import Answer, Choice, Verdict
from answers.understanding.intent import Intent, intent_of
from answers.understanding.question import Question, understand
from answers.wording import is_withheld
from knowledge.llm.planted import addresses_a_model
from knowledge.llm.prompts import MODEL_LABEL
from knowledge.ontology.ontology import Ontology
from knowledge.reader import PolicyReader
from knowledge.rules.coverage import Event
from policies.figures.money import write_won
from policies.figures.periods import write_date

RESTATED = "정리한 질문: "
_MOST_RIDERS = 300
_NOTE = f"버튼의 질문은 {MODEL_LABEL} 빠지거나 틀린 사정이 없을 때만 눌러 주세요."
_ASKS_BACK = 0.7  # a reading that leads to a request for a missing fact is worth no more


class Named(BaseModel):
    said: str
    name: str | None = Field(max_length=100)


class Sum(BaseModel):
    said: str
    won: int | None = Field(gt=0, lt=10**13)


class Day(BaseModel):
    said: str
    day: date | None


class Reading(BaseModel):
    disease: Named
    rider: Named
    insured_amount: Sum
    contract_date: Day
    event_date: Day
    other_facts: list[str] = Field(max_length=10)


@dataclass(frozen=True, slots=True)
class UnreadQuestion:
    by_rule: Question
    draft: Answer
    reader: PolicyReader
    ontology: Ontology
    phrasebook: Phrasebook

    @property
    def is_unsure(self) -> bool:
        """Something in the question stands between it and a verdict, and not only something in the terms."""
        left = self.by_rule.leftovers
        unread = left.words or left.figures or self.by_rule.unreadable_dates or not self.draft.findings
        return bool(unread) and not left.unweighed and bool(self.reader.coverage_names())

    def data(self) -> dict[str, Any]:
        return {"question": self.by_rule.said.text, "riders": self._riders()}

    def support(self, reading: Reading) -> float:
        """How sure the rules are of the restated question; 0 when it departs from the question as asked."""
        text = self._restated(reading)
        if not self._is_grounded(reading, text) or not _keeps(self.by_rule, self._understood(text)):
            return 0.0
        found = answer(text, [self.reader], self.ontology)
        if is_withheld(found) or found.verdict is None:
            return 0.0
        return min(found.confidence, _ASKS_BACK) if found.verdict is Verdict.NEEDS_INPUT else found.confidence

    def answer(self, reading: Reading) -> Answer:
        text = self._restated(reading)
        choice = Choice(f"이 뜻이 맞나요? (AI 정리) {text}", RESTATED + text)
        return replace(self.draft, notes=(_NOTE, *self.draft.notes), choices=(choice, *self.draft.choices))

    def _riders(self) -> list[str]:
        names = dict.fromkeys(each.name for each in self.reader.coverage_names())
        return ["주계약", *names][:_MOST_RIDERS]

    def _understood(self, text: str) -> Question:
        return understand(text, [self.reader], self.ontology)

    def _restated(self, reading: Reading) -> str:
        won, contract, event = reading.insured_amount.won, reading.contract_date.day, reading.event_date.day
        treated = self.by_rule.facts.events - {Event.DIAGNOSIS} and Event.DIAGNOSIS not in self.by_rule.facts.events
        happened = [write_date(event) if event else "", reading.disease.name]
        parts = [
            " ".join(filter(None, (reading.rider.name, f"가입금액 {write_won(won)}" if won else ""))),
            f"{write_date(contract)} 가입" if contract else "",
            " ".join(filter(None, (*happened, "치료" if treated else "진단"))) if any(happened) else "",
            *(" ".join(each.split()) for each in reading.other_facts),
        ]
        asked = "얼마인가요?" if intent_of(self.by_rule.said) is Intent.AMOUNT else "보장되나요?"
        return f"{', '.join(filter(None, parts))}. {asked}"

    def _is_grounded(self, reading: Reading, text: str) -> bool:
        """Every value comes from words of the question, and every name is one that the policy or the KCD has."""
        question, disease = self.by_rule.said.text, reading.disease.name
        given = [
            (reading.disease.said, disease),
            (reading.rider.said, reading.rider.name),
            (reading.insured_amount.said, reading.insured_amount.won),
            (reading.contract_date.said, reading.contract_date.day),
            (reading.event_date.said, reading.event_date.day),
            *((each, each) for each in reading.other_facts),
        ]
        known = self.ontology.find(disease or "")
        days = (reading.contract_date, reading.event_date)
        dates = [write_date(each.day) for each in days if each.day and _is_spelled(each.day, each.said)]
        return (
            all(said.strip() and said in question for said, value in given if value)
            and reading.rider.name in (None, *self._riders())
            and (not disease or any(each.end - each.start == len(disease) for each in known))
            and not unsupported_figures(text, [question, *dates, reading.rider.name or ""])
            and not any(addresses_a_model(each) or self.phrasebook.find(each) for each in reading.other_facts)
        )


def confirmed(earlier: Sequence[str], text: str) -> tuple[list[str], str]:
    """A restated question that the planner chose replaces the questions before it."""
    turns = [*earlier, text]
    first = max((index for index, turn in enumerate(turns) if turn.startswith(RESTATED)), default=0)
    *before, last = (turn.removeprefix(RESTATED) for turn in turns[first:])
    return before, last


def _is_spelled(day: date, said: str) -> bool:
    """The words have the date's digits, in a layout that the rules may not know, such as 25 4 10."""
    layouts = (f"{day:%y}{day.month}{day.day}", f"{day:%y%m%d}")
    return re.sub(r"\D", "", said).endswith(layouts)


def _keeps(by_rule: Question, restated: Question) -> bool:
    """What the rules did read stays as it is, and no circumstance is added."""
    old, new = by_rule.diagnosis, restated.diagnosis
    same_disease = (old.illness is None and not old.rivals) or _diseases(by_rule) == _diseases(restated)
    events = {Event.DIAGNOSIS}
    return (
        same_disease
        and (bool(old.spread), old.claimed_before) == (bool(new.spread), new.claimed_before)
        and replace(by_rule.facts, events=by_rule.facts.events | events)
        == replace(restated.facts, events=restated.facts.events | events)
        and _held(by_rule) <= _held(restated)
    )


def _diseases(question: Question) -> list[object]:
    diagnosis = question.diagnosis
    return [(each.codes, each.pathology) for each in (diagnosis.illness, *diagnosis.rivals) if each]


def _held(question: Question) -> set[object]:
    held: set[object] = set()
    for holding in question.holdings:
        held |= {(moment.role, moment.when) for moment in holding.moments}
        held |= set(filter(None, (holding.insured_won, holding.rider and holding.rider.sections[0])))
    return held
