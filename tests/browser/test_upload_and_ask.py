"""The main job as a planner does it on a phone, with a fictional policy."""

from playwright.sync_api import expect

from answers.demo.catalogue import demo_policy
from answers.demo.typesetting import write_pdf


def fits_the_screen(page):
    return page.evaluate("() => document.documentElement.scrollWidth <= innerWidth")


def test_upload_ask_and_open_the_citation(page, graph, tmp_path):
    page.set_default_timeout(120_000)
    write_pdf(demo_policy("life-cancer-2025"), tmp_path / "한아름 약관.pdf")

    page.goto("/")
    page.get_by_role("link", name="약관", exact=True).click()
    page.get_by_role("link", name="약관 올리기").first.click()
    page.set_input_files("input[name=files]", tmp_path / "한아름 약관.pdf")
    page.get_by_role("button", name="올리기").click()
    page.get_by_role("link", name="이 약관에 질문").click()

    expect(page.locator("[data-chosen]")).to_contain_text("한아름 암보험")
    page.get_by_text("상품 고르기").click()
    page.get_by_role("searchbox").fill("없는 상품")
    expect(page.get_by_text("찾는 상품이 없습니다")).to_be_visible()
    page.get_by_label("질문", exact=True).fill("가입금액 3천, 25.4.10 가입, 8개월째 위암이면 얼마?")
    page.get_by_role("button", name="물어보기").click()

    expect(page.get_by_role("heading", name="지급 대상")).to_be_visible()
    expect(page.locator(".amount")).to_have_text("1,500만원")
    page.get_by_text("왜 이런 답인지").click()
    expect(page.locator(".network-canvas canvas").first).to_be_visible()
    assert fits_the_screen(page)

    page.get_by_label("이어서 묻기").fill("그럼 2년 뒤면?")
    page.get_by_role("button", name="묻기", exact=True).click()
    expect(page.locator(".amount")).to_have_text("3,000만원")

    page.locator(".citation").filter(has_text="보험가입금액의 100%").get_by_role("link").first.click()
    expect(page.locator(".highlights rect").first).to_be_visible()
    assert page.locator(".sheet img").evaluate("image => image.decode().then(() => image.naturalWidth)") > 500
    assert "보험가입금액의" in "".join(page.locator("#page-text mark").all_text_contents())
    assert fits_the_screen(page)
