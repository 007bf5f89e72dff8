"""Freezing a report, and letting a customer in."""

import re
import secrets
from collections.abc import Sequence
from dataclasses import replace
from datetime import timedelta
from hashlib import sha256
from typing import Any

from django.contrib.auth.hashers import check_password, make_password
from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import audit, plans, throttle
from accounts.models import User
from answers.explaining import Explanation
from answers.guards.phrases import load_phrasebook
from answers.models import Question
from answers.result import Status, Verdict
from answers.templatetags.answers import is_fictional
from answers.wording import DISCLAIMER
from common.refusal import Refusal
from common.text import printable
from customers.coverage import analyse
from customers.models import Contract, Customer
from customers.models import Status as Standing
from customers.reports.models import MOST_WRONG_PINS, PlannerCard, Report
from customers.reports.snapshot import Card, ContractLine, Scenario, Snapshot
from customers.scripts.compliance import find_marks
from customers.validation import refuse_resident_number, save_checked
from knowledge.graph.errors import GraphUnavailable

DEFAULT_DAYS, MOST_DAYS = 14, 90
MOST_SCENARIOS = 5
LONGEST_MESSAGE = 1000
REPORTS_PER_HOUR = 60
_SOURCES_LISTED = 12


def card_of(user: User) -> PlannerCard:
    return PlannerCard.objects.filter(user=user).first() or PlannerCard(user=user, name=user.get_full_name())


def reportable(customer: Customer) -> QuerySet[Question]:
    """Answers that were given in full, and that neither a correction nor a change of contracts has overtaken."""
    shown = customer.questions.filter(status__in=(Status.ANSWERED, Status.CAUTION), outdated_at=None)
    changed_at = Customer.objects.filter(pk=customer.pk).values("changed_at")
    return shown.filter(asked_at__gte=changed_at).exclude(verdict=Verdict.NEEDS_INPUT)


def create_report(
    customer: Customer,
    *,
    questions: Sequence[int] = (),
    message: str = "",
    days: int = DEFAULT_DAYS,
    pin: str = "",
    card: PlannerCard | None = None,
) -> Report:
    user = customer.owner
    plans.require(user, "customer_reports")
    if not 1 <= days <= MOST_DAYS:
        raise Refusal("invalid", _("열람 기간은 1일에서 {limit}일까지입니다.").format(limit=MOST_DAYS))
    if pin and not re.fullmatch("[0-9]{4,8}", pin):
        raise Refusal("invalid", _("비밀번호는 숫자 4~8자리입니다."))
    if not customer.contracts.exists():
        raise Refusal("no_contract", _("계약을 먼저 넣어 주세요."))
    throttle.limit(f"reports:{user.pk}", REPORTS_PER_HOUR, 3600)
    card = card or card_of(user)
    save_checked(card)
    snapshot = _snapshot(customer, card, _checked(message), _scenarios(customer, questions))
    token = secrets.token_urlsafe(24)
    with transaction.atomic():
        report = Report.objects.create(
            customer=customer,
            frozen=snapshot.to_json(),
            token=token,
            token_hash=_hash(token),
            pin_hash=make_password(pin) if pin else "",
            expires_at=timezone.now() + timedelta(days),
        )
        audit.record(user, "share", report)
    return report


def _checked(message: str) -> str:
    message = printable(message)
    refuse_resident_number(message, _("인사말"))
    if len(message) > LONGEST_MESSAGE:
        raise Refusal("too_long", _("인사말은 {limit:,}자까지 쓸 수 있습니다.").format(limit=LONGEST_MESSAGE))
    if marks := find_marks(message, load_phrasebook(), ()):
        found = " ".join(f"'{message[mark.start : mark.end]}': {mark.advice}" for mark in marks[:3])
        raise Refusal("forbidden_phrase", _("고객에게 쓸 수 없는 표현이 있습니다: {found}").format(found=found))
    return message


