import pytest

from answers import actions
from common.refusal import Refusal


def test_a_search_of_the_catalogue_can_be_followed_up_past_the_limit_on_products(owner, demo, monkeypatch):
    monkeypatch.setattr(actions, "MOST_EDITIONS", 1)
    first = actions.ask(owner, "갑상선암을 20% 이상 주는 상품은?")
    second = actions.ask(owner, "그럼 10% 이상은?", follows=first)

    assert second.record.editions == first.record.editions
    assert "10% 이상" in second.record.answer.lead
    with pytest.raises(Refusal, match="1개까지"):
        actions.ask(owner, "위암 보장돼요?", [demo.life, demo.general])
