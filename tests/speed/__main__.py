"""Builds catalogues and times requests to them: `python -m tests.speed --help`. See docs/speed.md."""

import argparse
import os
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

from tests.speed import steps


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.speed")
    parser.add_argument("folder", type=Path, help="where the installations are built, and kept for the next run")
    parser.add_argument("--editions", type=int, nargs="+", default=[50, 500], help="sizes, from 6 to 500")
    parser.add_argument("--requests", type=int, default=100, help="for each row; 0 only builds")
    parser.add_argument("--database-url", nargs="+", default=[], help="an empty PostgreSQL database for each size")
    parser.add_argument("--neo4j-url", nargs="+", default=[], help="an empty Neo4j server for each size")
    options = parser.parse_args()
    servers = {"DATABASE_URL": options.database_url, "NEO4J_URL": options.neo4j_url}
    if any(len(urls) not in (0, len(options.editions)) for urls in servers.values()):
        parser.error("give one address for each size")
    if not all(6 <= size <= 500 for size in options.editions):
        parser.error("sizes are from 6 to 500")
    for name in [name for name in os.environ if name.startswith("INSUREGRAPH_") or name in (*servers, "REDIS_URL")]:
        del os.environ[name]
    installations = {
        size: {name: urls[place] for name, urls in servers.items() if urls}
        | {"INSUREGRAPH_HOME": str(options.folder.resolve() / str(size))}
        for place, size in enumerate(options.editions)
    }
    for size, environment in installations.items():
        _apart(steps.build, environment, size)
    if options.requests:
        results = {
            size: _apart(steps.measure, environment, options.requests, size == max(installations))
            for size, environment in installations.items()
        }
        print(steps.table(results))


def _apart(step, *arguments):
    """A process has the settings of one installation, and keeps its graph server running."""
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        return pool.submit(step, *arguments).result()


if __name__ == "__main__":
    main()
