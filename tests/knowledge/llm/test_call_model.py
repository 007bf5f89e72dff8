import runpy
from datetime import timedelta
from decimal import Decimal

import pytest
from django.core.exceptions import ImproperlyConfigured
from django.db import connection
from django.utils import timezone
from pydantic import BaseModel

from insuregraph.settings import llm
from knowledge.llm.client import available, complete
from knowledge.llm.ledger import drop_old_replies, forget_replies, spent_this_month
from knowledge.llm.models import CachedReply, ModelCall
from knowledge.llm.prompts import Prompt
from tests.model_server import Raw


class Said(BaseModel):
    text: str
    support: float | None = None


def ask(question="질문", **options):
    return complete(Prompt("test", "답하세요."), {"lines": [question]}, Said, **options)


def test_reply_is_parsed_costed_and_cached(model):
    model.reply = {"text": "위암"}
    assert ask().value.text == ask().value.text == "위암"
    call = ModelCall.objects.get()
    assert (call.outcome, call.input_tokens, call.output_tokens, call.cost) == ("ok", 1000, 250, Decimal("0.002"))
    (request,) = model.requests
    assert (request["reasoning_effort"], request["response_format"]["json_schema"]["strict"]) == ("none", True)
    with connection.cursor() as cursor:
        cursor.execute("SELECT content FROM llm_cachedreply")
        assert "text" not in cursor.fetchone()[0]
    ask("다른 질문")
    assert len(model.requests) == 2


def test_details_are_masked_before_they_leave(model):
    ask("다온 010-2345-6789", names=["다온"])
    assert model.sent == [{"lines": ["[이름] [전화번호]"]}]


@pytest.mark.parametrize(
    ("reply", "outcome"),
    [
        (Raw(status=429), "rate_limited"),
        (Raw(status=403), "denied"),
        (Raw(status=503), "error"),
        (Raw(refusal="안 됩니다"), "refused"),
        (Raw(finish_reason="length"), "cut_off"),
        (Raw('{"text": 3}'), "invalid"),
        (Raw('{"text": "\\u0000"}'), "invalid"),
        (Raw(body=b"<html>"), "invalid"),
        (Raw("x" * 300_000), "invalid"),
        (Raw(hang=True), "timeout"),
    ],
)
def test_failure_is_recorded_and_not_cached(model, settings, reply, outcome):
    model.reply, settings.LLM_TIMEOUT_SECONDS = reply, 0.05 if reply.hang else 5
    assert ask() is None
    assert (ModelCall.objects.get().outcome, CachedReply.objects.count()) == (outcome, 0)


@pytest.mark.parametrize(
    ("first", "second", "chosen", "calls"),
    [
        (0.7, 0.9, "first", 1),
        (0.69, 0.9, "second", 2),
        (0.6, 0.3, "first", 2),
        (0, 0, None, 2),
        (None, 0.8, "second", 2),
    ],
)
def test_second_model_is_tried_under_the_threshold(model, settings, first, second, chosen, calls):
    settings.LLM_ENDPOINTS = [model.endpoint("first"), model.endpoint("second")]
    model.reply = Raw(status=429) if first is None else {"text": "", "support": first}
    model.second_reply = {"text": "", "support": second}
    reply = ask(confidence=lambda said: said.support)
    assert (reply and reply.model, len(model.requests)) == (chosen, calls)


def test_budget_stops_calls_until_next_month(model, settings):
    model.reply, settings.LLM_MONTHLY_BUDGET = {"text": "답"}, Decimal("0.012")
    assert [bool(ask(str(number))) for number in range(4)] == [True, True, False, False]
    assert spent_this_month() == Decimal("0.004")
    assert ask("0")  # from the cache
    ModelCall.objects.update(called_at=timezone.now() - timedelta(days=32))
    assert ask("3")


def test_failing_service_is_rested(model):
    for _ in range(5):
        ask()
    assert (len(model.requests), available()) == (3, False)
    ModelCall.objects.update(called_at=timezone.now() - timedelta(minutes=2))
    assert available()


def test_replies_are_erased_by_subject_and_by_age(model):
    model.reply = {"text": "답"}
    ask(about=["customer:1"]), ask(about=["customer:2"]), ask("다른 질문", about=["customer:3"])
    forget_replies(["customer:2"])
    assert CachedReply.objects.count() == 1
    CachedReply.objects.update(saved_at=timezone.now() - timedelta(days=31))
    drop_old_replies()
    assert not CachedReply.objects.exists()


def test_nothing_is_asked_without_a_model(db):
    assert ask() is None
    assert not ModelCall.objects.exists()


def test_key_alone_chooses_solar(monkeypatch):
    monkeypatch.setenv("INSUREGRAPH_LLM_API_KEY", "key")
    (endpoint,) = runpy.run_path(llm.__file__)["LLM_ENDPOINTS"]
    assert (endpoint["base_url"], endpoint["model"]) == ("https://api.upstage.ai/v1", "solar-pro4")


@pytest.mark.parametrize(
    ("name", "value"), [("LLM_MONTHLY_BUDGET", "많이"), ("CONFIDENCE_ANSWER", "90"), ("CONFIDENCE_REVIEW", "0.8")]
)
def test_bad_setting_is_named(monkeypatch, name, value):
    monkeypatch.setenv(f"INSUREGRAPH_{name}", value)
    with pytest.raises(ImproperlyConfigured, match=name.rpartition("_")[2]):
        runpy.run_path(llm.__file__)
