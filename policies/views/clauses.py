from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from policies.display import lay_out
from policies.links import source_url
from policies.models import Article
from policies.packing import unpack_clause, unpack_references
from policies.structure.tree import Resolution
from policies.trees import UNRESOLVED, find_article
from policies.views.access import visible_edition

_ARTICLES_A_PAGE = 50


def section_page(request: HttpRequest, pk: int) -> HttpResponse:
    edition = visible_edition(request, pk)
    section = get_object_or_404(edition.sections, key=request.GET.get("id", ""))
    context = {
        "edition": edition,
        "section": section,
        "articles": section.articles.defer("subtree", "references"),
        "incorporations": section.incorporations.select_related("source"),
    }
    return render(request, f"policies/{'_articles' if 'HX-Request' in request.headers else 'section'}.html", context)


def clause_page(request: HttpRequest, pk: int) -> HttpResponse:
    edition = visible_edition(request, pk)
    wanted = request.GET.get("id", "")
    article = find_article(edition, wanted)
    if article is None:
        raise Http404
    root = unpack_clause(article.subtree)
    chosen = next(clause for clause in root.walk() if clause.id == wanted)
    siblings = article.section.articles.defer("subtree", "references")
    context = {
        "edition": edition,
        "article": article,
        "section": article.section,
        "body": lay_out(root, unpack_references(article.references), wanted),
        "ocr": any(clause.ocr for clause in root.walk()),
        "uncertain": root.uncertain,
        "page": article.section.document.pages.defer("text", "layout").filter(number=chosen.page).first(),
        "source": source_url(article.section.document_id, [span for each in chosen.walk() for span in each.spans]),
        "previous": siblings.filter(position__lt=article.position).last(),
        "next": siblings.filter(position__gt=article.position).first(),
    }
    return render(request, "policies/clause.html", context)


def unresolved_page(request: HttpRequest, pk: int) -> HttpResponse:
    edition = visible_edition(request, pk)
    articles = edition.articles.filter(unresolved__gt=0).select_related("section")
    page = Paginator(articles, _ARTICLES_A_PAGE).get_page(request.GET.get("page"))
    context = {"edition": edition, "page": page, "articles": [(article, _misses(article)) for article in page]}
    return render(request, "policies/unresolved.html", context)


def _misses(article: Article) -> list[tuple[str, str, tuple[str, ...]]]:
    """Each as its clause, its printed words, and the candidates if it was ambiguous."""
    texts = {clause.id: clause.text for clause in unpack_clause(article.subtree).walk()}
    misses = (
        (r.clause, texts[r.clause][r.start : r.end], r.targets if r.resolution is Resolution.AMBIGUOUS else ())
        for r in unpack_references(article.references)
        if r.resolution in UNRESOLVED
    )
    return list(dict.fromkeys(misses))
