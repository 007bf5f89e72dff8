"""The check-up: a consumer asks, planners propose, the consumer picks one."""

from typing import Any

from django.conf import settings
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import audit
from accounts.models import User
from accounts.notifications import notify
from accounts.throttle import limit
from common.refusal import Refusal
from customers.actions import own_profile, save_customer
from customers.checkup.conduct import faults_in
from customers.checkup.models import Proposal, Request
from customers.checkup.summary import anonymous_summary
from customers.models import Customer

MOST_PROPOSALS = 10  # for one request
REQUESTS_A_DAY = 3
PROPOSALS_A_DAY = 30
_DAY = 24 * 3600


def switched_on() -> bool:
    return settings.CHECKUP


@transaction.atomic
def start_profile(user: User, **details: Any) -> Customer:
    User.objects.select_for_update().get(pk=user.pk)
    return own_profile(user) or save_customer(Customer(owner=user, is_self=True, **details), consent=True)


def publish(customer: Customer, *, region: str, concern: str) -> Request:
    if not customer.contracts.exists():
        raise Refusal("no_contracts", _("가입한 보험을 먼저 넣어 주세요."))
    summary = anonymous_summary(customer)
    with transaction.atomic():
        Customer.objects.select_for_update().get(pk=customer.pk)
        if Request.objects.open().filter(customer=customer).exists():
            raise Refusal("request_open", _("진행 중인 요청이 있습니다. 그 요청을 지운 뒤에 새로 올릴 수 있습니다."))
        limit(f"checkup request:{customer.owner_id}", REQUESTS_A_DAY, _DAY)
        request = Request.objects.create(customer=customer, region=region, concern=concern, summary=summary)
        audit.record(customer.owner, "share", request)
    return request


def propose(planner: User, request: Request, *, text: str, phone: str) -> Proposal:
    if not planner.is_verified_planner:
        raise Refusal("not_verified", _("설계사 등록이 확인된 뒤에 제안할 수 있습니다."))
    if faults := faults_in(text, planner):
        raise Refusal("proposal_conduct", "\n".join(faults))
    with transaction.atomic():
        _lock_while_open(request)
        if request.proposals.filter(planner=planner).exists():
            raise Refusal("proposed_already", _("이미 제안을 보냈습니다."))
        if request.proposals.count() >= MOST_PROPOSALS:
            raise Refusal("proposals_full", _("제안이 %d건 모여 더 받지 않습니다.") % MOST_PROPOSALS)
        limit(f"checkup proposal:{planner.pk}", PROPOSALS_A_DAY, _DAY)
        proposal = request.proposals.create(planner=planner, text=text, planner_phone=phone)
        notify([request.customer.owner], _("보험 점검 요청에 새 제안이 왔습니다"), request.get_absolute_url())
    return proposal


@transaction.atomic
def withdraw_proposal(proposal: Proposal) -> None:
    _lock_while_open(proposal.request)
    proposal.delete()


@transaction.atomic
def choose(proposal: Proposal, *, phone: str) -> None:
    """The caller has the consumer's consent to pass their name and this number to this planner."""
    request, now = proposal.request, timezone.now()
    _lock_while_open(request)
    contact = {"chosen_at": now, "consumer_name": request.customer.name, "consumer_phone": phone}
    if not proposal.planner.is_verified_planner or not Proposal.objects.filter(pk=proposal.pk).update(**contact):
        raise Refusal("proposal_gone", _("지금은 고를 수 없는 제안입니다."))
    Request.objects.filter(pk=request.pk).update(closed_at=now)
    audit.record(request.customer.owner, "share", proposal)
    others = [each.planner for each in request.proposals.exclude(pk=proposal.pk).select_related("planner")]
    notify([proposal.planner], _("보낸 제안이 선택되었습니다"), request.get_absolute_url())
    notify(others, _("제안한 점검 요청이 마감되었습니다"), request.get_absolute_url(), email=False)


def delete_request(request: Request) -> None:
    """Takes the proposals with it, and so the contact details that were shared."""
    audit.record(request.customer.owner, "delete", request)
    request.delete()


def forget_requests(customer: Customer) -> None:
    Request.objects.filter(customer=customer).delete()


def export_checkups(user: User) -> dict[str, Any]:
    requests = Request.objects.filter(customer__owner=user).values("region", "concern", "summary", "created_at")
    proposals = Proposal.objects.filter(planner=user).values("text", "planner_phone", "created_at", "chosen_at")
    return {"checkup_requests": list(requests), "checkup_proposals": list(proposals)}


def _lock_while_open(request: Request) -> None:
    if not Request.objects.open().select_for_update().filter(pk=request.pk).exists():
        raise Refusal("request_closed", _("마감된 요청입니다."))
