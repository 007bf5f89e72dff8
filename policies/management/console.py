"""What `ingest` and `reread` print."""

import json
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from django.core.management.base import CommandError, OutputWrapper
from django.utils.translation import gettext as _
from tqdm import tqdm

from policies.ingestion.albums import natural_order
from policies.ingestion.progress import Status, Watcher
from policies.models import JobFile
from policies.reports import outcome_json, outcome_line


def find_files(paths: Sequence[Path]) -> list[Path]:
    """Folders are searched to any depth, without their hidden files."""
    files: list[Path] = []
    for path in paths:
        if not path.exists():
            raise CommandError(_("파일이나 폴더가 없습니다: {path}").format(path=path))
        inside = (each for each in path.rglob("*") if each.is_file() and not _hidden(each.relative_to(path)))
        files += sorted(inside, key=lambda each: natural_order(str(each))) if path.is_dir() else [path]
    if not files:
        raise CommandError(_("폴더에 파일이 없습니다."))
    return files


def _hidden(path: Path) -> bool:
    return any(part.startswith(".") or part in ("__MACOSX", "Thumbs.db", "desktop.ini") for part in path.parts)


@contextmanager
def progress_bar(verbosity: int) -> Iterator[Watcher]:
    """On standard error. Where that is a log, it is redrawn only every few seconds."""
    with tqdm(unit=_("쪽"), leave=False, disable=not verbosity, miniters=0, smoothing=0) as bar:
        if verbosity and not bar.fp.isatty():
            bar.mininterval = 5

        def show(status: Status) -> None:
            bar.set_description(f"{status.stage} {status.subject[:30]}", refresh=False)
            if status.total != bar.total or status.done < bar.n:
                bar.reset(status.total)
            bar.update(status.done - bar.n)

        yield show


def print_outcomes(files: Iterable[JobFile], stdout: OutputWrapper, *, as_json: bool) -> None:
    for file in files:
        stdout.write(json.dumps(outcome_json(file), ensure_ascii=False) if as_json else outcome_line(file))
