"""The causes that an edition's table of accidents (재해분류표) does not count as one."""

import re
from collections.abc import Iterator

from knowledge.extraction.code_tables import codes_in
from knowledge.extraction.edition import Edition
from knowledge.extraction.text import BRACKETED, bare, own_words
from knowledge.rules.coverage import Exclusion, ExclusionKind
from policies.structure.tree import Clause, Section

_LEFT_OUT_HEADING = re.compile(r"(?:지급|보장|보상)하지(?:않|아니하)는재해|제외사항|재해분류에서제외")
_NOTE = re.compile(r"(?:㈜|※|\(?주\d?\))(?!제외사항).*")
_PROVISO = re.compile(rf"(?=\((?:단|다만)){BRACKETED}")


def is_accident_table(table: Clause) -> bool:
    return re.fullmatch(r"재해분류표(?:\(.*\))?", bare(table.title)) is not None


def causes_left_out(edition: Edition, section: Section) -> Iterator[Exclusion]:
    """Each carries, as its exception, the table's sentence on the infections that count as accidents."""
    tables = (each for _, source, _ in edition.borrowed(section) for each in edition.schedules_near(source))
    table = next(filter(is_accident_table, tables), None)
    if table is None or table.ocr or table.uncertain:
        return
    parts = [(part, own_words(part)) for part in table.walk(asides=False) if part is not table]
    start = next((index for index, (_, text) in enumerate(parts) if _LEFT_OUT_HEADING.search(text[:60])), len(parts))
    infections = "".join(text for _, text in parts[:start] if re.search("감염병|전염병", text))
    for part, text in parts[start:]:
        for line in re.split(r"-(?=[가-힣\"])", _NOTE.sub("", text)):
            causes = codes_in(_PROVISO.sub("", line))
            if causes or "체질적" in line:
                yield Exclusion(ExclusionKind.CAUSE, line, part.id, diseases=causes or None, exception=infections)
