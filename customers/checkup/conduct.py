"""Planners compete on their proposal: never on price or gifts, and without naming products or contacts."""

import re
from functools import cache
from pathlib import Path

import yaml
from django.utils.translation import gettext as _

from accounts.models import User
from answers.guards.phrasebook import letters_of
from answers.guards.phrases import load_phrasebook
from common.masking import mask
from customers.scripts.compliance import find_marks, find_spans
from policies.models import Edition

_SHORTEST_NAME = 6  # letters; a shorter one, such as 암보험, is a kind of product


def faults_in(text: str, planner: User) -> list[str]:
    spans = [(mark.start, mark.end, mark.advice) for mark in find_marks(text, load_phrasebook())]
    spans += [
        (start, end, rule["advice"]) for rule in _rules() for start, end, _rest in find_spans(text, rule["pattern"])
    ]
    faults = [f"‘{text[start:end]}’: {advice}" for start, end, advice in sorted(spans)]
    if not faults and re.search(r"\[(?:전화번호|이메일|주민등록번호|번호)\]", mask(text)):
        faults.append(_("전화번호나 이메일 같은 개인정보는 적을 수 없습니다."))
    letters = letters_of(text)
    for name in Edition.objects.visible_to(planner).values_list("name", flat=True).distinct():
        core = letters_of(re.sub(r"무배당|\([^()]*\)|\d{4}", "", name))
        if len(core) >= _SHORTEST_NAME and core in letters:
            faults.append(_("‘%s’: 제안 단계에서는 상품 이름을 적을 수 없습니다.") % name)
    return list(dict.fromkeys(faults))


@cache
def _rules() -> list[dict[str, str]]:
    rules: list[dict[str, str]] = yaml.safe_load(Path(__file__).with_suffix(".yaml").read_text("utf-8"))
    return rules
