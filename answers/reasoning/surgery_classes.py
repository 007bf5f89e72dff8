"""The class (1~5종) that a policy's 수술분류표 gives the operation that a question names."""

import re

from knowledge.extraction.text import bare, without_brackets
from knowledge.reader import PolicyReader
from policies.structure.tree import ClauseKind

_ACTS = "절제|적출|절단|이식|성형|치환|봉합|근본"


def surgery_class(question: str, reader: PolicyReader, section: str) -> tuple[str, str] | None:
    """The class and its row, when every row that names the operation agrees."""
    operations = re.findall(rf"([가-힣]{{2,}}) ?({_ACTS})(?= ?수?술)", question)
    names = [organ + act for organ, act in operations] + re.findall(r"([가-힣]{3,}) ?(?=수술)", question)
    cited = {
        target
        for article in reader.articles(section)
        for reference in reader.references(article.id)
        for target in reference.targets
    }
    schedules = [
        passage.article
        for target in sorted(cited)
        if (passage := reader.passage(target)) and "수술분류표" in bare(passage.article.title)
    ]
    rows = [
        (f"{number[1]}종", row.id)
        for schedule in schedules
        for row in schedule.walk()
        if row.kind is ClauseKind.ROW
        and len(row.cells) > 1
        and (number := re.fullmatch(r"([1-9])종?", bare(row.cells[-1])))
        if any(re.search(rf"(?<![가-힣]){name}(?![가-힣]*제외)", _operations(row.cells[-2])) for name in names)
    ]
    return rows[0] if len({number for number, _ in rows}) == 1 else None


def _operations(cell: str) -> str:
    """ "편도, 아데노이드 절제수술" names two."""
    text = without_brackets(bare(cell))
    shared = re.fullmatch(rf"[\d.\-]*((?:[가-힣]{{1,6}}[,·])+)[가-힣]+?({_ACTS})수?술", text)
    return ",".join([text, *(organ + shared[2] for organ in re.findall("[가-힣]+", shared[1]))]) if shared else text
