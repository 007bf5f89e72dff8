"""Turns that read policies."""

import io
import json

import pytest
from django.core.management import CommandError, call_command

from answers.actions import ProductNeeded, forget
from answers.batch import turn_fields
from answers.conversations.actions import say
from answers.conversations.models import Conversation, SavedFile, Turn
from answers.conversations.tools import policies
from answers.models import Question
from common.refusal import Refusal
from tests.demo_editions import queries_for

EIGHTH_MONTH = "가입금액 3천, 25.4.10 가입, 8개월째 위암이면 얼마?"


def result_of(turn):
    return turn.answering_steps[-1].result


def command(*arguments):
    out = io.StringIO()
    call_command("ask", *arguments, stdout=out)
    return [json.loads(line) for line in out.getvalue().splitlines()]


def test_follow_up_keeps_product_and_facts_across_other_turns(talk, demo):
    talk(EIGHTH_MONTH, editions=[demo.life])

    turn = talk("저장해줘", "그럼 2년 뒤면?")

    assert (turn.number, turn.editions, turn.question.record.answer.amount_won) == (3, [demo.life], 30_000_000)


@pytest.mark.parametrize(
    "text",
    [
        "청약철회는 언제까지 할 수 있나요?",
        "다른 고객인데 폐암 보장돼요?",
        "가입금액 1천인데 폐암 얼마?",
        "도담화재 새봄 암보험은?",
    ],
)
def test_question_that_stands_alone_inherits_no_facts(talk, demo, text):
    talk(EIGHTH_MONTH, editions=[demo.life])

    assert talk(text).question.follows is None


def test_naming_another_product_ends_the_inherited_choice(talk, demo):
    talk(EIGHTH_MONTH, editions=[demo.life])

    assert talk("도담화재 새봄 암보험 갑상선암 보장돼요?", editions=[demo.life]).editions == [demo.general]


def test_choice_button_answers_what_was_asked_back(owner_client, talk, demo):
    first = talk("25.4.10 가입, 8개월째 위암이면 얼마?", editions=[demo.life])

    response = owner_client.post(first.conversation.get_absolute_url(), {"question": "가입금액 3천"}, follow=True)

    assert response.context["last"].question.record.answer.amount_won == 15_000_000


def test_refused_request_is_kept_in_the_form_and_not_stored(owner_client, talk, demo):
    url = talk("면책기간이 뭐야?").conversation.get_absolute_url()

    response = owner_client.post(url, {"question": "위암이면 나와요?", "picker": "1"})

    assert (response.status_code, response.context["product_needed"]) == (400, True)
    assert 'value="위암이면 나와요?"' in response.text
    assert Turn.objects.count() == 1


def test_policy_search_quotes_only_what_the_user_may_see(talk, outsider, private, owner):
    own, foreign = (result_of(say(user, "갑상선암 약관 찾아줘")) for user in (owner, outsider))

    assert any("새봄" in item.title for item in own.items)
    assert foreign.found
    assert not any("새봄" in source.place for source in foreign.sources)
    assert result_of(talk("우주여행 약관 찾아줘")).lead == "관련 약관을 찾을 수 없습니다."


def test_large_catalogue_is_narrowed_by_headings_and_says_so(talk, demo, monkeypatch):
    monkeypatch.setattr(policies, "_EDITIONS_SEARCHED", 1)

    result = result_of(talk("뇌졸중 약관 찾아줘"))

    assert ["두근두근" in item.title for item in result.items] == [True]
    assert "1개만" in result.notes[0]


def test_failed_search_still_saves_its_message(talk, demo, graph_down):
    turn = talk("갑상선암 약관 찾아서 저장해줘")

    assert [step.status for step in turn.steps] == ["failed", "done"]
    assert graph_down in turn.saved[0].file.read().decode()


@pytest.mark.parametrize(("term", "printed"), [("유사암", "유사암"), ("면책기간", "90일")])
def test_term_comes_with_the_chosen_policys_own_clause(talk, demo, term, printed):
    turn = talk(f"{term}이 뭐야? 저장해줘", editions=[demo.general])

    quote = turn.question.record.answer.citations[0].quote
    assert printed in quote
    assert turn_fields(turn)["citations"][0]["quote"] == quote
    assert [quote.splitlines()[0] in file.file.read().decode() for file in turn.saved] == [True] * 4


