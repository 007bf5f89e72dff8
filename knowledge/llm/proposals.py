"""What a model is asked about a clause that no rule accounts for, and what becomes of its reply."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from typing import Any, Literal

from pydantic import BaseModel, Field

from knowledge.extraction.amounts import CHANGES_AMOUNT
from knowledge.extraction.exclusions import NEGATIVE
from knowledge.extraction.text import own_words, plain, sentences, without_articles
from knowledge.llm.completing import Action, Statement, completed, read_statement
from knowledge.llm.conditions import ProposedCondition, condition_conflicts
from knowledge.ontology.ontology import Ontology
from knowledge.reader import Passage, PolicyReader
from knowledge.rules.coverage import Coverage, Event
from knowledge.rules.describe import describe_payment, describe_wait
from knowledge.rules.diseases import Term
from policies.figures.money import find_ratios, write_ratio

# Confidence in a reply: every part confirmed by rule; true to the text but not typed; at odds with the rules.
CONFIRMED, UNTYPED, CONFLICTING = 0.9, 0.7, 0.4
_ACTIONS = {"covers": "보장", "excludes": "제외", "reduces": "감액", "requires": "지급 조건"}
_LIMITING = re.compile(f"{NEGATIVE.pattern}|{CHANGES_AMOUNT.pattern}|한도|한하여|한합|않|아니")
_ARITHMETIC = re.compile(r"\+|×|\d배|더한|더하여|합한|합산|합계|뺀|차감|중(?:큰|많은|적은|작은)")
_SHORTEST_QUOTE = 10


class ProposedRule(BaseModel):
    sentence: str
    subject: str = Field(max_length=200)
    action: Literal["covers", "excludes", "reduces", "requires"]
    object: str = Field(max_length=300)
    percent: float | None = Field(ge=0, le=10_000)
    conditions: list[ProposedCondition] = Field(max_length=5)

    def __str__(self) -> str:
        share = "" if self.percent is None else f" {self.percent:g}% 지급"
        when = f" (조건: {', '.join(each.words for each in self.conditions)})" if self.conditions else ""
        return f"{self.subject} · {_ACTIONS[self.action]} · {self.object}{share}{when}"


class Proposal(BaseModel):
    rules: list[ProposedRule] = Field(max_length=8)
    summary: str = Field(max_length=600)


@dataclass(frozen=True, slots=True)
class Verified:
    coverage: Coverage  # with the rules that were confirmed
    conflicts: tuple[str, ...] = ()
    confidence: float = 0.0


@dataclass(frozen=True, slots=True)
class UnreadClause:
    coverage: Coverage
    passage: Passage
    reader: PolicyReader
    ontology: Ontology

    def data(self, examples: Sequence[dict[str, str]]) -> dict[str, Any]:
        coverage = self.coverage
        found = [*map(describe_payment, coverage.payments), *map(describe_wait, coverage.waits)]
        return {
            "benefit": coverage.name,
            "clause": self.passage.clause.full_text,
            "rules_found": [
                *found,
                *(each.text for each in coverage.conditions),
                *(each.text for each in coverage.limits),
            ],
            "examples": list(examples),
        }

    def note(self, proposal: Proposal, conflicts: Sequence[str]) -> str:
        """For the expert. A summary with a number that the clause lacks is left out."""
        printed = set(re.findall(r"\d+", self.passage.clause.full_text))
        summary = [f"요약: {proposal.summary}"] if set(re.findall(r"\d+", proposal.summary)) <= printed else []
        return "\n".join([self.passage.place, *summary, *(f"제안: {rule}" for rule in proposal.rules), *conflicts])

    def verify(self, proposal: Proposal) -> Verified:
        clause, coverage = self.passage.clause, self.coverage
        printed = sentences(own_words(clause))[clause.id in coverage.clauses :]
        conflicts: list[str] = []
        read = set()
        for rule in proposal.rules:
            quote = without_articles(plain(rule.sentence))
            if len(quote) < _SHORTEST_QUOTE or quote not in without_articles(plain(clause.full_text)):
                return Verified(self.coverage)
            sentence = next((each for each in printed if each in quote or quote in each), quote)
            words = [each.words for each in rule.conditions]
            if not all(each and each in sentence for each in map(without_articles, map(plain, words))):
                return Verified(self.coverage)
            statement = read_statement(sentence, words, coverage, self._terms(), self.ontology)
            conflicts += _conflicts(rule, sentence, statement, self._terms(), self.ontology)
            agreed = statement and statement.action == rule.action and sentence in printed and sentence not in read
            if statement and agreed and (further := completed(coverage, statement, clause.id)):
                coverage = further
                read.add(sentence)
        # A sentence that was not read, or a list below, may take back what the others say.
        last_read = min((printed.index(each) for each in read), default=0)
        unread = [each for each in printed[last_read:] if each not in read]
        if not read or unread or clause.children:
            return Verified(
                self.coverage, tuple(conflicts), CONFLICTING if conflicts else UNTYPED * bool(proposal.rules)
            )
        if not any(map(_LIMITING.search, printed[:last_read])) and self._amount_is_clear(coverage):
            left = tuple(each for each in coverage.unaccounted if each != clause.id)
            coverage = replace(coverage, unaccounted=left, amount_unsure=coverage.amount_unsure and bool(left))
        return Verified(coverage, tuple(conflicts), CONFLICTING if conflicts else CONFIRMED)

    def _terms(self) -> list[Term]:
        return [*self.coverage.terms, *self.reader.terms(self.coverage.section)]

    def _amount_is_clear(self, coverage: Coverage) -> bool:
        """An amount can be in doubt for another reason than this clause, and that doubt must not go with it."""
        if not coverage.amount_unsure:
            return True
        passages = filter(None, map(self.reader.passage, coverage.clauses))
        granting = plain(" ".join(passage.clause.full_text for passage in passages))
        shares = {payment.share for payment in (*self.coverage.payments, *coverage.payments)}
        return (
            coverage.event not in (Event.STAY, Event.DISABILITY)
            and not any(payment.times_disability_rate for payment in coverage.payments)
            and not _ARITHMETIC.search(granting)
            and {each.ratio for each in find_ratios(granting)} <= shares
        )


def _conflicts(
    rule: ProposedRule, sentence: str, statement: Statement | None, terms: Sequence[Term], ontology: Ontology
) -> list[str]:
    """Where the model's action, numbers or codes differ from those that rules find in the same words."""
    differing = [each for condition in rule.conditions for each in condition_conflicts(condition, terms, ontology)]
    if statement and statement.action != rule.action:
        differing.append(f"모델은 '{_ACTIONS[rule.action]}', 규칙은 '{_ACTIONS[statement.action]}'")
    if rule.percent is not None and rule.action == Action.REDUCES:
        printed = [each.ratio for each in find_ratios(sentence)]
        ratios = [statement.ratio] if statement and statement.ratio is not None else printed
        if (said := Decimal(str(rule.percent)) / 100) not in ratios:
            differing.append(f"모델은 {write_ratio(said)}, 규칙은 {', '.join(map(write_ratio, ratios)) or '비율 없음'}")
    return [f"불일치(규칙의 값을 씁니다): {each}" for each in differing]
