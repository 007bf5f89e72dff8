"""Ingests batches of files as a worker would, in the data folder that it is given, and prints what that took."""

import json
import sys
import time
from collections import defaultdict
from itertools import pairwise
from pathlib import Path
from typing import Any

import django


def _ingest(paths: list[str]) -> dict[str, Any]:
    from policies.ingestion.actions import ingest_paths
    from policies.ingestion.progress import Status
    from policies.reports import outcome_json

    marks = [("받기", time.perf_counter())]

    def watch(status: Status) -> None:
        marks.append((status.stage, time.perf_counter()))

    files = ingest_paths(map(Path, paths), watch)
    watch(Status())
    stages: dict[str, float] = defaultdict(float)
    for (stage, start), (_next, end) in pairwise(marks):
        stages[stage] += end - start
    return {"stages": stages, "files": [outcome_json(file) for file in files]}


if __name__ == "__main__":
    django.setup()
    json.dump([_ingest(batch) for batch in json.loads(Path(sys.argv[1]).read_bytes())], sys.stdout)
