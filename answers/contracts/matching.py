"""Which edition governs a contract, and which part of it a certificate's line stands for."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from functools import lru_cache
from hashlib import sha256

from rapidfuzz import fuzz

from answers.contracts.words import words
from answers.understanding.rider_names import core_of
from knowledge.extraction.text import BRACKETED, bare
from knowledge.indemnity.rules import SPECIAL_COSTS, Cause, Cost, IndemnityCover
from knowledge.reader import CoverageName, EditionInfo, PolicyReader
from policies.structure.editions import NAME_CODE
from policies.structure.grouping import product_key
from policies.structure.insurers import canonical_insurer, without_insurer
from policies.structure.tree import SectionKind

_ALIKE = 70  # of 100: below this a name is not even suggested
_SHORTEST_PART = 4  # letters: 암보험 alone names no product
# Terms are reprinted about once a year, so a contract this much later may be on an edition that we lack.
_MONTHS_ON_SALE = 12
_SAYS_NOTHING = re.compile(r"무배당|무|비갱신형?|기본계약|주계약|\d+(?:년|세)(?:만기|납|갱신)|\d+구좌|")


@dataclass(frozen=True, slots=True)
class EditionMatch:
    edition: int | None
    sure: bool = False
    note: str = ""


@dataclass(frozen=True, slots=True)
class Target:
    """A section, or some of its benefits."""

    name: str
    section: str
    coverages: tuple[str, ...] = ()
    title: str = ""  # what a certificate would call it
    main: bool = False

    @property
    def key(self) -> str:
        return sha256(repr((self.section, self.coverages)).encode()).hexdigest()[:12]


def match_edition(insurer: str, product: str, day: date | None, catalogue: Sequence[EditionInfo]) -> EditionMatch:
    wanted = _product(product)
    own = [each for each in catalogue if bare(canonical_insurer(each.insurer)) == bare(canonical_insurer(insurer))]
    scores = {each: _product_likeness(wanted, _product(each.product)) for each in own}
    best = max(scores.values(), default=0)
    if best < _ALIKE:
        return EditionMatch(None, note="이 상품의 약관이 등록되어 있지 않습니다.")
    keys = {each.product_key or each.product for each in own if scores[each] == best}
    printings = sorted((each for each in own if (each.product_key or each.product) in keys), key=lambda e: e.edition)
    if day is None:
        return EditionMatch(printings[-1].id, note="계약일을 몰라 어느 판인지 정하지 못했습니다.")
    sold = [each for each in printings if each.edition <= f"{day:%Y-%m}"]
    if not sold:
        note = f"계약일에 판매되던 판이 없습니다. 등록된 가장 오래된 약관은 {printings[0].edition}판입니다."
        return EditionMatch(None, note=note)
    chosen = sold[-1]
    note = "상품명이 약관과 조금 다릅니다." if best < 100 else _doubt_about(chosen, sold, product, day)
    return EditionMatch(chosen.id, not note, note)


def _product_likeness(typed: str, printed: str) -> float:
    """People leave out most of a long name, so a part of one is at least worth suggesting."""
    shortened = len(typed) >= _SHORTEST_PART and typed in printed
    return max(fuzz.ratio(typed, printed), _ALIKE if shortened else 0)


def _doubt_about(chosen: EditionInfo, sold: list[EditionInfo], product: str, day: date) -> str:
    if not chosen.edition:
        return "약관에 판매 시기가 적혀 있지 않습니다."
    if sum(each.edition == chosen.edition for each in sold) > 1:
        return "같은 시기의 약관이 여럿 등록되어 있습니다."
    year, month = map(int, chosen.edition.split("-"))
    if code := NAME_CODE.search(product):
        agrees = (int(code["year"]), int(code["month"])) == (year % 100, month)
        return "" if agrees else f"상품명에 적힌 판과 등록된 {chosen.edition}판이 다릅니다."
    if (day.year - year) * 12 + day.month - month > _MONTHS_ON_SALE:
        return f"{chosen.edition}판이 나오고 1년이 넘어 가입했습니다. 그 사이 개정판이 있었을 수 있습니다."
    return ""


def _product(name: str) -> str:
    return without_insurer(product_key(name)).removesuffix("주계약")


def targets_in(reader: PolicyReader) -> list[Target]:
    benefits: dict[str, dict[str, str]] = {}
    named: list[CoverageName | IndemnityCover] = [*reader.coverage_names(), *reader.indemnity()]
    for each in named:
        benefits.setdefault(each.section, {})[each.id] = each.name
    targets = []
    for section in reader.sections():
        if section.kind in (SectionKind.MAIN, SectionKind.RIDER):
            main, own = section.kind is SectionKind.MAIN, benefits.get(section.id, {})
            name = " ".join(filter(None, [section.group, f"주계약({section.title})" if main else section.title]))
            targets.append(Target(name, section.id, (), section.title, main))
            targets += [
                Target(f"{name} › {benefit}", section.id, (key,) if len(own) > 1 else (), benefit)
                for key, benefit in own.items()
            ]
    return targets


def match_rider(
    name: str, reader: PolicyReader, targets: Sequence[Target], *, one_benefit: bool = False
) -> tuple[Target | None, bool]:
    """The best target, and whether it is certain. `one_benefit`: the line is known to give what one benefit pays."""
    if not one_benefit and re.search(words()["main_contract"], bare(name)):
        mains = [each for each in targets if each.main]
        if mains:
            return rank(name, mains)[0], len(mains) == 1
    exact = [each for each in targets if _signature(each.title) == _signature(name)]
    whole = [each for each in exact if not each.coverages]
    if found := whole or exact:
        alone = len({(each.section, each.coverages) for each in found}) == 1
        if one_benefit:
            return found[0], alone and len(found[0].coverages or reader.coverages([found[0].section])) <= 1
        return found[0], alone and _pays_its_insured_amount(found[0], name, reader)
    if covers := _indemnity_named(name, reader.indemnity()):
        sections = {cover.section for cover in covers}
        covers = [cover for cover in covers if cover.section == covers[0].section]
        label = ", ".join(dict.fromkeys(cover.name for cover in covers))
        return Target(label, covers[0].section, tuple(cover.id for cover in covers)), len(sections) == 1
    ranked = rank(name, targets)
    return (ranked[0] if ranked and _likeness(name, ranked[0]) >= _ALIKE else None), False


def rank(name: str, targets: Sequence[Target]) -> list[Target]:
    return sorted(targets, key=lambda each: (-_likeness(name, each), -fuzz.ratio(bare(name), bare(each.name))))


def _likeness(name: str, target: Target) -> float:
    return fuzz.ratio(_signature(name)[0], _signature(target.title)[0])


@lru_cache(maxsize=20_000)
def _signature(name: str) -> tuple[str, frozenset[str]]:
    """Brackets tell near-twin riders apart, so those that say anything must agree."""
    name = bare(name).translate(str.maketrans({"Ⅰ": "I", "Ⅱ": "II", "Ⅲ": "III", "Ⅳ": "IV", "Ⅴ": "V"}))
    inside = (re.sub(r"\W", "", part) for group in re.findall(BRACKETED, name) for part in group.split(","))
    return core_of(name), frozenset(part for part in inside if not _SAYS_NOTHING.fullmatch(part))


def _pays_its_insured_amount(target: Target, name: str, reader: PolicyReader) -> bool:
    """A line named for a benefit may show what the benefit pays, and not the insured amount that it is a share of."""
    section = next(each for each in reader.sections() if each.id == target.section)
    if not target.coverages and _signature(section.title) == _signature(name):
        return True
    coverages = [each for each in reader.coverages([target.section]) if each.id in (target.coverages or (each.id,))]
    return all(max((payment.share or 0 for payment in each.payments), default=1) == 1 for each in coverages)


def _indemnity_named(name: str, covers: Sequence[IndemnityCover]) -> list[IndemnityCover]:
    """Certificates word indemnity lines freely: 질병급여 실손의료비(입원), 비급여 도수치료."""
    name = bare(name)
    causes = {cause for cause in Cause if cause in name}
    specials = {
        cost
        for cost, pattern in zip(SPECIAL_COSTS, ("도수|3대", "주사|3대", "(?i:mri)|자기공명|3대"), strict=True)
        if re.search(pattern, name)
    }
    costs = specials or ({Cost.UNCOVERED} if "비급여" in name else {Cost.COVERED} if "급여" in name else set())
    if not (re.search(words()["indemnity_name"], name) or costs) or not (causes or costs) or "급여금" in name:
        return []
    return [
        cover
        for cover in covers
        if cover.abroad == ("해외" in name)
        and (not causes or causes & set(cover.causes))
        and (not costs or costs & set(cover.costs))
    ]
