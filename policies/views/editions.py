from django.contrib import messages
from django.db.models.functions import Concat
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts import audit
from accounts.views.access import user_of
from common.refusal import Refusal
from policies import hooks
from policies.catalogue import check_idle, correct_identity, remove_edition
from policies.forms import IdentityForm
from policies.ingestion import actions
from policies.ingestion.saving import PARSER_VERSION
from policies.main_contracts import offer_for
from policies.models import Edition
from policies.reports import shares, unread_pages
from policies.structure.tree import BINDING
from policies.views.access import editable_edition, search_words, visible_edition, without_spaces

_MOST_ARTICLES_FOUND = 50


def edition_page(request: HttpRequest, pk: int) -> HttpResponse:
    edition = visible_edition(request, pk)
    words = search_words(request)
    if not edition.shared and not words:
        audit.record(user_of(request), "view", edition)
    sections = edition.sections.alias(letters=without_spaces("title"))
    articles = edition.articles.filter(section__kind__in=BINDING).select_related("section")
    articles = articles.alias(letters=without_spaces(Concat("label", "title")))
    for word in words:
        sections, articles = sections.filter(letters__icontains=word), articles.filter(letters__icontains=word)
    context = {
        "edition": edition,
        "binding": [section for section in sections if section.binding],
        "other": [section for section in sections if not section.binding],
        "articles": articles.defer("subtree", "references")[:_MOST_ARTICLES_FOUND] if words else [],
        "article_count": articles.count() if words else 0,
    }
    return render(request, "policies/edition.html", context)


def about_page(request: HttpRequest, pk: int) -> HttpResponse:
    edition = visible_edition(request, pk)
    form = IdentityForm(request.POST or None, initial=IdentityForm.initial_for(edition))
    if request.method == "POST":
        editable = editable_edition(request, pk)
        if form.is_valid():
            correct_identity(editable, **form.cleaned_data)
            audit.record(user_of(request), "change", editable)
            messages.success(request, _("약관 정보를 고쳤습니다."))
            return redirect("policies:about", pk)
    documents = list(edition.documents.defer("bookmarks"))
    context = {
        "edition": edition,
        "form": form,
        "editable": Edition.objects.editable_by(user_of(request)).filter(pk=pk).exists(),
        "offer": offer_for(edition, user_of(request)),
        "documents": documents,
        "older_parser": any(document.parser_version != PARSER_VERSION for document in documents),
        "quality": edition.quality,
        "shares": shares(edition.quality),
        "unread": unread_pages(edition),
        "facts": [fact for facts in hooks.edition_facts(edition) for fact in facts],
    }
    return render(request, "policies/about.html", context)


@require_POST
def reread(request: HttpRequest, pk: int) -> HttpResponse:
    edition = editable_edition(request, pk)
    try:
        job = actions.reread(edition, user_of(request))
    except Refusal as refusal:
        messages.error(request, refusal.message)
        return redirect("policies:about", pk)
    audit.record(user_of(request), "change", edition)
    return redirect("policies:job", job.pk)


@require_POST
def join(request: HttpRequest, pk: int) -> HttpResponse:
    edition, user = editable_edition(request, pk), user_of(request)
    offer = offer_for(edition, user)
    main = next((each for each in (*offer.likely, *offer.others) if str(each.pk) == request.POST.get("main")), None)
    try:
        if main is None:
            raise Refusal("no_main_contract", _("목록에서 주계약을 골라 주세요."))
        job = actions.join_main_contract(edition, main, user)
    except Refusal as refusal:
        messages.error(request, refusal.message)
        return redirect("policies:about", pk)
    audit.record(user_of(request), "change", edition)
    return redirect("policies:job", job.pk)


@require_POST
def delete(request: HttpRequest, pk: int) -> HttpResponse:
    edition = editable_edition(request, pk)
    try:
        check_idle([edition])
    except Refusal as refusal:
        messages.error(request, refusal.message)
        return redirect("policies:about", pk)
    audit.record(user_of(request), "delete", edition)
    remove_edition(edition)
    messages.success(request, _("‘{edition}’ 약관을 지웠습니다.").format(edition=edition))
    return redirect("policies:catalogue")
