"""What a sentence does, judged by its wording alone: nothing, if it is boilerplate of a known kind."""

import re
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path

import yaml

from knowledge.extraction.amounts import CHANGES_AMOUNT
from knowledge.extraction.statements import REFUSES
from knowledge.extraction.subjects import subjects_of
from knowledge.extraction.text import without_brackets
from knowledge.rules.conditions import Fact
from knowledge.rules.coverage import Effect

ONLY = re.compile(
    r"한하[여며]|한[합함]|한정|한도|(?:에|에게|에서|대해서|대하여|까지|경우|때)만(?![기료성])|만을|야(?:만|합니다|하며)|까지로"
)
_ARITHMETIC = re.compile(
    r"[두세]배|\d할|반(?:으로|만)|[십백천]만원|[액금비]의일부(?:만|를)|\d[을를]곱|[액금비][을를](?:넘|초과)[가-힣]{1,3}(?:없|못)"
    r"|(?:납입한보험료|기납입보험료)[을를만]+지급|\d년에걸쳐|체[증감]|비율을곱"
)
_NO_CHANGE = re.compile(
    r"\(감액[있없]음\)|(?:보험료|가입금액)[을를]감액(?:한경우|하는경우|하거나)|감액(?=되지|하지|없|이?후의)"
)
_JOINT = re.compile(r"(?:(?<=면제|지급|보장|보상|적용|소멸)(?:하며|하되|하나|되며|되나)|(?<=제외)하고),?(?![^()]*\))")
_GRANTS_IN_A_CASE = re.compile(r"(?:때|경우)에(?:보험금을)?지급합니다")


@dataclass(frozen=True, slots=True)
class _Kind:
    pattern: re.Pattern[str]
    may: frozenset[str]
    widens: bool


@lru_cache(maxsize=10_000)
def effect_of(text: str, *, names_a_disease: bool = False) -> Effect | None:
    """None for boilerplate, which every clause of the sentence has to be. `names_a_disease`: one the terms do not."""
    parts = [(part, _signals(part) | ({"disease"} if names_a_disease else set())) for part in _JOINT.split(text)]
    kinds = [
        next((kind for kind in _kinds() if kind.pattern.search(part) and signals <= kind.may), None)
        for part, signals in parts
    ]
    unread = {signal for (_, signals), kind in zip(parts, kinds, strict=True) if not kind for signal in signals}
    if unread & {"amount", "rate", "cut"}:
        return Effect.AMOUNT
    if "refuse" in unread:
        return Effect.LIMITS
    if "only" in unread:
        return Effect.ONLY
    if unread:
        return Effect.UNCLEAR
    if any(kinds):
        return Effect.WIDENS if all(kind.widens for kind in kinds if kind) else None
    return Effect.QUALIFIES


def _signals(text: str) -> frozenset[str]:
    outside = without_brackets(text)
    facts = {each.fact for each in subjects_of(text)}
    of_disability = "장해" in text and not re.search(r"[액금]의[\d.]+%[을를만]|\d만원", text)
    sums = _NO_CHANGE.sub("", text)
    present = {
        "cut": re.search("감액|삭감", sums),
        "refuse": REFUSES.search(outside),
        "rate" if of_disability else "amount": CHANGES_AMOUNT.search(re.sub("감액|삭감", "", sums))
        or _ARITHMETIC.search(text),
        "only": ONLY.search(outside) or _GRANTS_IN_A_CASE.search(outside),
        "time": Fact.ELAPSED in facts,
        "person": facts & {Fact.AGE, Fact.SEX},
        "stay": Fact.STAY_DAYS in facts,
    }
    return frozenset(name for name, found in present.items() if found)


@cache
def _kinds() -> tuple[_Kind, ...]:
    kinds = yaml.safe_load(Path(__file__).with_suffix(".yaml").read_text("utf-8"))
    return tuple(
        _Kind(re.compile(kind["pattern"]), frozenset(kind.get("may", ())), kind.get("widens", False))
        for kind in kinds.values()
    )
