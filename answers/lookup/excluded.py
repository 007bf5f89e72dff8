"""Whether liability or belongings cover pays, which no rule computes: by what its exclusions plainly name."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from answers.citing import cite_all
from answers.lookup.asking import data
from answers.lookup.prose import clip, readable, sentences, tidy, without_remarks
from answers.lookup.showing import clause_lines, heading_of
from answers.reasoning.korean import with_particle
from answers.result import Answer, Finding, Step, Verdict
from answers.understanding.riders import find_riders, missing_rider
from answers.understanding.utterance import Utterance
from answers.wording import is_withheld
from knowledge.extraction.exclusions import EXCLUSIONS_TITLE
from knowledge.reader import Passage, PolicyReader
from knowledge.search.letters import letters
from policies.structure.tree import Clause, Section, SectionKind

_READING = 0.85  # an item was matched by its words, so the planner is told to confirm
_PROVISO = re.compile("다만|그러나|단,")
_UNINSURED = re.compile("목적에(?:포함되지|포함하지)(?:않|아니)|목적에서제외")
_GRANTS = re.compile("지급사유$|보상하는손해")
_SEVERAL = re.compile(r"[가-힣](?:이?랑|하고|[과와]) |, ?[가-힣]+[을를이가] |및|지갑")
_IS_LOST = r"(?=(?:\d[\d천백만]*원)?[을를이가은는도]?(?:도난|파손|도둑|소매치기|보상|휴대품|깨[지져졌]|찢어|망가|잃어))"
_TOLD = re.compile("[았었했렸졌깼냈][는어대습]")
_LONGEST_ITEM = 70  # characters


@dataclass(frozen=True, slots=True)
class _Cover:
    reader: PolicyReader
    section: Section
    entry: dict[str, Any]  # of excluded.yaml

    def articles(self) -> Iterator[Passage]:
        return filter(None, (self.reader.passage(each.id) for each in self.reader.articles(self.section.id)))

    def lists(self) -> Iterator[tuple[Passage, Clause]]:
        """Each paragraph that lists what is not covered, with its article."""
        for article in self.articles():
            titled = EXCLUSIONS_TITLE.search(letters(article.clause.title))
            for part in article.clause.walk(asides=False):
                if part.children and part is not article.clause and (titled or _UNINSURED.search(letters(part.text))):
                    yield article, part


def excluded_by_name(text: str, readers: Sequence[PolicyReader]) -> Answer | None:
    """Only by an item with no proviso: one with a proviso is shown, and left to the planner."""
    cover = _cover_meant(text, readers)
    if cover is None or "\n" in text:
        return None
    said = Utterance(text)
    for article, listing in cover.lists():
        objects = cover.entry.get("lists_things") and _UNINSURED.search(letters(listing.text))
        for item in (each for each in listing.children if each.label and not _PROVISO.search(each.full_text)):
            if thing := _object_named(said, item) if objects else _case_told(said, item, cover):
                steps = tuple(Step(readable(tidy(each.text)), each.id) for each in (listing, item))
                finding = Finding(cover.reader.edition.id, heading_of(article), Verdict.NOT_PAYABLE, steps=steps)
                return Answer(
                    f"지급 대상이 아닙니다. {with_particle(thing, '은')} 이 특약이 보상하지 않는 것으로 해석됩니다.",
                    _READING,
                    Verdict.NOT_PAYABLE,
                    findings=(finding,),
                    citations=cite_all(cover.reader, [item.id, listing.id]),
                )
    return None


def unruled_cover(text: str, readers: Sequence[PolicyReader], found: Answer) -> Answer | None:
    """Such terms never name a camera or a neighbour's window, and are not silent on them for that.

    None when `found`, the look-up, will do.
    """
    cover = None if found.verdict not in (None, Verdict.NOT_IN_DOCUMENT) else _cover_meant(text, readers)
    if cover is None or missing_rider(text, readers):
        return None
    grant = next((each for each in cover.articles() if _GRANTS.search(letters(each.clause.title))), None)
    lists = list(cover.lists())
    if not (grant and lists):
        return None
    deciding = {each.id for clause in (grant.clause, *(listing for _, listing in lists)) for each in clause.walk()}
    if not is_withheld(found) and (found.citations[0].clause in deciding or not _TOLD.search(text)):
        return None
    granting = next((each for each in grant.clause.children if each.text), grant.clause)
    edition = cover.reader.edition.id
    opening = Step(without_remarks(readable(sentences(tidy(granting.text))[0])), granting.id)
    findings = [Finding(edition, heading_of(grant), steps=(opening,))]
    for article, listing in lists:
        lines = (clip(_PROVISO.split(line)[0], _LONGEST_ITEM) + _marked(line) for line in clause_lines(listing))
        findings.append(Finding(edition, heading_of(article), steps=tuple(Step(line, listing.id) for line in lines)))
    return Answer(
        f"「{cover.section.title}」은 아래 보상 사유에 맞고 보상하지 않는 경우에 들지 않으면 보상합니다. "
        "질문하신 사고가 어느 쪽인지는 판단하지 않았습니다.",
        0.78,
        findings=tuple(findings),
        citations=cite_all(cover.reader, [granting.id, *(listing.id for _, listing in lists)]),
    )


def _marked(line: str) -> str:
    return " (단서 있음)" if _PROVISO.search(line) else ""


def _cover_meant(text: str, readers: Sequence[PolicyReader]) -> _Cover | None:
    """The one such rider that the question names, when it names no other."""
    entries = [each for each in data("excluded")["covers"] if re.search(each["rider"], letters(text))]
    if len(readers) != 1 or len(entries) != 1:
        return None
    reader, entry = readers[0], entries[0]
    riders = [each for each in reader.sections() if each.kind is SectionKind.RIDER]
    riders = [each for each in riders if re.search(entry["rider"], letters(each.title))]
    for mention in find_riders(text, reader):
        riders = [each for each in riders if each.id in mention.sections]
    return _Cover(reader, riders[0], entry) if len({each.title for each in riders}) == 1 else None


def _case_told(said: Utterance, item: Clause, cover: _Cover) -> str:
    asked = letters(said.text)
    for thing in cover.entry["things"]:
        told = any(not said.denied(found.end) for found in said.find(thing["ask"]))
        if told and not re.search(thing.get("not", "(?!)"), asked) and re.search(thing["printed"], letters(item.text)):
            return str(thing["say"])
    return ""


def _object_named(said: Utterance, item: Clause) -> str:
    """A member of a bare list, "통화, 유가증권, 여권 등", when it is the one thing that was lost or broken."""
    if _SEVERAL.search(said.text):
        return ""
    listed = re.split(r",|·|및|또는| 등", re.sub(r"\(.*?\)|^\S+[.)] ?", "", item.text))
    members = {letters(each) for each in listed if len(letters(each)) > 1}
    spoken = {name for name, printed in data("excluded")["objects"].items() if printed in members}
    for name in sorted(members | spoken, key=lambda name: (-len(name), name)):
        for found in said.find(re.escape(name) + _IS_LOST):
            if not said.text[: found.start][-1:].isalpha():
                return name
    return ""
