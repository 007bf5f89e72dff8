"""Rules in one line of Korean."""

from knowledge.rules.coverage import Payment, Wait
from policies.figures.money import write_ratio, write_won


def describe_rate(payment: Payment) -> str:
    if payment.expense:
        return f"실제 {payment.expense}, {_rate(payment)} 한도"
    return _rate(payment) + " × 장해지급률" * payment.times_disability_rate


def _rate(payment: Payment) -> str:
    if payment.won is not None and payment.basis_won and payment.share is not None:
        printed = f"가입금액 {write_won(payment.basis_won)}당 {write_won(payment.won)}"
        return f"가입금액의 {write_ratio(payment.share)}({printed})"
    if payment.won is not None:
        return f"1구좌당 {write_won(payment.won)}" if payment.per_unit else write_won(payment.won)
    if payment.ratio is None:
        return "보험증권에 적힌 비율"
    return f"가입금액의 {write_ratio(payment.ratio)}"


def describe_payment(payment: Payment) -> str:
    when = ", ".join(condition.text for condition in payment.when)
    return f"{when}: {describe_rate(payment)}" if when else describe_rate(payment)


def describe_wait(wait: Wait) -> str:
    period = f"{wait.period}이 지난 날의 다음 날" if wait.period else "보험증권에 적힌 기간이 지난 뒤"
    waived = [
        "갱신계약" if wait.waived_on_renewal else "",
        f"보험나이 {wait.waived_under_age}세 미만" if wait.waived_under_age else "",
        "상해가 원인인 경우" if wait.waived_for_injury else "",
    ]
    exceptions = f" ({', '.join(filter(None, waived))} 제외)" if any(waived) else ""
    origin = "계약일" if wait.after is None else "앞선 진단확정일"
    return f"{origin}부터 {period}부터 보장{exceptions}"
