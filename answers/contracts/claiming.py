"""The documents to send and the last day to claim, as one contract's terms give them."""

import re
from datetime import timedelta

from answers.citing import cite_all
from answers.contracts.words import words
from answers.result import Citation, Finding, Step
from knowledge.extraction.text import bare
from knowledge.reader import ArticleText, PolicyReader
from policies.figures.periods import Days, find_periods, write_date
from policies.structure.tree import ClauseKind, SectionKind

_TITLE = "청구 서류와 기한"


def how_to_claim(reader: PolicyReader, section: str, label: str, when: Days) -> tuple[Finding, tuple[Citation, ...]]:
    steps = [_documents(reader, section), _deadline(reader, section, when)]
    finding = Finding(reader.edition.id, f"{label} · {_TITLE}", steps=tuple(steps), path=(_TITLE,))
    return finding, cite_all(reader, (step.clause for step in steps))


def _documents(reader: PolicyReader, section: str) -> Step:
    article = _article(reader, section, "documents_title")
    passage = reader.passage(article.id) if article else None
    if article is None or passage is None:
        return Step("청구 서류를 정한 조항을 찾지 못했습니다. 보험사에 확인하세요.")
    listing = next(
        (each for each in passage.clause.walk() if any(item.kind is ClauseKind.ITEM for item in each.children)), None
    )
    if listing is None:
        return Step(f"청구 서류는 {passage.place}에서 확인하세요.", article.id)
    items = [item.full_text for item in listing.children if item.kind is ClauseKind.ITEM]
    return Step("\n".join(["보낼 서류", *items]), listing.id)


def _deadline(reader: PolicyReader, section: str, when: Days) -> Step:
    article = _article(reader, section, "deadline_title")
    passage = reader.passage(article.id) if article else None
    parts = passage.clause.walk(asides=False) if passage else ()
    periods = {each.period for part in parts if "행사" in part.text for each in find_periods(part.text)}
    if article is None or len(periods) != 1:
        return Step("청구 기한을 약관에서 읽지 못했습니다. 보험사에 확인하세요.", article.id if article else "")
    period = periods.pop()
    # A day early, since insurers differ on whether the first day counts.
    last = period.after(when.first) - timedelta(1)
    return Step(f"청구 기한: 사유가 생긴 날부터 {period}. {write_date(last)}까지 청구하세요.", article.id)


def _article(reader: PolicyReader, section: str, title: str) -> ArticleText | None:
    """The rider's own, or else the one that it borrows, or else the main contract's."""
    borrowed = [each.source for each in reader.incorporations(section) if each.source]
    shared = [each.id for each in reader.sections() if each.kind in (SectionKind.MAIN, SectionKind.COMMON)]
    found = [each for each in reader.article_texts() if re.search(words()[title], bare(each.title))]
    return next((each for source in (section, *borrowed, *shared) for each in found if each.section == source), None)
