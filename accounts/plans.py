"""Which plan a user has, and what it allows."""

from datetime import datetime
from pathlib import Path
from typing import Literal

import yaml
from django.db.models import Q
from django.utils.translation import gettext as _

from accounts.models import Agency, Grant, Plan, User
from common.refusal import Refusal

Feature = Literal["customer_reports", "own_review_queue", "api"]


class UpgradeNeeded(Refusal):
    """A better plan would have allowed it."""


class PlanRequired(UpgradeNeeded):
    pass


def plan_of(user: User) -> Plan:
    if granted := grant_of(user):
        return granted.plan
    return Plan.objects.get(code=Plan.STAFF if user.is_expert else Plan.FREE)


def grant_of(user: User) -> Grant | None:
    if user.is_expert:
        return None
    grants = Grant.objects.current().filter(Q(user=user) | Q(agency=user.agency_id)).select_related("plan")
    return next((granted for granted in grants if _has_seat(user, granted)), None)


def agency_grant(agency: Agency | int) -> Grant | None:
    return Grant.objects.current().filter(agency=agency).select_related("plan").first()


def agency_plan(agency: Agency | int) -> Plan | None:
    granted = agency_grant(agency)
    return granted.plan if granted else None


def require(user: User, feature: Feature) -> Plan:
    if getattr(plan := plan_of(user), feature):
        return plan
    names = {"feature": getattr(Plan, feature).field.verbose_name}
    if better := Plan.objects.filter(listed=True, **{feature: True}).first():
        message = _("%(feature)s 기능은 %(plan)s 요금제부터 쓸 수 있습니다.") % {**names, "plan": better}
    else:
        message = _("%(feature)s 기능은 지금 요금제에 없습니다.") % names
    raise PlanRequired("plan_required", message)


def grant(
    plan: Plan, holder: User | Agency, *, until: datetime | None, reference: str, seats: int | None = None
) -> Grant:
    """Calling it again with the same reference changes that grant, so a repeated job grants nothing twice."""
    if not reference:
        raise ValueError("A grant needs a reference.")
    user, agency = (holder, None) if isinstance(holder, User) else (None, holder)
    terms = {"plan": plan, "user": user, "agency": agency, "until": until, "seats": seats}
    return Grant.objects.update_or_create(reference=reference, defaults=terms)[0]


def revoke(reference: str) -> None:
    Grant.objects.exclude(reference="").filter(reference=reference).delete()


def seed_plans() -> None:
    """A plan that the operator has deleted stays deleted."""
    if not Plan.objects.exists():
        seeds = yaml.safe_load((Path(__file__).parent / "seeds/plans.yaml").read_text(encoding="utf-8"))
        Plan.objects.bulk_create([Plan(code=code, **terms) for code, terms in seeds.items()], ignore_conflicts=True)


def _has_seat(user: User, granted: Grant) -> bool:
    if granted.agency_id is None or granted.seats is None:
        return True
    return user.pk in User.objects.members_of(granted.agency_id).values_list("pk", flat=True)[: granted.seats]
