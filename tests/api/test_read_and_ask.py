import io
import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from pypdf import PdfWriter

from answers.batch import answer_lines
from answers.demo.catalogue import demo_policies
from answers.demo.typesetting import write_pdf
from policies.models import Document, Edition, Job
from tests.api.clients import client_for, error_of
from tests.demo_editions import queries_for

CLAIM = "가입금액 3천만원, 2025년 1월 10일 가입, 2025년 9월 2일 위암 진단. 암진단비 얼마?"


def get(client, path, **query):
    response = client.get(f"/api/v1/{path}", query)
    assert response.status_code == 200, response.text
    return response.json().get("results", response.json())


def test_a_partner_reads_from_the_catalogue_down_to_a_paragraph(api, demo):
    [product] = [each for each in get(api, "products/") if len(each["editions"]) == 2]
    assert [each["id"] for each in get(api, f"products/{product['id']}/")["editions"]] == [demo.life, demo.old]
    assert {each["id"] for each in get(api, "editions/", product=product["id"])} == {demo.life, demo.old}
    assert [each["id"] for each in get(api, "editions/", q="2010")] == [demo.old]
    main = next(each for each in get(api, f"editions/{demo.life}/sections/") if each["kind"] == "main")
    articles = get(api, f"editions/{demo.life}/clauses/", section=main["id"])
    assert {each["section"] for each in articles} == {main["id"]}
    article = get(api, f"editions/{demo.life}/clause/", id=next(a["id"] for a in articles if "철회" in a["title"]))
    paragraph = get(api, f"editions/{demo.life}/clause/", id=article["parts"][1]["id"])
    assert article["parts"][1]["within"] == article["id"] == paragraph["article"]["id"]
    assert paragraph["text"] in article["text"]


def test_a_path_leads_from_a_disease_to_a_coverage_whose_rules_cite_their_clauses(api, demo):
    paths = get(api, f"editions/{demo.life}/paths/", disease="위암")
    assert paths == get(api, f"editions/{demo.life}/paths/", disease="C16")
    reached = {each["coverage"]["id"] for each in paths}
    assert reached == {each["id"] for each in get(api, f"editions/{demo.life}/coverages/", q="C16")} != set()
    coverage = get(api, f"editions/{demo.life}/coverage/", id=paths[0]["coverage"]["id"])
    wait = next(each for each in coverage["rules"] if each["aspect"] == "wait")
    assert "90일" in get(api, f"editions/{demo.life}/clause/", id=wait["citation"]["clause"])["text"]
    assert coverage["payout"][0]["steps"][0] == {"since": "가입", "pays": "면책"}
    assert error_of(api.get(f"/api/v1/editions/{demo.life}/paths/", {"disease": "책상"})) == (422, "disease_unknown")


def test_search_puts_the_deciding_article_first(api, demo):
    found = get(api, "search/", q="청약 철회 기간", edition=[demo.life, demo.general])
    assert {each["edition"] for each in found[:2] if "철회" in each["citation"]["article"]} == {demo.life, demo.general}


def test_products_are_compared_overlapped_and_diffed(api, demo):
    both = [demo.life, demo.general]
    compared = get(api, "comparison/", edition=both, q="C16")[0]
    assert [side["edition"] for side in compared["sides"] if side["rules"]] == both
    overlap = get(api, "overlap/", edition=both, q="C16")[0]
    assert (overlap["event"], overlap["shared"], all(side["coverages"] for side in overlap["sides"])) == (
        "진단",
        False,
        True,
    )
    changes = get(api, f"editions/{demo.life}/changes/{demo.old}/")
    assert "better" in {rule["effect"] for section in changes for rule in section["rules"]}
    assert api.get(f"/api/v1/editions/{demo.life}/changes/{demo.general}/").status_code == 404


def test_an_answer_is_what_the_command_writes(api, demo):
    line = {"id": "q-1", "question": CLAIM, "documents": [Document.objects.get(edition=demo.general).name]}
    [written], answered = answer_lines(json.dumps(line)), api.post("/api/v1/answers/", line).json()
    assert (answered["verdict"], answered["amount_won"]) == ("payable", 15_000_000)
    for name in ("id", "status", "verdict", "amount_won", "text", "confidence", "citations", "choices", "error"):
        assert answered[name] == written[name]
    assert get(api, f"answers/{answered['answer_id']}/") == answered | {"id": str(answered["answer_id"])}
    assert api.delete(f"/api/v1/answers/{answered['answer_id']}/").status_code == 204
    assert get(api, "answers/") == []


