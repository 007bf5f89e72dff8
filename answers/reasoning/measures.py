"""Figures that no fact took. One withholds the verdict only when it could change it."""

import operator
import re
from collections.abc import Sequence
from decimal import Decimal

from answers.reasoning.outcome import Outcome
from answers.reasoning.printed import Printed
from answers.understanding.figures import Measure
from answers.understanding.leftovers import Leftovers
from knowledge.extraction.text import without_brackets
from knowledge.rules.coverage import Event
from knowledge.rules.diseases import Term

_BOUNDS = {"이상": operator.ge, "초과": operator.gt, "이하": operator.le, "미만": operator.lt}
_A_LENGTH = r"\d(?:주|일|개월|년)"


def deciding_figures(left: Leftovers, decided: Sequence[tuple[Outcome, Printed]]) -> tuple[str, ...]:
    idle = {
        measure.written
        for measure in left.measures
        if not any(_may_decide(measure, outcome, printed) for outcome, printed in decided)
    }
    # No time, sum or count makes one disease another. A bare number may be a mistyped code.
    if all(outcome.firm for outcome, _ in decided):
        idle |= {each for each in left.figures if re.search("[주일달년월천만억원회번개]", each)}
    return tuple(each for each in left.figures if each not in idle)


def meets_threshold(term: Term, measures: Sequence[Measure], printed: Printed) -> tuple[Measure, str, bool] | None:
    """For a term that is named after its test, such as 당뇨병(당화혈색소 기준): the result against the one bound."""
    for measure in (each for each in measures if each.label and each.unit and each.label in term.name):
        text = without_brackets(printed.text_of(term.clauses[0]))
        bounds = set(
            re.findall(rf"{measure.label}[^\d.]{{0,12}}(\d+(?:\.\d+)?){measure.unit}({'|'.join(_BOUNDS)})", text)
        )
        if len(bounds) == 1:
            number, side = bounds.pop()
            return measure, f"{number}{measure.unit} {side}", _BOUNDS[side](measure.number, Decimal(number))
    return None


def _may_decide(measure: Measure, outcome: Outcome, printed: Printed) -> bool:
    coverage = outcome.coverage
    if measure in outcome.measures or outcome.firm:
        return False
    if measure.unit == "%" and (coverage.event is Event.DISABILITY or any(each.expense for each in coverage.payments)):
        return True
    text = "|".join(
        [
            coverage.name,
            coverage.trigger,
            *(each.text for each in coverage.provisos),
            *(each.text + each.exception for each in coverage.exclusions),
            *(printed.text_of(term.clauses[0]) for term in coverage.terms),
        ]
    )
    label = re.escape(measure.label)
    if re.match(_A_LENGTH, f"1{measure.unit}"):
        return re.search(rf"{label}[^|.]{{0,20}}{_A_LENGTH}|{_A_LENGTH}[^|.]{{0,20}}{label}", text) is not None
    return re.search(rf"{label}[^|.]{{0,30}}\d{re.escape(measure.unit)}", text, re.IGNORECASE) is not None
