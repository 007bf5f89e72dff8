"""Prometheus metrics: this host's requests, and the state of the whole installation as the database has it."""

import os
import shutil
from collections.abc import Iterator, Mapping
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.db.models import Count, QuerySet
from django.utils import timezone
from django_q.brokers import get_broker
from prometheus_client import CollectorRegistry, Counter, Histogram, generate_latest
from prometheus_client.core import GaugeMetricFamily, Metric
from prometheus_client.multiprocess import MultiProcessCollector
from prometheus_client.registry import Collector

from answers.models import Question
from insuregraph.models import Installation
from insuregraph.operations.health import readiness
from knowledge.llm.ledger import spent_this_month
from knowledge.models import Correction
from policies.models import Edition, Job
from reviews.models import Review

REQUESTS = Counter("insuregraph_requests", "Requests answered", ["route", "method", "status"], registry=None)
SECONDS = Histogram(
    "insuregraph_request_seconds",
    "Time to answer a request",
    ["route"],
    buckets=(0.025, 0.05, 0.1, 0.2, 0.4, 1, 3, 10),
    registry=None,
)


class _State(Collector):
    def collect(self) -> Iterator[Metric]:
        up = readiness()
        yield _labelled("up", "Whether a server answers", "server", up)
        yield _gauge("disk_free_bytes", "Free on the data folder's disk", shutil.disk_usage(settings.HOME).free)
        if not up["database"]:
            return
        if up["queue"]:
            yield _gauge("tasks_waiting", "Tasks that no worker has fetched", get_broker().queue_size())
        recent = Question.objects.filter(asked_at__gt=timezone.now() - timedelta(hours=1))
        yield _counted("answers_last_hour", "Questions answered in the last hour", recent, "status")
        yield _counted("ingestion_jobs", "Uploads of the last day", Job.objects.all(), "state")
        yield _counted("reviews", "Items of the review queue", Review.objects.all(), "state")
        yield _gauge("editions", "Editions that can be asked about", Edition.objects.filter(ready=True).count())
        yield _gauge("corrections_pending", "Not yet in the graph", Correction.objects.filter(pending=True).count())
        yield _gauge("model_dollars_this_month", "Spent on language models", float(spent_this_month()))
        state = Installation.objects.first() or Installation()
        yield _gauge("audit_faults", "Faults that the last audit found", state.audit_faults)
        for name, moment in (("audit", state.audited_at), ("sweep", state.swept_at)):
            yield _gauge(f"{name}_timestamp_seconds", f"When the last {name} ran", moment.timestamp() if moment else 0)


def _gauge(name: str, meaning: str, value: float) -> Metric:
    return GaugeMetricFamily(f"insuregraph_{name}", meaning, value)


def _labelled(name: str, meaning: str, label: str, values: Mapping[str, float]) -> Metric:
    family = GaugeMetricFamily(f"insuregraph_{name}", meaning, labels=[label])
    for key, value in values.items():
        family.add_metric([key], value)
    return family


def _counted(name: str, meaning: str, rows: QuerySet[Any], field: str) -> Metric:
    zeros = {choice: 0 for choice, _label in rows.model._meta.get_field(field).choices}
    return _labelled(name, meaning, field, zeros | dict(rows.order_by().values_list(field).annotate(Count("pk"))))


def exposition() -> bytes:
    registry = CollectorRegistry()
    if "PROMETHEUS_MULTIPROC_DIR" in os.environ:  # the launcher runs several web processes
        MultiProcessCollector(registry)
    else:
        registry.register(REQUESTS)
        registry.register(SECONDS)
    registry.register(_State())
    return generate_latest(registry)
