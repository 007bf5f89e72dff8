"""The diseases of a part of the body, as a 부담보 names it."""

import re
from functools import cache

from knowledge.ontology.entries import parse_codes
from knowledge.ontology.ontology import Ontology
from knowledge.ontology.spelling import load_data
from knowledge.rules.diseases import DiseaseSet
from policies.figures.codes import CodeRange, find_codes


def diseases_of_part(written: str, ontology: Ontology) -> DiseaseSet | None:
    """None unless every word of it is known."""
    codes = [mention.codes for mention in find_codes(written)]
    if codes:
        return DiseaseSet.of(codes)
    for word in re.split(r"[,·ㆍ/\s]+", re.sub("부담보|부위|질환|[좌우양]측|왼쪽|오른쪽| 및 ", " ", written).strip()):
        named = [each.disease for each in ontology.find(word) if each.end - each.start == len(word)]
        found = _parts().get(word.removesuffix("부")) or _parts().get(word) or (named[0].codes if named else None)
        if not found:
            return None
        codes += found
    return DiseaseSet.of(codes)


@cache
def _parts() -> dict[str, tuple[CodeRange, ...]]:
    return {
        name: tuple(parse_codes(codes))
        for names, codes in load_data("parts.yaml").items()
        for name in names.split(" | ")
    }
