"""KCD codes with their names, for planners who do not know codes by heart."""

from knowledge.ontology.ontology import Ontology
from policies.figures.codes import CodeRange


def with_name(codes: CodeRange, ontology: Ontology) -> str:
    """A range with no name of its own is named by its two ends."""
    ends = [ontology.name_of(CodeRange(code, code)) for code in (codes.first, codes.last)]
    name = ontology.name_of(codes) or (" ~ ".join(ends) if all(ends) else "")
    return f"{codes} ({name})" if name else str(codes)
