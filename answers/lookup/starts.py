"""The first day of cover, from a sentence that names a waiting period which no benefit's rule holds."""

import re
from collections.abc import Iterator

from answers.citing import cite_all
from answers.lookup.prose import readable, sentences, tidy
from answers.lookup.scope import scope_of
from answers.lookup.showing import heading_of
from answers.reasoning.decisions import claim_of
from answers.result import Answer, Finding, Step
from answers.understanding.diagnosis import ORDINARY_CANCER
from answers.understanding.question import Question
from answers.understanding.timing import Role
from knowledge.reader import Passage, PolicyReader
from knowledge.search.letters import letters
from policies.figures.periods import Period, find_periods, write_date

_NAMED_START = re.compile(
    r"([가-힣]+?) ?(?:에 ?대한 ?)?[“\"「]?(?:보장|책임) ?개시일[”\"」]?(?:\([^()]*\))?(?:은|이라 ?함은|이란)"
)
_FROM_CONTRACT = re.compile("계약일.{0,50}(?:지난|경과한|경과된|끝난)날의다음날")
_DEPENDS = re.compile("세미만|세이상|갱신")


def dated_start(question: Question) -> Answer | None:
    """Only for the very thing that the sentence is named after: 암보장개시일 says nothing of 갑상선암."""
    if len(question.holdings) != 1 or question.unreadable_dates or question.leftovers.figures:
        return None
    holding = question.holdings[0]
    claim, reader = claim_of(question, holding), holding.reader
    origin, role = ("부활일", Role.REINSTATED) if claim.reinstated else ("계약일", Role.CONTRACT)
    given = claim.day_of(role)
    if not (given and given.exact):
        return None
    own = scope_of(reader, holding.rider.sections if holding.rider else ()).chain[:1]
    found = [wait for section in own for wait in _waits(reader, section, question.said.text)]
    if len({period for _, period, _ in found}) != 1:
        return None
    subject, period, passage = found[0]
    printed = letters(passage.clause.text)
    illness = claim.diagnosis.illness
    other_disease = illness and illness != ORDINARY_CANCER and letters(illness.name) != subject
    if other_disease or (claim.reinstated and "부활" not in printed):
        return None
    if (claim.renewed or claim.age_at_contract is not None) and _DEPENDS.search(printed):
        return None
    first_day, clause = write_date(period.after(given.first)), passage.clause.id
    rule = Step(readable(tidy(passage.clause.text)), clause)
    working = Step(f"{origin} {given}부터 그날을 포함해 {period}이 지난 다음 날은 {first_day}입니다.", clause)
    return Answer(
        f"{subject} 보장개시일: {first_day} ({origin}부터 {period}이 지난 날의 다음 날)",
        0.85,
        findings=(
            Finding(reader.edition.id, heading_of(passage), steps=(rule,)),
            Finding(reader.edition.id, "날짜 계산", steps=(working,), path=(f"{subject} 보장개시일",)),
        ),
        citations=cite_all(reader, [each.clause.id for _, _, each in found[:3]]),
    )


def _waits(reader: PolicyReader, section: str, asked: str) -> Iterator[tuple[str, Period, Passage]]:
    printing = (each for each in reader.article_texts() if each.section == section and "개시일" in letters(each.text))
    for article in filter(None, (reader.passage(each.id) for each in printing)):
        for clause in article.clause.walk():
            for sentence in sentences(" ".join(clause.text.split())):
                named = _NAMED_START.search(sentence)
                if not (named and _FROM_CONTRACT.search(letters(sentence[named.end() :]))):
                    continue
                periods = {each.period for each in find_periods(sentence)}
                meant = re.search(rf"(?<![가-힣])(?:일반)?{' ?'.join(named[1])}", asked)
                if meant and len(periods) == 1 and (passage := reader.passage(clause.id)):
                    yield named[1], periods.pop(), passage
