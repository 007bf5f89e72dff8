"""What a section refuses to pay for: its exclusions article, and sentences that narrow a definition."""

import re
from collections.abc import Iterator

from knowledge.extraction.code_tables import codes_in, listed_in
from knowledge.extraction.edition import Edition, articles_titled, prose
from knowledge.extraction.subjects import commonly_named, of_diseases, subjects_of
from knowledge.extraction.text import BRACKETED, bare, own_words, sentences
from knowledge.rules.conditions import Condition, Fact
from knowledge.rules.coverage import Exclusion, ExclusionKind
from knowledge.rules.diseases import DiseaseSet
from knowledge.vocabulary import prints_circumstance
from policies.figures.periods import Period
from policies.structure.tree import Clause, ClauseKind, Section

EXCLUSIONS_TITLE = re.compile(r"(?:지급|보상|보장)하지(?:않|아니)|면책사[유항]")
NEGATIVE = re.compile(
    r"제외(?:합|됩|하며|하고|되며|함|\))|(?:지급|보상|보장|포함|해당|인정)(?:하|되|하여드리|해드리)지(?:않|아니)|보지않"
    r"|드리지(?:않|아니)|책임을?지지(?:않|아니)"
)
_NARROWING_TITLE = re.compile(r"(?<!용어의)(?<!용어)정의|지급사유|세부규정|보상하는|범위|진단확정|장소")
_MENTAL = re.compile("정신적기능장[해애]|정신과?질환(?!등으로|으로인한상해)")
_NO_OPERATION = re.compile(r"(?:(?!니다).){4,120}[은는]수술[가-힣]{0,10}에서제외(?:합|됩)니다")
_PROVISO = re.compile(r"다만,?|그러나,?|단,")
_RESTORING = re.compile(r"(?:보장|보상|지급|포함)(?:합|하여드립|됩)|제외")


def listed_exclusions(section: Section) -> Iterator[tuple[str, Exclusion]]:
    """The items of the section's own exclusions articles, each after the id of its article."""
    for article in articles_titled(section, EXCLUSIONS_TITLE):
        restoring = "".join(
            text for part in article.children if re.match(r".{0,20}불구하고.*지급합니다", text := own_words(part))
        )
        for paragraph in article.children:
            lead = own_words(paragraph)
            if paragraph.kind is ClauseKind.ASIDE or not (NEGATIVE.search(lead) or paragraph.kind is ClauseKind.ITEM):
                continue
            items = [] if paragraph.kind is ClauseKind.ITEM else _items(paragraph)
            purpose = "직업,직무또는동호회" if "동호회" in lead else ""
            for item in items or [paragraph]:
                yield article.id, _exclusion(item, ExclusionKind.CIRCUMSTANCE, purpose, restoring)


def carve_outs(edition: Edition, section: Section) -> Iterator[Exclusion]:
    """Negative sentences in the section's definitions and payment articles, and in the schedules that they cite."""
    articles = [
        article
        for article in articles_titled(section, _NARROWING_TITLE)
        if not EXCLUSIONS_TITLE.search(bare(article.title))
    ]
    cited = {
        target.id: target
        for article in articles
        for clause in prose(article)
        for target in edition.targets(clause)
        if target.kind is ClauseKind.SCHEDULE
        and re.search("정의|질병및재해|(?<!장해|재해|수술)분류표", bare(target.title))
    }
    yield from _operations_left_out(edition, articles)
    for article in (*articles, *cited.values()):
        for clause in prose(article, asides=True):
            for sentence in sentences(own_words(clause)):
                if not NEGATIVE.search(sentence) or re.search("납입을?면제|무효로|원발부위|다시판단", sentence):
                    continue
                last = re.split("말하[며고되]", sentence)[-1]  # the definition may come before the refusal
                if re.search("아래|다음|각호", last) and not re.search("말하|말합", last) and (items := _items(clause)):
                    yield from (_exclusion(item, ExclusionKind.CARVE_OUT) for item in items)
                elif refused := _refused_part(sentence):
                    within = re.search(r"(\d)년이내에자살", refused)
                    lapse = Period(int(within[1]) * 12) if within else None
                    yield Exclusion(ExclusionKind.CARVE_OUT, refused, clause.id, lapses_after=lapse)


