"""The status of an answer and its plain text."""

from dataclasses import replace

from answers.result import Answer, Status, Verdict
from knowledge.display.codes import with_name
from knowledge.ontology.ontology import Ontology
from policies.figures.codes import find_codes

DISCLAIMER = "본 분석은 참고용이며, 최종 판단은 보험사가 합니다."
CAUTION = "고객에게 안내하기 전에 보험사에 확인하세요."
SURE, CAUTIOUS, DOUBTFUL = 0.90, 0.75, 0.60  # the least confidence for answered, caution and in_review


def status_of(answer: Answer) -> Status:
    if not answer.citations or answer.verdict is Verdict.NOT_IN_DOCUMENT or answer.confidence < DOUBTFUL:
        return Status.REFUSED
    if answer.confidence < CAUTIOUS:
        return Status.IN_REVIEW
    return Status.ANSWERED if answer.confidence >= SURE else Status.CAUTION


def as_shown(answer: Answer) -> Answer:
    """What the planner may see: a doubtful answer keeps its clauses and loses its verdict, amount and working."""
    if status_of(answer) in (Status.ANSWERED, Status.CAUTION) or not answer.findings:
        return answer
    lead = "약관만으로는 확실히 판단하지 못했습니다. 관련 조항을 살펴보고 보험사 보상 담당자에게 확인하세요."
    return replace(answer, lead=lead, verdict=None, amount_won=None, findings=())


def name_choices(answer: Answer, ontology: Ontology) -> Answer:
    """A button that is a bare KCD code also says which disease it is."""

    def label(text: str) -> str:
        codes = [mention.codes for mention in find_codes(text)]
        return ", ".join(with_name(each, ontology) for each in codes) if ", ".join(map(str, codes)) == text else text

    return replace(answer, choices=tuple(replace(choice, label=label(choice.label)) for choice in answer.choices))


def text_of(answer: Answer) -> str:
    lines = [answer.lead]
    for finding in answer.findings:
        lines += ["", f"[{finding.title}]", *(f"- {step.text}" for step in (*finding.steps, *finding.conditions))]
    notes = [*answer.notes, CAUTION] if status_of(answer) is Status.CAUTION else answer.notes
    return "\n".join([*lines, "", *(f"※ {note}" for note in notes), DISCLAIMER])
