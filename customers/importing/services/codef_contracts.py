"""CODEF's lists of fixed-sum and indemnity contracts to contracts."""

from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from datetime import date

from customers.entries import ContractEntry, RiderEntry
from customers.importing.parsing.found import Found, FoundContract, Person, Remark
from customers.importing.parsing.values import Unreadable, monthly, read_term
from customers.importing.parsing.words import meaning, same_name
from customers.importing.services.benefits import without_twins
from customers.importing.services.codef import SERVICE
from customers.importing.services.wire import Json, day, talking_to, won


def read_contracts(data: Json, customer_name: str, born: date | None) -> Found:
    contracts, notes = [], []
    with talking_to(SERVICE):
        # One policy can be in both lists.
        policies: dict[tuple[str, ...], list[Json]] = defaultdict(list)
        for each in (*(data.get("resFlatRateContractList") or ()), *(data.get("resActualLossContractList") or ())):
            number = _number(each)
            hidden = each["resInsuranceName"] if not number or "*" in number else ""
            policies[each["resCompanyNm"], number, hidden].append(each)
        for parts in policies.values():
            product = parts[0]["resInsuranceName"]
            benefits = [(part, each) for part in parts for each in part.get("resCoverageLists") or ()]
            own = [each for part, each in benefits if _insures(part | each, customer_name)]
            if len(own) < len(benefits):
                notes.append(Remark(product, "피보험자가 다른 사람인 보장은 가져오지 않습니다."))
            if own or not benefits:
                entry = _contract(parts, own, born)
                contracts.append(FoundContract(entry, product))
                if entry.status is None:
                    notes.append(Remark(product, "계약 상태를 알 수 없습니다. 유지 중인지 확인해 주세요."))
    return Found((Person(contracts=tuple(contracts)),) if contracts else (), notes=tuple(notes))


def _number(policy: Json) -> str:
    written = [policy.get(name) or "" for name in ("resPolicyNumberHid", "resPolicyNumber")]
    return min(filter(None, written), key=lambda number: number.count("*"), default="")


def _insures(benefit: Json, customer_name: str) -> bool:
    return not benefit.get("resInsuredPerson") or same_name(benefit["resInsuredPerson"], customer_name)


def _contract(parts: Sequence[Json], benefits: Sequence[Json], born: date | None) -> ContractEntry:
    policy = parts[0]
    # An indemnity contract has no dates of its own.
    starts = (day(each.get("commStartDate")) for each in benefits)
    start = day(policy.get("commStartDate")) or min(filter(None, starts), default=None)
    pays_until = None
    with suppress(Unreadable):
        pays_until = read_term(policy.get("resPaymentPeriod") or "", paying=True).end(start, born)
    cycle = meaning("cycles", policy.get("resPaymentCycle") or "")
    return ContractEntry(
        insurer=policy["resCompanyNm"],
        product=policy["resInsuranceName"],
        number=_number(policy) or None,
        status=meaning("statuses", policy.get("resContractStatus") or ""),
        contract_date=start,
        expires_on=day(policy.get("commEndDate")),
        monthly_premium_won=monthly(won(policy.get("resPremium")), cycle),
        pays_until=pays_until,
        riders=without_twins([_benefit(each, start) for each in benefits]) or None,
    )


def _benefit(benefit: Json, contract_date: date | None) -> RiderEntry:
    start = day(benefit.get("commStartDate"))
    name = benefit.get("resCoverageName") or benefit["resAgreementType"]
    return RiderEntry(
        name=f"{name}(실손)" if benefit.get("resType") == "실손의료비" and "실손" not in name else name,
        insured_won=won(benefit.get("resCoverageAmount")),
        status=meaning("statuses", benefit.get("resCoverageStatus") or "정상") or "lapsed",
        starts_on=start if start != contract_date else None,
        expires_on=day(benefit.get("commEndDate")),
        standard_code=benefit.get("resCoverageCode") or None,
    )
