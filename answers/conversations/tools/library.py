"""Searching the reference library, and explaining terms."""

import re
from collections.abc import Sequence

from django.urls import reverse
from django.utils.http import urlencode
from django.utils.translation import gettext as _

from accounts.models import User
from answers.conversations import assistant
from answers.conversations.results import Item, Line, Result
from answers.conversations.routing.patterns import Tool
from answers.conversations.routing.reading import as_name
from answers.conversations.routing.router import term_of
from answers.conversations.tools.run import Run, Sources
from answers.result import Verdict
from common.refusal import Refusal
from knowledge.library.models import Reference
from knowledge.library.search import Found, search_library
from knowledge.llm.prompts import MODEL_LABEL
from knowledge.ontology.seed import seed_ontology

_NUMBERED = re.compile(r"#([0-9]{1,9})")


def search_paper(run: Run) -> Result:
    subject = as_name(run.route.subject) or run.route.subject
    if not subject:
        raise Refusal("query_empty", _("무엇을 찾을지 함께 적어 주세요. 예: 역선택 논문 찾아줘"))
    if numbered := _NUMBERED.fullmatch(run.route.subject):
        found = [Found(each, ()) for each in Reference.objects.visible_to(run.user).filter(pk=numbered[1])]
    elif run.question:
        found = about_question(run.user, subject, run.route.categories)
    else:
        wordings = [subject, *assistant.reword(run.text, subject)]
        found = search_library(run.user, wordings, categories=run.route.categories)
    if not found:
        arxiv = f"{reverse('library:arxiv')}?{urlencode({'q': subject[:100]})}"
        return Result(_("관련 논문을 찾을 수 없습니다."), link=(_("arXiv에서 가져오기"), arxiv))
    sources = Sources()
    items = tuple(_found(each, sources) for each in found)
    return Result(
        _("참고 자료 {count}건을 찾았습니다.").format(count=len(items)),
        items,
        notes=(reference_note(),),
        sources=sources.all(),
        references=tuple(each.reference.pk for each in found),
    )


def about_question(user: User | None, question: str, categories: Sequence[str], limit: int = 3) -> list[Found]:
    """A question is mostly dates and sums that no ruling shares, so its diseases are searched for."""
    mentions = seed_ontology().find(question)
    named = " ".join(question[each.start : each.end] for each in mentions)
    codes = " ".join(str(each.disease.codes[0]) for each in mentions if each.disease.codes)
    return search_library(user, [named, codes] if mentions else [question], categories=categories, limit=limit)


def glossary(run: Run) -> Result | None:
    """The glossary, with a chosen policy's own words; else the policy in hand; else the library."""
    term = term_of(run.route.subject)
    if term is None:
        if run.products:
            run.ask()
        if run.question and run.question.verdict != Verdict.NOT_IN_DOCUMENT:
            return None
        return _from_library(run, as_name(run.route.subject) or run.route.subject)
    notes = [_("일반적인 설명이며, 가입한 약관의 정의가 우선합니다."), MODEL_LABEL if term.model_written else ""]
    # A product that is not chosen was only guessed from the term itself: 실손보험 names no one policy.
    if run.chosen and Tool.ASK not in run.route.tools:
        run.follows = None  # a definition does not depend on the case that was being discussed
        try:
            run.ask()
        except Refusal as refusal:
            notes.append(_("약관의 정의는 찾아보지 못했습니다. {cause}").format(cause=refusal.message))
    return Result(term.name, levels=term.levels(), notes=tuple(filter(None, notes)))


def _from_library(run: Run, name: str) -> Result:
    found = search_library(run.user, [name], limit=2)
    if not found:
        lead = _("'{name}'은(는) 모르는 용어입니다. 용어 사전과 참고 자료에 없습니다.").format(name=name)
        return Result(lead, notes=() if run.products else (_("약관에 나오는 말이라면 상품을 고르고 다시 물어보세요."),))
    sources = Sources()
    items = tuple(_found(each, sources) for each in found)
    levels = assistant.explain(run.text, name, [source.quote for source in sources.all()])
    return Result(
        name if levels else _("'{name}'은(는) 용어 사전에 없어 참고 자료에서 찾았습니다.").format(name=name),
        items,
        levels,
        notes=(reference_note(), MODEL_LABEL) if levels else (reference_note(),),
        sources=sources.all(),
        references=tuple(each.reference.pk for each in found),
    )


def reference_note() -> str:
    return _("참고 자료이며 약관이 아닙니다. 보험금 지급은 가입한 약관에 따릅니다.")


def reference_item(reference: Reference, lines: Sequence[Line]) -> Item:
    warning = _("가상 자료") if reference.fictional else ""
    return Item(reference.title, reference.get_absolute_url(), tuple(reference.facts()), tuple(lines), warning=warning)


def _found(found: Found, sources: Sources) -> Item:
    lines = [Line(each.text, sources.passage(each), each.place, quoted=True) for each in found.passages]
    return reference_item(found.reference, lines)
