"""What one edition says."""

import re
from dataclasses import replace

from answers.lookup.confidence import is_incidental
from answers.lookup.diseases import describe_membership, membership_asked
from answers.lookup.excerpts import Excerpt
from answers.lookup.exclusions import list_exclusions
from answers.lookup.inquiry import Inquiry
from answers.lookup.leads import LONGEST_LEAD, lead_of
from answers.lookup.pointers import pointer_to
from answers.lookup.query import Query
from answers.lookup.selection import Selection, restatements, runners_up
from answers.result import Answer, Verdict
from answers.wording import CAUTIOUS, DOUBTFUL
from knowledge.search.keywords import Word
from knowledge.search.letters import letters
from knowledge.vocabulary import procedures
from policies.structure.tree import SectionKind

ROOM = 1400  # characters of lead and paragraphs: about two screens of a phone
_INCIDENTAL, _SURE = 0.7, 0.95
_RIVALS, _RIVAL = 3, 0.85  # how many candidates are tried after the best, and their least share of its score
_ARTICLE_NUMBER = re.compile(r"제\d+조(?:의\d+)?")
_RIDERS_ONLY = "이 파일에는 특약만 있습니다. 특약에서 정하지 않은 사항은 주계약 약관에서 확인하세요."
_NO_MATCH = "질문에 맞는 조항을 찾지 못했습니다. 약관에 없다는 뜻은 아니니, 특약 이름을 넣거나 다른 말로 물어보세요."
_UNREAD = "이 약관에는 아직 읽지 못한 쪽이 있어, 그 쪽의 내용은 답에 들어 있지 않습니다."


def not_found(lead: str) -> Answer:
    return Answer(lead, 0.9, Verdict.NOT_IN_DOCUMENT)


def answer_one(inquiry: Inquiry, room: int = ROOM, lead_room: int = LONGEST_LEAD) -> Answer:
    reader, query = inquiry.reader, inquiry.query
    if listed := list_exclusions(inquiry, room):
        return listed
    selection = _article_called(inquiry) or inquiry.selection()
    if membership := membership_asked(inquiry, selection):
        selection = Selection(membership.excerpts, 0.93)
    if selection.confidence < DOUBTFUL or (selection.confidence < CAUTIOUS and inquiry.ranking.absent):
        return _nothing_found(inquiry)
    said = (
        describe_membership(membership, inquiry.ontology, lead_room)
        if membership
        else lead_of(query, selection, inquiry.ranking.weights, lead_room)
    )
    if not said and (other := _one_that_answers(inquiry, selection, lead_room)):
        selection, said = other
    printed = "".join(each.full_text for each in selection.excerpts)
    counts = query.figures and query.asking.wants("count") and not query.topics
    lacks_count = counts and not any(figure.search(printed) for figure in query.figures)
    if not said and (lacks_count or is_incidental(selection.excerpts, query, inquiry.scope)):
        selection = replace(selection, confidence=min(selection.confidence, _INCIDENTAL))
    shown = selection.excerpts
    if not (membership or (said and selection.confidence >= _SURE)):
        shown += runners_up(selection, inquiry.ranking, inquiry.scope)
    lead = _rider_prefix(inquiry, selection) + (said or pointer_to(selection))
    ocr = any(part.ocr for excerpt in shown for part in excerpt.clause.walk())
    notes = [
        "" if membership else _twins_note(inquiry),
        "이미지에서 읽은(OCR) 글자입니다. 숫자는 원문과 대조하세요." if ocr else "",
        "" if reader.edition.complete else _UNREAD,
    ]
    return Answer(
        lead,
        min(selection.confidence, 0.85) if ocr or not said else selection.confidence,
        findings=tuple(inquiry.findings(shown, room - len(lead))),
        notes=tuple(filter(None, notes)),
        citations=inquiry.citations(
            (*shown, *_reprints(inquiry, shown[0]), *restatements(selection, inquiry.ranking, inquiry.scope))
        ),
    )


