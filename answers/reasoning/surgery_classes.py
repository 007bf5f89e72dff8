"""The class (1~5종) that a policy's 수술분류표 gives the operation that a question names."""

import re
from collections.abc import Iterator
from dataclasses import replace

from answers.reasoning.claim import Claim
from answers.reasoning.printed import Printed
from knowledge.extraction.text import bare, without_brackets
from knowledge.rules.conditions import Condition, Fact
from knowledge.rules.coverage import Coverage
from knowledge.vocabulary import printed_operations
from policies.structure.tree import Clause, ClauseKind

MANNERS = {"관혈수술", "비관혈수술"}
_ACTS = "절제|적출|절단|이식|성형|치환|봉합|근본"
_NAMED_FOR_A_CLASS = re.compile(r"(?<![\d~\-])(\d종)수술|수술[가-힣]{0,3}\((\d종)\)")
_FLAT_ROW = re.compile(r"\d+(?:-\d)?\.(.+?)\s([1-9])종?[ \t]*(?:\n|$)", re.DOTALL)
# Tables class these by the manner, whatever the organ.
_OTHER_MANNER = re.compile("내시경|[궁절도광]경|카테터|경피|레이저|고주파|쇄석|하이푸|색전|경화|베나실|로봇|다빈치")


def class_in_name(coverage: Coverage) -> str:
    named = _NAMED_FOR_A_CLASS.search(coverage.name)
    return (named[1] or named[2]) if named else ""


def for_its_class(coverage: Coverage) -> Coverage:
    """A benefit called 2종수술급여금 is for that class alone."""
    own = class_in_name(coverage)
    if not own or Fact.SURGERY_CLASS in coverage.facts:
        return coverage
    condition = Condition(Fact.SURGERY_CLASS, f"{own} 수술", coverage.clauses[0], (own,))
    return replace(coverage, conditions=(*coverage.conditions, condition))


def keyhole_manner(coverage: Coverage, claim: Claim, printed: Printed) -> tuple[str, str] | None:
    """Policies differ on whether 복강경 is open surgery, so it takes a clause that says which, and that clause."""
    scope = next((each for each in ("복강경", "흉강경") if each in claim.text), "")
    if not (scope and MANNERS & coverage.treatments) or MANNERS & claim.treatments or "검사" in claim.text:
        return None
    said = {
        match[1]: clause
        for clause, match in printed.clauses_in(
            printed.section,
            scope,
            rf"{scope}(?:(?!제외|관혈)[^.])*?(비?관혈수술)[\"']?(?:에준|으?로[보봅간인분])(?![^.]*않)",
        )
    }
    return said.popitem() if len(said) == 1 else None


def surgery_class(question: str, claim: Claim, printed: Printed) -> tuple[str, str] | None:
    """The class and its row, when every row that names the operation agrees."""
    operations = re.findall(rf"([가-힣]{{2,}}) ?({_ACTS})(?= ?수?술)", question)
    names = [organ + act for organ, act in operations] + re.findall(r"([가-힣]{3,}) ?(?=수술)", question)
    everyday = printed_operations(claim.text)
    schedules = _schedules(printed)
    whole = "".join(bare(each.full_text) for each in schedules)
    illness = claim.diagnosis.illness
    malignant = illness and any(code.first[0] == "C" for code in illness.codes)
    if any(each in claim.text and each not in whole for each in ("복강경", "흉강경")):
        return None
    if malignant and "악성신생물" in whole:
        names, everyday = _for_cancer(claim), []
    elif len(everyday) > 1 or _OTHER_MANNER.search(claim.text):
        return None
    elif any(f"{word}수술" in claim.text and not printed_operations(f"{word}수술") for word in claim.unexplained):
        everyday = []  # the disease that was named is not what was operated on
    rows = [row for schedule in schedules for row in _rows(schedule)]
    for patterns in (names, everyday):
        found = [
            (number, clause)
            for text, number, clause in rows
            if any(re.search(rf"(?<![가-힣]){name}(?![가-힣]*제외)", text) for name in patterns)
        ]
        if found:
            return found[0] if len({number for number, _ in found}) == 1 else None
    return None


def _for_cancer(claim: Claim) -> list[str]:
    """Operations for cancer have a table of their own, which goes by the manner and not by the organ."""
    illness = claim.diagnosis.illness
    if claim.diagnosis.spread or not illness or any(code.first[:3] == "C44" for code in illness.codes):
        return []
    if "내시경수술" in claim.treatments:
        return ["내시경수술[^a-z]*악성신생물수술"]
    radical = re.search("근치|(?:개복|개흉|복강경|흉강경).*(?:절제|적출)|전절제", claim.text)
    return ["관혈적악성신생물근치수술"] if radical and not _OTHER_MANNER.search(claim.text) else []


def _schedules(printed: Printed) -> list[Clause]:
    reader = printed.reader
    cited = {
        target
        for article in reader.articles(printed.section)
        for reference in reader.references(article.id)
        for target in reference.targets
    }
    return [
        passage.article
        for target in sorted(cited)
        if (passage := reader.passage(target)) and "수술분류표" in bare(passage.article.title)
    ]


def _rows(schedule: Clause) -> Iterator[tuple[str, str, str]]:
    """Operations, class and clause. A table that lost its rules is left as numbered items that end in the class."""
    for row in schedule.walk():
        if row.kind is ClauseKind.ROW and len(row.cells) > 1:
            # A row that took in its sub-row ("1-1.") has both classes, its own first.
            own, *sub_rows = re.split(r"\s\d+-\d\.", row.cells[-2])
            classes = re.findall(r"\d", row.cells[-1]) if re.fullmatch(r"[1-9종\s]+", row.cells[-1]) else []
            if len(classes) == len(sub_rows) + 1:
                yield _operations(own), f"{classes[0]}종", row.id
        elif row.kind is ClauseKind.ITEM and (flat := _FLAT_ROW.match(re.sub(r"\[[^\[\]]*\]", " ", row.text))):
            following = row.text[flat.end() :].strip() if "[" not in row.text else ""
            if not re.search(r"\n\d+-\d\.", flat[1]) and not re.fullmatch(r"[1-9\s]+", following):
                yield _operations(flat[1]), f"{flat[2]}종", row.id


def _operations(cell: str) -> str:
    """ "편도, 아데노이드 절제수술" names two."""
    text = without_brackets(bare(cell))
    shared = re.fullmatch(rf"[\d.\-]*((?:[가-힣]{{1,6}}[,·])+)[가-힣]+?({_ACTS})수?술", text)
    return ",".join([text, *(organ + shared[2] for organ in re.findall("[가-힣]+", shared[1]))]) if shared else text