def test_summary_of_a_policy_and_of_one_rider_cite_their_clauses(talk, demo):
    whole = result_of(talk("이 약관 요약해줘", editions=[demo.general]))
    rider = result_of(talk("유사암진단비 특약 요약해줘"))

    waits = [line for item in whole.items for line in item.lines if "90일" in line.text]
    assert "90일" in whole.sources[waits[0].source - 1].quote
    assert 0 < len(rider.items) < len(whole.items)
    assert all("유사암" in item.title for item in rider.items)


def test_summary_of_one_matter_is_the_policys_answer(talk, demo):
    turn = talk("청약철회 기간 요약해줘", editions=[demo.life])

    assert "철회" in turn.question.record.answer.citations[0].quote


def test_comparison_needs_products_and_cites_each(talk, demo):
    with pytest.raises(ProductNeeded, match="2~4개"):
        talk("비교해줘", editions=[demo.life])

    turn = talk("도담화재 새봄 암보험이랑 가온누리생명 한아름 암보험 비교해서 저장해줘")

    assert {source.document for source in result_of(turn).sources} >= {
        "demo-general-cancer.pdf",
        "demo-life-cancer-2025.pdf",
    }
    assert "| 면책기간 |" in turn.saved[0].file.read().decode()


def test_rulings_stand_beside_a_disputed_answer_only(owner_client, talk, demo, library):
    disputed = talk("갑상선암 림프절 전이 청구 가능?", editions=[demo.old]).question
    plain = talk("다른 고객인데 갑상선암 보장돼요?").question

    html = owner_client.get(disputed.get_absolute_url()).text

    assert disputed.verdict == "disputed"
    assert html.index("약관이 아니며") < html.index("림프절 전이의 암진단비 청구 사건")
    assert "관련 판례" not in owner_client.get(plain.get_absolute_url()).text


def test_forgotten_question_takes_its_turn_and_every_file_that_holds_it(
    talk, demo, own_storage, django_capture_on_commit_callbacks
):
    asked = talk(EIGHTH_MONTH, editions=[demo.life])
    talk("저장해줘", "전체 저장해줘")
    other = talk("역선택 논문 찾아서 저장해줘")

    with django_capture_on_commit_callbacks(execute=True):
        forget([asked.question])

    assert {file.turn for file in SavedFile.objects.all()} == {other}
    assert not any("위암" in path.read_text() for path in own_storage.rglob("*.*"))
    assert "위암" not in Conversation.objects.visible_to(asked.conversation.user).get().title


def test_deleted_conversation_takes_its_questions(owner_client, talk, demo):
    turn = talk(f"{EIGHTH_MONTH} 저장해줘", editions=[demo.life])
    assert "1,500만원" in turn.saved[0].file.read().decode()

    owner_client.post(f"/conversations/{turn.conversation_id}/delete/")

    assert not any(model.objects.exists() for model in (Conversation, Question, SavedFile))
    with pytest.raises(Refusal, match="삭제된 대화"):
        talk("면책기간이 뭐야?")


def test_queries_do_not_grow_with_turns_or_files(owner_client, talk, demo):
    turn = talk(f"{EIGHTH_MONTH} 저장해줘", "전체 저장해줘", editions=[demo.life])
    urls = ["/", "/conversations/", "/conversations/files/", turn.conversation.get_absolute_url()]
    few = [queries_for(owner_client, url) for url in urls]

    talk("그럼 2년 뒤면? 저장해줘", "역선택 논문 찾아서 저장해줘", "전체 저장해줘")

    assert [queries_for(owner_client, url) for url in urls] == few


def test_command_resumes_lists_exports_and_deletes(talk, demo, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    owners = talk("위암 논문 찾아줘").conversation_id
    [first] = command(EIGHTH_MONTH, "--document", "demo-life-cancer-2025.pdf")
    number = str(first["conversation"])

    [second] = command("그럼 2년 뒤면? 저장해줘", "--conversation", number)

    assert (second["turn"], second["amount_won"], len(second["files"])) == (2, 30_000_000, 1)
    assert [line["title"] for line in command("--list", "위암")] == [EIGHTH_MONTH]
    assert [line["turn"] for line in command("--show", number)] == [1, 2]
    assert len(command("--export", number)) == 3
    assert (tmp_path / f"conversation_{number}.zip").exists()
    command("--delete", number)
    assert command("--list") == []
    with pytest.raises(CommandError, match="없습니다"):
        command("--show", str(owners))
