import io
import json
import unicodedata

import pytest
from django.core.management import CommandError, call_command

from answers import drafting
from answers.wording import DISCLAIMER
from policies.models import Document, DocumentName

EIGHTH_MONTH = "가입금액 3천, 25.4.10 가입, 8개월째 위암이면 얼마?"
LIFE_FILE = "demo-life-cancer-2025.pdf"


def command(*arguments):
    out = io.StringIO()
    call_command("ask", *arguments, stdout=out)
    return [json.loads(line) for line in out.getvalue().splitlines()]


@pytest.fixture
def batch(tmp_path):
    def run(*lines, encoding="utf-8", newline="\r\n"):
        written = (line if isinstance(line, str) else json.dumps(line, ensure_ascii=False) for line in lines)
        (tmp_path / "questions.jsonl").write_bytes(newline.join(written).encode(encoding))
        return command("--batch", tmp_path / "questions.jsonl")

    return run


def test_command_answers_one_question(demo):
    [line] = command(EIGHTH_MONTH, "--document", LIFE_FILE)

    assert (line["status"], line["verdict"], line["amount_won"]) == ("answered", "payable", 15_000_000)
    assert line["text"].endswith(DISCLAIMER)
    assert set(line["citations"][0]) == {"document", "section", "article", "page", "quote"}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp949"])
def test_command_reads_a_batch_as_people_save_it(demo, batch, encoding):
    [line] = batch({"id": "하나", "question": EIGHTH_MONTH, "documents": [LIFE_FILE]}, "", encoding=encoding)

    assert (line["id"], line["amount_won"]) == ("하나", 15_000_000)


def test_command_goes_on_past_bad_lines_and_failures(demo, batch, monkeypatch):
    working = drafting.guarded_answer
    monkeypatch.setattr(
        drafting, "guarded_answer", lambda text, *a, **k: 1 / 0 if text == "고장" else working(text, *a, **k)
    )

    lines = batch(
        "{not json",
        {"id": 2},
        {"id": 3, "question": "위암?", "documents": LIFE_FILE},
        {"id": 4, "question": "위암?", "documents": ["없는 파일.pdf"]},
        {"id": 5, "question": "고장", "documents": [LIFE_FILE]},
        {"id": 6, "question": "위암이면 나와요?"},
        {"id": 7, "question": unicodedata.normalize("NFD", EIGHTH_MONTH), "documents": [LIFE_FILE]},
        newline="\r",
    )

    assert [line["id"] for line in lines] == [None, 2, 3, 4, 5, 6, 7]
    errors = [*["bad_line"] * 3, "document_unknown", "internal_error", "product_needed", None]
    assert [line["error"] for line in lines] == errors
    assert len({frozenset(line) for line in lines}) == 1
    assert lines[6]["amount_won"] == 15_000_000


def test_command_confines_readers_to_the_files_and_cites_them_by_the_name_asked(demo, batch):
    DocumentName.objects.create(document=Document.objects.get(name=LIFE_FILE), name="다른 이름.pdf")
    Document.objects.create(edition_id=demo.life, name="빈 특약.pdf", sha256="0", size=1, page_count=1).names.create(
        name="빈 특약.pdf"
    )

    named, confined = batch(
        *({"question": EIGHTH_MONTH, "documents": [name]} for name in ["다른 이름.pdf", "빈 특약.pdf"])
    )

    assert {citation["document"] for citation in named["citations"]} == {"다른 이름.pdf"}
    assert (confined["status"], confined["citations"], confined["error"]) == ("refused", [], None)


def test_command_names_a_missing_batch_file(demo, tmp_path):
    with pytest.raises(CommandError, match="열 수 없습니다"):
        command("--batch", tmp_path / "none.jsonl")
