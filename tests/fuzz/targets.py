"""For each parser, how an input is made from a random source and how it is read. Only a refusal may be raised."""

from contextlib import suppress
from datetime import date, datetime, time
from functools import cache
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

import yaml
from openpyxl import Workbook
from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE

from answers.demo.catalogue import demo_policies, suggested_questions
from answers.demo.manuscript import Kind, read_manuscript
from answers.engine import answer
from answers.wording import as_shown, text_of
from common.refusal import Refusal
from common.spreadsheets import read_tables
from customers.importing.parsing.lines import Options
from customers.importing.parsing.sheets import read_sheets
from knowledge.extraction.compile import extract_rules
from knowledge.ontology.seed import seed_ontology
from knowledge.reader import EditionInfo
from policies.figures import codes, money, periods
from policies.reading.files import read_file
from policies.structure.build import build_tree
from tests.fictional.readers import reader_of
from tests.fuzz.mutating import damaged, mutated

TESTS = Path(__file__).parents[1]
SEEDS = yaml.safe_load(Path(__file__).with_name("seeds.yaml").read_text("utf-8"))
ODD_CELLS = [None, True, 0, -1, 1e308, 0.5, 45366, datetime(1900, 1, 1), datetime(9999, 12, 31), time(3), "=1/0"]


@cache
def _policies():
    demos = [
        "\n".join(f"| {each.text} |" if each.kind is Kind.ROW else each.text for each in read_manuscript(policy.key))
        for policy in demo_policies()
    ]
    paths = [*sorted((TESTS / "fictional").glob("*.txt")), TESTS / "answers/lookup/fictional_terms.txt"]
    return [*(path.read_text("utf-8") for path in paths), *demos]


@cache
def _questions():
    cases = yaml.safe_load((TESTS / "answers/reasoning/cases.yaml").read_text("utf-8"))
    return [*(case["ask"] for case in cases), *(each.text for each in suggested_questions()), *SEEDS["questions"] * 3]


def _policy(random):
    return mutated(random, random.choice(_policies()), _policies(), 60_000)


def _read_policy(text):
    with TemporaryDirectory() as folder, suppress(Refusal):
        path = Path(folder, "약관.txt")
        path.write_text(text, "utf-8")
        extract_rules(build_tree([read_file(path)]))


def _figure(random):
    return mutated(random, random.choice(SEEDS["figures"]), SEEDS["figures"], 6000)


def _read_figures(text):
    codes.find_codes(text)
    periods.find_periods(text)
    periods.find_dates(text)
    for each in money.find_ratios(text):
        money.write_ratio(each.ratio)
    for each in (*money.find_amounts(text), *money.find_amounts(text, spoken=True)):
        money.write_won(each.won)


def _question(random):
    """With the question that it follows, if any, and the policies that it is about."""
    texts = [mutated(random, random.choice(_questions()), _questions(), 1000) for _ in range(random.choice((1, 1, 2)))]
    return texts, random.sample(range(len(_policies())), random.choice((1, 1, 1, 2, 3)))


def _answer(question):
    (*earlier, text), chosen = question
    readers = [
        reader_of(_policies()[each], EditionInfo(each, "가람화재", f"별빛{each % 4} 보험", f"{2010 + each}-01"))
        for each in chosen
    ]
    text_of(as_shown(answer(text, readers, seed_ontology(), earlier=earlier)))


def _sheet(random):
    sheets = [each.replace("|", "\t") for each in SEEDS["sheets"]]
    text = mutated(random, random.choice(sheets), sheets, 60_000)
    if random.random() < 0.15:
        data = _workbook(random, text)
    else:
        encoding = random.choice(("utf-8", "utf-8-sig", "cp949", "utf-16"))
        data = text.replace("\t", random.choice("\t\t\t;|,")).encode(encoding, "replace")
    return damaged(random, data) if random.random() < 0.15 else data


def _workbook(random, text):
    book = Workbook()
    for line in text.split("\n"):
        cells = ILLEGAL_CHARACTERS_RE.sub("", line).split("\t")[:1000]
        book.active.append([random.choice(ODD_CELLS) if random.random() < 0.03 else cell for cell in cells])
    book.save(content := BytesIO())
    return content.getvalue()


def _read_sheet(data):
    with suppress(Refusal):
        read_sheets(read_tables(BytesIO(data)), Options(date(2026, 6, 1)))


TARGETS = {
    "structure": (_policy, _read_policy),
    "figures": (_figure, _read_figures),
    "questions": (_question, _answer),
    "imports": (_sheet, _read_sheet),
}
