import hashlib
import os
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from policies.benchmark.measuring import measure_ingestion, measure_pypdf
from policies.benchmark.scale import LONG, SHORT, write_samples
from policies.management.console import find_files
from policies.reports import TARGETS, shares

SPEED_TARGET = 1.5
SCALE_TARGET = 12
MEMORY_TARGET = 1.5 * 1000**3


class Command(BaseCommand):
    help = "Measure how well and how fast a folder of policies is read, in a throwaway data folder."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("folder", type=Path)
        parser.add_argument("--scale", action="store_true", help=f"also compare a {SHORT}- and a {LONG}-page PDF")

    def handle(self, *args: Any, **options: Any) -> None:
        paths = find_files([options["folder"]])
        self.missed = 0
        self.stdout.write(f"{len(paths)} files, {os.cpu_count()} cores\n\n")
        files = measure_ingestion([paths]).batches[0]["files"]
        self._quality(files)
        pages = {file["sha256"]: file["pages"] for file in files if file["status"] == "done" and _is_text(file)}
        pdfs = {sha256: path for path in paths if path.suffix.lower() == ".pdf" and (sha256 := _hash(path)) in pages}
        if pdfs:
            self._speed(list(pdfs.values()), sum(pages[sha256] for sha256 in pdfs))
        else:
            self.stdout.write("\nNo text PDFs, so speed was not measured.")
        if pdfs and options["scale"]:
            self._scale([pdfs[sha256] for sha256 in sorted(pdfs, key=lambda sha256: -pages[sha256])])
        if self.missed:
            raise CommandError(f"{self.missed} figures, marked !, miss their target.")

    def _judged(self, figure: object, met: bool) -> str:
        self.missed += not met
        return f"{figure}{' ' if met else '!'}"

    def _quality(self, files: Sequence[dict[str, Any]]) -> None:
        targets = "".join(f"{target:>7.0%} " for target in TARGETS.values())
        self.stdout.write("pages  ocr unread gaps placed  riders    refs  policy")
        self.stdout.write(f"{'target':22}{targets}")
        editions: dict[int, list[dict[str, Any]]] = {}
        for file in files:
            if "edition_id" in file:
                editions.setdefault(file["edition_id"], []).append(file)
        for members in editions.values():
            quality = members[0]["quality"]
            unread = self._judged(quality["pages_unread"], members[0]["complete"])
            counts = f"{quality['pages']:5}{quality['pages_ocr']:5}{unread:>8}{len(quality['numbering_gaps']):4}"
            figures = "".join(f"{self._judged(share, share.met):>8}" for share in shares(quality).values())
            self.stdout.write(f"{counts}{figures} {' + '.join(member['file'] for member in members)}")
        for file in files:
            if "edition_id" not in file:
                status = self._judged(file["status"], file["status"] == "refused")
                self.stdout.write(f"{status} {file['file']} [{file['code']}]")

    def _speed(self, pdfs: Sequence[Path], pages: int) -> None:
        ours, bare = measure_ingestion([pdfs]), measure_pypdf(pdfs)
        self.stdout.write(f"\n{len(pdfs)} text PDFs, {pages} pages, from a cold start")
        for name, usage in (("file to graph", ours), ("pypdf extract_text", bare)):
            self.stdout.write(
                f"{name:20}{usage.wall:7.1f} s wall{usage.cpu:7.1f} s CPU{pages / usage.wall:7.1f} pages/s"
            )
        ratio = self._judged(f"{bare.wall / ours.wall:.2f}x", bare.wall / ours.wall >= SPEED_TARGET)
        self.stdout.write(f"speed: {ratio} by wall (target {SPEED_TARGET}x), {bare.cpu / ours.cpu:.2f}x by CPU")
        self.stdout.write(f"stages: {_stages(ours.batches[0])}; graph server {ours.graph_cpu:.1f} s CPU")

    def _scale(self, longest_first: Sequence[Path]) -> None:
        self.stdout.write("\nOne PDF, in a worker that has already read a short policy")
        seconds = {}
        with TemporaryDirectory() as folder:
            samples = {pages: Path(folder) / f"{pages}.pdf" for pages in (SHORT, LONG)}
            write_samples(longest_first, samples[SHORT], samples[LONG])
            for pages, path in samples.items():
                usage = measure_ingestion([longest_first[-1:], [path]])
                batch = usage.batches[1]
                if batch["files"][0]["status"] != "done":
                    raise CommandError(f"The {pages}-page sample was not read: {batch['files'][0]}")
                seconds[pages] = sum(batch["stages"].values())
                peak = self._judged(f"{usage.peak_bytes / 1000**3:.2f} GB", usage.peak_bytes < MEMORY_TARGET)
                self.stdout.write(
                    f"{pages:5} pages{seconds[pages]:7.1f} s, worker and parsers {peak} ({_stages(batch)})"
                )
        ratio = seconds[LONG] / seconds[SHORT]
        self.stdout.write(
            f"time ratio: {self._judged(f'{ratio:.1f}x', ratio <= SCALE_TARGET)} (target {SCALE_TARGET}x)"
        )


def _is_text(file: dict[str, Any]) -> bool:
    """A cover that is only a picture does not make a scan."""
    quality = file["quality"]
    return bool(quality["pages_ocr"] + quality["pages_unread"] <= 0.05 * quality["pages"])


def _hash(path: Path) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest()


def _stages(batch: dict[str, Any]) -> str:
    return ", ".join(f"{stage} {seconds:.1f} s" for stage, seconds in batch["stages"].items())
