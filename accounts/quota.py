"""The monthly allowance of analyses. Months are Korean calendar months."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import date

from dateutil.relativedelta import relativedelta
from django.db import DatabaseError, transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Analysis, Plan, User
from accounts.plans import UpgradeNeeded, plan_of


class QuotaExceeded(UpgradeNeeded):
    pass


@dataclass(frozen=True)
class Usage:
    plan: Plan
    used: int
    resets_on: date

    @property
    def limit(self) -> int | None:
        return self.plan.analyses_per_month

    @property
    def left(self) -> int | None:
        return None if self.limit is None else max(self.limit - self.used, 0)


@dataclass
class Reservation:
    waived: bool = False

    def waive(self) -> None:
        self.waived = True


def usage(user: User) -> Usage:
    now = timezone.localtime(timezone=timezone.get_default_timezone())
    start = now.replace(day=1, hour=0, minute=0, second=0, microsecond=0)
    used = Analysis.objects.counted().filter(user=user, started_at__gte=start).count()
    return Usage(plan_of(user), used, start.date() + relativedelta(months=1))


@contextmanager
def analysis(user: User | None) -> Iterator[Reservation]:
    """Spends one analysis, unless the block raises or waives it. A command has no user and spends nothing.

    Enter it outside any transaction, or the user's other requests wait for that transaction.
    """
    reservation = Reservation()
    if user is None:
        yield reservation
        return
    reserved = Analysis.objects.filter(pk=_reserve(user).pk)
    try:
        yield reservation
    except BaseException:
        with suppress(DatabaseError):  # the reservation then lapses by itself
            reserved.delete()
        raise
    if reservation.waived:
        reserved.delete()
    else:
        reserved.update(finished=True)


@transaction.atomic
def _reserve(user: User) -> Analysis:
    User.objects.select_for_update(no_key=True).get(pk=user.pk)  # one request at a time counts and reserves
    month = usage(user)
    if month.left == 0:
        message = _("이번 달 분석 %(limit)d회를 모두 썼습니다. %(month)d월 1일에 다시 채워집니다.")
        raise QuotaExceeded("quota_exceeded", message % {"limit": month.limit, "month": month.resets_on.month})
    return Analysis.objects.create(user=user, started_at=timezone.now())