def test_a_refused_question_stops_no_other_in_a_batch(api, demo):
    questions = [{"id": "a", "question": CLAIM}, {"question": CLAIM, "editions": [demo.general]}]
    refused, answered = api.post("/api/v1/answers/batch/", {"questions": questions}).json()["results"]
    assert (refused["id"], refused["status"], refused["error"]) == ("a", "refused", "product_needed")
    assert (answered["amount_won"], set(answered)) == (15_000_000, set(refused))
    assert get(api, "usage/")["used"] == 1


def test_a_payout_is_worked_out_from_fields(api, demo):
    coverage = get(api, f"editions/{demo.general}/paths/", disease="위암")[0]["coverage"]["id"]
    held = {"edition": demo.general, "coverage": coverage, "insured_won": 12_345_000, "contracted_on": "2020-01-10"}
    claim = {"disease": "위암", "diagnosed_on": "2025-09-02"}
    assert api.post("/api/v1/payout/", claim | {"contracts": [held]}).json()["amount_won"] == 12_345_000
    unknown = api.post("/api/v1/payout/", claim | {"contracts": [held | {"coverage": "x"}]})
    assert error_of(unknown) == (422, "coverage_unknown")


def test_what_is_not_yours_does_not_exist(api, demo, private, colleague, outsider):
    stranger, teammate = client_for(outsider), client_for(colleague)
    paths = [f"editions/{private}/{rest}" for rest in ("", "sections/", "clauses/", "coverages/", "paths/?disease=C16")]
    paths += [f"{name}/?q=암&edition={private}&edition={demo.life}" for name in ("search", "overlap", "comparison")]
    paths.append(f"products/{Edition.objects.get(pk=private).product_id}/")
    for path in paths:
        assert [each.get(f"/api/v1/{path}").status_code for each in (teammate, stranger)] == [200, 404], path
    assert private not in [each["id"] for each in get(stranger, "editions/")]
    answer = api.post("/api/v1/answers/", {"question": CLAIM, "editions": [private]}).json()
    for named, code in [
        ({"editions": [private]}, "edition_unknown"),
        ({"documents": [answer["citations"][0]["document"]]}, "document_unknown"),
        ({"follows": answer["answer_id"]}, "question_unknown"),
    ]:
        assert error_of(stranger.post("/api/v1/answers/", {"question": CLAIM} | named)) == (422, code)
    assert teammate.get(f"/api/v1/answers/{answer['id']}/").status_code == 404
    assert teammate.post(f"/api/v1/answers/{answer['id']}/feedback/", {"reason": "이상함"}).status_code == 404


def test_a_graph_that_is_down_says_when_to_come_back(api, demo, graph_down):
    response = api.get(f"/api/v1/editions/{demo.life}/coverages/")
    assert (*error_of(response), response["Retry-After"]) == (503, "graph_unavailable", "30")


@pytest.mark.parametrize(
    "path", ["products/", "editions/", "editions/{}/sections/", "editions/{}/clauses/", "answers/", "uploads/"]
)
def test_a_longer_page_takes_no_more_queries(api, owner, demo, path):
    for _ in range(3):
        Job.objects.create(user=owner).files.create(name="약관.pdf", document=Document.objects.first())
        if path == "answers/":
            api.post("/api/v1/answers/", {"question": CLAIM, "editions": [demo.general]})
    url = f"/api/v1/{path.format(demo.life)}"
    api.get(url)
    assert queries_for(api, f"{url}?limit=1") == queries_for(api, url)


def test_an_upload_sent_twice_is_read_once(api, graph, outsider, tmp_path, django_capture_on_commit_callbacks):
    write_pdf(demo_policies()[0], tmp_path / "약관.pdf")

    def locked(password):
        writer, content = PdfWriter(clone_from=tmp_path / "약관.pdf"), io.BytesIO()
        writer.encrypt(password, algorithm="AES-256")
        writer.write(content)
        return content.getvalue()

    contents = {"약관.pdf": locked("1234"), "다른 암호.pdf": locked("5678"), "빈 파일.pdf": b""}
    with django_capture_on_commit_callbacks(execute=True):
        for _ in range(2):
            form = {"files": [SimpleUploadedFile(*each) for each in contents.items()], "password": "1234"}
            sent = api.post("/api/v1/uploads/", form, "multipart", headers={"Idempotency-Key": "files-1"})
    assert (sent.status_code, Job.objects.count()) == (202, 1)
    upload = get(api, f"uploads/{sent.json()['id']}/")
    assert (upload["state"], [each["state"] for each in upload["files"]]) == (
        "finished",
        ["done", "refused", "refused"],
    )
    assert upload["files"][1]["code"] == "pdf_password"
    assert get(api, f"editions/{upload['files'][0]['edition']}/")["shared"] is False
    assert client_for(outsider).get(f"/api/v1/uploads/{upload['id']}/").status_code == 404
