"""Asking about, comparing and searching policies."""

import operator
from collections.abc import Sequence
from functools import reduce

from django.db.models import Count, Q
from django.urls import reverse
from django.utils.http import urlencode
from django.utils.translation import gettext as _

from answers.comparison.table import Comparison, Group
from answers.conversations.results import Item, Line, Result, Row
from answers.conversations.tools.run import Run, Sources, catalogue_of, fictional_warning, product_name
from answers.lookup.excerpts import Excerpt
from answers.lookup.inquiry import Inquiry, inquiries_of
from answers.lookup.query import read_query
from answers.views.comparing import FEWEST, MOST, comparable
from knowledge.diseases import load_ontology
from knowledge.display.summary import Aspect
from knowledge.reader import PolicyReader
from knowledge.search.letters import letters
from policies.models import Article, Edition

_GROUPS_COMPARED = 3
_EDITIONS_SEARCHED = 8
_CLAUSES_PER_EDITION = 3
_LEAST_SHARE = 0.6  # of the words asked for, that a clause or its headings must print


def ask(run: Run) -> None:
    run.ask()


def compare(run: Run) -> Result:
    if not comparable(run.products):
        raise run.product_needed(_("비교할 상품을 {fewest}~{most}개 골라 주세요.").format(fewest=FEWEST, most=MOST))
    readers = run.readers(run.products)
    comparison, sources = Comparison(readers), Sources(readers)
    shared = [group for group in comparison.groups if group.products > 1]
    items = tuple(_table(comparison, group, readers, sources) for group in shared[:_GROUPS_COMPARED])
    lead = (
        _("겹치는 담보는 {shared}가지이고, {shown}가지를 나란히 놓았습니다.") if items else _("겹치는 담보가 없습니다.")
    )
    page = f"{reverse('answers:compare')}?{urlencode({'edition': [each.pk for each in run.products]}, doseq=True)}"
    return Result(
        lead.format(shared=len(shared), shown=len(items)),
        items,
        notes=(_("보상하지 않는 경우와 나머지 담보는 비교 화면에서 확인하세요."),),
        sources=sources.all(),
        link=(_("비교 화면에서 모두 보기"), page),
    )


def _table(comparison: Comparison, group: Group, readers: Sequence[PolicyReader], sources: Sources) -> Item:
    picked = [next(iter(own), None) for own in group.coverages]
    rows = [Row(_("담보"), tuple((Line(each.name if each else _("없음")),) for each in picked))]
    for row in comparison.rows(picked):
        if row.aspect != Aspect.EXCLUSIONS:
            cells = (
                tuple(Line(each.line.text, sources.clause(reader, each.line.clause)) for each in cell)
                for reader, cell in zip(readers, row.cells, strict=True)
            )
            rows.append(Row(row.aspect, tuple(cells)))
    columns = tuple(map(product_name, comparison.editions))
    return Item(group.name, columns=columns, rows=tuple(rows), warning=fictional_warning(*comparison.editions))


def search_policy(run: Run) -> Result:
    """In the products in hand, or else across the catalogue."""
    editions = list(run.products or catalogue_of(run.user))
    subject = run.route.topic if run.products else run.route.subject
    if not subject:
        return _list_products(run)
    searched = _likeliest(editions, subject)
    readers, ontology = run.readers(searched), load_ontology(each.pk for each in searched)
    inquiries = [inquiries_of(subject, [reader], ontology)[0] for reader in readers]
    hits = [(inquiry, excerpts) for inquiry in inquiries if (excerpts := _excerpts(inquiry))]
    hits.sort(key=lambda hit: -hit[0].ranking.candidates[0].score)
    sources, items = Sources(readers), []
    for inquiry, excerpts in hits:
        edition = inquiry.reader.edition
        lines = tuple(
            Line(each.quote, sources.citation(edition, each), f"{each.section} {each.article}, {each.page}쪽", True)
            for each in inquiry.citations(excerpts)
        )
        url = reverse("policies:edition", args=[edition.id])
        items.append(Item(product_name(edition), url, lines=lines, warning=fictional_warning(edition)))
    partial = _("약관 {all}개 가운데 가까운 {some}개만 살폈습니다. 상품을 고르면 그 약관에서 찾습니다.")
    lead = _("약관 {count}개에서 '{subject}' 관련 조항을 찾았습니다.") if items else _("관련 약관을 찾을 수 없습니다.")
    return Result(
        lead.format(count=len(items), subject=subject),
        tuple(items),
        notes=(partial.format(all=len(editions), some=len(searched)),) if len(searched) < len(editions) else (),
        sources=sources.all(),
        sections=tuple((inquiry.reader.edition.id, excerpts[0].passage.section.id) for inquiry, excerpts in hits),
    )


def _list_products(run: Run) -> Result:
    if not run.products:
        raise run.product_needed(_("무엇을 찾을지 함께 적어 주세요. 예: 갑상선암 약관 찾아줘"))
    editions = [reader.edition for reader in run.readers(run.products[:_EDITIONS_SEARCHED])]
    items = tuple(
        Item(product_name(each), reverse("policies:edition", args=[each.id]), warning=fictional_warning(each))
        for each in editions
    )
    return Result(_("약관 {count}개를 찾았습니다.").format(count=len(items)), items)


def _likeliest(editions: Sequence[Edition], subject: str) -> list[Edition]:
    """Reading every policy of a large catalogue takes too long, so headings decide which are read; then the newest."""
    forms = [form for word in read_query(subject, load_ontology()).words for form in word.forms[:4]][:20]
    counts = {}
    if forms and len(editions) > _EDITIONS_SEARCHED:
        titled = reduce(operator.or_, (Q(title__contains=form) | Q(section__title__contains=form) for form in forms))
        counts = dict(Article.objects.filter(titled).order_by().values_list("edition").annotate(Count("pk")))
    return sorted(editions, key=lambda each: (counts.get(each.pk, 0), each.version), reverse=True)[:_EDITIONS_SEARCHED]


def _excerpts(inquiry: Inquiry) -> list[Excerpt]:
    """The best of each article that really prints what was asked for."""
    words = inquiry.query.words or inquiry.query.naming
    best: dict[str, Excerpt] = {}
    distinct: dict[str, Excerpt] = {}
    for candidate in inquiry.ranking.candidates:
        distinct.setdefault(letters(candidate.excerpt.text), candidate.excerpt)
    for excerpt in distinct.values():
        passage = excerpt.passage
        printed = letters(f"{passage.section.title} {passage.article.title} {excerpt.clause.full_text}")
        if words and sum(word.share_in(printed) for word in words) >= _LEAST_SHARE * len(words):
            best.setdefault(passage.article.id, excerpt)
    return list(best.values())[:_CLAUSES_PER_EDITION]
