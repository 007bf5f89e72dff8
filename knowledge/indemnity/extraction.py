"""Finds the indemnity benefits of an edition and gathers the rules of each."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from knowledge.extraction.text import bare
from knowledge.indemnity.caps import take_caps, take_ceilings, without_menu
from knowledge.indemnity.copays import take_copays, take_room, take_uninsured
from knowledge.indemnity.exclusions import EXCLUSIONS_TITLE, Listed, in_order_of
from knowledge.indemnity.gaps import gaps_of, with_twins
from knowledge.indemnity.placing import PLAN
from knowledge.indemnity.rules import Cap, Cause, Copay, Cost, CostExclusion, Facility, IndemnityCover, Setting
from knowledge.indemnity.schedules import cited_schedules, with_scheduled_codes
from knowledge.indemnity.specials import SPECIALS, special_rules
from knowledge.indemnity.stream import WON, Stream, won_of
from policies.figures.money import write_won
from policies.structure.tree import Clause, Section, Tree

_SAME_SENTENCE = r"(?:(?!니다\.|장기등|반려|회사는).)"
_RECEIVED = r"(?:치료|진료|진단|조제|촬영|검사|주사)(?:\([^()]*\))?(?:[를을]받(?:은|아|는|거나|고|았|으)|받[은는아았])"
_EVENT = (
    rf"{_SAME_SENTENCE}{{0,120}}?(?:상해|질병){_SAME_SENTENCE}{{0,120}}?"
    rf"(?:(?:(?:입원|통원)(?:\([^()]*\))?(?:하여|해서?|하거나|(?=치료|진료))|의료기관에서의사|의사의|치료(?:를위[해하]|목적으로))"
    rf"{_SAME_SENTENCE}{{0,60}}?{_RECEIVED}|(?:입원|통원)(?:\([^()]*\))?(?:한경우|한때|하였을때|하면))"
)
_GRANT = re.compile(rf"회사는{_EVENT}{_SAME_SENTENCE}{{0,260}}")
_GRANT_EVENT_FIRST = re.compile(rf"피보험자가{_EVENT}(?:(?!니다\.).){{0,260}}")
_EVENT_ENDS = re.compile("받(?!거나)|(?<=[원)])(?:한경우|한때|하였을때|하면)")
# Later paragraphs of a benefit describe the same event, in order to count it or to extend it, or to treat it abroad.
_NO_GRANT = re.compile(
    "하나의(?:상해|질병)|(?:같은|동일한?)(?:상해|질병)|받던|2회이상|보험기간이끝|적용받지|국내에서(?:입은|발생한)"
)
_PAYS_THE_BILL = re.compile("본인부담|실제로?(?:본인이)?(?:부담|낸)|(?:피보험자가|본인이)부담|보[상장]대상의료비")
_NEAR = 40  # letters
_AFTER_THE_CONTRACT = r"(?:종료|만료|끝나|끝난)(?:되더라도|되어도|더라도|된경우|경우)(?:(?!니다).){0,220}니다"


def extract_indemnity(tree: Tree) -> tuple[IndemnityCover, ...]:
    found = {section.id: _covers(section) for section in tree.sections if _may_hold_indemnity(section)}
    sections = {section.id: section for section in tree.sections}
    schedules = cited_schedules(tree) if any(found.values()) else {}
    covers: list[IndemnityCover] = []
    for section, own in found.items():
        sources = [each.source for each in tree.incorporations if each.section == section and each.source]
        listed = _exclusions(sections[section], schedules, own) if own else []
        # A rider that excludes 고의 has restated the lot. Others borrow, but not from one that pays 급여 alone.
        if own and not any("고의" in each.exclusion.text for each in listed):
            lenders = [each for each in sources if all(Cost.UNCOVERED in cover.costs for cover in found.get(each, ()))]
            listed += [each for source in lenders for each in _exclusions(sections[source], schedules)]
        sharing = _sharing([sections[each] for each in (section, *sources, *found)]) if own else None
        covers += [_completed(cover, listed, sharing) for cover in own]
    return tuple(covers)


def _may_hold_indemnity(section: Section) -> bool:
    titles = bare(" ".join([section.title, *(article.title for article in section.clauses)]))
    return section.binding and bool(re.search("실손|의료비|보장종목|담보종목", titles))


def _covers(section: Section) -> list[IndemnityCover]:
    found = list(_granted(section, _GRANT)) or list(_granted(section, _GRANT_EVENT_FIRST))
    return with_twins(found)


def _granted(section: Section, wording: re.Pattern[str]) -> Iterator[tuple[IndemnityCover, Stream]]:
    articles = [article for article in section.clauses if not EXCLUSIONS_TITLE.search(bare(article.title))]
    limits = Stream.of(each for each in articles if "한도" in each.title and "설명" not in each.title)
    shared_caps = without_menu([*take_ceilings(limits), *take_caps(limits)])
    for article in articles:
        stream = Stream.of([article])
        grants = [grant for grant in wording.finditer(stream.text) if _grants_costs(grant[0])]
        ends = [grant.start() for grant in grants[1:]] + [len(stream.text)]
        for number, (grant, end) in enumerate(zip(grants, ends, strict=False), 1):
            part = stream.part(grant.start(), end)
            if _PAYS_THE_BILL.search(part.text):
                above = stream.text[max(0, grant.start() - _NEAR // 2) : grant.start()] or bare(article.title)
                yield _cover(f"{article.id}-i{number}", section, above, grant[0], part, shared_caps), part


def _grants_costs(grant: str) -> bool:
    event = _EVENT_ENDS.split(grant)[0]
    return bool(
        re.search("의료비|주사료|비용|처방조제비|공제금액|본인부담|부담한금액", grant)
    ) and not _NO_GRANT.search(event)


def _cover(
    identifier: str, section: Section, above: str, grant: str, stream: Stream, shared_caps: list[Cap]
) -> IndemnityCover:
    """`above` is the text before the grant, which ends with the benefit's heading."""
    event, *rest = _EVENT_ENDS.split(re.sub(r"\([^()]*제외[^()]*\)", "", grant), maxsplit=1)
    causes = tuple(cause for cause in Cause if cause in event)
    settings = tuple(setting for setting in Setting if setting in event) or tuple(Setting)
    stream.take(_AFTER_THE_CONTRACT)
    stream.take(r"\(예:[^()]*\)")
    uninsured = take_uninsured(stream)
    if re.search("|".join([*SPECIALS.values(), "(?:아래|다음)의?비급여|3대비급여"]), event):
        copays, caps = special_rules(stream)
        costs = tuple(dict.fromkeys(cost for copay in copays for cost in copay.costs))
        name = "3대비급여" if len(costs) != 1 else str(costs[0])
    else:
        classes = _classes("".join(rest), above, bare(section.title))
        caps = take_ceilings(stream)
        room = take_room(stream)
        copays = [*take_copays(stream, classes, settings), *room]
        caps += [
            *take_caps(stream, pharmacy_apart=any(Facility.PHARMACY in each.facilities for each in copays)),
            *shared_caps,
        ]
        costs = (*classes, Cost.ROOM) if room else classes
        name = "".join([*_only(causes), *_only(classes), *_only(settings)]) or "의료비"
    abroad = bool(re.search("(?:해외|외국)(?:에있는|소재|의)?(?:의료기관|병원)", event))
    heading = bare(section.group + section.title) + grant
    severe = False if "비중증" in heading else True if re.search("중증|산정특례", heading) else None
    plan = next(iter(re.findall(PLAN, bare(section.group + section.title))), "")
    no_pharmacy = re.search("처방조제비?[는은]?(?:보상하지|제외)", stream.text)
    exempt_drugs = re.search("항암제.{0,140}?(?:에서|으로|로)보상", stream.text)
    twin_room = re.search("2인실의?(?:병실료|사용료)?[을를]?기준", stream.text)
    sharing = re.search("다수의?(?:보험)?계약이체결", stream.text)
    barred = re.search(r"\(([^()]*(?:한의원|치과)[^()]*)[을를은는]제외[^()]*\)", grant.partition("받")[0])
    titled = re.search(rf"({WON})(?:한도|형)?\)", bare(section.title))
    name += f"({write_won(won_of(titled[1]))} 한도)" if titled else ""
    cover = IndemnityCover(
        id=identifier,
        section=section.id,
        name=" ".join(filter(None, ["해외" * abroad, {True: "중증", False: "비중증", None: ""}[severe], name])),
        clauses=(stream.clause_at(0).id,),
        causes=causes,
        settings=settings,
        costs=costs,
        abroad=abroad,
        on_a_trip="여행" in heading,
        severe=severe,
        copays=_distinct([replace(copay, plan=copay.plan or plan) for copay in copays]),
        caps=tuple({replace(cap, clause=""): cap for cap in reversed(caps)}.values())[::-1],
        exclusions=(CostExclusion(barred[1], stream.clause_at(0).id),) if barred else (),
        uninsured=uninsured,
        twin_room_clause=stream.ids(twin_room)[0] if twin_room else "",
        sold_with_won=won_of(titled[1]) if titled else None,
        sharing_clauses=stream.ids(sharing)[:1] if sharing else (),
        no_pharmacy_clause=stream.ids(no_pharmacy)[0] if no_pharmacy else "",
        without_specials=bool(re.search("3대비급여[는은]?제외", grant)),
        exempt_drugs_clause=stream.ids(exempt_drugs)[0] if exempt_drugs else "",
        ocr=stream.clause_at(0).ocr,
    )
    return replace(cover, gaps=tuple(gaps_of(cover, stream)))


