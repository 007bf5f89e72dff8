"""What holds for every endpoint: keys, scopes, rates, errors, cursors and Idempotency-Key."""

from base64 import b64encode
from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone
from rest_framework.test import APIClient

from accounts import hooks
from accounts.models import Grant, Plan, RateWindow
from accounts.partners.api import idempotency
from accounts.partners.models import ApiKey, KeptResponse
from answers.api import asking
from answers.models import Question
from tests.api.clients import client_for, error_of

USAGE, ANSWERS = "/api/v1/usage/", "/api/v1/answers/"
ONCE = {"Idempotency-Key": "order-1"}


@pytest.fixture
def asked(demo):
    return {"question": "청약 철회는 언제까지 되나요?", "editions": [demo.life]}


def test_a_key_is_shown_once_kept_as_a_hash_and_stops_when_revoked(api, owner_client):
    made = owner_client.post(reverse("partners:new_key"), {"name": "전산", "scopes": ["usage:read"]})
    secret, key = made.context["secret"], made.context["key"]
    caller = APIClient(headers={"Authorization": f"Bearer {secret}"})
    assert caller.get(USAGE).json()["plan"] == "enterprise"
    assert secret not in owner_client.get(reverse("partners:overview")).text + str(ApiKey.objects.values())
    owner_client.post(reverse("partners:revoke_key", args=[key.pk]))
    assert error_of(caller.get(USAGE)) == (401, "invalid_key")


def test_a_session_is_no_key(owner_client):
    response = owner_client.get(USAGE)
    assert (*error_of(response), response["WWW-Authenticate"]) == (401, "invalid_key", "Bearer")


def test_keys_need_the_plan(api, owner_client):
    Grant.objects.all().delete()
    assert error_of(api.get(USAGE)) == (402, "plan_required")
    refused = owner_client.post(reverse("partners:new_key"), {"name": "전산", "scopes": ["usage:read"]})
    assert "Enterprise 요금제부터" in refused.text
    assert ApiKey.objects.count() == 1


def test_keys_stop_with_their_user_or_membership(api, owner, colleague):
    other = client_for(colleague)
    owner.is_active = False
    owner.save()
    hooks.member_left(colleague, colleague.agency)
    assert [each.get(USAGE).status_code for each in (api, other)] == [401, 401]


def test_a_key_does_only_what_its_scopes_allow(owner):
    reader = client_for(owner, ["answers:read"])
    assert reader.get(ANSWERS).status_code == 200
    assert error_of(reader.post(ANSWERS, {})) == error_of(reader.get(USAGE)) == (403, "scope_missing")


def test_a_users_keys_share_the_plans_rate(api, owner, colleague):
    Plan.objects.filter(code="enterprise").update(requests_per_minute=2)
    responses = [each.get(USAGE) for each in (api, api, client_for(owner), client_for(colleague))]
    assert [each.status_code for each in responses] == [200, 200, 429, 200]
    assert 0 < int(responses[2]["Retry-After"]) <= 60
    RateWindow.objects.update(ends_at=timezone.now())
    assert api.get(USAGE).status_code == 200


