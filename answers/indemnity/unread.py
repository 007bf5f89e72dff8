"""Which of the things that a question left unexplained could change its answer."""

import re
from collections.abc import Sequence

from answers.indemnity.facts import Claim
from answers.indemnity.outcomes import Outcome
from answers.indemnity.settlement import Decision
from answers.indemnity.vocabulary import words
from knowledge.indemnity.rules import Cause, Cost

_OTHER_INSURANCE = "자동차보험·산재보험"


def that_matter(claim: Claim, found: Sequence[Outcome]) -> list[str]:
    refused = all(outcome.refused for outcome in found)
    decisions = [decision for outcome in found for decision in outcome.decisions]
    paid_elsewhere = any("에서 보상받은" in subject.topic.name for subject in claim.subjects)
    unread = [
        each
        for each in claim.unread
        if not (
            refused and (re.fullmatch(words()["only_quantity"], each) or (paid_elsewhere and each == _OTHER_INSURANCE))
        )
        and not (each in claim.unknown_nouns and decisions and all(_is_moot(each, claim, one) for one in decisions))
    ]
    return unread + [figure for figure in claim.quoted if not refused and not _is_used(figure, found)]


def _is_moot(noun: str, claim: Claim, decision: Decision) -> bool:
    """The diagnosis alone settles 급여, and whatever it excludes without a proviso. Other lines go by the treatment."""
    exclusions = decision.cover.exclusions
    if not claim.illness or claim.known.cause is not Cause.ILLNESS:
        return False
    if any(noun in each.text + each.exception for each in exclusions):
        return False
    against = {ruling.clause for ruling in decision.rulings if ruling.excluded}
    coded = [each for each in exclusions if each.clause in against and each.diseases]
    if decision.excluded:
        return bool(coded) and all(not each.exception or each.spared for each in coded)
    return decision.line.cost is Cost.COVERED and not claim.priced


def _is_used(figure: str, found: Sequence[Outcome]) -> bool:
    steps = (step for outcome in found for each in outcome.settlements for paid in each.payouts for step in paid.steps)
    return any(re.search(rf"자기부담[^:]*(?<![\d,]){figure}", step.text) for step in steps)
