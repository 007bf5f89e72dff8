"""A sentence, cut where a model said, as typed rules that are added to a coverage. No rule is ever removed."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from enum import StrEnum

from knowledge.extraction.text import plain, without_articles
from knowledge.llm.conditions import consists_of, frames, opposite, typed_condition
from knowledge.ontology.ontology import Ontology
from knowledge.rules.conditions import Condition, Fact
from knowledge.rules.coverage import Coverage, Exclusion, ExclusionKind, Payment
from knowledge.rules.diseases import Term

# The buttons with which a planner says whether a condition that no fact expresses is met.
_MET, _NOT_MET = "단서해당", "단서미해당"
# A model could otherwise hide a second rule, or another benefit, in the words of a condition.
_NOT_A_CONDITION = re.compile(r"%|\d원|만원|지급하|보험금|급여금|진단비|수술비|자금|니다")


class Action(StrEnum):
    EXCLUDES = "excludes"
    REDUCES = "reduces"
    REQUIRES = "requires"


@dataclass(frozen=True, slots=True)
class Statement:
    sentence: str
    action: Action
    when: tuple[Condition, ...]  # all of them
    ratio: Decimal | None = None  # what is left after a reduction
    of_insured: bool = False  # otherwise of what would have been paid


def read_statement(
    sentence: str, conditions: Sequence[str], coverage: Coverage, terms: Sequence[Term], ontology: Ontology
) -> Statement | None:
    """None unless the conditions and one of the known endings account for every word of the sentence."""
    frame, when = sentence.removesuffix("."), []
    for quoted in conditions:
        words = without_articles(plain(quoted))
        if words not in frame:
            return None
        frame = frame.replace(words, "¤", 1)
        typed = typed_condition(words, terms, ontology)
        if typed is None and _NOT_A_CONDITION.search(words):
            return None
        shown = " ".join(quoted.split()) if plain(quoted) == words else words
        when.append(typed or Condition(Fact.LABEL, f"{_MET}({shown})", values=(_MET,)))
    frame = frame.replace(coverage.name, "§") if coverage.name else frame
    glue = f"{frames()['glue']} {frames()['events'].get(coverage.event, '')}"
    # Two conditions of one kind, or two with only a comma between them, are more likely alternatives.
    if not when or len({each.fact for each in when}) < len(when) or re.search('¤[,"]+¤', frame):
        return None
    for action in Action:
        ending = re.search(f"(?:{frames()['endings'][action]})$", frame)
        if ending and consists_of(frame[: ending.start()], glue):
            if action is not Action.REDUCES:
                return Statement(sentence, action, tuple(when))
            ratio = Decimal(ending["percent"]) / 100
            if ratio >= 1 or (ending["off"] and ending["insured"]):
                return None
            return Statement(
                sentence, action, tuple(when), 1 - ratio if ending["off"] else ratio, bool(ending["insured"])
            )
    return None


def completed(coverage: Coverage, statement: Statement, clause: str) -> Coverage | None:
    """None when the rule types cannot hold the statement, or when it would replace something that rules found."""
    when = [replace(each, clause=clause) for each in statement.when]
    if statement.action is Action.REDUCES:
        return _reduced(coverage, statement, when, clause)
    if any(each.fact is Fact.LABEL for each in when):
        return None
    if statement.action is Action.REQUIRES:
        return replace(coverage, conditions=(*coverage.conditions, *when))
    if len(when) > 1:
        return None
    if when[0].diseases:
        excluded = Exclusion(ExclusionKind.DISEASE, statement.sentence, clause, diseases=when[0].diseases)
        known = any((each.clause, each.diseases) == (clause, excluded.diseases) for each in coverage.exclusions)
        return coverage if known else replace(coverage, exclusions=(*coverage.exclusions, excluded))
    return replace(coverage, conditions=(*coverage.conditions, opposite(when[0])))


def _reduced(coverage: Coverage, statement: Statement, when: list[Condition], clause: str) -> Coverage | None:
    """Each payment splits into one where all the conditions hold and one for each way in which they fail."""
    assert statement.ratio is not None
    told_apart = {condition.fact for payment in coverage.payments for condition in payment.when}
    if not coverage.payments or told_apart & {each.fact for each in when}:
        return None
    if any(clause in each.clauses and each.reduced for each in coverage.payments):
        return None
    if statement.of_insured and (len(coverage.payments) > 1 or coverage.payments[0].share != 1):
        return None
    if any(each.ratio is None and each.won is None for each in coverage.payments):
        return None
    payments: list[Payment] = []
    for payment in coverage.payments:
        payments.append(
            replace(
                payment,
                clauses=(clause, *payment.clauses),
                when=(*payment.when, *when),
                ratio=None if payment.ratio is None else payment.ratio * statement.ratio,
                won=None if payment.won is None else int(payment.won * statement.ratio),
                reduced=payment.reduced or any(each.until for each in when),
            )
        )
        payments += [
            replace(payment, when=(*payment.when, *when[:index], _otherwise(condition)))
            for index, condition in enumerate(when)
        ]
    return replace(coverage, payments=tuple(payments))


def _otherwise(condition: Condition) -> Condition:
    """A label is true or unknown and never false, so its opposite is another label."""
    return (
        replace(condition, text=_NOT_MET, values=(_NOT_MET,)) if condition.fact is Fact.LABEL else opposite(condition)
    )
