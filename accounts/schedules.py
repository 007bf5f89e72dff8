"""Periodic jobs. Apps declare them in `AppConfig.ready()`; they are stored after a migration and as a worker starts."""

import zlib

from django_q.models import Schedule

_jobs: dict[str, tuple[str, int]] = {}


def every(name: str, task_path: str, minutes: int) -> None:
    _jobs[name] = (task_path, minutes)


def store_schedules(**signal: object) -> None:
    for name, (task_path, minutes) in _jobs.items():
        # Names are not unique in django-q2, so the key comes from the name: workers that start together make one row.
        Schedule.objects.update_or_create(
            pk=zlib.crc32(name.encode()) >> 1,
            defaults={"name": name, "func": task_path, "schedule_type": Schedule.MINUTES, "minutes": minutes},
        )
