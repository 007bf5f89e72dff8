"""Summaries of papers, policies and riders. Every line cites what it came from."""

from collections.abc import Collection, Sequence

from django.urls import reverse
from django.utils.translation import gettext as _

from answers.conversations import assistant
from answers.conversations.results import Item, Line, Result
from answers.conversations.routing.reading import Wording
from answers.conversations.tools.library import reference_item, reference_note
from answers.conversations.tools.run import Run, Sources, catalogue_of, fictional_warning, product_name
from answers.understanding.editions import edition_spans, governing
from answers.understanding.riders import find_riders
from answers.understanding.utterance import Utterance
from answers.views.comparing import MOST
from common.refusal import Refusal
from knowledge.display.catalogue import all_coverages
from knowledge.display.summary import Aspect, summarise
from knowledge.library.models import Reference
from knowledge.library.summary import key_sentences
from knowledge.llm.prompts import MODEL_LABEL
from knowledge.reader import PolicyReader
from knowledge.rules.coverage import Coverage
from policies.structure.tree import ClauseKind

_FOUND_SUMMARISED = 2
_SENTENCES, _SENTENCES_FOR_MODEL = 5, 30
_COVERAGES, _ARTICLES = 10, 5


def summarize(run: Run) -> Result | None:
    """What the step before it found; else what the request names; else what the last turn found, or the products."""
    about_papers = bool(Wording(run.text).spans("논문"))
    if run.results:
        found = run.results[-1]
    elif not run.route.subject and run.before and (run.before.references or run.before.sections):
        found = run.before
    else:
        found = Result("")
    if found.references:
        return _papers(run, found.references[:_FOUND_SUMMARISED])
    if about_papers:
        raise Refusal("query_empty", _("어느 자료를 요약할지 함께 적어 주세요. 예: 역선택 논문 요약해줘"))
    if sections := dict(found.sections[:_FOUND_SUMMARISED]):
        readers = run.readers(list(catalogue_of(run.user).filter(pk__in=sections)))
        return _policies(run, [(reader, [sections[reader.edition.id]]) for reader in readers])
    if not 0 < len(run.products) <= MOST:
        raise run.product_needed(_("요약할 상품을 {most}개까지 골라 주세요.").format(most=MOST))
    readers = run.readers(run.products)
    if not run.chosen:
        current, _note = governing("", [reader.edition for reader in readers])
        readers = [reader for reader in readers if reader.edition in current]
    return _named(run, readers)


def _named(run: Run, readers: Sequence[PolicyReader]) -> Result | None:
    said = Utterance(run.route.question)
    riders = [find_riders(said.text, reader) for reader in readers]
    names = [(each.start, each.end) for own in riders for each in own]
    names += [span for reader in readers for span in edition_spans(said, reader.edition)]
    if run.route.topic and Wording(said.text).subject([], names):
        run.ask()  # "면책 조건 요약해줘" asks about one matter, which is looked up like any question
        return None
    scopes = [
        (reader, [key for each in own for key in each.sections]) for reader, own in zip(readers, riders, strict=True)
    ]
    return _policies(run, [scope for scope in scopes if scope[1]] or scopes)


def _papers(run: Run, ids: Sequence[int]) -> Result:
    references = Reference.objects.visible_to(run.user).in_bulk(ids)
    sources, items, by_model = Sources(), [], False
    for reference in (references[pk] for pk in ids if pk in references):
        passages = list(reference.passages.defer("searched", "vector"))
        texts = [each.text for each in passages]
        key = key_sentences(reference.title, texts, _SENTENCES_FOR_MODEL)
        worded = assistant.summarise(run.text, reference.title, [text for _at, text in key])
        chosen = [(key[at][0], text) for at, text in worded] or key_sentences(reference.title, texts, _SENTENCES)
        items.append(reference_item(reference, [Line(text, sources.passage(passages[at])) for at, text in chosen]))
        by_model = by_model or bool(worded)
    if not items:
        return Result(_("관련 논문을 찾을 수 없습니다."))
    return Result(
        _("자료 {count}건의 요약입니다.").format(count=len(items)),
        tuple(items),
        notes=(MODEL_LABEL if by_model else _("원문에서 중심 문장을 그대로 뽑았습니다."), reference_note()),
        sources=sources.all(),
        references=tuple(ids),
    )


