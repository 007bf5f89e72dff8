"""Every document here is invented."""

import io
from itertools import combinations

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from reportlab.pdfgen.canvas import Canvas

from knowledge.library import actions, vectors
from knowledge.library.actions import add_reference
from knowledge.library.demo import load_demo_library
from knowledge.library.glossary import find_term, seed_glossary
from knowledge.library.models import Reference, Term
from knowledge.library.search import search_library
from knowledge.search.letters import letters, likeness, pairs
from tests.demo_editions import queries_for

pytestmark = pytest.mark.django_db

RULING = "가상의 판결이다.\n부활한 계약의 면책기간은 부활일부터 다시 센다.\f둘째 쪽은 소멸시효를 다룬다."


def upload(client, content, name="가상 판결.txt", **details):
    return client.post(
        "/library/upload/", {"upload": SimpleUploadedFile(name, content), "category": "ruling"} | details
    )


def add(title, abstract="", *pages):
    reference = Reference(title=title, abstract=abstract, origin=f"test:{Reference.objects.count()}")
    return add_reference(None, reference, list(enumerate(pages, 1)))[0]


def found(*wordings, user=None, **options):
    return [each.reference for each in search_library(user, wordings, **options)]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "cp949", "utf-16"])
def test_upload_is_read_as_people_save_it_and_stays_in_the_agency(owner_client, colleague, outsider, encoding):
    upload(owner_client, RULING.replace("\n", "\r\n").encode(encoding))

    [hit] = search_library(colleague, ["소멸시효에 관한"])
    assert (hit.reference.title, hit.passages[0].page) == ("가상 판결", 2)
    assert found("소멸시효", user=outsider) == []


def test_english_pdf_keeps_its_words_whole(client, expert):
    canvas = Canvas(content := io.BytesIO())
    for at, line in enumerate(
        ["This invented paper measures how waiting", "periods deter adverse selec-", "tion in cancer cover."]
    ):
        canvas.drawString(72, 700 - 14 * at, line)
    canvas.save()
    client.force_login(expert)

    upload(client, content.getvalue(), "paper.pdf", title="Invented")

    [hit] = search_library(None, ["역선택"])
    assert "how waiting periods deter adverse selection in cancer cover." in hit.passages[0].text


@pytest.mark.parametrize(
    ("content", "name", "details", "cause"),
    [
        (b"not a pdf", "a.pdf", {}, "손상된"),
        (b"\x89PNG\r\n", "a.png", {}, "PDF, HWPX 또는 텍스트 파일로"),
        (b"x" * 2000, "a.txt", {}, "한도"),
        (b"text", "a.txt", {"url": "ftp://example.com/a"}, "URL"),
        (b"text", "a.txt", {"citation_count": 10**30}, "이하"),
    ],
)
def test_bad_upload_is_refused_and_the_form_kept(owner_client, monkeypatch, content, name, details, cause):
    monkeypatch.setattr(actions, "MOST_BYTES", 1000)

    response = upload(owner_client, content, name, title="적어 둔 제목", **details)

    assert response.status_code == 400
    assert cause in response.text
    assert "적어 둔 제목" in response.text
    assert not Reference.objects.exists()


def test_second_copy_is_refused_and_removal_takes_the_file(owner_client, django_capture_on_commit_callbacks):
    upload(owner_client, RULING.encode())
    reference = Reference.objects.get()

    assert "이미 있는 자료" in upload(owner_client, RULING.encode()).text
    with django_capture_on_commit_callbacks(execute=True):
        owner_client.post(f"/library/{reference.pk}/delete/")
    assert not reference.file.storage.exists(reference.file.name)


def test_title_outweighs_abstract_and_abstract_the_body():
    body = add("셋", "", "역선택을 본문에서 다룬다.")
    title = add("역선택 하나", "제목에서 내세워 다룬다.")
    abstract = add("둘", "역선택을 초록으로 밝힌다.")

    assert found("역선택") == [title, abstract, body]


def test_near_copies_give_way_to_a_different_result():
    text = "역선택은 증상을 느낀 뒤에 가입하는 사람이 늘어 보험료가 오르는 현상을 말한다"
    other = add("다", "간편심사 상품의 손해율을 해마다 비교하여 역선택 규모가 얼마나 되는지 추정해 본다.")
    copies = [add("가", f"{text}."), add("나", f"{text}고 한다.")]

    assert found("역선택") == [copies[0], other, copies[1]]


@pytest.mark.parametrize("query", ["QuantumAI", "양자 컴퓨터 보험", "RAGE", "Trans", "%", "관련 최신", "\0"])
def test_nothing_is_found_below_the_floor(query):
    load_demo_library()

    assert found(query) == []


def test_other_wordings_and_languages_find_the_same_paper():
    paper = add("Coverage of Thyroid Cancers", "An invented study of waiting periods.")

    assert found("갑상샘암의 면책기간") == found("없는말", "thyroid cancer") == [paper]
    assert found("RAG") == found("갑상선암", categories=["ruling"]) == []


def test_vectors_find_a_paper_that_shares_no_word(monkeypatch, django_capture_on_commit_callbacks):
    class Embedder:
        def question(self, text):
            return [1.0, 0.0, 0.0] if "병원" in text or "의료기관" in text else [0.0, 0.0, 1.0]

        def passages(self, texts):
            return [self.question(text) if "병원" in text else [0.0, 1.0, 0.0] for text in texts]

    add("다른 주제", "", *(f"상관없는 글 {number}" for number in range(30)))
    monkeypatch.setenv("INSUREGRAPH_EMBEDDING_MODEL", "toy")
    monkeypatch.setattr(vectors, "open_embedder", lambda config, download: Embedder())
    with django_capture_on_commit_callbacks(execute=True):
        paper = add("병원 이용", "지어낸 글이다.")

    assert found("의료기관") == [paper]
    assert found("우주선") == []


def test_edit_in_the_admin_is_searched_at_once(client, expert):
    paper = add("옛 제목", "", "본문은 그대로다.")
    client.force_login(expert)

    client.post(f"/admin/library/reference/{paper.pk}/change/", {"title": "재보험 연구", "category": "paper"})

    assert found("재보험 본문") == [paper]


@pytest.mark.parametrize("url", ["/library/", "/library/?q=가상"])
def test_queries_do_not_grow_with_references(owner_client, url):
    add("가상 자료")
    few = queries_for(owner_client, url)
    load_demo_library()

    assert load_demo_library() == 0
    assert queries_for(owner_client, url) == few


def test_shipped_terms_differ_by_level_and_share_no_name():
    terms = Term.objects.filter(model_written=True)

    assert len(terms) >= 60
    for term in terms:
        levels = [pairs(letters(text)) for text in term.levels().values()]
        assert all(levels)
        assert max(likeness(*two) for two in combinations(levels, 2)) < 0.3, term.name
    spellings = [each for term in terms for each in term.spellings()]
    assert len(spellings) == len(set(spellings))


def test_experts_edit_survives_seeding(client, expert):
    term = find_term("면책 기간")
    client.force_login(expert)
    edited = term.levels() | {"name": "기다리는 기간", "beginner": "새 설명", "in_use": "on"}

    client.post(f"/admin/library/term/{term.pk}/change/", edited)
    seed_glossary()

    assert find_term("기다리는기간").beginner == "새 설명"
    assert find_term("면책기간") is None
