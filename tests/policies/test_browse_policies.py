import re
from urllib.parse import parse_qsl, urlsplit

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from policies import hooks
from policies.catalogue import find_product
from policies.display import lay_out, marked
from policies.forms import IdentityForm
from policies.links import clause_url, locate, source_url
from policies.models import Edition, Insurer
from policies.reading.pages import Join, Line, Page
from policies.structure.tree import Clause, ClauseKind, Span
from policies.trees import load_tree
from tests.policies.samples import MAIN, leftovers


def clause_with(edition, words):
    sections = load_tree(edition).sections
    return next(c for section in sections for top in section.clauses for c in top.walk() if words in c.text)


def listed(name, version="", insurer="새봄생명"):
    return Edition.objects.create(
        product=find_product(insurer, name), name=name, version=version, shared=True, ready=True
    )


def test_the_catalogue_is_searched_whatever_the_spacing_and_shows_a_product_once(owner_client):
    listed("별빛 암보험", "2020-01"), listed("별빛암보험", "2025-04"), listed("달무리 건강보험")

    page = owner_client.get(reverse("policies:catalogue"), {"q": "새봄 별빛암"}).text

    assert page.count("<strong>") == 1
    assert page.index("2025-04") < page.index("2020-01")


def test_the_catalogue_takes_no_more_queries_for_more_products(owner_client):
    def queries():
        with CaptureQueriesContext(connection) as captured:
            owner_client.get(reverse("policies:catalogue"))
        return len(captured)

    listed("첫째보험")
    few = queries()
    for number in range(40):
        listed(f"{chr(0xAC00 + number)}람보험")

    assert queries() == few


def test_nothing_of_another_agencys_edition_can_be_reached(private_edition, client, outsider):
    pk, document = private_edition.pk, private_edition.documents.get().pk
    article = private_edition.articles.last()
    addresses = [
        *(reverse(f"policies:{name}", args=[pk]) for name in ("edition", "about", "unresolved")),
        f"{reverse('policies:section', args=[pk])}?id={article.section.key}",
        f"{reverse('policies:upload')}?edition={pk}",
        clause_url(pk, article.key),
        reverse("policies:original", args=[document]),
        *(reverse(f"policies:{name}", args=[document, 1]) for name in ("source", "page_image")),
    ]
    assert {client.get(address).status_code for address in addresses} == {200}

    client.force_login(outsider)

    assert {client.get(address).status_code for address in addresses} == {404}
    assert "별빛" not in client.get(reverse("policies:catalogue")).text


def test_a_colleague_may_look_but_not_change(private_edition, client, colleague):
    client.force_login(colleague)

    assert client.get(private_edition.get_absolute_url()).status_code == 200
    for name in ("about", "reread", "delete"):
        assert client.post(reverse(f"policies:{name}", args=[private_edition.pk]), {"name": "x"}).status_code == 404


def test_a_correction_moves_the_edition_and_renames_nothing_shared(private_edition, owner_client):
    shared = listed("무배당 별빛암보험", "2020-01")
    changed = []
    hooks.edition_changed.register(changed.append)

    fields = {"insurer": "늘봄생명", "name": "별빛 암보험", "version": "2024년 7월"}
    owner_client.post(reverse("policies:about", args=[private_edition.pk]), fields)

    assert [(each.insurer.name, str(each)) for each in changed] == [("늘봄생명", "별빛 암보험 (2024-07)")]
    assert Insurer.objects.get(products__editions=shared).name == "새봄생명"


@pytest.mark.parametrize(
    ("typed", "version"),
    [("2504", "2025-04"), ("2012.1", "2012-01"), ("201211", "2012-11"), ("2025-13", None), ("2011", None)],
)
def test_a_version_is_taken_as_people_write_it(typed, version):
    form = IdentityForm({"insurer": "가", "name": "나", "version": typed})
    form.is_valid()

    assert form.cleaned_data.get("version") == version


