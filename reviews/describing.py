"""Rules in a line each, for comparing what was with what is."""

from typing import Any

from django.utils.translation import gettext as _

from knowledge.corrections.anchors import Benefit
from knowledge.corrections.patches import Changes, changes_between
from knowledge.models import RULE_KINDS
from knowledge.records import Kind, Record


def describe_changes(changes: Changes) -> dict[str, str]:
    """By the name of each kind of rule that is replaced."""
    lines = {
        str(RULE_KINDS[kind]): "\n".join(_line(kind, rule) for rule in rules) or _("없음")
        for kind, rules in changes.replaced().items()
    }
    if changes.harmless_clauses:
        lines[_("영향이 없다고 확인한 문장")] = _("{count}개").format(count=len(changes.harmless_clauses))
    for label, texts in ((_("해결한 의문"), changes.settled), (_("남은 의문"), changes.doubts)):
        if texts:
            lines[label] = "\n".join(texts)
    return lines


def compare(before: Benefit, after: Benefit) -> list[tuple[str, str, str]]:
    """Each kind of rule that differs, with the lines that go and those that come."""
    old, new = describe_changes(changes_between(after, before)), describe_changes(changes_between(before, after))
    rows = []
    for label, text in new.items():
        gone, come = old.get(label, "").splitlines(), text.splitlines()
        differing = [line for line in gone if line not in come], [line for line in come if line not in gone]
        rows.append((label, *("\n".join(lines) for lines in (differing if any(differing) else (gone, come)))))
    return rows  # type: ignore[return-value]


def _line(kind: Kind, rule: Any) -> str:
    name = Record(0, kind, rule, "").name
    return f"{name}: {rule.diseases}" if getattr(rule, "diseases", None) else name
