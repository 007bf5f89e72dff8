"""The demo policies and the questions suggested for them."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import yaml


@dataclass(frozen=True, slots=True)
class DemoPolicy:
    key: str
    insurer: str
    product: str
    edition: str  # YYYY-MM

    @property
    def file_name(self) -> str:
        return f"demo-{self.key}.pdf"


@dataclass(frozen=True, slots=True)
class SuggestedQuestion:
    text: str
    policies: tuple[DemoPolicy, ...]


def demo_policies() -> list[DemoPolicy]:
    return [DemoPolicy(**policy) for policy in _catalogue()["policies"]]


def is_fictional(insurer: object) -> bool:
    """Demo products stand among real ones, and must never be taken for one."""
    return str(insurer) in _insurers()


def demo_policy(key: str) -> DemoPolicy:
    return {policy.key: policy for policy in demo_policies()}[key]


def suggested_questions() -> list[SuggestedQuestion]:
    return [
        SuggestedQuestion(question["text"], tuple(map(demo_policy, question["policies"])))
        for question in _catalogue()["questions"]
    ]


@cache
def _insurers() -> frozenset[str]:
    return frozenset(policy.insurer for policy in demo_policies())


@cache
def _catalogue() -> dict[str, Any]:
    return yaml.safe_load(Path(__file__).with_name("catalogue.yaml").read_text("utf-8"))