def _policies(run: Run, scopes: Sequence[tuple[PolicyReader, Collection[str]]]) -> Result:
    """Each reader with the sections to summarise, or none for the whole policy."""
    sources = Sources([reader for reader, _sections in scopes])
    items, notes = [], [_("요약에는 빠진 조건이 있을 수 있습니다. 안내하기 전에 근거 조항을 확인하세요.")]
    for reader, sections in scopes:
        coverages = [each for each in all_coverages(reader) if not sections or each.section in sections]
        own = [_coverage(reader, each, sources) for each in coverages[:_COVERAGES]]
        items += own or _opening_articles(reader, sections, sources)
        if len(coverages) > _COVERAGES:
            note = _(
                "{product}의 담보 {all}개 가운데 앞의 {shown}개입니다. 특약 이름을 넣어 요청하면 그 특약을 요약합니다."
            )
            notes.append(note.format(product=reader.edition.product, all=len(coverages), shown=_COVERAGES))
    if not items:
        return Result(_("요약할 조항을 찾지 못했습니다."))
    names = ", ".join(product_name(reader.edition) for reader, _sections in scopes)
    cited = [(item, line) for item in items for line in item.lines if line.source]
    facts = [f"{item.facts[0][1]} {item.title} · {line.label}: {line.text}" for item, line in cited]
    if worded := assistant.summarise(run.text, names, facts):
        lines = tuple(Line(text, cited[at][1].source) for at, text in worded)
        items.insert(0, Item(_("한눈에 보기"), lines=lines, warning=MODEL_LABEL))
    return Result(
        _("{names}의 요약입니다.").format(names=names),
        tuple(items),
        notes=tuple(notes),
        sources=sources.all(),
        link=(_("담보 모두 보기"), reverse("knowledge:coverages", args=[scopes[0][0].edition.id])),
    )


def _coverage(reader: PolicyReader, coverage: Coverage, sources: Sources) -> Item:
    lines = [
        Line(
            " ".join(filter(None, [each.text, each.detail and f"({each.detail})"])),
            sources.clause(reader, each.clause),
            aspect,
        )
        for aspect, own in summarise(coverage).items()
        if aspect != Aspect.CARVE_OUTS
        for each in own
    ]
    if coverage.per_day:
        lines.insert(
            0, Line(_("하루 단위로 지급"), sources.clause(reader, "".join(coverage.clauses[:1])), _("지급 방식"))
        )
    lines += [Line(gap, label=_("읽지 못한 부분")) for gap in coverage.gaps]
    return _item(reader, f"{coverage.name} {coverage.variant}".strip(), lines)


def _opening_articles(reader: PolicyReader, sections: Collection[str], sources: Sources) -> list[Item]:
    """Terms that grant no benefit, such as a rider on how to claim, are summarised by their first paragraphs."""
    items = []
    for section in [each for each in reader.sections() if not sections or each.id in sections][:1]:
        articles = [each for each in reader.articles(section.id) if each.kind is ClauseKind.ARTICLE and each.children]
        lines = [
            Line(each.children[0].full_text, sources.clause(reader, each.children[0].id), each.title or each.label)
            for each in articles[:_ARTICLES]
        ]
        items += [_item(reader, section.title, lines)] if lines else []
    return items


def _item(reader: PolicyReader, title: str, lines: Sequence[Line]) -> Item:
    facts = ((_("상품"), product_name(reader.edition)),)
    return Item(title, facts=facts, lines=tuple(lines), warning=fictional_warning(reader.edition))
