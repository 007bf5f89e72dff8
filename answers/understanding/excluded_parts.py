"""A 부담보 that the question tells of: which part of the body, and for how long."""

import re
from dataclasses import dataclass

from answers.understanding.utterance import Utterance
from knowledge.ontology.ontology import Ontology
from knowledge.ontology.parts import diseases_of_part
from knowledge.rules.diseases import DiseaseSet
from policies.figures.periods import Period

_TERM = r"(?:[1-5] ?년(?:간|짜리)?|전 ?기간)"
_TOLD = re.compile(
    rf"(?<![가-힣])(?P<part>[가-힣]{{1,6}}?(?:(?:[·/]|, ?)[가-힣]{{1,6}}?)*)(?: ?(?:부위|쪽))?에? ?"
    rf"(?:(?P<before>{_TERM}) ?부담보|부담보[가를는]? ?\(?(?P<after>{_TERM})(?![차째]| ?(?:[전뒤후]|지[나난났]|만에)))"
)


@dataclass(frozen=True, slots=True)
class ExcludedPart:
    name: str
    diseases: DiseaseSet
    term: Period | None  # None for the whole term of the contract


def take_excluded_part(said: Utterance, ontology: Ontology) -> ExcludedPart | None:
    """Only when the question has one, of parts that are all known. The word 부담보 itself is left to be weighed."""
    told = _TOLD.search(said.text) if said.text.count("부담보") == 1 else None
    if not told or re.search(r"(?:[랑과와및]|하고|[좌우]측|쪽) $", said.text[: told.start()]):
        return None
    name = re.split("(?:가입|[고데요원만천억]),", told["part"])[-1].strip()  # such a comma ends a clause
    start = told.end("part") - len(name)
    neighbour = said.text[:start].split()[-1:]
    diseases = diseases_of_part(name, ontology)
    if not diseases or any(diseases_of_part(each, ontology) for each in neighbour):
        return None
    written = "before" if told["before"] else "after"
    said.use(start, told.end("part"))
    said.use(*told.span(written))
    years = told[written][0]
    return ExcludedPart(name, diseases, Period(12 * int(years)) if years.isdigit() else None)
