"""Answer a question that only asks what the terms say."""

import re
from collections.abc import Sequence

from answers.lookup.asking import Asking
from answers.lookup.contrast import contrast_products
from answers.lookup.inquiry import inquiries_of, one_product
from answers.lookup.revised import contrast_editions
from answers.lookup.single import answer_one, not_found
from answers.result import Answer
from answers.understanding.riders import missing_rider
from knowledge.ontology.ontology import Ontology
from knowledge.reader import PolicyReader
from knowledge.search.letters import letters

_WHICHEVER = re.compile("(?:들어온|생긴|나온|빠진|없어진|사라진|추가된|삭제된|바뀐) ?(?:특약|담보)")


def explain(text: str, readers: Sequence[PolicyReader], ontology: Ontology) -> Answer:
    """A follow-up comes after its earlier questions, one a line."""
    asking = Asking(text.rpartition("\n")[2])
    if reason := asking.beyond_terms():
        return not_found(reason)
    if (kind := asking.kind_of_product()) and not any(_is_of_kind(kind, reader) for reader in readers):
        return not_found(f"고른 약관은 {kind}보험의 약관이 아닙니다. 그 상품의 약관을 골라 주세요.")
    any_rider = len(readers) == 2 and _WHICHEVER.search(text)
    if not any_rider and (rider := missing_rider(text, readers)) and not _in_a_title(rider, readers):
        return not_found(
            f"이 약관에서 '{rider}'을(를) 찾지 못했습니다. 특약 이름을 확인하거나 그 특약의 약관을 올려 주세요."
        )
    inquiries = inquiries_of(text, readers, ontology)
    if len(inquiries) == 1:
        return answer_one(inquiries[0])
    if len(inquiries) == 2 and one_product(readers):
        old, new = sorted(inquiries, key=lambda inquiry: inquiry.reader.edition.edition)
        return contrast_editions(old, new)
    return contrast_products(inquiries)


def _is_of_kind(kind: str, reader: PolicyReader) -> bool:
    """Or speaks of that kind of insurance."""
    names = [reader.edition.product, *(each.title for each in reader.sections())]
    names += [each.name for each in reader.coverage_names()]
    stem = kind.removesuffix("자")
    return any(stem in name for name in names) or any(
        f"{kind}보험" in letters(each.text) for each in reader.article_texts()
    )


def _in_a_title(rider: str, readers: Sequence[PolicyReader]) -> bool:
    """벌금 특약 is no rider's name, but search finds the riders that have 벌금 in theirs."""
    first, _, rest = rider.partition(" ")
    of_product = rest and any(first in each.edition.insurer + each.edition.product for each in readers)
    stem = re.sub("(?:특약|특별약관|담보)$", "", letters(rest if of_product and len(readers) > 1 else rider))
    return len(stem) > 1 and any(stem in letters(each.title) for reader in readers for each in reader.sections())
