"""What a file is: its kind, insurer, product and edition, as the document itself gives them."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from policies.reading.pages import Origin, Reading
from policies.structure import words
from policies.structure.editions import find_edition
from policies.structure.insurers import find_insurer
from policies.structure.products import find_product
from policies.structure.sections import read_sections
from policies.structure.template import Template
from policies.structure.tree import ClauseKind, Section, SectionKind


class DocumentKind(StrEnum):
    TERMS = "terms"
    SUMMARY = "summary"  # 상품요약서, 상품설명서
    PROPOSAL = "proposal"  # 가입설계서
    OTHER = "other"  # not about an insurance product


@dataclass(frozen=True, slots=True)
class Identity:
    """What the document does not say is left empty."""

    kind: DocumentKind
    reason: str = ""  # why it is not policy terms, for the user
    insurer: str = ""
    product: str = ""  # of a file of riders only, the first rider's name
    edition: str = ""  # YYYY-MM
    riders_only: bool = False
    main_product: str = ""  # the main contract that a file of riders says it belongs to
    house_style: str = ""  # how its article and schedule headings are bracketed, which differs between insurers

    def __post_init__(self) -> None:
        object.__setattr__(self, "kind", DocumentKind(self.kind))  # it is a plain string after JSON


_INSURANCE = re.compile(r"보험\s?(?:금|료|계약|기간|수익자|가입금액|증권)|피보험자|피공제자|공제금")
_INSURED = re.compile("피보험자|피공제자|보험\\s?대상자|보험\\s?수익자|보험\\s?계약자|계약자")
_OTHER_TERMS = {
    "예금": "예금·적금",
    "적금": "예금·적금",
    "대출": "대출",
    "카드": "카드",
    "신탁": "신탁",
    "임대": "임대차",
}
_PROPOSAL = re.compile("가입설계서|가입제안서|보험설계서|상품제안서|보험증권$|청약서$")
_SUMMARY = re.compile("상품요약서|상품설명서|상품안내장|사업방법서")
_NAMES_MAIN = re.compile(
    r"(?:주계약|주보험)\s?(?:상품)?명?\s?[:：]\s?(?P<labelled>[^\n]{2,50}보험(?:\s?\([^()\n]{1,20}\)|[\dⅠ-Ⅴ]+)*)"
    r"|(?P<told>(?:무배당|\(무\))[^\n.,]{2,40}?보험(?:\s?\([^()\n]{1,20}\)|[\dⅠ-Ⅴ]+)*)[」”’\s]*(?:\([^()]{1,40}\))?(?:에\s?부가|의?\s?(?:보통약관|주계약))"
)
_MIN_INSURANCE_WORDS = 1.5  # in each thousand letters; policies have ten times as many
_BACK_COVER_LETTERS = 600


def identify(
    reading: Reading, template: Template | None = None, *, sections: Sequence[Section] | None = None
) -> Identity:
    """`sections` are the file's as `read_sections` gives them with that template, if the caller has them."""
    pages = [page for page in reading.pages if page.text.strip()]
    text = "\n".join(page.text for page in pages)
    if len(_INSURANCE.findall(text)) * 1000 <= _MIN_INSURANCE_WORDS * len(text) or not _INSURED.search(text):
        return Identity(DocumentKind.OTHER, _why_not_insurance(reading, text))

    if sections is None:
        sections = read_sections(reading, template or Template(), set())
    terms = [
        section for section in sections if section.kind in (SectionKind.MAIN, SectionKind.RIDER, SectionKind.COMMON)
    ]
    mains = [section for section in terms if section.kind is SectionKind.MAIN]
    product = find_product(reading, (mains or terms)[0].title if terms else "")
    kind, reason = _kind(reading, terms)
    riders_only = bool(terms) and not mains and not any(page.origin is Origin.UNREAD for page in reading.pages[:60])
    named = _NAMES_MAIN.search(text) if riders_only else None
    covers = [*pages[:1], *(page for page in (*pages[1:2], *pages[-1:]) if len(page.text) < _BACK_COVER_LETTERS)]
    return Identity(
        kind=kind,
        reason=reason,
        insurer=find_insurer(reading, product),
        product=product,
        edition=find_edition(covers, product, reading.name),
        riders_only=riders_only,
        main_product=" ".join((named["labelled"] or named["told"]).split()) if named else "",
        house_style=_house_style(terms),
    )


def _house_style(terms: list[Section]) -> str:
    styles = []
    for kind in (ClauseKind.ARTICLE, ClauseKind.SCHEDULE):
        headings = [
            clause.text for section in terms for clause in section.clauses if clause.kind is kind and clause.label
        ]
        marks = Counter(next((mark for mark in text[:10] if mark in words.OPENERS), " ") for text in headings)
        styles += [mark for mark, _ in marks.most_common(1)]
    return "".join(styles)


def _why_not_insurance(reading: Reading, text: str) -> str:
    if not text and any(page.origin is Origin.UNREAD for page in reading.pages):
        return "글자를 읽을 수 있는 쪽이 없어 보험약관인지 확인하지 못했습니다. 스캔한 문서는 OCR이 필요합니다."
    subject = max(_OTHER_TERMS, key=text.count)
    if "약관" in text and text.count(subject) >= 3:
        return f"보험약관이 아닙니다. {_OTHER_TERMS[subject]} 약관으로 보입니다."
    return "보험약관이 아닙니다. 피보험자, 보험금, 보험료에 관한 내용을 찾지 못했습니다."


def _kind(reading: Reading, terms: list[Section]) -> tuple[DocumentKind, str]:
    """Terms are often bound behind a summary, so articles outweigh what the cover says."""
    articles = sum(clause.kind is ClauseKind.ARTICLE for section in terms for clause in section.clauses)
    opening = [
        words.letters(line) for page in reading.pages[:2] for line in page.text.split("\n")[:12] if len(line) < 60
    ]
    if articles < 10:
        if any(_PROPOSAL.search(line) for line in opening):
            return DocumentKind.PROPOSAL, "보험약관이 아니라 가입설계서입니다. 이 상품의 약관을 올려 주세요."
        if named := next(filter(None, map(_SUMMARY.search, opening)), None):
            return (
                DocumentKind.SUMMARY,
                f"보험약관이 아니라 {named[0]}입니다. 보장 여부는 약관으로만 판단할 수 있습니다.",
            )
    if (
        articles
        or any(page.origin is Origin.UNREAD for page in reading.pages)
        or any(line.endswith("약관") for line in opening)
    ):
        return DocumentKind.TERMS, ""
    return DocumentKind.OTHER, "보험에 관한 문서이지만 약관의 조항(제1조, 제2조 …)을 찾지 못했습니다."
