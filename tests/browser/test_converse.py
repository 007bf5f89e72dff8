"""Requests of several jobs, as a planner makes them on a phone."""

import re
from pathlib import Path

from playwright.sync_api import expect

from answers.demo.catalogue import demo_policy
from answers.demo.typesetting import write_pdf
from answers.wording import DISCLAIMER
from knowledge.library.demo import load_demo_library
from policies.ingestion.actions import ingest_paths


def request(page, text):
    page.get_by_label("이어서 묻기").fill(text)
    page.get_by_role("button", name="묻기", exact=True).click()
    expect(page.locator(".said").last).to_have_text(text)
    return saved(page)


def saved(page):
    """The contents of the last turn's files, by their names without the time."""
    expect(page.locator(".turn").last.get_by_role("status")).to_contain_text("저장했습니다")
    assert page.evaluate("() => document.documentElement.scrollWidth <= innerWidth")
    files = {}
    for link in page.locator(".turn").last.locator(".saved a").all():
        with page.expect_download() as download:
            link.click()
        name = re.fullmatch(r"\d{8}_\d{6}_(.+)", download.value.suggested_filename)[1]
        files[name] = Path(download.value.path()).read_text("utf-8")
        assert files[name].endswith(f"{DISCLAIMER}\n")
    return files


def test_search_explain_and_save(page, graph, tmp_path):
    page.set_default_timeout(120_000)
    policy = demo_policy("general-cancer")
    ingest_paths([write_pdf(policy, tmp_path / policy.file_name)])
    load_demo_library()

    page.goto("/")
    page.get_by_role("button", name="갑상선암 약관 찾아서 저장해줘").click()
    expect(page.locator(".route summary")).to_have_text("약관 검색 → 저장")
    assert re.search(r"새봄 암보험.*> [^\n]*갑상선암.*제\d+조.*\d+쪽", saved(page)["response_1.md"], re.DOTALL)

    levels = request(page, "면책기간이 뭐야? 저장해줘")
    assert list(levels) == [f"response_2_{each}.md" for each in ("elementary", "beginner", "intermediate", "advanced")]
    assert ["씨앗" in text for text in levels.values()] == [True, False, False, False]
    expect(page.get_by_text("씨앗을 심고")).to_be_hidden()
    page.get_by_label("초등").check()
    expect(page.get_by_text("씨앗을 심고")).to_be_visible()

    paper = request(page, "Transformer 논문 찾아서 저장해줘")["response_3.md"]
    assert all(each in paper for each in ("Small Transformer", "Gaon Example Lab", "2025-03-14", "인용 수: 12", "> We"))

    assert "관련 논문을 찾을 수 없습니다." in request(page, "QuantumAI 논문 찾아서 저장해줘")["response_4.md"]

    whole = request(page, "전체 저장해줘")["response_5.md"]
    assert re.findall(r"^## (\d)\. (\w+)", whole, re.MULTILINE) == [
        ("1", "갑상선암"),
        ("2", "면책기간이"),
        ("3", "Transformer"),
        ("4", "QuantumAI"),
    ]
