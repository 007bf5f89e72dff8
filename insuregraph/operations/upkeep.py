"""The periodic jobs."""

import logging

from django.urls import reverse
from django.utils import timezone

from accounts.models import User
from accounts.notifications import notify
from insuregraph.models import Installation
from insuregraph.operations.audit import audit
from knowledge.graph.errors import GraphUnavailable
from knowledge.graph.projection import remove_unused
from policies.ingestion.jobs import recover

logger = logging.getLogger(__name__)

_FAULTS_TOLD = 5


def sweep() -> None:
    """Takes up what a killed process or an outage left."""
    Installation.objects.update(swept_at=timezone.now())
    recover()
    try:
        remove_unused()
    except GraphUnavailable as error:
        logger.warning("The graph was not swept: %s", error)


def audit_and_report() -> None:
    if faults := audit().faults:
        logger.error("The audit found %d faults", len(faults))
        title = f"정기 점검에서 문제 {len(faults):,}건을 찾았습니다"
        body = "\n".join([*faults[:_FAULTS_TOLD], "전체 목록은 audit 명령으로 볼 수 있습니다."])
        notify(User.objects.filter(is_superuser=True), title, reverse("accounts:notifications"), body)
