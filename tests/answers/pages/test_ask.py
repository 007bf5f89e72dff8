from datetime import timedelta

import pytest
from django.utils import timezone

from answers import actions, drafting
from answers.actions import ask
from answers.models import Question
from answers.result import Answer, Choice, Citation, Finding, Step, Verdict
from answers.wording import DISCLAIMER
from common.refusal import Refusal
from policies.models import Edition, Insurer
from policies.structure.tree import Span
from tests.demo_editions import queries_for

EIGHTH_MONTH = "가입금액 3천, 25.4.10 가입, 8개월째 위암이면 얼마?"
LIFE_FILE = "demo-life-cancer-2025.pdf"


def post(client, text, *editions, url="/"):
    return client.post(url, {"question": text, "edition": editions}, follow=True)


def answering(monkeypatch, edition, **fields):
    citation = Citation(edition, LIFE_FILE, "주계약", "제1조", 1, "<b>지어낸 조항</b>", (Span(1, 0, 5),), "c")
    finding = Finding(edition, "지어낸 담보", Verdict.PAYABLE, 7_770_000, (Step("지어낸 계산", "c"),))
    given = Answer("지급 대상, 777만원입니다.", **{"findings": (finding,), "citations": (citation,)} | fields)
    monkeypatch.setattr(drafting, "guarded_answer", lambda *args, **kwargs: given)


def test_answer_opens_with_verdict_and_amount_and_links_its_clause(owner_client, demo):
    response = post(owner_client, EIGHTH_MONTH, demo.life)

    html = response.text
    assert html.index("<h2>지급 대상</h2>") < html.index('<p class="amount">1,500만원</p>') < html.index("근거 조항")
    assert DISCLAIMER in html
    assert owner_client.get(response.context["explanation"].citations[0].url).status_code == 200
    assert [bar.level.label for bar in response.context["charts"][0].bars] == ["면책", "50%", "100%"]
    kinds = [node["data"]["kind"] for node in response.context["path"].elements()["nodes"]]
    assert kinds[:4] == ["disease", "disease", "coverage", "clause"]


def test_copied_text_names_clauses_and_ends_with_the_disclaimer(owner_client, demo):
    copied = post(owner_client, EIGHTH_MONTH, demo.life).context["explanation"].copy()

    assert copied.startswith("지급 대상")
    assert "[근거]" in copied
    assert copied.endswith(DISCLAIMER)
    assert copied.count(DISCLAIMER) == 1


def test_follow_up_recomputes_on_the_same_product(owner_client, owner, demo):
    first = ask(owner, EIGHTH_MONTH, [demo.life])

    second = post(owner_client, "그럼 2년 뒤면?", url=first.get_absolute_url()).context["question"]

    assert (second.follows, second.record.answer.amount_won) == (first, 30_000_000)


def test_product_named_in_the_question_is_found(owner, demo):
    assert [each.pk for each in ask(owner, "도담화재 새봄 암보험 갑상선암 보장돼요?").editions.all()] == [demo.general]


def test_question_without_a_product_is_kept_and_the_picker_opens(owner_client, demo):
    response = post(owner_client, "위암이면 나와요?")

    assert response.context["product_needed"]
    assert "위암이면 나와요?</textarea>" in response.text
    assert not Question.objects.exists()


def test_private_policy_answers_only_its_agency(client, colleague, outsider, private):
    assert ask(colleague, "갑상선암 보장돼요?", [private]).verdict == "payable"
    for user in (outsider, None):
        with pytest.raises(Refusal, match="찾을 수 없습니다"):
            ask(user, "갑상선암 보장돼요?", [private])
    with pytest.raises(actions.ProductNeeded):
        ask(outsider, "새봄 갑상선암 보장돼요?")
    client.force_login(outsider)
    assert "새봄" not in client.get("/").text


def test_answer_is_seen_and_followed_only_by_its_asker(client, owner, colleague, demo):
    question = ask(owner, EIGHTH_MONTH, [demo.life])
    assert client.get(question.get_absolute_url()).status_code == 302
    client.force_login(colleague)

    assert client.get(question.get_absolute_url()).status_code == 404
    assert post(client, "그럼 2년 뒤면?", url=question.get_absolute_url()).status_code == 404
    assert not client.get("/answers/").context["page"]
    with pytest.raises(Refusal, match="앞선 질문"):
        ask(colleague, "그럼 2년 뒤면?", follows=question)


@pytest.mark.parametrize(("text", "cause"), [(" \0\u200b ", "질문을 입력"), ("암" * 1001, "1,001자")])
def test_unusable_question_is_refused_with_its_cause(owner_client, demo, text, cause):
    response = post(owner_client, text, demo.life)

    assert response.status_code == 400
    assert cause in response.text


def test_rate_limit_is_per_user_and_passes(owner_client, owner, colleague, demo, monkeypatch):
    monkeypatch.setattr(actions, "QUESTIONS_PER_MINUTE", 1)
    ask(owner, EIGHTH_MONTH, [demo.life])

    assert post(owner_client, EIGHTH_MONTH, demo.life).status_code == 429
    assert ask(colleague, EIGHTH_MONTH, [demo.life]).verdict == "payable"
    Question.objects.update(asked_at=timezone.now() - timedelta(seconds=61))
    assert post(owner_client, EIGHTH_MONTH, demo.life).status_code == 200