def test_deleting_an_upload_removes_its_rows_and_files(private_edition, owner_client, media):
    owner_client.post(reverse("policies:delete", args=[private_edition.pk]))

    assert leftovers(media) == []


def test_the_outline_is_searched_by_title(private_edition, owner_client):
    page = owner_client.get(private_edition.get_absolute_url(), {"q": "보험금의청구"}).text

    assert "제3조 보험금의 청구" in page
    assert "제4조" not in page


def test_an_article_links_its_references_and_keeps_markup_as_text(private_edition, owner_client):
    citing = owner_client.get(clause_url(private_edition.pk, clause_with(private_edition, "서류를").id)).text
    link = re.search(r'<a href="(\?id=[^"]+)">제2조', citing)[1]

    cited = owner_client.get(reverse("policies:clause", args=[private_edition.pk]) + link).text

    assert "&lt;b&gt;한 번" in cited


def test_an_unresolved_reference_is_listed(private_edition, owner_client):
    assert "제40조" in owner_client.get(reverse("policies:unresolved", args=[private_edition.pk])).text


def test_merged_cells_are_joined_again_but_equal_amounts_are_not():
    rows = [("암", "1년 미만", "50%"), ("암", "1년 이상", "50%"), ("합계", "합계", "100%")]
    children = tuple(Clause(f"r{at}", ClauseKind.ROW, "\n".join(row), (), cells=row) for at, row in enumerate(rows))

    table = lay_out(Clause("t", ClauseKind.TABLE, "", (), children=children), [], "")

    assert [[(cell.words[0].text, cell.columns, cell.rows) for cell in row.cells] for row in table.rows] == [
        [("암", 1, 2), ("1년 미만", 1, 1), ("50%", 1, 1)],
        [("1년 이상", 1, 1), ("50%", 1, 1)],
        [("합계", 2, 1), ("100%", 1, 1)],
    ]


def test_a_quote_is_highlighted_where_it_is_printed(private_edition, owner_client):
    clause = clause_with(private_edition, "암으로 진단되면")

    page = owner_client.get(source_url(private_edition.documents.get().pk, clause.spans, clause.text)).text

    (top,) = re.findall(r'<rect x="10\.\d+%" y="([\d.]+)%"', page)
    assert float(top) == pytest.approx(100 * (842 - (680 - 4 * 18) - 9) / 842, abs=0.6)
    assert f"<mark>{clause.text}</mark>" in page


def test_wrapped_lines_are_joined_around_a_mark():
    page = Page(
        1,
        "보험\n금을\n줍니다\n끝",
        (Line(0, 2, join=Join.TIGHT), Line(3, 5, join=Join.SPACE), Line(6, 9), Line(10, 11)),
    )

    words = marked(page, [Span(1, 0, 4)])

    assert [(run.text, run.marked) for run in words if run.text] == [("보험금", True), ("을 줍니다\n끝", False)]


def test_a_text_file_is_shown_as_text(ingest, owner_client):
    document = ingest({"a.txt": MAIN})[0].document

    page = owner_client.get(source_url(document.pk, [Span(3, 0, 3)])).text

    assert "<mark>제3조</mark>" in page
    assert owner_client.get(reverse("policies:page_image", args=[document.pk, 3])).status_code == 404


@pytest.mark.parametrize(
    ("today", "found"),
    [
        ({1: "머리말\n암 진단을 받으면", 2: "보험금을 줍니다. 끝"}, ["암 진단을 받으면", "보험금을 줍니다"]),
        ({1: "전혀 다른 글입니다", 2: "이것도 다른 글입니다"}, []),
    ],
)
def test_an_old_citation_finds_its_words_again_or_marks_nothing(today, found):
    address = source_url(1, [Span(1, 0, 8), Span(2, 0, 9)], "암진단을 받으면 보험금을 줍니다.")

    spans = locate(dict(parse_qsl(urlsplit(address).query)), lambda numbers: today)

    assert [today[span.page][span.start : span.end] for span in spans] == found
