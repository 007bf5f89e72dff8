"""What reviewers write for planners. It passes the same source and wording checks as any other answer."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from answers.citing import cite
from answers.drafting import record_of
from answers.guards.figures import unsupported_figures
from answers.guards.phrases import load_phrasebook
from answers.models import Question
from answers.record import Record
from answers.result import Answer, Citation, Verdict
from common.refusal import Refusal
from common.text import printable
from knowledge.graph.errors import GraphUnavailable
from knowledge.graph.reader import GraphReader, open_readers
from policies.figures.money import write_won

LONGEST_ANSWER = 2000  # characters
LARGEST_WON = 10**12


def plain_text(text: str, longest: int) -> str:
    text = "\n".join(printable(text).splitlines())
    if len(text) > longest:
        raise Refusal("text_too_long", _("{limit:,}자까지 쓸 수 있습니다.").format(limit=longest))
    return text


def readers_for(question: Question) -> list[GraphReader]:
    editions = question.editions.filter(ready=True).select_related("product__insurer").order_by("pk")
    return open_readers(editions, question.files or None)


def written_answer(
    question: Question,
    draft: Record,
    verdict: Verdict | None,
    amount_won: int | None,
    text: str,
    clauses: Sequence[tuple[int, str]] | None,
) -> Record:
    verdict = Verdict(verdict) if verdict else None
    if not (text := plain_text(text, LONGEST_ANSWER)):
        raise Refusal("answer_empty", _("올바른 답을 적어 주세요."))
    if amount_won is not None and not (verdict is Verdict.PAYABLE and 0 < amount_won < LARGEST_WON):
        raise Refusal("amount_invalid", _("금액은 ‘지급 대상’일 때만, 1원 이상 1조원 미만으로 적을 수 있습니다."))
    amount = f", {write_won(amount_won)}" if amount_won else ""
    opening = {Verdict.PAYABLE: f"지급 대상{amount}입니다. ", Verdict.NOT_PAYABLE: "지급 대상이 아닙니다. "}
    try:
        readers = readers_for(question)
        citations = _citations(readers, draft, clauses)
        if not citations and verdict is not Verdict.NOT_IN_DOCUMENT:
            raise Refusal("clause_needed", _("근거 조항을 하나 이상 골라 주세요."))
        words = checked_words(text, question, draft, citations, amount)
        lead = (opening.get(verdict, "") if verdict else "") + words
        return record_of(Answer(lead, 1.0, verdict, amount_won, citations=citations), readers)
    except GraphUnavailable as error:
        raise Refusal("graph_unavailable", str(error)) from error


def _citations(
    readers: Sequence[GraphReader], draft: Record, clauses: Sequence[tuple[int, str]] | None
) -> tuple[Citation, ...]:
    drafted = {(each.edition, each.clause): each for each in draft.answer.citations}
    by_edition = {reader.edition.id: reader for reader in readers}
    citations = []
    for edition, clause in dict.fromkeys(drafted if clauses is None else clauses):
        citation = cite(by_edition[edition], clause) if edition in by_edition else None
        # A new reading may have given the id to other words.
        if citation is None or citation.quote != drafted.get((edition, clause), citation).quote:
            message = _("고른 조항이 지금의 약관에 없습니다. 현재 규칙으로 다시 계산해 주세요.")
            raise Refusal("clause_unknown", message)
        citations.append(citation)
    return tuple(citations)


def checked_words(
    text: str, question: Question, draft: Record, citations: Sequence[Citation] = (), amount: str = ""
) -> str:
    if not text:
        return ""
    cited = citations or draft.answer.citations
    quotes = [each.quote for each in cited]
    phrasebook = load_phrasebook()
    if (rewritten := phrasebook.rewrite(text, quotes)) is None:
        phrases = ", ".join(text[hit.start : hit.end] for hit in phrasebook.find(text, quotes))
        raise Refusal("phrase_forbidden", _("쓸 수 없는 표현이 있습니다: {phrases}").format(phrases=phrases))
    asked = [each.text for each in (*question.earlier(), question)]
    if figures := unsupported_figures(rewritten, [*quotes, *(e.article for e in cited), *asked, draft.text, amount]):
        message = _("근거 조항, 질문, 계산 어디에도 없는 숫자나 코드가 있습니다: {figures}")
        raise Refusal("figure_unsupported", message.format(figures=", ".join(figures)))
    return rewritten
