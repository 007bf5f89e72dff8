"""Invented editions of realistic size. A few are read from files, and the rest are copies of them under other names."""

import textwrap
from copy import copy
from functools import cache
from itertools import count, islice, product
from pathlib import Path
from tempfile import TemporaryDirectory

import yaml
from django.db import transaction
from reportlab.pdfgen.canvas import Canvas

from answers.demo.manuscript import Kind, read_manuscript
from answers.demo.typesetting import FICTION_NOTICE, FONT, register_font
from insuregraph.models import Installation
from knowledge.graph.projection import project
from knowledge.models import DiseaseName, Rule
from knowledge.records import restore_records
from policies.catalogue import find_product
from policies.ingestion.actions import ingest_paths
from policies.models import Edition, Page
from policies.trees import load_tree, save_tree

PARTS = yaml.safe_load(Path(__file__).with_name("policies.yaml").read_text("utf-8"))
ORIGINALS = 4
RIDERS = 66
_LINES_A_PAGE, _LETTERS_A_LINE = 44, 52


def identity(number):
    """Insurer, product and version. Each product has two editions."""
    first, second, insurers = PARTS["first_words"], PARTS["second_words"], PARTS["insurers"]
    serial = number // 2
    name = first[serial % len(first)] + second[serial // len(first) % len(second)]
    return insurers[serial % len(insurers)], f"무배당 {name} 건강보험", ("2021-04", "2025-01")[number % 2]


def policy_lines(number, riders=RIDERS):
    insurer, name, version = identity(number)
    blocks = read_manuscript("general-cancer")
    lines = [each.text.replace(" | ", "\t") if each.kind is Kind.ROW else each.text for each in blocks]
    schedules = lines.index("별표")
    yield from (f"{insurer} {name}", f"판매개시일 {version}-01", FICTION_NOTICE, f"{name} 보통약관", *lines[1:schedules])
    for rider in islice(_riders(reduced=30 + 10 * (number % ORIGINALS)), riders):
        yield from rider.splitlines()
    yield from lines[schedules:]


def _riders(reduced):
    for series in count():
        for (term, codes, _), (kind, grant) in product(PARTS["diseases"], PARTS["grants"].items()):
            name = f"{term}{f'{series}형' if series else ''}{kind}"
            granted = grant.format(term=term, name=name, reduced=reduced)
            yield PARTS["rider"].format(name=name, term=term, codes=codes, grant=granted)


def long_policy(folder, pages=700):
    if (path := folder / f"{pages}-pages.pdf").exists():
        return path
    register_font()
    rows = (row for line in policy_lines(0, pages * 2) for row in textwrap.wrap(line, _LETTERS_A_LINE))
    canvas = Canvas(str(path))
    for _ in range(pages):
        text = canvas.beginText(50, 780)
        text.setFont(FONT, 9.5, 16)
        text.textLines(list(islice(rows, _LINES_A_PAGE)))
        canvas.drawText(text)
        canvas.showPage()
    canvas.save()
    return path


def grow_catalogue(size):
    """Goes on from what an earlier run left."""
    Installation.objects.update(demo_loaded=True)
    for number in range(Edition.objects.catalogue().count(), size):
        if number < ORIGINALS:
            _read(number)
        else:
            _copy(Edition.objects.catalogue().order_by("pk")[number % ORIGINALS].pk, number)


def _read(number):
    with TemporaryDirectory() as folder:
        path = Path(folder, f"policy-{number}.txt")
        path.write_text("\n".join(policy_lines(number)), "utf-8")
        [file] = ingest_paths([path])
    _name(file.document.edition, number)


def _name(edition, number):
    insurer, edition.name, edition.version = identity(number)
    edition.product = find_product(insurer, edition.name)
    edition.save()


@cache
def _contents(original):
    rules = Rule.objects.filter(edition=original).values("number", "kind", "data", "parts", "listed")
    return load_tree(Edition.objects.get(pk=original)), restore_records(rules)


def _copy(original, number):
    tree, records = _contents(original)
    with transaction.atomic():
        edition = Edition.objects.get(pk=original)
        document = edition.documents.get()
        edition = _changed(edition, ready=False)
        _name(edition, number)
        [own] = _copy_rows([document], edition=edition)
        _copy_rows(Page.objects.filter(document=document), document=own)
        for model in (Rule, DiseaseName):
            _copy_rows(model.objects.filter(edition=original), edition=edition)
        save_tree(edition, tree)
    project(edition, tree, records)
    Edition.objects.filter(pk=edition.pk).update(ready=True)


def _copy_rows(rows, **fields):
    copies = [_changed(row, **fields) for row in rows]
    return type(copies[0]).objects.bulk_create(copies) if copies else []


def _changed(row, **fields):
    row = copy(row)
    row.pk, row._state.adding = None, True
    for name, value in fields.items():
        setattr(row, name, value)
    return row