def _only(values: tuple[str, ...]) -> tuple[str, ...]:
    return values if len(values) == 1 else ()


def _classes(promise: str, above: str, title: str) -> tuple[Cost, ...]:
    named = (
        re.search("(?<![과와및])(?<![과와및]비)(비?급여)의료비(?![과와및])", promise[:_NEAR])
        or re.search(r"(?:상해|질병)\(?(비?급여)\)?(?:형|의료비)?\)?[①❶]?$", above)
        or re.search(r"(?<![·및])(?<![·및]비)(비?급여)\)?(?:형|실손)", title)
    )
    return (Cost(named[1]),) if named else (Cost.COVERED, Cost.UNCOVERED)


def _distinct(copays: list[Copay]) -> tuple[Copay, ...]:
    return tuple({replace(copay, clauses=()): copay for copay in reversed(copays)}.values())[::-1]


def _exclusions(
    section: Section, schedules: Mapping[str, Clause], covers: Sequence[IndemnityCover] = ()
) -> list[Listed]:
    articles = [article for article in section.clauses if EXCLUSIONS_TITLE.search(bare(article.title))]
    return [listed for article in articles for listed in in_order_of(covers, with_scheduled_codes(article, schedules))]


def _sharing(sections: list[Section]) -> Clause | None:
    titled = (article for section in sections for article in section.clauses)
    return next((article for article in titled if re.search("다수보험|비례분담|비례보상", bare(article.title))), None)


def _completed(cover: IndemnityCover, listed: list[Listed], sharing: Clause | None) -> IndemnityCover:
    own = [each.exclusion for each in listed if each.applies_to(cover)]
    return replace(
        cover,
        exclusions=(*dict.fromkeys(own), *cover.exclusions) if own else (),
        sharing_clauses=(sharing.id,) if sharing else cover.sharing_clauses,
        shares_by_formula=bool(sharing and re.search("최고액.{0,40}최소액", Stream.of([sharing]).text)),
    )
