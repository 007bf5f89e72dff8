"""The words that say what a cost was for, and the line of a bill that they describe."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from answers.indemnity.facts import Line, Subject
from answers.indemnity.vocabulary import topics, words
from answers.understanding.utterance import Utterance
from knowledge.indemnity.rules import Cost, Setting

CLASSES = {"covered": Cost.COVERED, "uncovered": Cost.UNCOVERED}
ITEMS = {
    "room": Cost.ROOM,
    "manual": Cost.MANUAL,
    "injection": Cost.INJECTION,
    "exempt_drug": Cost.INJECTION,
    "mri": Cost.MRI,
}
_FEES = "(?:진료|병원|치료|진찰|검사|외래)[비료]"
_AND = "(?:이?랑|하고|[과와+·,]|및|에)"
_REFUND = "본인부담상한제 환급금"
_ALSO_TREATMENT = re.compile(r"(?:고|랑|및|[과와,]).*(?:수술|병원비|입원비|진료비|입원[했하해])")


@dataclass(frozen=True, slots=True)
class Label:
    start: int
    end: int
    kind: str  # a name under `labels` in words.yaml, or "topic"
    subject: Subject | None = None


def take_labels(said: Utterance) -> list[Label]:
    pattern = "|".join(f"(?P<{kind}>{pattern})" for kind, pattern in words()["labels"].items())
    return [Label(found.start, found.end, found.match.lastgroup or "") for found in said.take(pattern)]


def line_of(said: Utterance, labels: Sequence[Label], position: int, won: int | None = None) -> Line:
    kinds = [label.kind for label in labels]
    subjects = tuple(label.subject for label in labels if label.subject)
    if "refund" in kinds:
        subjects += (Subject(topics()[_REFUND]),)
    classes = [CLASSES[kind] for kind in kinds if kind in CLASSES]
    items = [label for label in labels if label.kind in ITEMS]
    cost = classes[-1] if len(set(classes)) == 1 or (classes and items) else None
    drugs = [label for label in labels if label.kind == "pharmacy" and not items]
    together = won is not None and any(_is_joined(said, label, position) for label in drugs)
    name = "" if "pharmacy" not in kinds else "진료비와 약값" if together else "약값"
    if items:
        cost = cost if cost is Cost.COVERED else ITEMS[items[-1].kind]
        name = said.text[items[-1].start : items[-1].end]
    return Line(
        position,
        subjects[0].topic.name if subjects else name,
        cost or next((subject.topic.cost for subject in subjects), None),
        won,
        setting=_setting_at(said, position),
        pharmacy=bool(drugs) and not together,
        with_pharmacy=together,
        exempt_drug="exempt_drug" in kinds,
        subjects=subjects,
    )


def _is_joined(said: Utterance, label: Label, amount_at: int) -> bool:
    """As in "진료비랑 약값" and "약값 포함"."""
    after = said.text[label.end : amount_at].replace(" ", "")
    before = said.text[: label.start].replace(" ", "")
    return bool(
        re.search(rf"{_FEES}{_AND}$", before) or re.match(rf"{_AND}{_FEES}|까지|[을도]?(?:포함|합[쳐해])", after)
    )


def unpriced_lines(said: Utterance, labels: Sequence[Label]) -> list[Line]:
    """For a question that only asks whether something is paid. A follow-up's items replace the earlier ones."""
    named = [label for label in labels if label.kind not in ("total", "specials", "national")]
    latest = [label for label in named if said.turn(label.start) == said.turn(named[-1].start)]
    classes = [label for label in latest if label.kind in CLASSES]
    items = [label for label in latest if label.kind not in CLASSES]
    drugs = [label for label in items if label.kind == "exempt_drug" or label.subject]
    lines = []
    injected = any(item.kind == "injection" for item in items)
    for item in items:
        if injected and item in drugs and re.match("주사|수액|링거", said.after(item.end)):
            continue  # 영양제 주사 is one line
        own = [label for label in classes if label.start < item.start][-1:] or classes[:1]
        lines.append(line_of(said, [*own, item, *(drugs if item.kind == "injection" else ())], item.start))
    # "MRI 찍고 수술했는데" also asks about the operation; "수술하고 MRI 찍었는데" asks about the MRI.
    if not items or _ALSO_TREATMENT.search(said.text, items[-1].end):
        lines += [line_of(said, [label], label.start) for label in classes] or [Line(0, "", None)] * bool(items)
    return list({(line.cost, line.pharmacy, line.subjects): line for line in lines}.values())


def _setting_at(said: Utterance, position: int) -> Setting | None:
    facts = words()["facts"]
    named = re.findall(f"({facts['stay']})|{facts['visit']}", said.text[:position])
    return None if not named else Setting.STAY if named[-1] else Setting.VISIT
