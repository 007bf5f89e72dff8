from dataclasses import replace

import pytest

from knowledge.display.catalogue import all_coverages
from knowledge.graph.reader import open_readers
from knowledge.views import coverages as coverage_views
from knowledge.views import graph as graph_views
from policies.models import Edition
from tests.demo_editions import queries_for


def coverages_of(edition):
    return all_coverages(*open_readers([Edition.objects.get(pk=edition)]))


def names(response):
    return [coverage.name for coverage in response.context["page"]]


def nodes(response, kind):
    drawn = response.context["drawing"].network.elements()["nodes"]
    return [node["data"] for node in drawn if node["data"]["kind"] == kind]


@pytest.fixture
def many(demo, monkeypatch):
    """The life policy with 600 coverages, the last of them not fully understood."""
    first = coverages_of(demo.life)[0]
    copies = [
        replace(first, id=f"c{n}", name=f"가상 담보 {n}", gaps=("표를 읽지 못함",) * (n == 599)) for n in range(600)
    ]

    def grow():
        for module in (coverage_views, graph_views):
            monkeypatch.setattr(module, "all_coverages", lambda reader: copies)

    return grow


def test_table_shows_rules_with_links_to_their_clauses(owner_client, demo):
    response = owner_client.get(f"/policies/{demo.life}/coverages/")

    assert names(response) == ["암진단보험금", "소액암진단보험금"]
    assert "A4200 암진단" in response.text
    assert "90일" in response.text
    assert response.text.count('class="cite"') >= 8


def test_table_says_what_ends_the_premiums(owner_client, demo):
    response = owner_client.get(f"/policies/{demo.life}/coverages/")

    [waiver] = response.context["waivers"]
    assert waiver.text == "암"
    assert "납입을 면제" in owner_client.get(f"/policies/{demo.life}/clause/", {"id": waiver.clause}).text
    assert "납입면제" not in owner_client.get(f"/policies/{demo.indemnity}/coverages/").text


@pytest.mark.parametrize(
    ("query", "found"), [("소액 암", ["소액암진단보험금"]), ("c16", ["암진단보험금"]), ("<치아>", [])]
)
def test_table_is_searched_by_name_or_code(owner_client, demo, query, found):
    assert names(owner_client.get(f"/policies/{demo.life}/coverages/", {"q": query})) == found


def test_large_table_is_paged_and_filtered_in_the_same_queries(owner_client, demo, many):
    url = f"/policies/{demo.life}/coverages/"
    few = queries_for(owner_client, url)
    many()

    assert queries_for(owner_client, url) == few
    assert names(owner_client.get(url, {"page": 2}))[0] == "가상 담보 20"
    assert names(owner_client.get(url, {"state": "partial"})) == ["가상 담보 599"]


def test_indemnity_covers_show_their_copays_and_caps(owner_client, demo):
    cover = coverages_of(demo.indemnity)[0]

    assert "자기부담" in owner_client.get(f"/policies/{demo.indemnity}/coverages/").text
    aspects = owner_client.get(f"/policies/{demo.indemnity}/coverage/", {"id": cover.id}).context["aspects"]
    assert {"자기부담", "한도", "보상 제외"} <= set(aspects)


def test_coverage_page_shows_what_no_rule_accounts_for(owner_client, demo, monkeypatch):
    whole = coverages_of(demo.life)[0]
    doubtful = replace(whole, waits=(), unaccounted=(whole.waits[0].clause,), conflicts=("별표와 본문이 다릅니다",))
    monkeypatch.setattr(coverage_views, "find_coverage", lambda reader, key: doubtful)

    response = owner_client.get(f"/policies/{demo.life}/coverage/")

    assert "90일이 지난 날" in response.text.partition("계산에 반영하지 못한 문장")[2]
    assert "별표와 본문이 다릅니다" in response.text
    assert response.context["aspects"]["면책기간"][0][0].text == "찾지 못함"


def test_like_coverages_come_only_from_visible_products(owner_client, outsider, demo, private):
    url = f"/policies/{demo.life}/similar/?id={coverages_of(demo.life)[0].id}"

    [(product, relations)] = owner_client.get(url + "&q=새봄").context["products"]

    assert product.pk == private
    assert relations[0].overlap_pct > 90
    owner_client.force_login(outsider)
    assert "새봄" not in owner_client.get(url).text


def test_graph_is_explored_from_product_to_coverage_to_disease(owner_client, demo):
    product = owner_client.get(f"/policies/{demo.life}/graph/")
    coverage = owner_client.get(nodes(product, "coverage")[0]["more"])
    disease = owner_client.get(nodes(coverage, "disease")[0]["more"])

    assert any("90일" in node["text"] for node in nodes(coverage, "condition"))
    assert owner_client.get(nodes(coverage, "clause")[0]["url"], follow=True).status_code == 200
    assert [node["text"] for node in nodes(disease, "coverage")] == ["암진단보험금"]


def test_large_graph_opens_by_standard_coverage(owner_client, demo, many):
    many()

    [group] = nodes(owner_client.get(f"/policies/{demo.life}/graph/"), "group")

    assert group["text"] == "암진단 (600)"
    assert len(nodes(owner_client.get(group["more"]), "coverage")) == graph_views.PER_DRAWING


@pytest.mark.parametrize("page", ["coverages", "coverage", "similar", "graph", "timeline"])
def test_private_policy_does_not_exist_for_an_outsider(owner_client, outsider, private, page):
    url = f"/policies/{private}/{page}/?id={coverages_of(private)[0].id}"
    assert owner_client.get(url).status_code == 200
    owner_client.force_login(outsider)
    assert owner_client.get(url).status_code == 404


@pytest.mark.parametrize("address", ["coverage/?id=x", "graph/?coverage=x", "graph/?group=x", "graph/?term=x"])
def test_unknown_part_of_a_policy_is_not_found(owner_client, demo, address):
    assert owner_client.get(f"/policies/{demo.life}/{address}").status_code == 404
