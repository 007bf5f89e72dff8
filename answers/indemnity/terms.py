"""Deductibles and limits, told from the rules that settle claims. Their tables read badly as text."""

import re
from collections.abc import Sequence

from answers.citing import cite_all
from answers.indemnity.facts import Claim
from answers.indemnity.settlement import Contract
from answers.indemnity.understanding import read_claim
from answers.indemnity.vocabulary import words
from answers.lookup.inquiry import one_product
from answers.result import Answer, Finding, Step, Verdict
from answers.understanding.utterance import Utterance
from knowledge.indemnity.rules import SPECIAL_COSTS, Cap, CapKind, Copay, Cost, Facility, IndemnityCover, Setting
from knowledge.ontology.ontology import Ontology
from policies.figures.money import write_ratio

_ONLY_NARROWING = {"stay", "visit", "injury", "illness", "comparing", "one_occasion", "large_hospital"}
_OF_A_STAY = (CapKind.PER_STAY, CapKind.ROOM_PER_DAY, CapKind.OUT_OF_POCKET)
_IN_FULL = {str(Cost.MANUAL): "도수치료·체외충격파치료·증식치료"}
_MOST_IN_LEAD, _MOST_CLAUSES = 4, 6
_CONFIDENCE = 0.92


def describe_terms(text: str, contracts: Sequence[Contract], ontology: Ontology) -> Answer | None:
    """None unless the question asks only for those, and every benefit that it means was read in full."""
    said = Utterance(text)
    asked = {kind for kind, pattern in words()["terms_asked"].items() if said.take(pattern)}
    if not asked or "\n" in text or (len(contracts) > 1 and one_product([each.reader for each in contracts])):
        return None  # two editions are compared word by word
    if any(said.find(words()["asks_more_than_figures"])):
        return None
    said.take(words()["asking_about_terms"])
    claim = read_claim(said, [each.reader.edition for each in contracts], ontology)
    if generations := [each for each in claim.unread if "세대" in each]:
        return Answer(f"{generations[0]}의 조건은 이 약관에 나오지 않습니다.", _CONFIDENCE, Verdict.NOT_IN_DOCUMENT)
    if claim.unread or claim.quoted or claim.priced or claim.subjects or claim.illness or claim.flags - _ONLY_NARROWING:
        return None
    costs = _costs_named(claim, text)
    told = [(contract, _rules(contract, claim, costs, asked)) for contract in contracts]
    if not all(steps for _, steps in told):
        return None
    names = [contract.reader.edition.product for contract in contracts]
    leads = [_lead(steps) for _, steps in told]
    return Answer(
        leads[0] if len(told) == 1 else " ".join(f"▸{name}: {lead}" for name, lead in zip(names, leads, strict=True)),
        _CONFIDENCE,
        findings=tuple(
            Finding(contract.reader.edition.id, name, steps=tuple(steps))
            for name, (contract, steps) in zip(names, told, strict=True)
        ),
        citations=tuple(
            citation
            for contract, steps in told
            for citation in cite_all(contract.reader, (step.clause for step in steps))[:_MOST_CLAUSES]
        ),
    )


def _lead(steps: Sequence[Step]) -> str:
    """The rules of one special treatment follow its name, said once."""
    groups: dict[str, list[str]] = {}
    for step in steps:
        name = next((str(cost) for cost in SPECIAL_COSTS if step.text.startswith(cost)), "")
        groups.setdefault(name or step.text, []).append(step.text.removeprefix(name).strip() if name else "")
    said = [f"{_IN_FULL.get(name, name)} {', '.join(rules)}".strip() for name, rules in groups.items()]
    return " / ".join(said[:_MOST_IN_LEAD]) + (" 등" if len(said) > _MOST_IN_LEAD else "")


def _costs_named(claim: Claim, text: str) -> set[Cost]:
    """Empty when the question is about every kind."""
    named = {line.cost for line in claim.lines if line.cost}
    items = named - {Cost.COVERED, Cost.UNCOVERED}
    return items or (set(SPECIAL_COSTS) if re.search("3대 ?비급여", text) else named)


def _rules(contract: Contract, claim: Claim, costs: set[Cost], asked: set[str]) -> list[Step]:
    known = claim.known
    covers = [
        cover
        for cover in contract.covers
        if not cover.abroad
        and (known.cause is None or known.cause in cover.causes)
        and (known.setting is None or known.setting in cover.settings)
        and (not costs or costs & set(cover.costs))
    ]
    covers = [cover for cover in covers if cover.on_a_trip == ("on_a_trip" in claim.flags)] or covers
    if any(cover.gaps or cover.ocr or cover.severe is not None for cover in covers):
        return []
    found: dict[str, list[tuple[IndemnityCover, str]]] = {}
    for cover in covers:
        rider = f"[{cover.name}] " if cover.sold_with_won else ""  # the same benefit is also sold with other rules
        for copay in cover.copays if "copay" in asked else ():
            if _copay_fits(copay, claim, costs):
                found.setdefault(rider + _copay_text(copay), []).append((cover, copay.clauses[0]))
        for cap in cover.caps if "cap" in asked else ():
            if _cap_fits(cap, claim, costs):
                found.setdefault(rider + _cap_text(cap, cover), []).append((cover, cap.clause))
    return [Step(_cause_of([cover for cover, _ in own], covers) + text, own[0][1]) for text, own in found.items()]


def _cause_of(having: Sequence[IndemnityCover], covers: Sequence[IndemnityCover]) -> str:
    """Said only when injury and illness differ."""
    causes = {cause for cover in having for cause in cover.causes}
    return "" if causes == {cause for cover in covers for cause in cover.causes} else f"{causes.pop()} "


def _copay_fits(copay: Copay, claim: Claim, costs: set[Cost]) -> bool:
    known = claim.known
    places = {known.facility, Facility.PHARMACY} if known.facility else set(Facility)
    return (
        (known.setting is None or known.setting in copay.settings)
        and (not costs or bool(costs & set(copay.costs)))
        and (not copay.facilities or bool(places & set(copay.facilities)))
        and (not copay.plan or copay.plan.startswith(known.plan or ""))
    )


def _copay_text(copay: Copay) -> str:
    only_a_share = copay.ratio and not (copay.least_won or copay.first_won or copay.uncovered_ratio)
    everywhere = len(set(copay.facilities) - {Facility.PHARMACY}) == len(Facility) - 1
    places = f"({'·'.join(copay.facilities)})" if copay.facilities and not everywhere else ""
    where = "·".join(copay.settings) + places
    text = " ".join(filter(None, (copay.plan, "·".join(copay.costs), where, "자기부담", copay.formula)))
    return f"{text}({write_ratio(1 - copay.ratio)} 보상)" if only_a_share else text


def _cap_text(cap: Cap, cover: IndemnityCover) -> str:
    costs = "" if cap.costs else "·".join(cost for cost in cover.costs if cost is not Cost.ROOM)
    setting = cover.settings[0] if len(cover.settings) == 1 and cover.settings[0] not in cap.kind else ""
    return " ".join(filter(None, (costs, setting, cap.text)))


def _cap_fits(cap: Cap, claim: Claim, costs: set[Cost]) -> bool:
    if costs == {Cost.ROOM}:
        return cap.kind is CapKind.ROOM_PER_DAY
    of_a_visit = cap.kind is CapKind.PER_VISIT or (cap.kind is CapKind.COUNT and not cap.costs)
    own = Setting.VISIT if of_a_visit else Setting.STAY if cap.kind in _OF_A_STAY else None
    if own and claim.known.setting not in (None, own):
        return False
    return not (costs and cap.costs) or bool(costs & set(cap.costs))
