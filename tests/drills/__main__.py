"""Drills on real processes, too slow for the test run: `python -m tests.drills --help`. See docs/operations.md."""

import argparse
import os
import shutil
import sys
import tempfile
from importlib import import_module
from pathlib import Path

import django

SHARED = ("DATABASE_URL", "NEO4J_URL", "REDIS_URL", "INSUREGRAPH_S3_URL")
LARGEST_DISK_TO_FILL = 1024**3


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.drills")
    drills = parser.add_subparsers(dest="drill", required=True)
    kills = drills.add_parser("kills", help="SIGKILL at seeded moments during ingestion, review and billing")
    kills.add_argument("--seed", type=int, default=1)
    kills.add_argument("--count", type=int, default=30)
    disk = drills.add_parser("full_disk", help="fill the disk under a running installation")
    disk.add_argument("disk", type=Path, help="a file system of its own, of 300 MB to 1 GB")
    move = drills.add_parser("move", help="back up, wipe and restore; then move to the servers given")
    for drill in (kills, move):
        for name in SHARED:
            drill.add_argument(f"--{name.removeprefix('INSUREGRAPH_').lower().replace('_', '-')}", dest=name)
    options = parser.parse_args()
    options.servers = {name: value for name in SHARED if (value := getattr(options, name, None))}

    parent = getattr(options, "disk", None)
    if parent and not (parent.is_mount() and shutil.disk_usage(parent).total <= LARGEST_DISK_TO_FILL):
        sys.exit(f"{parent} is not the mount point of a file system of at most 1 GB, so it will not be filled.")
    for name in [name for name in os.environ if name.startswith("INSUREGRAPH_") or name in SHARED]:
        del os.environ[name]
    with tempfile.TemporaryDirectory(prefix="insuregraph-drill-", dir=parent) as home:
        os.environ.update(INSUREGRAPH_HOME=home, DJANGO_SETTINGS_MODULE="insuregraph.settings")
        if options.drill == "kills":
            os.environ.update(options.servers)
        django.setup()
        import_module(f"tests.drills.{options.drill}").run(options)
    print("Passed.")


main()
