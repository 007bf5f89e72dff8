"""Conditions that are known only in the policy's own words, such as 산정특례 적용 or 면허정지.

One holds when the question says so in those words. Anything else that the question says, and that the section also
speaks of, may be the very thing that decides, so it withholds the verdict.
"""

import re
from itertools import pairwise

from answers.reasoning.outcome import MUCH_DOUBT, SOME_DOUBT, Outcome
from answers.understanding.holdings import Holding
from answers.understanding.morphemes import kiwi
from answers.understanding.question import Question
from knowledge.extraction.text import plain, without_brackets
from knowledge.rules.conditions import Fact
from knowledge.rules.coverage import Coverage, Event

_ENDS_A_NAME = re.compile(r"[가-힣()]*(?: ?특약| ?담보|일당|급여금|보험금|치료비|진단비|위로금|비용|사망|장해|수술비)")


def affirmed(coverage: Coverage, question: Question) -> bool | None:
    """Whether the question says that the coverage's stated condition is met; None when it does not say."""
    word = next((each.values[0] for each in coverage.conditions if each.fact is Fact.SETTING), "")
    nouns = [token.form for token in kiwi().tokenize(word) if token.form not in ("대상", "적용")]
    if not nouns:
        return None
    said = question.said
    # A compound ends with its head. A part before that must be long: 면허 alone is not 면허정지.
    parts = [nouns[-1], *(each for each in nouns if len(each) > 2), *map("".join, pairwise(nouns[-3:]))]
    truths = {
        not said.denied(found.end)
        for part in parts
        for found in (said.find(re.escape(part), whole=True) if len(part) > 1 else ())
        if not _ENDS_A_NAME.match(said.text, found.end)
    }
    if coverage.event in (Event.DEATH, Event.DISABILITY, Event.SURGERY, Event.DIAGNOSIS) and not all(
        in_trigger(each, coverage) for each in question.leftovers.words
    ):
        truths.discard(True)  # the other words may be what puts the event outside the setting
    return False if False in truths else True if truths else None


def in_trigger(word: str, coverage: Coverage) -> bool:
    return word in without_brackets(coverage.trigger + coverage.name)


def weigh_stated_trigger(outcome: Outcome, holding: Holding, question: Question) -> None:
    coverage = outcome.coverage
    if coverage.event is not Event.OTHER or outcome.refusal or outcome.needs:
        return
    section = "".join(plain(article.full_text) for article in holding.reader.articles(coverage.section)[:8])
    left = question.leftovers
    touching = [
        *(word for word in left.words if word in section and not in_trigger(word, coverage)),
        *(word for word in left.denied if word in section),
    ]
    if (illness := question.diagnosis.illness) and not coverage.terms and re.search("상병|질환|분류표", section):
        touching.append(str(illness))
    if touching:
        outcome.doubt(MUCH_DOUBT, f"'{touching[0]}'이(가) 지급사유에 미치는 영향을 판단하지 못했습니다.")
    else:
        outcome.doubt(SOME_DOUBT - 0.05, "지급사유의 세부 요건은 인용한 조항에서 확인하세요.")
