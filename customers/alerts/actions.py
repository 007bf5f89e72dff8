"""Telling planners of a new edition of a product that they watch or that their customers hold."""

import logging
from dataclasses import asdict
from functools import cache
from typing import Any

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.models import Role, User
from accounts.notifications import notify
from answers.revisions.changes import Effect, RuleChange
from answers.revisions.diff import diff_editions
from customers.alerts.models import Alert, Arrival, Watch
from customers.models import Contract, Status
from knowledge.graph.errors import GraphUnavailable
from knowledge.graph.reader import open_readers
from policies.models import Edition

KEEPS_ITS_TERMS = gettext_lazy("이미 맺은 계약에는 가입할 때의 약관이 그대로 적용됩니다.")
CHANGES_KEPT = 20
CHANGES_NOTIFIED = 3

logger = logging.getLogger(__name__)


def watch(user: User, edition: Edition) -> None:
    name = f"{edition.insurer} {edition.name}"
    Watch.objects.get_or_create(user=user, product=edition.product, defaults={"name": name})


def note_arrival(edition: Edition, *_: object) -> None:
    """It is announced later, since it is not shown to anyone until its ingestion has ended."""
    Arrival.objects.update_or_create(edition=edition)


def announce_arrivals() -> None:
    """Safe to repeat and to run twice at once. What could not be compared stays for the next run."""
    for arrival in Arrival.objects.filter(edition__ready=True, edition__analysed=True).select_related("edition"):
        try:
            _announce(arrival.edition)
        except GraphUnavailable as error:
            logger.warning("Edition %s is not announced yet: %s", arrival.edition_id, error)
        else:
            Arrival.objects.filter(pk=arrival.pk, noted_at=arrival.noted_at).delete()


def contracts_under_older_terms(edition: Edition) -> QuerySet[Contract]:
    older = Q(edition__product=edition.product_id, edition__version__lt=edition.version)
    return Contract.objects.filter(older, status=Status.ACTIVE)


def export_watches(user: User) -> dict[str, Any]:
    return {"watched_products": list(Watch.objects.visible_to(user).values("name", "created_at"))}


def _announce(edition: Edition) -> None:
    @cache
    def changes_since(earlier: Edition) -> list[RuleChange]:
        diff = diff_editions(*open_readers([earlier, edition]))
        rules = [rule for section in diff.sections for rule in section.rules]
        return sorted(rules, key=lambda rule: rule.effect is not Effect.WORSE)

    for user in _concerned(edition):
        # An old printing that is uploaded late is no news, and a private one is news only to its agency.
        seen = Edition.objects.visible_to(user).filter(product=edition.product_id).order_by("-version", "pk")
        earlier = seen.filter(version__lt=edition.version).first()
        if earlier and seen.first() == edition:
            _alert(user, edition, earlier, changes_since(earlier))


def _concerned(edition: Edition) -> QuerySet[User]:
    """Those whose interest is older than the edition, so that renaming or rereading it alerts nobody anew."""
    watching = Watch.objects.filter(product=edition.product_id, created_at__lte=edition.created_at)
    holding = contracts_under_older_terms(edition).filter(customer__created_at__lte=edition.created_at)
    users = User.objects.filter(Q(pk__in=watching.values("user")) | Q(pk__in=holding.values("customer__owner")))
    return users.filter(is_active=True).exclude(role=Role.CONSUMER)


@transaction.atomic
def _alert(user: User, edition: Edition, earlier: Edition, changes: list[RuleChange]) -> None:
    kept = [asdict(each) for each in changes[:CHANGES_KEPT]]
    details = {"earlier": earlier, "changes": kept, "change_count": len(changes)}
    alert, created = Alert.objects.get_or_create(user=user, edition=edition, defaults=details)
    if created:
        title = _("{insurer} {name} 약관이 {version}판으로 바뀌었습니다").format(
            insurer=edition.insurer, name=edition.name, version=edition.version
        )
        lines = [_("달라진 보장 규칙 %d건") % len(changes)]
        lines += [f"- {each.coverage}: {each.meaning}" for each in changes[:CHANGES_NOTIFIED]]
        notify([user], title, alert.get_absolute_url(), "\n".join([*lines, str(KEEPS_ITS_TERMS)]))
