"""The first guard: every claim has a clause, every quote is in the stored text, every figure has a source."""

import operator
import re
from collections.abc import Iterator, Sequence
from decimal import Decimal
from functools import cached_property
from itertools import chain

from answers.guards.figures import Figure, Unit, figures_in, unsupported
from answers.result import Answer, Citation, Finding, Step, Verdict
from knowledge.ontology.ontology import Ontology
from knowledge.reader import Passage, PolicyReader
from knowledge.rules.diseases import DiseaseSet, Share
from policies.figures.codes import CodeRange, find_codes
from policies.figures.periods import Period

_OPERATIONS = {"+": operator.add, "−": operator.sub, "×": operator.mul, "÷": operator.truediv}
_MOST_CONSULTED = 10
_TALLY = re.compile(r"\d+(?:가지|군데|개|건|곳)")  # of the lines that the answer itself lists


class Sources:
    """All that one answer may draw on. Iterating gives the texts of its clauses, fetched only as far as needed."""

    def __init__(self, answer: Answer, question: str, readers: Sequence[PolicyReader], ontology: Ontology) -> None:
        self._answer = answer
        self._question = question
        self._readers = {reader.edition.id: reader for reader in readers}
        self._ontology = ontology
        used = {each.edition for each in answer.findings} | {each.edition for each in answer.citations}
        # An answer across the catalogue draws on the few editions that it shows, and the others stay unread.
        self._consulted = [each for each in readers if len(readers) <= _MOST_CONSULTED or each.edition.id in used]

    def faults(self) -> list[str]:
        answer = self._answer
        forged = [f"인용문이 약관 원문과 다릅니다: {each.article}" for each in answer.citations if not self.holds(each)]
        return [
            *forged,
            *(fault for finding in answer.findings for fault in self._finding_faults(finding)),
            *self._figure_faults(answer.lead, self._worked()),
            *_total_faults(answer),
        ]

    def holds(self, citation: Citation) -> bool:
        reader = self._readers.get(citation.edition)
        passage = reader.passage(citation.clause) if reader else None
        if passage is None or citation.article != passage.place:
            return False
        stored = "\n".join(each.quote for each in (*passage.path[:-1], *passage.clause.walk()))
        return bool(citation.quote) and all(line in stored for line in citation.quote.split("\n"))

    def __iter__(self) -> Iterator[str]:
        """The quotes first, then each article that a quote or a step is from."""
        yield from (citation.quote for citation in self._answer.citations)
        for passage in self._passages():
            yield f"{passage.section.group} {passage.section.title} {passage.place}"
            yield "\n".join(clause.text for clause in passage.article.walk())

    def _passages(self) -> Iterator[Passage]:
        answer = self._answer
        places = [(each.edition, each.clause) for each in answer.citations]
        places += [(finding.edition, step.clause) for finding in answer.findings for step in _steps(finding)]
        found = (passage for place in dict.fromkeys(places) for passage in self._located(*place))
        return iter({(each.section.file, each.article.id): each for each in found}.values())

    def _located(self, edition: int, clause: str) -> Iterator[Passage]:
        """A comparison of two editions files a deleted clause under the newer one, which lacks it."""
        for reader in sorted(self._consulted, key=lambda each: each.edition.id != edition) if clause else ():
            if passage := reader.passage(clause):
                yield passage

    def _finding_faults(self, finding: Finding) -> Iterator[str]:
        steps = _steps(finding)
        if finding.verdict and not (finding.coverage or any(step.clause for step in steps)):
            yield f"근거 조항이 없는 판정입니다: {finding.title}"
        for step in steps:
            if (step.clause or finding.by_model) and not any(self._located(finding.edition, step.clause)):
                yield f"근거 조항이 약관에 없습니다: {step.text}"
            elif not _is_calculation(finding):
                yield from self._figure_faults(step.text, ())
            elif not _adds_up(step.text):
                yield f"계산이 맞지 않습니다: {step.text}"

    def _worked(self) -> list[str]:
        """The calculation, and the lines whose own figures are checked one by one."""
        answer = self._answer
        sums = [f"{won}원" for won in (answer.amount_won, *(each.amount_won for each in answer.findings)) if won]
        lines = (text for each in answer.findings for text in (each.title, *(step.text for step in _steps(each))))
        return [*sums, *lines, *answer.notes]

    def _figure_faults(self, text: str, worked: Sequence[str]) -> Iterator[str]:
        stated = _beyond(self._asked_codes, [each for each in figures_in(text) if not _TALLY.match(text, each.start)])
        editions = (f"{each.edition.product} {each.edition.edition}" for each in self._consulted)
        riders = (section.title for reader in self._consulted for section in reader.sections())
        missing = unsupported(stated, chain(worked, [self._question], editions, self, riders))
        if any(figure.unit is Unit.CODE for figure in missing):
            missing = _beyond(self._known_codes(), missing)
        if missing:
            yield f"조항, 질문, 계산 어디에도 없는 숫자입니다: {', '.join(figure.written for figure in missing)}"

    @cached_property
    def _asked_codes(self) -> DiseaseSet:
        return DiseaseSet.of(code for mention in self._ontology.find(self._question) for code in mention.disease.codes)

    def _known_codes(self) -> DiseaseSet:
        """A range may join what a table prints row by row, or come from the definition of a cited section's term."""
        codes = [mention.codes for text in self for mention in find_codes(text)]
        codes += self._asked_codes.codes
        sections = {passage.section.id for passage in self._passages()}
        terms = (term for reader in self._consulted for section in sections for term in reader.terms(section))
        return DiseaseSet.of([*codes, *(code for term in terms for code in term.diseases.codes)])


def _beyond(known: DiseaseSet, figures: Sequence[Figure]) -> list[Figure]:
    return [
        each
        for each in figures
        if not (isinstance(each.value, CodeRange) and known.share_of([each.value]) is Share.ALL)
    ]


def _steps(finding: Finding) -> tuple[Step, ...]:
    return (*finding.steps, *finding.conditions)


def _is_calculation(finding: Finding) -> bool:
    """Worked out by code from rules, as opposed to restating clauses."""
    return not finding.by_model and bool(finding.verdict or finding.coverage or finding.path)


def _total_faults(answer: Answer) -> Iterator[str]:
    paying = [each for each in answer.findings if each.verdict is Verdict.PAYABLE]
    if answer.verdict is Verdict.PAYABLE and not paying:
        yield "지급 대상이라는 판정을 뒷받침하는 담보가 없습니다."
    if answer.amount_won and answer.amount_won != sum(each.amount_won or 0 for each in paying):
        yield "지급액이 담보별 금액의 합과 다릅니다."


def _adds_up(step: str) -> bool:
    """ "3,000만원 × 50% = 1,500만원" is worked again from left to right. Rounding may move a share by one won."""
    left, equals, right = step.rpartition(" = ")
    first, *rest = re.split(" ([+−×÷]) ", left)
    operands = [figures_in(part) for part in (first, *rest[1::2], right)]
    if not (equals and rest and all(operands)):
        return True
    numbers = [_number(each[-1]) for each in operands[:-1]]
    total, result = numbers[0], _number(operands[-1][0])
    for sign, number in zip(rest[::2], numbers[1:], strict=True):
        total = _OPERATIONS[sign](total, number) if number or sign != "÷" else Decimal(0)
    # A percentage is shown to four decimal places.
    return abs(total - result) <= 1 + (numbers[0] / 10**6 if "%" in left and "×" in left else 0)


def _number(figure: Figure) -> Decimal:
    value = figure.value
    return Decimal(value.days if isinstance(value, Period) else value if isinstance(value, int | Decimal) else 0)