def _scenarios(customer: Customer, ids: Sequence[int]) -> tuple[Scenario, ...]:
    if len(set(ids)) > MOST_SCENARIOS:
        raise Refusal("invalid", _("답변은 {limit}개까지 넣을 수 있습니다.").format(limit=MOST_SCENARIOS))
    questions = list(reportable(customer).filter(pk__in=ids).order_by("pk"))
    if len(questions) < len(set(ids)):
        raise Refusal("question_unknown", _("이 고객의 지금 계약으로 답이 나온 질문만 보고서에 넣을 수 있습니다."))
    return tuple(
        Scenario(
            " → ".join(each.text for each in (*question.earlier(), question)),
            replace(question.record.answer, citations=(), choices=()),
            tuple(dict.fromkeys(each.place for each in Explanation(question.record).citations))[:_SOURCES_LISTED],
            _("보험사 확인이 필요한 내용이 있습니다.") if question.status == Status.CAUTION else "",
        )
        for question in questions
    )


def _snapshot(customer: Customer, card: PlannerCard, message: str, scenarios: tuple[Scenario, ...]) -> Snapshot:
    try:
        analysis = analyse(customer)
    except GraphUnavailable as error:
        raise Refusal("graph_unavailable", str(error)) from error
    user, contracts = customer.owner, list(customer.contracts.prefetch_related("riders"))
    agency = "" if user.agency.name in (user.username, user.get_full_name()) else user.agency.name
    return Snapshot(
        customer=customer.name,
        card=Card(card.name, agency, card.phone, card.email, user.registration_number, user.is_verified_planner),
        message=message,
        analysis=analysis,
        contracts=tuple(map(_line, contracts)),
        scenarios=scenarios,
        disclaimers=(
            DISCLAIMER,
            analysis.notice,
            _("보유 금액은 면책·감액기간이 지난 뒤의 것이며, 약관이 보상하지 않는 사유에는 지급되지 않습니다."),
            _("해지하고 새로 가입하면 거절되거나 보험료가 오를 수 있고, 면책·감액기간이 다시 시작됩니다."),
        ),
        fictional=customer.fictional or any(is_fictional(each.insurer) for each in contracts),
    )


def _line(contract: Contract) -> ContractLine:
    riders = tuple(
        (each.name if each.status == Standing.ACTIVE else f"{each.name}({each.get_status_display()})", each.insured_won)
        for each in contract.riders.all()
    )
    status = str(contract.get_status_display())
    return ContractLine(str(contract), contract.contract_date, status, contract.monthly_premium_won, riders)


def revoke(report: Report) -> None:
    if Report.objects.filter(pk=report.pk, revoked_at=None).update(revoked_at=timezone.now()):
        audit.record(report.customer.owner, "revoke", report)
    report.refresh_from_db()


def open_report(token: str) -> Report | None:
    """None alike for a link that never was and for one that has ended."""
    report = Report.objects.filter(token_hash=_hash(token), customer__owner__is_active=True).first()
    return report if report and report.state == "open" else None


def accepts_pin(report: Report, pin: str) -> bool:
    """A try is counted before it is checked, so that tries sent together cannot exceed the limit."""
    row = Report.objects.filter(pk=report.pk)
    if not row.filter(wrong_pins__lt=MOST_WRONG_PINS).update(wrong_pins=F("wrong_pins") + 1):
        return False
    if right := check_password(pin[:20], report.pin_hash):
        row.update(wrong_pins=F("wrong_pins") - 1)
    return right


def note_view(report: Report) -> None:
    Report.objects.filter(pk=report.pk).update(views=F("views") + 1)
    audit.record(None, "view", report)


def withdraw_reports(customer: Customer) -> None:
    customer.reports.all().delete()


def reports_of(user: User) -> dict[str, Any]:
    cards = PlannerCard.objects.filter(user=user).values("name", "phone", "email")
    return {"planner_card": cards.first(), "reports": [each.frozen for each in Report.objects.visible_to(user)]}


def _hash(token: str) -> str:
    return sha256(token.encode()).hexdigest()
