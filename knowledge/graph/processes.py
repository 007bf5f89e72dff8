"""Processes named in files, so that a later run can find them. Ids are reused, so a name includes the start time."""

import os
from contextlib import suppress

import psutil

_CLOCK_SLACK = 2  # seconds; start times are derived from the boot time, which moves when the clock is set


def name_process(pid: int | None = None) -> str:
    process = psutil.Process(pid or os.getpid())
    return f"{process.pid}-{process.create_time():.0f}"


def find_process(name: str) -> psutil.Process | None:
    with suppress(psutil.Error, ValueError):
        pid, started = map(int, name.split("-"))
        process = psutil.Process(pid)
        if abs(process.create_time() - started) <= _CLOCK_SLACK and process.status() != psutil.STATUS_ZOMBIE:
            return process
    return None
