"""The status of an answer and its plain text."""

from dataclasses import replace

from answers.result import Answer, Bands, Status, Verdict
from knowledge.display.codes import with_name
from knowledge.ontology.ontology import Ontology
from policies.figures.codes import find_codes

DISCLAIMER = "본 분석은 참고용이며, 최종 판단은 보험사가 합니다."
CAUTION = "고객에게 안내하기 전에 보험사에 확인하세요."
WHOM_TO_ASK = "보험사 고객센터나 보상 담당자에게 문의하세요."
CAUTIOUS, DOUBTFUL = Bands().caution, Bands().in_review  # the scale that reasoning works to, whatever the settings


def status_of(answer: Answer) -> Status:
    bands = answer.bands
    if not answer.citations or answer.verdict is Verdict.NOT_IN_DOCUMENT or answer.confidence < bands.in_review:
        return Status.REFUSED
    if answer.confidence < bands.caution:
        return Status.IN_REVIEW
    return Status.ANSWERED if answer.confidence >= bands.answered else Status.CAUTION


def is_withheld(answer: Answer) -> bool:
    return status_of(answer) in (Status.IN_REVIEW, Status.REFUSED)


def as_shown(answer: Answer) -> Answer:
    """What the planner may see: a doubtful answer keeps its clauses and loses its verdict, amount and working."""
    if not is_withheld(answer):
        return answer
    if answer.findings or answer.faults or answer.verdict in (Verdict.PAYABLE, Verdict.NOT_PAYABLE):
        lead = "약관만으로는 확실히 판단하지 못했습니다. 관련 조항을 살펴보고 보험사 보상 담당자에게 확인하세요."
        return replace(answer, lead=lead, verdict=None, amount_won=None, findings=(), faults=())
    told = answer.verdict is Verdict.NEEDS_INPUT or any("보험사" in line for line in (answer.lead, *answer.notes))
    return answer if told else replace(answer, notes=(*answer.notes, WHOM_TO_ASK))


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