def _one_that_answers(inquiry: Inquiry, first: Selection, room: int) -> tuple[Selection, str] | None:
    """The best paragraph has no sentence that answers. One that scored almost as well may have."""
    candidates = inquiry.ranking.candidates if inquiry.query.words or inquiry.query.figures else ()
    for rival in candidates[1 : _RIVALS + 1]:
        if rival.score < _RIVAL * candidates[0].score:
            break
        selection = inquiry.selection(rival)
        if selection.confidence >= max(first.confidence, CAUTIOUS) and (
            said := lead_of(inquiry.query, selection, inquiry.ranking.weights, room)
        ):
            kept = [each for each in first.excerpts[:1] if not any(map(each.overlaps, selection.excerpts))]
            return replace(selection, excerpts=(*selection.excerpts, *kept), confidence=first.confidence), said
    return None


def _nothing_found(inquiry: Inquiry) -> Answer:
    query, missing = inquiry.query, inquiry.ranking.absent
    subjects = [word for word in missing if _is_subject(word, query)]
    absent = ", ".join(f"'{name}'" for name in list(dict.fromkeys(map(query.as_typed, subjects)))[:3])
    riders = [each for each in inquiry.reader.sections() if each.id in inquiry.scope.named[:1]]
    where = next((f"「{each.title}」" for each in riders if each.kind is SectionKind.RIDER), "약관")
    kinds = {section.kind for section in inquiry.reader.sections()}
    sentences = [
        f"{where}에서 {absent}에 관한 내용을 찾지 못했습니다." if absent else _NO_MATCH,
        _RIDERS_ONLY if SectionKind.RIDER in kinds and SectionKind.MAIN not in kinds else "",
        "" if inquiry.reader.edition.complete else _UNREAD,
    ]
    return not_found(" ".join(filter(None, sentences)))


def _is_subject(word: Word, query: Query) -> bool:
    """The terms are called silent only on a thing: a disease, a treatment, or what the question is plainly about."""
    typed = word.forms[0]
    if word in query.diseases or procedures().find(typed) or any(typed in phrase for phrase in query.quoted):
        return True
    opens = query.words[0] == word and query.asking.letters.startswith(letters(query.as_typed(word)))
    return opens or typed in query.qualifiers or (len(query.words) == 1 and not query.naming)


def _article_called(inquiry: Inquiry) -> Selection | None:
    """For "제21조 내용": that article of the rider named, or of the main contract."""
    number = _ARTICLE_NUMBER.search(inquiry.query.asking.letters)
    if not number or inquiry.query.words:
        return None
    articles = (each for section in inquiry.scope.chain[:1] for each in inquiry.reader.articles(section))
    passage = next((inquiry.reader.passage(each.id) for each in articles if letters(each.label) == number[0]), None)
    return Selection((Excerpt(passage),), 0.9) if passage else None


def _rider_prefix(inquiry: Inquiry, selection: Selection) -> str:
    """A rider's rule must not pass for the whole policy's."""
    section = selection.excerpts[0].passage.section
    alone = inquiry.scope.named == (section.id,)
    return f"[{section.title}] " if section.kind is SectionKind.RIDER and not alone else ""


def _reprints(inquiry: Inquiry, excerpt: Excerpt) -> list[Excerpt]:
    """The same paragraph in the file's other sets of terms (1종, 2종), when the question picks none."""
    groups = {excerpt.passage.section.group: excerpt}
    for each in () if inquiry.query.variants else inquiry.ranking.candidates:
        section = each.excerpt.passage.section
        if each.excerpt.text == excerpt.text and section.kind is excerpt.passage.section.kind:
            groups.setdefault(section.group, each.excerpt)
    return list(groups.values())[1:3]


def _twins_note(inquiry: Inquiry) -> str:
    if not inquiry.ranking.candidates:
        return ""
    best = inquiry.ranking.candidates[0]
    own = best.excerpt.passage.section
    others = {
        each.excerpt.passage.section.title: None
        for each in inquiry.ranking.candidates
        if each.score >= 0.9 * best.score
        and own.kind is each.excerpt.passage.section.kind is SectionKind.RIDER
        and each.excerpt.passage.section.title != own.title
        and each.excerpt.text != best.excerpt.text
    }
    if not others:
        return ""
    return (
        f"다른 특약에는 다르게 정해져 있을 수 있습니다({', '.join(list(others)[:2])} 등). 특약 이름을 넣어 물어보세요."
    )
