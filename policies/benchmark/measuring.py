"""Timing ingestion in a data folder of its own, with every process that it starts."""

import json
import logging
import os
import subprocess
import sys
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import psutil
import pypdf

_SAMPLE_SECONDS = 0.2


@dataclass(slots=True)
class Usage:
    wall: float = 0.0
    cpu: float = 0.0  # of the worker, its parsers and the graph server
    graph_cpu: float = 0.0
    peak_bytes: int = 0  # of the worker and its parsers together
    batches: list[dict[str, Any]] = field(default_factory=list)


def measure_ingestion(batches: Sequence[Sequence[Path]]) -> Usage:
    """From the start of the process to its end. Only the empty database is made beforehand."""
    with TemporaryDirectory(ignore_cleanup_errors=True) as name:
        folder = Path(name)
        # Never the configured graph or embedding service: an empty database would sweep the one and pay for the other.
        environment = {
            key: value
            for key, value in os.environ.items()
            if key != "NEO4J_URL" and not key.startswith("INSUREGRAPH_EMBEDDING_")
        } | {"INSUREGRAPH_HOME": str(folder / "home"), "PYTHONPATH": str(Path(__file__).parents[2])}
        subprocess.run([sys.executable, "-m", "django", "migrate", "-v0", "--skip-checks"], env=environment, check=True)
        request, reply = folder / "batches.json", folder / "reply.json"
        request.write_text(json.dumps([[str(path.resolve()) for path in batch] for batch in batches]))
        with reply.open("wb") as output:
            command = [sys.executable, "-m", "policies.benchmark.worker", str(request)]
            usage = _watch(psutil.Popen(command, env=environment, stdout=output))
        usage.batches = json.loads(reply.read_bytes())
        return usage


def _watch(worker: psutil.Popen) -> Usage:
    usage, started = Usage(), time.perf_counter()
    seconds: dict[tuple[int, bool], float] = {}
    while worker.poll() is None:
        resident = 0
        with suppress(psutil.Error):
            for process in [worker, *worker.children(recursive=True)]:
                with suppress(psutil.Error), process.oneshot():
                    is_graph = process.name().startswith("java")
                    seconds[process.pid, is_graph] = sum(process.cpu_times()[:2])
                    resident += 0 if is_graph else process.memory_info().rss
        usage.peak_bytes = max(usage.peak_bytes, resident)
        time.sleep(_SAMPLE_SECONDS)
    if worker.returncode:
        raise subprocess.CalledProcessError(worker.returncode, "policies.benchmark.worker")
    usage.wall = time.perf_counter() - started
    usage.cpu = sum(seconds.values())
    usage.graph_cpu = sum(spent for (_pid, is_graph), spent in seconds.items() if is_graph)
    return usage


def measure_pypdf(paths: Sequence[Path]) -> Usage:
    logging.getLogger("pypdf").setLevel(logging.CRITICAL)
    wall, cpu = time.perf_counter(), time.process_time()
    for path in paths:
        for page in pypdf.PdfReader(path).pages:
            page.extract_text()
    return Usage(time.perf_counter() - wall, time.process_time() - cpu)
