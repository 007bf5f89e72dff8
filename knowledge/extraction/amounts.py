"""Phrases that say how much is paid, and the provisos that reduce it."""

import re
from dataclasses import dataclass, replace
from decimal import Decimal

from knowledge.extraction.text import BRACKETED
from knowledge.extraction.windows import windows_in
from knowledge.rules.conditions import Condition
from knowledge.rules.coverage import Payment
from policies.figures.money import find_amounts

_WON = r"(?<![\d,.])(?:\d[\d,.]*(?:[천백]?만|억|천))+(?:\d[\d,]*)?원|(?<![\d,.])\d[\d,]{3,}원"
_AMOUNT = re.compile(
    r"(?:가입금액|(?<=보험증권에기재된)금액|(?<=에기재된)일당액)\"?(?:(?:의|×|x|X)?\(?(?:(?P<percent>\d+(?:\.\d+)?)\)?%|(?P<times>\d+(?:\.\d+)?)배|(?P<blank>\)%))|(?P<whole>전액)?(?!한도|[이은과]|[의×]\d))"
    rf"|(?P<won>{_WON})(?!이상|미만|이하|초과|[을를]?한도|기준|당)"
    r"|(?<![\d.])(?P<bare>\d+(?:\.\d+)?)%(?!이상|미만|이하|초과|~|선지급)"
)
_TAIL = re.compile(rf"(?:에?해당액|에?해당하는금액|상당액|[을를]?지급(?!사유|금액|기준)|{BRACKETED})*")
_AFTER_AN_EVENT = re.compile(r"(?:진단|확정|사고|수술|입원|퇴원|발생|받은)(?:일|날)로?부터[^\d]{0,8}\d")
CHANGES_AMOUNT = re.compile(
    r"\d%(?!이상|미만|이하|초과)|감액|삭감|반만지급|\d만원(?!이상|미만|이하|초과)|\d배[를로액]|[액금비]의\d+(?:분의|/)\d"
)
_TAKEN_OFF = re.compile(r"(?:에?해당하는금액|해당액|상당액)?[을를]?(?:감액|삭감|차감|공제)")
_CAPPED = re.compile(
    rf"(?P<expense>벌금액?|[가-힣]{{0,5}}(?:비용|의료비|치료비|손해액?))(?:전액|{BRACKETED}|으로실제부담한금액)?[을를](?:1?사고(?:당|마다)|사고1회당|이|특별약관의?|특약의?|보험증권에기재된)*"
    rf"(?:(?P<won>{_WON})|(?:보험)?가입금액)[을를의]?한도(?:로|내에서)"
)
_DISABILITY_RATE = re.compile(
    r"지급률(?:을.{0,24}가입금액에|을)곱|[×xX*]\(?(?:해당)?(?:후유)?(?:장해)?지급[률율]|지급[률율]\)?[×xX*]"
)


@dataclass(frozen=True, slots=True)
class Priced:
    start: int
    end: int
    payment: Payment
    tail: str  # the brackets after the figure
    following: str = ""  # the words after those


@dataclass(frozen=True, slots=True)
class Reduction:
    window: Condition
    clause: str
    factor: Decimal | None  # of the full amount; None when `payment` gives the reduced amount itself
    payment: Payment
    lead: str  # the words before the amount, which may confine it to some contracts, causes or diseases


def find_priced(text: str, clause: str) -> list[Priced]:
    """The amounts that stand outside brackets."""
    masked = re.sub(
        BRACKETED, lambda group: group[0] if re.fullmatch(r"\([\d.]*\)", group[0]) else "_" * len(group[0]), text
    )
    found: list[Priced] = []
    for match in _AMOUNT.finditer(masked):
        tail = _TAIL.match(text, match.end())
        if tail and not (found and match.start() < found[-1].end):
            payment = replace(_payment(match, clause), times_disability_rate=bool(_DISABILITY_RATE.search(text)))
            found.append(Priced(match.start(), tail.end(), payment, tail[0], text[tail.end() : tail.end() + 40]))
    return found


def capped_expense(sentence: str, clause: str) -> Priced | None:
    """ "벌금액을 500만원 한도로", when the sentence holds no other figure that could change the sum."""
    match = _CAPPED.search(sentence)
    if match is None or CHANGES_AMOUNT.search(sentence[: match.start()] + sentence[match.end() :]):
        return None
    cap = find_amounts(match["won"] or "")
    payment = Payment((clause,), won=cap[0].won) if cap else Payment((clause,), ratio=Decimal(1))
    expense = re.sub(r".*(?:받은|부담한|부담하는|실제|소요된|들어간)(?=..)", "", match["expense"])
    return Priced(match.start(), match.end(), replace(payment, expense=expense), "")


def find_reductions(text: str, clause: str) -> list[Reduction]:
    """ "1년 미만이면 50%": a window, and the amount that follows it before the next window."""
    found = []
    start = 0
    for match in _AMOUNT.finditer(text):
        if not (match["percent"] or match["bare"] or match["won"]):
            continue
        lead, start = text[start : match.start()], match.end()
        lead = lead[max(lead.rfind("(다만"), lead.rfind("(단"), 0) :]
        windows = windows_in(lead)
        if len(windows) == 1 and windows[0].until and not _AFTER_AN_EVENT.search(lead):
            payment = _payment(match, clause)
            factor = payment.ratio if match["bare"] else None
            if payment.ratio and _TAKEN_OFF.match(text, match.end()):
                factor = 1 - payment.ratio
            found.append(Reduction(windows[0], clause, factor, payment, lead))
    return found


def basis_in(text: str) -> tuple[int | None, bool]:
    """The insured amount that a table's sums are given for, and whether they are per 구좌."""
    basis = re.search(
        rf"기준(?:금액:?|:?[^:)]{{0,14}}?가입금액:?)({_WON})|가입금액:?({_WON})\)?(?:기준|당)|기준:?[^:)]{{0,14}}?1구좌|1?구좌(?:당|기준)",
        text,
    )
    if basis is None:
        return None, False
    written = basis[1] or basis[2]
    amounts = find_amounts(written or "")
    return (amounts[0].won, False) if amounts else (None, not written)


def basis_of_column(heading: str) -> int | None:
    match = re.fullmatch(rf"(?:특약)?(?:보험)?가입금액:?({_WON})(?:기준|인경우)?", heading)
    amounts = find_amounts(match[1]) if match else []
    return amounts[0].won if amounts else None


def _payment(match: re.Match[str], clause: str) -> Payment:
    if match["won"]:
        amounts = find_amounts(match["won"])
        return Payment((clause,), won=amounts[0].won if amounts else None)
    if match["blank"]:
        return Payment((clause,))
    percent = match["percent"] or match["bare"]
    return Payment((clause,), ratio=Decimal(percent) / 100 if percent else Decimal(match["times"] or 1))
