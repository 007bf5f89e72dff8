"""The sentences of a section that may qualify its benefits, wherever they are printed."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from knowledge.extraction.amounts import CHANGES_AMOUNT
from knowledge.extraction.edition import prose
from knowledge.extraction.exclusions import EXCLUSIONS_TITLE
from knowledge.extraction.grants import GRANTING_TITLE, Grant
from knowledge.extraction.payout_tables import is_note
from knowledge.extraction.subjects import times_in
from knowledge.extraction.text import bare, own_words, plain, sentences, without_articles
from knowledge.extraction.windows import windows_in
from policies.structure.tree import Clause, ClauseKind, Section

_DETAIL_TITLE = re.compile(rf"세부규정|감액지급|삭감지급|보험금의?(?:감액|삭감)|{GRANTING_TITLE.pattern}")
_ABOUT_PREMIUMS = re.compile("납입을?면제|납입한|선지급|환급|이율|이자|할인|대출")
_PAYOUT_TITLE = re.compile("지급기준표")
_OTHER_BUSINESS = re.compile(
    "목적|용어|정의|진단확정|알릴|고지|해지|해약|무효|취소|철회|사기|청약|성립|부활|갱신|소멸|보험료|환급|대출|청구|절차|수익자|"
    "준용|분쟁|변경|지정|나이|교부|배당|손해배상|대위|분담|조사|통지|의무|계정|펀드|연금|적립|인출|이율|납입"
)
REFUSES = re.compile(
    r"(?:않|아니하|못하)(?:습니다|으며|며|고|음)|(?:아니|못|제외|면책으로)(?:합니다|함)|아닙니다|없습니다|제외(?:됩|되며|하며|하고)|뺍니다|빠집니다|미지급(?!형)|부지급|면책(?:입니다|됩니다|기간으로)|예외로합니다|무효(?:입니다|로합니다)|없는것으로"
)
_NOTE = re.compile(r"(?:^|\n)\s*(?:\(?주\s?\d?\s?[):]|※)")


@dataclass(frozen=True, slots=True)
class Sentence:
    clause: str
    text: str
    remote: bool = False  # from an article that is not about payment, so it may concern something else


def detail_sentences(section: Section, grants: list[Grant]) -> list[Sentence]:
    """Everything in the payment articles and under the payout table, except the granting sentences; and from
    any other article, what refuses a benefit or changes its amount."""
    granting = {clause for grant in grants for clause in grant.clauses}
    found: list[Sentence] = []
    for article in section.clauses:
        grants_here = any(clause.id in granting for clause in article.walk())
        if grants_here or (_DETAIL_TITLE if article.kind is ClauseKind.ARTICLE else _PAYOUT_TITLE).search(
            bare(article.title)
        ):
            found += _statements(article, granting, grants_here or article.kind is ClauseKind.SCHEDULE)
            found += _notes(article, granting)
        elif article.kind is ClauseKind.ARTICLE:
            found += _refusals(article, grants)
            found += [
                Sentence(clause.id, sentence)
                for clause in prose(article)
                if "%" in clause.text or "반" in clause.text
                for sentence in sentences(own_words(clause))
                if is_timed_amount(sentence) and re.search("(?:계약일|경과기간).*(?:진단|지급사유|수술|입원)", sentence)
            ]
    return list(dict.fromkeys(found))


def _refusals(article: Clause, grants: list[Grant]) -> Iterator[Sentence]:
    title = bare(article.title)
    if _OTHER_BUSINESS.search(title) or EXCLUSIONS_TITLE.search(title):
        return
    names = [each.name for each in grants if each.name]
    for clause in prose(article):
        for sentence in sentences(own_words(clause)):
            refuses = re.search("지급|보[장상]|책임|드리|청구", sentence[-20:]) and REFUSES.search(sentence[-12:])
            changes = re.search(r"\d(?:%|만원|배)", sentence) and any(name in sentence for name in names)
            if refuses or (changes and not is_timed_amount(sentence)):
                yield Sentence(clause.id, sentence, remote=True)


def _statements(article: Clause, granting: set[str], grants_here: bool) -> Iterator[Sentence]:
    """Whole sentences. Where no payout table could be meant, also lists and tables of timed amounts."""
    for clause in prose(article):
        for sentence in sentences(own_words(clause))[clause.id in granting :]:
            if clause.children and re.search("다음|아래|각호", sentence) and REFUSES.search(sentence[-12:]):
                sentence += ",".join(own_words(each) for each in clause.children if each.kind is ClauseKind.ITEM)
            if grants_here and sentence.startswith("구분"):
                continue  # the payout table itself, flattened
            if (
                ("니다" in sentence and not re.search(r"(?:때|경우)(?:\([^()]*\))?$", sentence))
                or (times_in(sentence) and REFUSES.search(sentence))
                or re.fullmatch(r"\(.{0,30}한도\)", sentence)
                or (not grants_here and is_timed_amount(sentence))
            ):
                yield Sentence(clause.id, sentence)
    for table in () if grants_here else article.walk(asides=False):
        if table.kind is ClauseKind.TABLE and is_timed_amount(words := plain(table.full_text.replace("\n", ","))):
            yield Sentence(table.children[0].id, words)


def _notes(article: Clause, granting: set[str]) -> Iterator[Sentence]:
    """Notes to a table often end without a verb: "주) 1년 미만 50% 지급"."""
    noted = False
    for clause in article.walk():
        if clause.kind is ClauseKind.ROW:
            notes = [clause.cells[0]] if is_note(clause) else []
        else:
            first, *notes = _NOTE.split(clause.text)
            notes += [first] if noted and clause.kind is ClauseKind.ITEM and clause.id not in granting else []
        noted = noted or bool(notes)
        for note in notes:
            for sentence in sentences(without_articles(plain(note))):
                unseen = "니다" not in sentence or clause.kind is ClauseKind.ROW or clause.id in granting
                limiting = is_timed_amount(sentence) or REFUSES.search(sentence) or sentence.endswith("제외")
                if unseen and limiting and not re.search("예시|예를", sentence):
                    yield Sentence(clause.id, sentence)


def is_timed_amount(text: str) -> bool:
    return bool(
        CHANGES_AMOUNT.search(text)
        and any(each.until for each in windows_in(text))
        and not _ABOUT_PREMIUMS.search(text)
    )
