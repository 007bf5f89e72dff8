"""One insurer's MyData answers to contracts."""

from contextlib import suppress

from customers.entries import ContractEntry, RiderEntry
from customers.importing.parsing.found import Found, FoundContract, Person, Remark
from customers.importing.parsing.values import monthly
from customers.importing.parsing.words import meaning, same_name
from customers.importing.services.benefits import without_twins
from customers.importing.services.mydata import PAGE_SIZE, Session, Unavailable
from customers.importing.services.wire import Json, day, talking_to, won
from knowledge.extraction.standard_codes import standard_name

_STATUSES = {"02": "active", "04": "lapsed", "05": "expired", "06": "expired"}
_BENEFIT_STATUSES = {
    **dict.fromkeys("01", "active"),
    **dict.fromkeys("26", "expired"),
    **dict.fromkeys("35", "cancelled"),
    **dict.fromkeys("47", "lapsed"),
}
_INDEMNITY_KINDS = {
    "1": "입원",
    "2": "통원",
    "3": "입원·통원",
    "4": "처방조제",
    "5": "외래",
    "6": "노후실손",
    "7": "요양병원",
    "8": "상급병실차액",
}
_INDEMNITY_NAMES = {"100": "상해 실손의료비", "200": "질병 실손의료비", "300": "상해·질병 실손의료비"}
_THOUSANDS = 1000  # only coverage_amt is in thousands of won


def fetch_contracts(session: Session, customer_name: str) -> Found:
    """Everything is fetched before anything is returned, so a failure midway leaves nothing behind."""
    contracts, notes = [], []
    with talking_to(session.client.provider.name):
        listed = session.pages("GET", "insurances", "insu_list", limit=str(PAGE_SIZE))
        for policy in {each["insu_num"]: each for each in listed}.values():
            remarks: list[str] = []
            if str(policy["is_consent"]).lower() != "true":
                remarks.append("전송에 동의하지 않은 계약이어서 가져오지 않습니다.")
            else:
                try:
                    if entry := _contract(session, policy, customer_name, remarks):
                        contracts.append(FoundContract(entry, entry.product))
                except Unavailable as error:
                    remarks.append(error.message)
            notes += [Remark(policy["prod_name"], text) for text in remarks]
    return Found((Person(contracts=tuple(contracts)),) if contracts else (), notes=tuple(notes))


def _contract(session: Session, policy: Json, customer_name: str, remarks: list[str]) -> ContractEntry | None:
    number = policy["insu_num"]
    basic = session.detail("insurances/basic", insu_num=number)
    insured = basic.get("insured_list") or []
    own = [each for each in insured if same_name(each["insured_name"], customer_name)]
    if insured and not own:
        remarks.append("피보험자가 다른 사람이어서 가져오지 않습니다.")
        return None
    status = _STATUSES.get(policy["insu_status"])
    if status is None:
        remarks.append("계약 상태를 알 수 없습니다. 유지 중인지 확인해 주세요.")
    payment: Json = {}
    with suppress(Unavailable):
        payment = session.detail("insurances/payment", insu_num=number)
    if not (_in_won(basic) and _in_won(payment)):
        remarks.append("외화로 된 금액은 비워 둡니다.")
    issued = day(basic.get("issue_date"))
    # The list of benefits does not say whose they are, so a policy of several people is read by its riders.
    riders = _benefits(session, number, basic) if len(insured) < 2 and _in_won(basic) else ()
    riders = riders or (_riders(session, number, basic, own[0]) if own else ())
    premium = won(payment.get("pay_amt")) if _in_won(payment) else None
    return ContractEntry(
        insurer=session.client.provider.name,
        product=policy["prod_name"],
        number=number,
        status=status,
        contract_date=issued,
        expires_on=day(basic.get("exp_date")),
        monthly_premium_won=monthly(premium, meaning("cycles", payment.get("pay_cycle", ""))),
        pays_until=day(payment.get("pay_end_date")),
        riders=riders or None,
    )


def _benefits(session: Session, number: str, basic: Json) -> tuple[RiderEntry, ...]:
    listed = []
    with suppress(Unavailable):
        listed = list(session.pages("POST", "insurances/coverages", "coverage_list", insu_num=number))
    return without_twins(
        [
            RiderEntry(
                name=_benefit_name(each),
                insured_won=won(each.get("coverage_amt"), _THOUSANDS),
                status=_BENEFIT_STATUSES.get(each["status"], "lapsed"),  # cover of unknown standing is not counted
                starts_on=day(each.get("start_date")) if each.get("start_date") != basic.get("issue_date") else None,
                expires_on=day(each.get("end_date")),
                standard_code=each["coverage_code"],
            )
            for each in listed
        ]
    )


def _benefit_name(benefit: Json) -> str:
    code, kind = benefit["coverage_code"], _INDEMNITY_KINDS.get(benefit.get("type", ""), "")
    name: str = benefit.get("coverage_name") or _INDEMNITY_NAMES.get(code) or f"{standard_name(code)}({code})"
    return f"{name}({kind})" if kind not in name else name


def _riders(session: Session, number: str, basic: Json, insured: Json) -> tuple[RiderEntry, ...]:
    request = {"insu_num": number, "insured_no": insured["insured_no"]}
    riders = [
        RiderEntry(
            name=each["contract_name"],
            insured_won=won(each.get("contract_face_amt")) if _in_won(each) else None,
            status=_STATUSES.get(each["contract_status"], "lapsed"),
            expires_on=day(each.get("contract_exp_date")),
        )
        for each in session.pages("POST", "insurances/contracts", "contract_list", **request)
    ]
    face = won(basic.get("face_amt")) if _in_won(basic) else None
    has_main = face and str(insured.get("is_primary")).lower() == "true"
    return (RiderEntry("주계약", face), *riders) if has_main else tuple(riders)


def _in_won(answer: Json) -> bool:
    return answer.get("currency_code") in (None, "", "KRW")
