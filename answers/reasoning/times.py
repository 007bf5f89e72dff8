"""A story with several times in it: each could be the one that the benefit goes by."""

import re
from dataclasses import replace

from answers.reasoning.claim import Claim
from answers.reasoning.evaluate import evaluate
from answers.reasoning.outcome import MUCH_DOUBT, Outcome
from answers.understanding.timing import Elapsed, Moment, Role
from knowledge.rules.coverage import Coverage, Event
from policies.figures.periods import Days, Period

_EXTRACTION = re.compile("발치|발거|뽑")


def timed_for(coverage: Coverage, claim: Claim) -> Claim:
    """A benefit for replacing a tooth goes by the day on which the tooth was taken out."""
    taken_out = [each for each in claim.moments if _EXTRACTION.match(each.act)]
    if len(taken_out) != 1 or not _EXTRACTION.search(coverage.trigger):
        return claim
    kept = (each for each in claim.moments if each.role is not Role.TREATED or each.turn > taken_out[0].turn)
    return replace(claim, moments=(*kept, *taken_out))


def weigh_other_times(coverage: Coverage, claim: Claim, outcome: Outcome, *, wants_amount: bool) -> None:
    """Where two times have equal standing, the verdict must be the same at both."""
    for role in (Role.DIAGNOSED, Role.TREATED):
        told = [each for each in claim.moments if each.role is role and _is_a_time(each)]
        told = [each for each in told if isinstance(each.when, Days)] or told  # a date outranks a rough time
        rivals = [each for each in told if (each.turn, each.weight) == max((one.turn, one.weight) for one in told)]
        if len(rivals) < 2 or (role is Role.TREATED and coverage.event is Event.DEATH):
            continue
        others = [each for each in claim.moments if each not in rivals]
        at_each = [
            evaluate(coverage, replace(claim, moments=(*others, each)), wants_amount=wants_amount) for each in rivals
        ]
        if len({(each.verdict, each.amount_won) for each in at_each}) > 1:
            outcome.doubt(MUCH_DOUBT, "말씀하신 시점이 여럿이고, 어느 때를 기준으로 하느냐에 따라 결과가 다릅니다.")


def _is_a_time(moment: Moment) -> bool:
    """ "1년 안 됐으니" only comments on another."""
    return moment.when.least != Period() if isinstance(moment.when, Elapsed) else bool(moment.act)
