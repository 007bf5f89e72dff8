"""Language models, and the confidence that each status of an answer needs. See docs/models.md and docs/guards.md."""

import os
from decimal import Decimal, InvalidOperation
from typing import Any

from django.core.exceptions import ImproperlyConfigured


def _number(name: str, default: str, most: int = 10**6) -> Decimal:
    written = os.environ.get(f"INSUREGRAPH_{name}", "").strip() or default
    try:
        if 0 <= Decimal(written) <= most:
            return Decimal(written)
    except InvalidOperation:
        pass
    raise ImproperlyConfigured(f"INSUREGRAPH_{name}은(는) 0부터 {most:,}까지의 수여야 합니다: {written}")


def _endpoint(prefix: str, base_url: str, model: str) -> dict[str, Any] | None:
    """A hosted service needs only its key, and a local server only its address and model."""
    given = {
        name: os.environ.get(f"INSUREGRAPH_{prefix}_{name}", "").strip()
        for name in ("BASE_URL", "API_KEY", "MODEL", "REASONING_EFFORT")
    }
    if not (given["API_KEY"] or given["BASE_URL"]):
        return None
    return {
        "base_url": given["BASE_URL"] or base_url,
        "api_key": given["API_KEY"],
        "model": given["MODEL"] or model,
        "reasoning_effort": given["REASONING_EFFORT"] or "none",
        "input_price": _number(f"{prefix}_INPUT_PRICE", "1"),
        "output_price": _number(f"{prefix}_OUTPUT_PRICE", "4"),
    }


_FIRST = _endpoint("LLM", "https://api.upstage.ai/v1", "solar-pro4")
_SECOND = _endpoint("LLM_SECOND", "https://api.openai.com/v1", "gpt-6-luna")
LLM_ENDPOINTS = [each for each in (_FIRST, _SECOND) if each]
LLM_CASCADE_BELOW = float(_number("LLM_CASCADE_BELOW", "0.7", 1))
LLM_TIMEOUT_SECONDS = float(_number("LLM_TIMEOUT_SECONDS", "8", 600))
LLM_MONTHLY_BUDGET = _number("LLM_MONTHLY_BUDGET", "50")  # US dollars, as the prices are

CONFIDENCE_BANDS = tuple(
    float(_number(f"CONFIDENCE_{name}", default, 1))
    for name, default in (("ANSWER", "0.90"), ("CAUTION", "0.75"), ("REVIEW", "0.60"))
)
if sorted(CONFIDENCE_BANDS, reverse=True) != list(CONFIDENCE_BANDS) or not all(CONFIDENCE_BANDS):
    raise ImproperlyConfigured(
        "INSUREGRAPH_CONFIDENCE_ANSWER, _CAUTION, _REVIEW는 큰 수부터 차례대로, 0보다 커야 합니다."
    )
