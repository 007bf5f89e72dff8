"""A planner on a phone and an expert at a desk, with a fictional policy."""

from django.test import Client
from playwright.sync_api import expect

from tests.reviews.fictional import DOUBTFUL, ingest

DESK = {"width": 1280, "height": 900}


def test_a_doubtful_question_is_corrected_and_then_answered(
    page, browser, live_server, settings, expert, graph, tmp_path
):
    def ask():
        page.goto(f"/?edition={edition.pk}")
        page.get_by_label("질문", exact=True).fill(DOUBTFUL)
        page.get_by_role("button", name="물어보기").click()

    edition = ingest(tmp_path)
    page.set_default_timeout(60_000)
    ask()
    expect(page.get_by_role("heading", name="판단 보류")).to_be_visible(timeout=60_000)
    expect(page.get_by_text("전문가가 검토하고 있습니다")).to_be_visible()

    client = Client()
    client.force_login(expert)
    with browser.new_context(base_url=live_server.url, viewport=DESK, locale="ko-KR") as desk:
        session = client.cookies[settings.SESSION_COOKIE_NAME]
        desk.add_cookies([{"name": session.key, "value": session.value, "url": live_server.url}])
        console = desk.new_page()
        console.set_default_timeout(60_000)
        console.goto("/accounts/notifications/")
        console.get_by_role("link", name="검토할 항목이 있습니다").click()
        console.get_by_role("button", name="내가 맡기").click()
        expect(console.locator(".draft h2")).to_contain_text("3,000만원")
        expect(console.locator(".sheet rect").first).to_be_visible()
        assert console.locator(".sheet img").first.evaluate("image => image.decode().then(() => image.naturalWidth)")

        console.get_by_role("link", name="암진단비 규칙 고치기").click()
        payments = console.locator("[data-parts=payments]")
        payments.get_by_label("가입 후 이 기간부터").fill("1년")
        payments.get_by_role("button", name="추가").click()
        added = payments.locator(".entry").last
        added.get_by_label("가입 후 이 기간 미만").fill("1년")
        added.get_by_label("가입금액 대비 비율").fill("50%")
        added.get_by_label("감액 기간임").check()
        added.get_by_label("근거 조항").select_option(index=1)
        console.get_by_label("아래 규칙에 반영했습니다").check()
        console.get_by_role("button", name="저장하고 답변 다시 계산").click()
        expect(console.locator(".draft h2")).to_contain_text("1,500만원", timeout=60_000)
        console.get_by_role("button", name="승인하고 보내기").click()
        expect(console.get_by_text("설계사에게 알렸습니다")).to_be_visible(timeout=60_000)

    page.goto("/accounts/notifications/")
    page.get_by_role("link", name="전문가가 답변을 바로잡았습니다").click()
    expect(page.locator(".amount")).to_have_text("1,500만원")

    ask()
    expect(page.locator(".amount")).to_have_text("1,500만원", timeout=60_000)
    expect(page.get_by_text("전문가 검토 완료")).to_be_visible()

    page.get_by_text("답이 이상한가요?").click()
    page.get_by_label("어느 부분이 이상한가요?").fill("증권과 금액이 다릅니다.")
    page.get_by_role("button", name="검토 요청 보내기").click()
    expect(page.get_by_text("검토를 요청했습니다")).to_be_visible(timeout=60_000)
