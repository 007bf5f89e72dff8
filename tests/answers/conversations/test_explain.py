"""Terms and papers."""

import pytest

from answers.conversations.actions import say
from knowledge.library.models import Level, Reference, Term
from knowledge.llm.models import CachedReply
from knowledge.llm.prompts import MODEL_LABEL


def result_of(turn):
    return turn.answering_steps[-1].result


@pytest.mark.parametrize(("difficulty", "first"), [("easy", Level.BEGINNER), ("hard", Level.ADVANCED)])
def test_difficulty_picks_the_level_shown_first(owner_client, difficulty, first):
    html = owner_client.post("/", {"question": "대기기간이란?", "difficulty": difficulty}, follow=True).text

    assert f" checked>{first.label}" in html
    assert Term.objects.get(name="면책기간").elementary in html
    assert MODEL_LABEL in html


def test_other_term_comes_from_the_library_or_is_unknown(talk, library):
    known, unknown = result_of(talk("RAG가 뭐야?")), result_of(talk("양자얽힘이 뭐야?"))

    assert "검색 증강 생성" in known.sources[0].quote
    assert not known.levels
    assert "'양자얽힘'은(는) 모르는 용어입니다" in unknown.lead


@pytest.mark.parametrize(("advanced", "worded"), [("조항을 먼저 찾습니다.", True), ("환각을 93% 줄입니다.", False)])
def test_model_words_a_term_unless_it_invents_a_figure(talk, library, model, advanced, worded):
    model.reply = dict.fromkeys(Level.values, "책을 먼저 찾아봅니다.") | {"known": True, "advanced": advanced}

    turn = talk("RAG가 뭐야? 저장해줘")

    texts = [file.file.read().decode() for file in turn.saved]
    assert len(texts) == (4 if worded else 1)
    assert all((MODEL_LABEL in text) is worded for text in texts)


def test_summary_of_what_was_found_is_cut_from_its_passages(talk, library):
    result = result_of(talk("Transformer 논문 찾아줘", "요약해줘"))

    lines = [line for item in result.items for line in item.lines]
    assert len(lines) > 4
    assert all(line.text in result.sources[line.source - 1].quote for line in lines)


def test_summary_after_an_empty_search_is_skipped(talk, library):
    turn = talk("QuantumAI 논문 찾아서 요약해서 저장해줘")

    assert [step.status for step in turn.steps] == ["empty", "skipped", "done"]


def test_reference_is_summarised_by_its_number_only_for_those_who_see_it(owner, outsider, library):
    reference = Reference.objects.get(category="report")
    Reference.objects.update(agency=owner.agency)

    own, foreign = (say(user, f"참고자료 #{reference.pk} 요약해줘") for user in (owner, outsider))

    assert result_of(own).references == (reference.pk,)
    assert [step.status for step in foreign.steps] == ["empty", "skipped"]


@pytest.mark.parametrize(("passage", "worded"), [(2, True), (99, False)])
def test_models_summary_must_cite_a_passage(owner_client, talk, library, model, passage, worded):
    summary = {"sentences": [{"text": "면책기간의 효과를 살핍니다.", "passage": passage}]}
    model.reply = lambda data: summary if "passages" in data else {"queries": ["adverse selection"]}

    turn = talk("역선별 논문 요약해줘")

    assert (MODEL_LABEL in result_of(turn).notes) is worded
    assert (len(result_of(turn).items[0].lines) == 1) is worded
    owner_client.post(f"/conversations/{turn.conversation_id}/delete/")
    assert not CachedReply.objects.exists()