def test_follow_ups_and_chosen_products_are_bounded(owner, demo, monkeypatch):
    monkeypatch.setattr(actions, "MOST_FOLLOW_UPS", 1)
    second = ask(owner, "그럼 2년 뒤면?", follows=ask(owner, EIGHTH_MONTH, [demo.life]))

    with pytest.raises(Refusal, match="새 질문"):
        ask(owner, "그럼 3년 뒤면?", follows=second)
    with pytest.raises(Refusal, match="10개까지"):
        ask(owner, EIGHTH_MONTH, range(11))


def test_graph_down_is_said_and_the_question_is_not_lost(owner_client, demo, graph_down):
    response = post(owner_client, EIGHTH_MONTH, demo.life)

    assert response.status_code == 503
    assert graph_down in response.text
    assert EIGHTH_MONTH in response.text


def test_past_answer_outlives_its_policy(owner_client, owner, demo):
    question = ask(owner, EIGHTH_MONTH, [demo.life])
    Edition.objects.filter(pk=demo.life).delete()

    html = owner_client.get(question.get_absolute_url()).text

    assert "1,500만원" in html
    assert "보험가입금액의 100%" in html


def test_doubtful_answer_shows_no_verdict_or_amount_anywhere(owner_client, demo, monkeypatch):
    answering(monkeypatch, demo.life, confidence=0.65, verdict=Verdict.PAYABLE, amount_won=7_770_000)

    html = post(owner_client, "얼마?", demo.life).text

    assert "판단 보류" in html
    assert "777" not in str(Question.objects.get().shown)
    assert "777만원" not in html
    assert "&lt;b&gt;지어낸 조항" in html


def test_choices_are_buttons_and_users_text_stays_text(owner_client, demo, monkeypatch):
    answering(
        monkeypatch, demo.life, confidence=0.8, verdict=Verdict.NEEDS_INPUT, choices=(Choice("1종", "1종이에요"),)
    )

    html = post(owner_client, "<script>얼마</script>", demo.life).text

    assert 'name="question" value="1종이에요">1종</button>' in html
    assert "보험사에 확인하세요" in html
    assert "<script>얼마" not in html


def test_every_suggested_question_gets_an_answer(owner_client, demo):
    suggestions = owner_client.get("/").context["suggestions"]

    answers = [post(owner_client, each.text, *(edition.pk for edition in each.editions)) for each in suggestions]

    assert len(answers) >= 4
    assert [each.context["question"].text for each in answers if each.context["question"].withheld] == []


def test_link_preselects_a_product(owner_client, demo):
    options = owner_client.get(f"/?edition={demo.brain}").context["options"]

    assert [option.id for option in options if option.chosen] == [options[0].id] == [demo.brain]
    assert owner_client.get("/?edition=x").status_code == 404


@pytest.mark.parametrize("url", ["/", "/answers/"])
def test_queries_do_not_grow_with_products_or_questions(owner_client, owner, demo, url):
    question = ask(owner, EIGHTH_MONTH, [demo.life])
    few = queries_for(owner_client, url)
    product = Edition.objects.get(pk=demo.life).product
    Edition.objects.bulk_create(Edition(product=product, name=f"가상 {n}", shared=True, ready=True) for n in range(500))
    for _ in range(40):
        question.pk = None
        question.save()

    assert queries_for(owner_client, url) == few


def test_history_is_searched_by_words(owner_client, owner, demo):
    wanted = ask(owner, "갑상선암 보장돼요?", [demo.general])
    ask(owner, EIGHTH_MONTH, [demo.life])

    assert list(owner_client.get("/answers/", {"q": "갑상선"}).context["page"]) == [wanted]


def test_admin_shows_an_answer_and_cannot_change_it(admin_client, owner, demo):
    url = f"/admin/answers/question/{ask(owner, EIGHTH_MONTH, [demo.life]).pk}/change/"

    assert "위암" in admin_client.get("/admin/answers/question/").text
    assert "1,500만원" in admin_client.get(url).text
    assert admin_client.post(url, {"text": "바꾼 질문"}).status_code == 403


def test_button_for_a_code_names_its_disease_and_replies_with_the_code(owner_client, demo, monkeypatch):
    choices = (Choice("C16", "C16"), Choice("C16 진단비 특약", "C16 진단비 특약"))
    answering(monkeypatch, demo.life, confidence=0.95, verdict=Verdict.NEEDS_INPUT, choices=choices)

    code, rider = post(owner_client, "암 보장돼요?", demo.life).context["answer"].choices

    assert code.label.startswith("C16 (위")
    assert (code.reply, rider) == ("C16", choices[1])


def test_answer_across_products_says_whose_each_chart_is(owner_client, demo):
    charts = post(owner_client, "갑상선암을 20% 이상 주는 상품은?").context["charts"]

    assert [chart.course.case for chart in charts] == ["무배당 새봄 암보험 2025-01", "무배당 한아름 암보험 2010-04"]


def test_only_demo_products_are_marked_as_fictional(owner_client, demo):
    assert "가상 상품" in post(owner_client, EIGHTH_MONTH, demo.life).text
    assert "가상 상품" in owner_client.get(f"/policies/{demo.life}/").text
    Insurer.objects.filter(products__editions=demo.life).update(name="다른생명")

    assert "가상 상품" not in owner_client.get(f"/policies/{demo.life}/").text


def test_the_picker_lists_what_is_chosen_then_own_uploads_and_the_demo_last(owner_client, owner, demo, private):
    Insurer.objects.filter(products__editions=private).update(name="흐린날화재")
    listed = [each.id for each in owner_client.get("/", {"edition": demo.old}).context["options"]]
    assert listed[:3] == [demo.old, private, demo.indemnity]