@pytest.mark.parametrize(
    ("method", "path", "body", "expected"),
    [
        ("GET", "nothing/", "", (404, "not_found")),
        ("GET", f"editions/{10**30}/", "", (404, "not_found")),
        ("GET", "editions/?q=%00", "", (400, "invalid")),
        ("GET", "editions/?cursor=x", "", (400, "invalid_cursor")),
        ("GET", f"editions/?cursor={b64encode(b'p=abc').decode()}", "", (400, "invalid_cursor")),
        ("GET", f"uploads/?cursor={b64encode(b'p=abc').decode()}", "", (400, "invalid_cursor")),
        ("PUT", "answers/", "{}", (405, "method_not_allowed")),
        ("POST", "uploads/", "{}", (415, "unsupported_media_type")),
        ("POST", "answers/", "{", (400, "bad_body")),
        pytest.param("POST", "answers/", '{"question": "암"}'.encode("cp949"), (400, "bad_body"), id="cp949"),
        pytest.param("POST", "answers/", "[" * 100_000, (400, "bad_body"), id="deep"),
        pytest.param("POST", "answers/", " " * 3_000_000, (413, "request_too_large"), id="large"),
        ("POST", "answers/", "[]", (400, "invalid")),
        ("POST", "answers/", '{"question": "\\ud800"}', (400, "invalid")),
        ("POST", "answers/", '\ufeff{"question": " "}', (422, "question_empty")),
    ],
)
def test_every_failure_has_one_shape_and_speaks_korean(api, method, path, body, expected):
    response = api.generic(method, f"/api/v1/{path}", body, "application/json", headers=ONCE)
    error = response.json()["error"]
    assert (error_of(response), set(error)) == (expected, {"code", "message", "details"})
    assert any("가" <= letter <= "힣" for letter in error["message"])


def test_an_invalid_field_is_named_by_its_path(api):
    error = api.post(f"{ANSWERS}batch/", {"questions": [{"question": "암"}, {"editions": [10**30]}]}).json()["error"]
    assert set(error["details"]) == {"questions.1.question", "questions.1.editions.0"}


def test_a_crash_keeps_the_shape_and_tells_nothing(api, asked, monkeypatch):
    monkeypatch.setattr(asking, "ask", lambda *given, **named: 1 / 0)
    response = api.post(ANSWERS, asked)
    assert error_of(response) == (500, "internal_error")
    assert "division" not in response.text


@pytest.mark.parametrize("path", ["editions/", "editions/{}/clauses/", "editions/{}/coverages/"])
def test_cursors_walk_a_list_once_in_both_directions(api, demo, path):
    url = f"/api/v1/{path.format(demo.life)}"
    pages = [api.get(url, {"limit": 1 if "coverages" in path else 4}).json()]
    while pages[-1]["next"]:
        pages.append(api.get(pages[-1]["next"]).json())
    assert [each for page in pages for each in page["results"]] == api.get(url, {"limit": 200}).json()["results"]
    assert api.get(pages[-1]["previous"]).json()["results"] == pages[-2]["results"]


def test_a_repeated_request_is_answered_from_memory(api, asked, colleague):
    first, second = (api.post(ANSWERS, asked, headers=ONCE) for _ in range(2))
    assert (second.status_code, second.json(), second["Idempotent-Replayed"]) == (201, first.json(), "true")
    assert (Question.objects.count(), api.get(USAGE).json()["used"]) == (1, 1)
    assert error_of(api.post(ANSWERS, asked | {"id": "b"}, headers=ONCE)) == (422, "idempotency_key_reused")
    assert client_for(colleague).post(ANSWERS, asked, headers=ONCE).json()["id"] != first.json()["id"]


def test_a_repeat_waits_for_the_request_that_is_running(api, asked, monkeypatch):
    ask, repeats = asking.ask, []

    def slow(*given, **named):
        repeats.append(api.post(ANSWERS, asked, headers=ONCE))
        return ask(*given, **named)

    monkeypatch.setattr(asking, "ask", slow)
    assert api.post(ANSWERS, asked, headers=ONCE).status_code == 201
    assert (*error_of(repeats[0]), repeats[0]["Retry-After"]) == (409, "request_in_progress", "1")


def test_a_key_is_free_again_after_a_failure_or_a_day(api, asked):
    assert api.post(ANSWERS, {}, headers=ONCE).status_code == 400
    for _ in range(2):
        assert api.post(ANSWERS, asked, headers=ONCE).status_code == 201
        KeptResponse.objects.update(expires_at=timezone.now() - timedelta(seconds=1))
    idempotency.forget_expired()
    assert (Question.objects.count(), KeptResponse.objects.count()) == (2, 0)
