"""Several editions at once: side by side, overlapping, and one after another."""

from dataclasses import replace
from io import BytesIO

import pytest
from openpyxl import load_workbook

from answers.comparison.overlap import find_meetings
from answers.comparison.table import Comparison
from answers.models import Question
from knowledge.display.catalogue import all_coverages
from knowledge.graph.reader import open_readers
from knowledge.models import Projection
from knowledge.ontology.seed import seed_ontology
from knowledge.rules.coverage import Coverage, Event
from knowledge.rules.diseases import DiseaseSet, Term
from policies.figures.codes import CodeRange
from policies.models import Edition, Insurer
from tests.demo_editions import queries_for


def url(page, *editions):
    return f"/{page}/?" + "&".join(f"edition={edition}" for edition in editions)


def test_comparison_sets_one_standard_coverage_side_by_side_with_citations(owner_client, demo):
    response = owner_client.get(url("compare", demo.life, demo.general) + "&standard=A4200")

    rows = {row.aspect: row for row in response.context["rows"]}
    assert {"지급액", "면책기간", "감액", "대상 질병", "보상 제외"} <= set(rows)
    assert all("90일" in cell[0].line.text for cell in rows["면책기간"].cells)
    assert all(entry.source for row in rows.values() for cell in row.cells for entry in cell if entry.line.clause)
    assert [cell[0].source.edition for cell in rows["지급액"].cells] == [demo.life, demo.general]
    assert (rows["면책기간"].differs, rows["대상 질병"].differs) == (True, False)


def test_comparison_says_when_a_product_lacks_the_coverage(owner_client, demo):
    html = owner_client.get(url("compare", demo.indemnity, demo.life)).text

    assert "이 상품에서는 찾지 못함" in html
    assert "자기부담" in html


@pytest.mark.parametrize("page", ["compare", "overlap"])
def test_too_few_or_too_many_products_bring_the_picker_back(owner_client, demo, page):
    for editions in ([demo.life], vars(demo).values()):
        assert "2개부터 4개까지" in owner_client.get(url(page, *editions)).text


@pytest.mark.parametrize("page", ["compare", "compare/excel", "overlap"])
def test_private_policy_cannot_be_compared_by_an_outsider(owner_client, outsider, demo, private, page):
    assert owner_client.get(url(page, demo.life, private)).status_code == 200
    owner_client.force_login(outsider)
    assert owner_client.get(url(page, demo.life, private)).status_code == 404


@pytest.mark.parametrize("page", ["compare", "compare/excel", "overlap"])
def test_graph_down_is_said(owner_client, demo, graph_down, page):
    response = owner_client.get(url(page, demo.life, demo.general))

    assert response.status_code == 503
    assert graph_down in response.text


def test_queries_do_not_grow_with_coverages(owner_client, demo):
    few, more = (queries_for(owner_client, url("compare", demo.life, other)) for other in (demo.old, demo.general))

    assert few == more


def test_workbook_cites_its_cells_and_holds_no_formula(owner_client, demo):
    Insurer.objects.filter(products__editions=demo.general).update(name="=1+1\x07")

    sheet = load_workbook(BytesIO(owner_client.get(url("compare/excel", demo.life, demo.general)).content)).active

    assert sheet["E1"].value.startswith("=1+1 ")
    assert not [cell for row in sheet.iter_rows() for cell in row if cell.data_type == "f"]
    wait = next(row for row in sheet.values if row[:2] == ("암진단", "면책기간"))
    assert "90일" in wait[2]
    assert wait[3].endswith("쪽")


def cover(name, *codes, event=Event.DIAGNOSIS, standard=""):
    terms = (Term(name, "s", DiseaseSet.of(map(CodeRange.parse, codes)), ()),) if codes else ()
    return Coverage(name, "s", name, event, (), "", standard, terms=terms)


