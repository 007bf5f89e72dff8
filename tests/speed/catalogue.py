"""Invented editions of realistic size. A few are read from files, and the rest are copies of them under other names."""

import textwrap
from functools import cache
from itertools import count, islice, product
from pathlib import Path
from tempfile import TemporaryDirectory

import yaml
from django.db import connection, transaction
from django.db.models import Max, Min
from reportlab.pdfgen.canvas import Canvas

from answers.demo.manuscript import Kind, read_manuscript
from answers.demo.typesetting import FICTION_NOTICE, FONT, register_font
from insuregraph.models import Installation
from knowledge.graph.projection import project
from knowledge.models import DiseaseName, Rule
from knowledge.records import restore_records
from policies.catalogue import find_product
from policies.ingestion.actions import ingest_paths
from policies.models import Article, Document, Edition, Incorporation, Page, Section
from policies.trees import load_tree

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
    yield from (
        f"{insurer} {name}",
        f"판매개시일 {version}-01",
        FICTION_NOTICE,
        f"{name} 보통약관",
        *lines[1:schedules],
    )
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
    Edition.objects.filter(ready=False).delete()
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
    with transaction.atomic():
        edition = Edition.objects.get(pk=original)
        edition.pk, edition.ready = None, False
        _name(edition, number)
        shifts = {"edition_id": edition.pk - original}
        shifts["document_id"] = _copy_rows(Document.objects.filter(edition=original), shifts)
        shifts["section_id"] = shifts["source_id"] = _copy_rows(Section.objects.filter(edition=original), shifts)
        _copy_rows(Page.objects.filter(document__edition=original), shifts)
        _copy_rows(Incorporation.objects.filter(section__edition=original), shifts)
        for model in (Article, Rule, DiseaseName):
            _copy_rows(model.objects.filter(edition=original), shifts)
    project(edition, *_contents(original))
    Edition.objects.filter(pk=edition.pk).update(ready=True)


def _copy_rows(rows, shifts):
    """In SQL, which is far quicker. Keys move by `shifts`; returns how far the copies' ids are from the rows'."""
    meta, quoted = rows.model._meta, connection.ops.quote_name
    names = [field.column for field in meta.concrete_fields if not field.primary_key]
    values = ", ".join(quoted(name) + (f" + {shifts[name]}" if name in shifts else "") for name in names)
    first, last = rows.aggregate(Min("pk"), Max("pk")).values()
    with connection.cursor() as cursor:
        cursor.execute(
            f"INSERT INTO {meta.db_table} ({', '.join(map(quoted, names))}) "
            f"SELECT {values} FROM {meta.db_table} WHERE id BETWEEN %s AND %s ORDER BY id RETURNING id",
            [first, last],
        )
        return min(cursor.fetchall())[0] - first
