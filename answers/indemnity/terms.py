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
from policies.figures.money import find_amounts, write_ratio

_ONLY_NARROWING = {"stay", "visit", "injury", "illness", "comparing", "one_occasion", "large_hospital"}
_OF_A_STAY = (CapKind.PER_STAY, CapKind.ROOM_PER_DAY, CapKind.OUT_OF_POCKET)
_IN_FULL = {str(Cost.MANUAL): "도수치료·체외충격파치료·증식치료"}
_MOST_IN_LEAD, _MOST_CLAUSES = 8, 6
_CONFIDENCE = 0.92


def describe_terms(text: str, contracts: Sequence[Contract], ontology: Ontology) -> Answer | None:
    """None unless the question asks only for those, and every benefit that it means was read in full."""
    said = Utterance(text)
    if len(contracts) == 1 and (later := _later_sessions(said, contracts[0])):
        return later
    first = [kind for kind, pattern in words()["cap_asked"].items() if any(said.find(pattern))]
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
    ceilings = {cap.size for each in contracts for cap in _ceilings(each.covers)}
    if not {amount.won for amount in find_amounts(text)} <= ceilings | {each.won for each in claim.insured}:
        return None  # the question takes another ceiling for granted
    costs = _costs_named(claim, text)
    told = [(contract, _rules(contract, claim, costs, asked, first)) for contract in contracts]
    if not all(steps for _, steps in told):
        return None
    names = [contract.reader.edition.product for contract in contracts]
    leads = [_lead(steps, _MOST_IN_LEAD // min(len(told), 2)) for _, steps in told]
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


def _later_sessions(said: Utterance, contract: Contract) -> Answer | None:
    """What the terms require of 도수치료 beyond the first sessions, in their own words."""
    if not (any(said.find(words()["labels"]["manual"])) and any(said.find(words()["asks_about_later_sessions"]))):
        return None
    for cap in (cap for cover in contract.covers for cap in cover.caps if cap.kind is CapKind.UNPROVEN_COUNT):
        passage = contract.reader.passage(cap.clause)
        if passage and not find_amounts(said.text, spoken=True):
            edition, quote = contract.reader.edition, " ".join(passage.clause.text.split())
            return Answer(
                f"최초 {cap.size}회를 넘으면 증상의 개선이나 병변의 호전이 확인되어야 보상합니다.",
                _CONFIDENCE,
                findings=(Finding(edition.id, edition.product, steps=(Step(f"약관: {quote}", cap.clause),)),),
                citations=tuple(cite_all(contract.reader, [cap.clause])),
            )
    return None


def _lead(steps: Sequence[Step], most: int) -> str:
    """The rules of one special treatment follow its name, said once."""
    groups: dict[str, list[str]] = {}
    for step in steps:
        name = next((str(cost) for cost in SPECIAL_COSTS if step.text.startswith(cost)), "")
        groups.setdefault(name or step.text, []).append(step.text.removeprefix(name).strip() if name else "")
    said = [f"{_IN_FULL.get(name, name)} {', '.join(rules)}".strip() for name, rules in groups.items()]
    return " / ".join(said[:most]) + (" 등" if len(said) > most else "")


def _costs_named(claim: Claim, text: str) -> set[Cost]:
    """Empty when the question is about every kind."""
    named = {line.cost for line in claim.lines if line.cost}
    if not named and any(line.pharmacy for line in claim.lines):
        return {Cost.COVERED, Cost.UNCOVERED}
    items = named - {Cost.COVERED, Cost.UNCOVERED}
    return items or (set(SPECIAL_COSTS) if re.search("3대 ?비급여", text) else named)


def _rules(contract: Contract, claim: Claim, costs: set[Cost], asked: set[str], first: list[str]) -> list[Step]:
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
    if any(line.pharmacy for line in claim.lines) and any(cover.no_pharmacy_clause for cover in covers):
        return []
    if costs == {Cost.ROOM}:
        asked = {"copay", "cap"}  # the share and the daily limit are one rule to a planner
    found: dict[str, list[tuple[IndemnityCover, str]]] = {}
    stay = known.setting is Setting.STAY
    for cover in covers:
        rider = f"[{cover.name}] " if cover.sold_with_won else ""  # the same benefit is also sold with other rules
        for copay in cover.copays if "copay" in asked else ():
            if _copay_fits(
                copay, claim, costs, apart=any(Facility.PHARMACY in each.facilities for each in cover.copays)
            ):
                found.setdefault(rider + _copay_text(copay), []).append((cover, copay.clauses[0]))
        for cap in sorted(cover.caps, key=lambda cap: cap.kind not in first):
            wanted = "cap" in asked or (cap.kind is CapKind.OUT_OF_POCKET and ("ceiling" in asked or stay))
            if wanted and _cap_fits(cap, claim, costs):
                found.setdefault(rider + _cap_text(cap, cover), []).append((cover, cap.clause))
        if "ceiling" in asked and _ceilings(contract.covers) and _has_no_ceiling(cover):
            text = f"{_classes(cover.costs[:1])} 입원에는 자기부담 상한이 적용되지 않습니다."
            found.setdefault(text, []).append((cover, cover.copays[0].clauses[0]))
    return [Step(_cause_of([cover for cover, _ in own], covers) + text, own[0][1]) for text, own in found.items()]


def _ceilings(covers: Sequence[IndemnityCover]) -> list[Cap]:
    return [cap for cover in covers for cap in cover.caps if cap.kind is CapKind.OUT_OF_POCKET]


def _has_no_ceiling(cover: IndemnityCover) -> bool:
    return cover.costs[0] is Cost.UNCOVERED and Setting.STAY in cover.settings and not _ceilings([cover])


def _cause_of(having: Sequence[IndemnityCover], covers: Sequence[IndemnityCover]) -> str:
    """Said only when injury and illness differ."""
    causes = {cause for cover in having for cause in cover.causes}
    return "" if causes == {cause for cover in covers for cause in cover.causes} else f"{causes.pop()} "


def _copay_fits(copay: Copay, claim: Claim, costs: set[Cost], *, apart: bool) -> bool:
    known = claim.known
    places = {known.facility, Facility.PHARMACY} if known.facility else set(Facility)
    if claim.lines and all(line.pharmacy for line in claim.lines) and "visit" not in claim.flags and apart:
        places = {Facility.PHARMACY}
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
    text = " ".join(filter(None, (copay.plan, _classes(copay.costs), where, "자기부담", copay.formula)))
    if copay.uncovered_ratio is not None and not copay.least_won:
        return f"{text}(급여 {write_ratio(1 - copay.ratio)}, 비급여 {write_ratio(1 - copay.uncovered_ratio)} 보상)"
    return f"{text}({write_ratio(1 - copay.ratio)} 보상)" if only_a_share else text


def _classes(costs: Sequence[Cost]) -> str:
    """Unsaid where a rule is for 급여 and 비급여 alike."""
    return "" if {Cost.COVERED, Cost.UNCOVERED} <= set(costs) else "·".join(costs)


def _cap_text(cap: Cap, cover: IndemnityCover) -> str:
    costs = "" if cap.costs else _classes([cost for cost in cover.costs if cost is not Cost.ROOM])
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