def test_coverages_meet_on_the_diseases_that_both_name():
    wide, narrow = cover("뇌혈관질환", "I60~I69", standard="A4101"), cover("뇌출혈", "I60~I62", standard="A4102")

    [meeting] = find_meetings([[wide, cover("심근경색", "I21")], [cover("암", "C00~C97")], [narrow]])

    assert (str(meeting.ground.diseases), meeting.names, meeting.ground.shared) == ("I60~I62", ["뇌출혈"], False)
    assert meeting.coverages == ((wide,), (), (narrow,))


def test_shared_codes_that_neither_policy_has_a_word_for_are_named():
    [meeting] = find_meetings([[cover("갑", "C16", "C50")], [cover("을", "C50", "C61")]])

    assert meeting.describe_diseases(seed_ontology()).startswith("C50 (유방")


def test_exclusions_that_were_not_found_are_not_shown_as_none(demo):
    comparison = Comparison(open_readers(Edition.objects.filter(pk__in=[demo.life, demo.general])))
    first, second = (own[0] for own in comparison.groups[0].coverages)

    rows = {row.aspect: row for row in comparison.rows([first, replace(second, exclusions=())])}

    assert [entry.line.text for entry in rows["보상 제외"].cells[1]] == ["찾지 못함"]


def test_different_events_and_different_treatments_do_not_meet():
    radiation = cover("방사선", "C16", event=Event.TREATMENT, standard="A9617")
    others = [replace(radiation, standard_code="A9619"), cover("수술", "C16", event=Event.SURGERY)]

    assert find_meetings([[radiation, cover("진단", "C16")], others]) == []


def test_indemnity_shares_with_indemnity_only(demo):
    bills, cancer = map(all_coverages, open_readers(Edition.objects.get(pk=pk) for pk in (demo.indemnity, demo.life)))

    meetings = find_meetings([bills, bills, cancer])

    assert meetings
    assert all(meeting.ground.shared and not meeting.coverages[2] for meeting in meetings)


def claim(demo, life="3천만원"):
    return {
        f"contract-{demo.life}-insured": life,
        f"contract-{demo.life}-contracted_on": "2025-04-10",
        f"contract-{demo.general}-insured": "2천",
        f"contract-{demo.general}-contracted_on": "2025-02-01",
        "disease": "위암",
        "diagnosed_on": "2026-03-02",
    }


def test_overlap_form_adds_fixed_sums_each_by_its_own_contract_date(owner_client, demo):
    response = owner_client.post(url("overlap", demo.life, demo.general), claim(demo), follow=True)

    # Half of 3천만원 within the first year, and all of 2천만원 after it.
    assert Question.objects.get().record.answer.amount_won == 35_000_000
    assert "3,500만원" not in response.context["explanation"].lead


def test_overlap_form_does_not_guess_the_unit_of_a_bare_number(owner_client, demo):
    response = owner_client.post(url("overlap", demo.life, demo.general), claim(demo, life="3000"))

    assert "단위를 붙여" in response.text
    assert not Question.objects.exists()


def test_timeline_leads_to_what_changed(owner_client, demo):
    changes = f"/policies/{demo.life}/changes/{demo.old}/"
    assert changes in owner_client.get(f"/policies/{demo.old}/timeline/").text

    html = owner_client.get(changes).text

    assert "고객에게 유리" in html
    assert "가입 후 <del>2년 </del><ins>1년 </ins>미만" in html
    assert "원발부위" in html


def test_timeline_is_whole_on_the_first_visit_after_the_graph_was_lost(owner_client, demo):
    Projection.objects.filter(edition__in=[demo.old, demo.life]).delete()

    assert f"/policies/{demo.life}/changes/{demo.old}/" in owner_client.get(f"/policies/{demo.old}/timeline/").text


def test_changes_are_only_between_visible_editions_of_one_product(owner_client, outsider, demo):
    assert owner_client.get(f"/policies/{demo.life}/changes/{demo.general}/").status_code == 404
    Edition.objects.filter(pk=demo.old).update(shared=False, agency=outsider.agency)

    assert owner_client.get(f"/policies/{demo.life}/changes/{demo.old}/").status_code == 404
    assert "2010-04" not in owner_client.get(f"/policies/{demo.life}/timeline/").text