def _operations_left_out(edition: Edition, articles: list[Clause]) -> Iterator[Exclusion]:
    """A table of operations says in brackets what a row does not take in. Only taking out a pin is so in every row.

    A note under it may also say what is no operation at all.
    """
    targets = {each.id: each for article in articles for clause in prose(article) for each in edition.targets(clause)}
    for table in targets.values():
        for part in table.walk() if "수술" in table.title and table.kind is ClauseKind.SCHEDULE else ():
            if "제외" in part.text and prints_circumstance(own_words(part), "고정물 제거"):
                yield Exclusion(ExclusionKind.CARVE_OUT, "고정물제거", part.id)
            elif not part.cells and "제외" in part.text and (note := _NO_OPERATION.match(own_words(part))):
                yield Exclusion(ExclusionKind.CARVE_OUT, note[0], part.id)


def _items(clause: Clause) -> list[Clause]:
    return [
        child for child in clause.children if child.kind in (ClauseKind.ITEM, ClauseKind.SUBITEM, ClauseKind.PARAGRAPH)
    ]


def _exclusion(item: Clause, kind: ExclusionKind, purpose: str = "", restoring: str = "") -> Exclusion:
    whole = "".join(
        own_words(part)
        for part in item.walk(asides=False)
        if kind is ExclusionKind.CIRCUMSTANCE or part.kind is not ClauseKind.ROW
    )
    brackets = [group for group in re.findall(BRACKETED, whole) if _RESTORING.search(group) and "포함" not in group]
    for group in brackets:
        whole = whole.replace(group, "")
    refused, *provisos = _PROVISO.split(whole, maxsplit=1)
    exception = "".join([*provisos, *brackets])
    diseases = listed_in(re.sub(r"[()]", " ", refused)) - codes_in(exception)
    if kind is ExclusionKind.CIRCUMSTANCE and not diseases and _MENTAL.search(refused):
        diseases = codes_in("F04~F99" if "치매" in whole or "치매" in exception else "F00~F99")
    if diseases and re.search("유산|불임", refused):
        exception += restoring
    lapse = re.search(r"(\d)년이(?:지난|경과[된한])(?:이?후|뒤|다음)에?(?:자살|발생)", exception)
    return Exclusion(
        ExclusionKind.DISEASE if diseases else kind,
        purpose + refused,
        item.id,
        diseases=diseases or None,
        exception=exception,
        lapses_after=Period(int(lapse[1]) * 12) if lapse else None,
        about=_about(refused, DiseaseSet() if diseases or kind is ExclusionKind.CARVE_OUT else commonly_named(refused)),
    )


def _about(refused: str, named: DiseaseSet) -> tuple[Condition, ...]:
    """Circumstances are matched by their wording, so only the other subjects are kept."""
    kept = (Fact.ELAPSED, Fact.AGE, Fact.SEX, Fact.HOSPITAL, Fact.PROCEDURE)
    return (*(each for each in subjects_of(refused) if each.fact in kept), *of_diseases(named))


def _refused_part(sentence: str) -> str:
    """Of "A를 말하며 B는 제외합니다", B. Of a sentence whose only negative is "(B 제외)", that bracket."""
    if not NEGATIVE.search(re.sub(BRACKETED, "", sentence)):
        brackets = [group for group in re.findall(BRACKETED, sentence) if NEGATIVE.search(group)]
        return "".join(group for group in brackets if not re.search('암"?[은는을를]?제외', group))
    return re.split(r"말하며|말하고|하여야하며|이라함은|포함하[며나]", sentence)[-1]
