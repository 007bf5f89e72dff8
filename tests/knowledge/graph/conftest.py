"""A fictional two-file edition whose tree and rules are written out, so that these tests do not depend on a parser."""

from dataclasses import replace
from decimal import Decimal

import pytest

from knowledge import actions
from knowledge.indemnity.rules import Cap, CapKind, Cause, Copay, Cost, CostExclusion, IndemnityCover, Setting
from knowledge.rules.conditions import Condition, Fact
from knowledge.rules.coverage import Coverage, Event, Exclusion, ExclusionKind, Limit, LimitKind, Payment, Wait
from knowledge.rules.diseases import DiseaseSet, Term
from knowledge.rules.rulebook import Rulebook, Waiver
from policies import hooks
from policies.figures.codes import CodeRange
from policies.figures.periods import Period
from policies.models import Document, Edition, Insurer, Product
from policies.structure import tree as t
from policies.trees import save_tree


def codes(*written):
    return DiseaseSet.of(map(CodeRange.parse, written))


def article(key, title, *paragraphs):
    children = tuple(
        t.Clause(f"{key}-{number}", t.ClauseKind.PARAGRAPH, text, (t.Span(1, 10 * number, 10 * number + 9),))
        for number, text in enumerate(paragraphs, 1)
    )
    label = f"제{key[-1]}조"
    return t.Clause(key, t.ClauseKind.ARTICLE, f"{label}({title})", (t.Span(1, 0, 9),), label, title, children=children)


def reference(clause, start, *targets):
    resolution = t.Resolution.RESOLVED if len(targets) == 1 else t.Resolution.AMBIGUOUS
    return t.Reference(clause, start, start + 3, t.ReferenceKind.ARTICLE, resolution, targets)


MAIN = (
    article("m1", "용어의 뜻", "큰암은 아래 코드를 말합니다.", "따옴표 ' \" \\ $값 {uid: 1}) 도 글자일 뿐입니다."),
    article("m2", "지급사유", "제1조의 큰암이면 드립니다.", "제3조와 제1조를 보십시오.", "첫해에는 절반입니다."),
    article("m3", "드리지 않는 경우", "일부러 다친 때", "제3조는 특약에도 씁니다."),
)
RIDER = (article("r1", "지급사유", "작은암이면 드립니다."), article("r2", "준용", "나머지는 주계약 제3조를 따릅니다."))
TREE = t.Tree(
    sections=(
        t.Section("g", t.SectionKind.GUIDE, "안내", "주계약.txt", 1, 1, (article("g1", "요약", "안내문입니다."),)),
        t.Section("m", t.SectionKind.MAIN, "가상 암보험", "주계약.txt", 1, 2, MAIN),
        t.Section("r", t.SectionKind.RIDER, "작은암 특약", "특약.txt", 1, 1, RIDER),
    ),
    references=(
        reference("m2-1", 0, "m1-1"),
        reference("m2-2", 0, "m3"),
        reference("m2-2", 5, "m1"),
        reference("m2-3", 0, "m1", "r1"),
        reference("m3-2", 0, "m3"),
        reference("r2-1", 9, "m3"),
    ),
    incorporations=(t.Incorporation("r", None, "r2"), t.Incorporation("r", "m", "r2-1", ("m2",))),
)

BIG = Term("큰암", "m", codes("C00~C97") - codes("C44", "C73"), ("m1-1",))
SMALL = Term("작은암", "r", replace(codes("C44", "C73"), with_kinds=("대장점막내암",)), ("r1-1",), complete=False)
INTENT = Exclusion(ExclusionKind.CIRCUMSTANCE, "일부러다친때", "m3-1", lapses_after=Period(months=24))
FIRST_YEAR = Condition(Fact.ELAPSED, "1년 미만", "m2-3", until=Period(months=12))
BIG_COVER = Coverage(
    "m:1",
    "m",
    "큰암진단금",
    Event.DIAGNOSIS,
    ("m2-1",),
    "큰암이면드립니다",
    "A4200",
    terms=(BIG,),
    conditions=(Condition(Fact.AGE, "15세 이상", "m2-1", low=Decimal(15)),),
    waits=(Wait(Period(days=90), "m2-1", BIG.diseases, waived_on_renewal=True),),
    payments=(Payment(("m2-3",), (FIRST_YEAR,), Decimal("0.5"), reduced=True), Payment(("m2-1",), ratio=Decimal(1))),
    limits=(Limit(LimitKind.ONCE, 1, "최초 1회", "m2-1"),),
    exclusions=(Exclusion(ExclusionKind.DISEASE, "갑상선암", "m3-1", diseases=codes("C73")), INTENT),
)
SMALL_COVER = Coverage(
    "r:1",
    "r",
    "작은암진단금",
    Event.DIAGNOSIS,
    ("r1-1",),
    "작은암이면드립니다",
    "A4210",
    terms=(SMALL,),
    payments=(Payment(("r1-1",), won=1_000_000, basis_won=10_000_000),),
    exclusions=(INTENT, INTENT),
    gaps=("표를 읽지 못했습니다",),
)
BARE_COVER = Coverage("r:2", "r", "만기축하금", Event.SURVIVAL, ("r1-1",), "만기")
BILLS = IndemnityCover(
    "m:2",
    "m",
    "질병급여",
    ("m2-1",),
    (Cause.ILLNESS,),
    (Setting.STAY,),
    (Cost.COVERED,),
    copays=(Copay(("m2-2",), (Cost.COVERED,), (Setting.STAY,), ratio=Decimal("0.2")),),
    caps=(Cap(CapKind.TOTAL, 50_000_000, "m2-3"),),
    exclusions=(CostExclusion("비만", "m3-1", diseases=codes("E66")),),
)
RULEBOOK = Rulebook((BIG_COVER, SMALL_COVER, BARE_COVER), (BIG, SMALL), (Waiver("m", "m2-2", (BIG,)),), (BILLS,))


@pytest.fixture
def tree():
    return TREE


@pytest.fixture
def rulebook():
    return RULEBOOK


@pytest.fixture
def analyse(monkeypatch):
    def run(edition, rules=RULEBOOK):
        monkeypatch.setattr(actions, "extract_rules", lambda _tree: rules)
        hooks.tree_saved(edition, TREE, lambda _stage: None)

    return run


@pytest.fixture
def add_edition(db, graph, analyse):
    def add(version="2025-01", *, insurer="가상생명", rules=RULEBOOK, agency=None):
        company, _ = Insurer.objects.get_or_create(name=insurer)
        product, _ = Product.objects.get_or_create(insurer=company, key="가상암보험")
        edition = Edition.objects.create(
            product=product, name="가상 암보험", version=version, shared=agency is None, agency=agency, ready=True
        )
        for name in ("주계약.txt", "특약.txt"):
            Document.objects.create(edition=edition, name=name, sha256=name, size=1, page_count=2)
        save_tree(edition, TREE)
        analyse(edition, rules)
        edition.analysed = True
        edition.save()
        return edition

    return add
