"""A planner's visit on a phone: import a customer, ask what a diagnosis pays, share a report and take it back."""

from datetime import date

import pypdfium2
from openpyxl import Workbook
from playwright.sync_api import expect

from answers.demo.catalogue import demo_policy
from answers.demo.typesetting import write_pdf
from policies.ingestion.actions import ingest_paths
from tests.browser.test_upload_and_ask import fits_the_screen
from tests.conftest import PHONE
from tests.customers.people import pro  # noqa: F401

LINES = [
    ("life-cancer-2025", "L-1", date(2025, 1, 20), 41_000, "주계약", 30_000_000),  # 10% after the first year
    ("general-cancer", "G-1", date(2025, 6, 2), 36_500, "기본계약", 20_000_000),  # leaves thyroid cancer out
    ("general-cancer", "G-1", date(2025, 6, 2), 36_500, "유사암진단비", 4_000_000),  # 50% in the first year
    ("brain-heart", "B-1", date(2025, 3, 10), 28_000, "주계약", 10_000_000),
]


def write_workbook(path):
    book = Workbook()
    book.active.append(
        ["고객명", "생년월일", "성별", "보험사", "상품명", "증권번호", "계약일", "월보험료", "담보명", "가입금액"]
    )
    for key, *rest in LINES:
        book.active.append(
            ["오새벽", date(1986, 7, 3), "여", demo_policy(key).insurer, demo_policy(key).product, *rest]
        )
    book.save(path)
    return path


def test_import_ask_share_and_revoke(page, browser, graph, pro, tmp_path):  # noqa: F811
    policies = map(demo_policy, dict.fromkeys(line[0] for line in LINES))
    files = ingest_paths([write_pdf(policy, tmp_path / policy.file_name) for policy in policies])
    assert [file.message for file in files if file.turned_away] == []
    page.set_default_timeout(120_000)

    page.goto("/imports/")
    page.set_input_files("input[type=file]", write_workbook(tmp_path / "고객.xlsx"))
    page.get_by_role("button", name="미리 보기").click()
    page.check("input[name=consent]")
    page.get_by_role("button", name="가져오기").click()
    expect(page.get_by_text("약관 연결됨")).to_have_count(3)
    assert fits_the_screen(page)

    page.get_by_label("이 고객은 얼마를 받을까요?").fill("2026년 3월 2일 갑상선암 진단받으면 얼마 받나요?")
    page.get_by_role("button", name="묻기", exact=True).click()
    expect(page.locator(".amount")).to_have_text("500만원")
    expect(page.get_by_text("가입금액 3,000만원 × 10% = 300만원").first).to_be_visible()
    expect(page.get_by_text("가입금액 400만원 × 50% = 200만원").first).to_be_visible()
    expect(page.get_by_text("2029년 3월 1일까지").first).to_be_visible()

    page.get_by_role("link", name="보고서 만들기").click()
    page.get_by_label("갑상선암 진단받으면").check()
    page.get_by_label("열람 비밀번호").fill("7391")
    page.get_by_role("button", name="보고서 만들기").click()
    page.get_by_role("button", name="링크 복사").click()
    expect(page.get_by_text("링크를 복사했습니다.")).to_be_visible()

    with browser.new_context(viewport=PHONE, locale="ko-KR") as signed_out:
        visitor = signed_out.new_page()
        visitor.goto(page.get_by_label("고객에게 보낼 링크").input_value())
        visitor.get_by_label("비밀번호").fill("7391")
        visitor.get_by_role("button", name="열기").click()
        expect(visitor.locator(".amount")).to_have_text("500만원")
        assert fits_the_screen(visitor)
        with visitor.expect_download() as download:
            visitor.get_by_role("link", name="PDF로 받기").click()
        sheets = pypdfium2.PdfDocument(download.value.path())
        assert "합계 500만원" in "".join(sheet.get_textpage().get_text_range() for sheet in sheets)

        page.once("dialog", lambda dialog: dialog.accept())
        page.get_by_role("button", name="공유 중단").click()
        expect(page.get_by_text("더 이상 열리지 않습니다")).to_be_visible()
        assert visitor.reload().status == 404
        expect(visitor.get_by_text("오새벽")).to_have_count(0)
