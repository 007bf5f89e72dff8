import pytest
from django.urls import reverse

from accounts import quota
from answers.actions import ask
from answers.models import Question
from policies.models import Document
from tests.accounts.threads import at_once
from tests.demo_editions import _ingested_rows

QUESTION = "가입금액 3천, 25.4.10 가입, 8개월째 위암이면 얼마?"


@pytest.mark.django_db(transaction=True)
def test_fifty_parallel_questions_on_free_spend_exactly_ten(graph, owner, owner_client):
    for model, rows in _ingested_rows().items():
        model.objects.bulk_create(rows)
    edition = Document.objects.get(name="demo-life-cancer-2025.pdf").edition_id

    def answered():
        try:
            return bool(ask(owner, QUESTION, [edition]))
        except quota.QuotaExceeded:
            return False

    assert sum(at_once(50, answered)) == 10
    assert (Question.objects.count(), quota.usage(owner).used) == (10, 10)

    refused = owner_client.post(reverse("answers:ask"), {"question": QUESTION, "edition": edition}, follow=True)
    assert "10회를 모두 썼습니다" in refused.text
    assert "요금제 올리기" in refused.text
