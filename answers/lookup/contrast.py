"""The same question answered for several products, with what tells them apart."""

import re
from collections.abc import Sequence

from answers.lookup.diseases import membership_asked
from answers.lookup.inquiry import Inquiry
from answers.lookup.leads import LONGEST_LEAD
from answers.lookup.single import ROOM, answer_one
from answers.result import Answer, Finding
from answers.revisions.pairing import wording
from answers.wording import CAUTIOUS

_LEAST_ROOM, _LEAST_LEAD = 450, 110  # characters for each product, however many there are
_FIGURE = re.compile(r"(?<![제\d.])\d+(?:[.,]\d+)*(?:영업일|개월|등급|[억천백만]*원|[일년회세%])")


def contrast_products(inquiries: Sequence[Inquiry]) -> Answer:
    room = max(ROOM // len(inquiries) - 30, _LEAST_ROOM)
    lead_room = max(LONGEST_LEAD // len(inquiries), _LEAST_LEAD)
    answers = [answer_one(inquiry, room, lead_room) for inquiry in inquiries]
    sure = [answer for answer in answers if answer.citations and answer.confidence >= CAUTIOUS]
    if not sure:
        return max(answers, key=lambda answer: (bool(answer.citations), answer.confidence))
    leads = [answer.lead if answer in sure else "약관에서 해당 내용을 찾지 못했습니다." for answer in answers]
    if len(sure) == len(answers) and len({(wording(each.lead), *_figures(each)) for each in answers}) == 1:
        lead = f"{', '.join(inquiry.label for inquiry in inquiries)} 모두: {leads[0]}"
    else:
        each = " ".join(f"▸{inquiry.label}: {lead}" for inquiry, lead in zip(inquiries, leads, strict=True))
        difference = _difference_in_diseases(inquiries) or _difference_in_figures(inquiries, leads)
        lead = f"{difference} {each}" if difference and len(sure) == len(answers) else each
    findings: list[Finding] = [finding for answer in sure for finding in answer.findings]
    return Answer(
        lead,
        min(*(answer.confidence for answer in sure), 1 if len(sure) == len(answers) else 0.8),
        findings=tuple(findings),
        notes=tuple(dict.fromkeys(note for answer in sure for note in answer.notes)),
        citations=tuple(citation for answer in sure for citation in answer.citations),
    )


def _difference_in_diseases(inquiries: Sequence[Inquiry]) -> str:
    terms = [each for inquiry in inquiries if (each := membership_asked(inquiry, inquiry.selection()))]
    if len(inquiries) != 2 or len(terms) != 2:
        return ""
    only = [
        f"{inquiry.label}에만 포함: {own.diseases - other.diseases}."
        for inquiry, own, other in zip(inquiries, terms, reversed(terms), strict=True)
        if own.diseases - other.diseases
    ]
    return " ".join(only) or "두 약관의 대상 질병코드는 같습니다."


def _figures(answer: Answer) -> list[str]:
    """Of the deciding paragraph, whose proviso may differ where the leads do not."""
    return sorted(set(_FIGURE.findall(answer.citations[0].quote.replace(" ", ""))))


def _difference_in_figures(inquiries: Sequence[Inquiry], leads: Sequence[str]) -> str:
    figures = [list(dict.fromkeys(_FIGURE.findall(lead.rpartition("] ")[2].replace(" ", "")))) for lead in leads]
    own = [[figure for figure in each if not all(figure in other for other in figures)] for each in figures]
    if not all(0 < len(each) <= 2 for each in own):
        return ""
    sides = (f"{inquiry.label} {'·'.join(each)}" for inquiry, each in zip(inquiries, own, strict=True))
    return f"다른 점: {' ↔ '.join(sides)}."
