"""Working an answer out, without storing it: for a new question, for a reviewer, and for a regression case."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace

from django.utils.translation import gettext as _

from answers import hooks
from answers.disputes import with_dispute_notes
from answers.engine import answer
from answers.guards.pipeline import guarded_answer
from answers.models import Question
from answers.record import Record, courses_behind, tables_behind
from answers.result import Answer
from answers.sameness import facts_key
from answers.wording import as_shown, name_choices, text_of
from common.refusal import Refusal
from knowledge.corrections.actions import queue_projection
from knowledge.diseases import load_ontology
from knowledge.documents import document_ids
from knowledge.graph.errors import GraphUnavailable
from knowledge.graph.reader import GraphReader, edition_infos, open_readers
from knowledge.models import Correction
from knowledge.reader import EditionInfo

Engine = Callable[..., Answer]  # called as `answers.engine.answer` is

MODEL_RULE = "AI가 보완하고 전문가는 아직 확인하지 않은 규칙을 썼습니다."
_BELOW_SURE = 0.05


@dataclass(frozen=True, slots=True)
class Draft:
    whole: Record  # with its verdict and working, however doubtful
    shown: Record  # what a planner may see of it
    facts: str  # equal for questions that a precedent may answer alike
    relied_on: frozenset[tuple[int, str]]  # each an edition's id and a coverage's key


def draft_answer(
    text: str,
    editions: Sequence[EditionInfo],
    *,
    earlier: Sequence[str] = (),
    files: Collection[str] = (),
    engine: Engine = answer,
    agency: int | None = None,
) -> Draft:
    try:
        readers = open_readers(editions, files=files or None, agency=agency)
        ontology = load_ontology(edition.id for edition in editions)
        result = guarded_answer(text, readers, ontology, earlier=earlier, engine=engine)
        _wait_for_corrections(readers)
        by_edition = {reader.edition.id: reader for reader in readers}
        used = [(by_edition[each.edition], each.coverage) for each in result.findings if each.coverage]
        origins = {origin for reader, coverage in used for origin in reader.origins_of(coverage)}
        if Correction.Origin.MODEL in origins:
            confidence = min(result.confidence, result.bands.answered - _BELOW_SURE)
            result = replace(result, confidence=confidence, notes=(*result.notes, MODEL_RULE))
        chain = "\n".join((*earlier, text))
        result = name_choices(with_dispute_notes(result, chain, ontology), ontology)
        whole = replace(record_of(result, readers), expert_rules=Correction.Origin.EXPERT in origins)
        cut = as_shown(result)
        shown = whole if cut == result else _cut_to(whole, cut)
        keys = frozenset((reader.edition.id, key) for reader, each in used if (key := reader.key_of(each)))
    except GraphUnavailable as error:
        raise Refusal("graph_unavailable", str(error)) from error
    facts = facts_key(chain, [edition.id for edition in editions], result) if engine is answer else ""
    return Draft(whole, shown, facts, keys)


def redraft(question: Question) -> Draft:
    """A stored question under today's rules, as its asker has them."""
    engine = engine_for(question)
    editions = edition_infos(question.editions.filter(ready=True).order_by("pk"))
    if len(editions) < len(question.record.editions):
        raise Refusal("edition_unknown", _("이 질문의 약관이 삭제되었거나 다시 읽는 중입니다."))
    if question.contextual and engine is answer:
        raise Refusal("context_gone", _("이 질문이 참고한 계약이나 파일이 없어 다시 계산할 수 없습니다."))
    earlier, agency = [each.text for each in question.earlier()], question.agency_id
    return draft_answer(question.text, editions, earlier=earlier, files=question.files, engine=engine, agency=agency)


def engine_for(question: Question) -> Engine:
    return next(filter(None, hooks.engine_of(question)), answer) if question.contextual else answer


def record_of(result: Answer, readers: Sequence[GraphReader]) -> Record:
    documents = document_ids({each.edition for each in result.citations})
    return Record(
        answer=result,
        text=text_of(result),
        editions=tuple(reader.edition for reader in readers),
        document_ids=tuple(documents.get((each.edition, each.document)) for each in result.citations),
        courses=courses_behind(result, readers),
        tables=tables_behind(result, readers),
    )


def _cut_to(whole: Record, cut: Answer) -> Record:
    """Withholding keeps the citations."""
    kept = bool(cut.findings)
    courses, expert_rules = whole.courses if kept else (), whole.expert_rules and kept
    return replace(whole, answer=cut, text=text_of(cut), courses=courses, expert_rules=expert_rules)


def _wait_for_corrections(readers: Sequence[GraphReader]) -> None:
    for reader in readers:
        if reader.met_pending:
            queue_projection(reader.edition.id)  # in case the process that should have done it died
            message = _("전문가가 방금 고친 규칙을 반영하는 중입니다. 잠시 뒤에 다시 물어봐 주세요.")
            raise Refusal("rules_changing", message)
