from django.test import Client
from playwright.sync_api import expect

SHEET = "보험사,상품명,계약일,담보명,가입금액\n도담화재,새봄 암보험,2025-04-10,암진단비,3천만\n"


def test_a_consumer_asks_two_planners_propose_and_only_one_learns_who(page, consumer, planners, live_server, settings):
    def visit_as(user):
        (client := Client()).force_login(user)
        name = settings.SESSION_COOKIE_NAME
        page.context.add_cookies([{"name": name, "value": client.cookies[name].value, "url": live_server.url}])
        page.goto("/checkup/")

    def press(name, role="button"):
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
        page.get_by_role(role, name=name).click()

    visit_as(consumer)
    page.get_by_label("이름").fill("문서윤")
    page.get_by_label("생년월일").fill("19880704")
    page.get_by_label("성별").select_option("female")
    page.get_by_role("checkbox").check()
    press("시작하기")
    press("증권·파일에서 가져오기", "link")
    press("엑셀·CSV", "link")
    page.get_by_label("엑셀 또는 CSV 파일").set_input_files(
        {"name": "보험.csv", "mimeType": "text/csv", "buffer": SHEET.encode("cp949")}
    )
    press("미리 보기")
    press("가져오기")
    expect(page.get_by_text("새 계약 1건")).to_be_visible()
    page.goto("/checkup/")
    press("보장 분석 보기", "link")
    expect(page.locator("main")).to_contain_text("3,000만원")
    page.goto("/checkup/")
    press("익명으로 요청하기", "link")
    page.get_by_role("checkbox").check()
    press("요청 올리기")
    expect(page.get_by_text("아직 제안이 없습니다")).to_be_visible()
    request_url = page.url

    for at, planner in enumerate(planners):
        visit_as(planner)
        press("모자란 보장을 알고 싶어요", "link")
        page.get_by_label("제안", exact=True).fill(
            "증권을 함께 보면서 비어 있는 보장부터 차근차근 확인해 드리겠습니다."
        )
        page.get_by_label("휴대전화").fill(f"010-5550-000{at}")
        press("제안 보내기")
        expect(page.get_by_role("heading", name="보낸 제안")).to_be_visible()
        assert "문서윤" not in page.content()

    visit_as(consumer)
    page.goto(request_url)
    page.get_by_role("article").filter(has_text="배지안").get_by_role("link").click()
    page.get_by_label("휴대전화").fill("010-5550-7777")
    page.get_by_role("checkbox").check()
    press("연락처 주고받기")
    expect(page.get_by_role("link", name="01055500001")).to_be_visible()

    for planner, knows in zip(planners, (False, True), strict=True):
        visit_as(planner)
        page.goto(request_url)
        assert ["문서윤" in page.content(), "01055507777" in page.content()] == [knows, knows]
