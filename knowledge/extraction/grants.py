"""Finding the benefits that a section grants: for each, its name, its trigger and its amounts."""

import re
from dataclasses import dataclass, replace

from rapidfuzz import fuzz

from knowledge.extraction.amounts import basis_in, find_priced
from knowledge.extraction.edition import Edition, articles_titled, schedules
from knowledge.extraction.exclusions import EXCLUSIONS_TITLE, NEGATIVE
from knowledge.extraction.payout_tables import BENEFIT_NAME, TRIGGER, Entry, read_flattened, read_grid, tables_under
from knowledge.extraction.text import BRACKETED, bare, own_words, plain, sentences, without_articles, without_brackets
from policies.structure.tree import Clause, ClauseKind, Section

GRANTING_TITLE = re.compile(
    r"보험금(?:등)?의?지급사유(?!의|발생)|보상하는(?:손해|사항)|보험금의?종류|^[가-힣·]{0,14}(?:급여금|보험금|치료비|진단비|수술비|입원비|일당)$"
)
_PAYS = re.compile(r"(?:지급|보상)(?:합니다|하여드립니다|해드립니다|하며)")
_NAMED = re.compile(
    rf"(?:금액|전액|해당액|%|\d원|만원)(?:{BRACKETED})?[을를](?P<name>.{{2,90}}?)\"?(?:으로|로)(?:써)?(?:보험수익자|수익자|피보험자|확정|지급|매|\d|최초)"
    rf"|약정한\"?(?P<promised>[^\"]{{2,40}}?(?:금|비))\"?(?:{BRACKETED})?[을를]"
)
_FILLER = re.compile(
    r"^(?:(?:수술|입원|통원)?(?:최초|연간)?\d[회일](?:당|에한하여|한)|보험수익자에게|각각|\")+|\"?(?:보장)?의보험금$"
)
_ITEM = re.compile(rf"(?P<trigger>.*(?:때|경우)(?:{BRACKETED})*)(?::|에는)(?P<name>.+)")


@dataclass(frozen=True, slots=True)
class Grant:
    name: str
    trigger: str  # alternatives are separated by "|"
    clauses: tuple[str, ...]
    entries: tuple[Entry, ...] = ()
    wording: str = ""  # every printing of it, where limits and reductions are looked for
    part_of_table: bool = False  # one of several benefits that share a trigger sentence
    unreadable: bool = False


def find_grants(edition: Edition, section: Section) -> list[Grant]:
    articles = [
        article
        for article in articles_titled(section, GRANTING_TITLE)
        if not EXCLUSIONS_TITLE.search(bare(article.title))
    ]
    stated = [
        grant for article in articles for paragraph in _paragraphs(article) for grant in _stated(edition, paragraph)
    ]
    scheduled = [grant for schedule in _payout_schedules(edition, section, articles) for grant in _scheduled(schedule)]
    if not scheduled:
        priced = [grant for grant in stated if grant.entries or grant.unreadable]
        cited = {clause for grant in priced for clause in grant.clauses}
        return priced + [
            grant for grant in stated if grant not in priced and grant.name and grant.clauses[0] not in cited
        ]
    paired = [_with_article(grant, stated) for grant in scheduled]
    used = {grant.clauses[0] for grant in paired}
    return paired + [
        grant
        for grant in stated
        if grant.name and grant.clauses[0] not in used and all(grant.name not in each.name for each in paired)
    ]


def _paragraphs(article: Clause) -> list[Clause]:
    """A table that follows a paragraph belongs to it."""
    paragraphs: list[Clause] = []
    for child in article.children:
        if paragraphs and child.kind in (ClauseKind.TABLE, ClauseKind.ITEM):
            paragraphs[-1] = replace(paragraphs[-1], children=(*paragraphs[-1].children, child))
        elif child.kind is not ClauseKind.ASIDE:
            paragraphs.append(child)
    return paragraphs


def _stated(edition: Edition, paragraph: Clause) -> list[Grant]:
    sentence = next(iter(sentences(own_words(paragraph))), "")
    outside = without_brackets(sentence)
    if (
        not _PAYS.search(outside)
        or NEGATIVE.search(outside[-20:])
        or re.search("불구하고|^제\\d+항|사망하고,?그후|사망하여그후|계속(?:중인|하여)?(?:입원기간|보상)", outside[:60])
    ):
        return []
    items = [child for child in paragraph.children if child.kind is ClauseKind.ITEM]
    named_items = [(item, match) for item in items if (match := _ITEM.match(_whole(item)))]
    if named_items:
        return [_item_grant(item, match["trigger"], match["name"]) for item, match in named_items]
    triggers = [_whole(item) for item in items if TRIGGER.search(_whole(item)) or _whole(item).endswith("경우")]
    lead = re.match(r".*(?:때|경우|시)(?:에는|에|는)", sentence)
    borrowed = _borrowed_trigger(edition, paragraph)
    named = _NAMED.search(sentence)
    name = _FILLER.sub("", named["name"] or named["promised"]).replace('"', "") if named else ""
    grant = Grant(
        "" if name == "보험금" else re.sub(r"\(이하[^()]*\)", "", name),
        "|".join(
            triggers
            if re.search("다음|아래의사유|각호", sentence) and triggers
            else [*map(_whole, borrowed), lead[0] if lead else sentence]
        ),
        (paragraph.id, *(clause.id for clause in borrowed)),
        wording="".join([sentence, *triggers, *map(_whole, borrowed), *sentences(own_words(paragraph))[1:2]]),
    )
    entries = _entries(paragraph, grant.name)
    if entries is None:
        return [replace(grant, unreadable=True)]
    if not entries and not re.search("아래|다음|기준표", sentence[lead.end() if lead else 0 :]):
        amounts = find_priced(sentence, paragraph.id)
        entries = [
            Entry((), priced)
            for priced in amounts[-1:]
            if not re.search("한도로|실제|실손", sentence[priced.end : priced.end + 12])
        ]
    return _by_benefit(grant, entries)


def _item_grant(item: Clause, trigger: str, paid: str) -> Grant:
    amounts = find_priced(paid, item.id)
    name = re.match(r".*?(?:금|비|일당)(?=$|\(|[을를]?지급|[,.]|으?로)", re.sub(r".*(?:%|원|금액)[을를]", "", paid))
    entries = tuple(Entry((), priced) for priced in amounts[:1])
    return Grant(
        (name[0] if name else without_brackets(paid))[:60].replace('"', ""),
        trigger,
        (item.id,),
        entries,
        trigger + paid,
    )


def _borrowed_trigger(edition: Edition, paragraph: Clause) -> list[Clause]:
    """Older terms give the trigger in one article and the amount in another: "제15조 제1항의 진단이 확정된 때"."""
    cited = re.search(r"\(보상하는손해\)(?:제(\d+)[항호])?", plain(paragraph.text))
    for target in edition.targets(paragraph) if cited else ():
        if target.kind is ClauseKind.SCHEDULE:
            continue
        numbered = [
            part
            for part in target.walk(asides=False)
            if part.label and part.kind is not ClauseKind.ARTICLE and TRIGGER.search(own_words(part))
        ]
        if cited and cited[1] and len(numbered) > 1:
            return numbered[int(cited[1]) - 1 : int(cited[1])]
        return numbered or [target]
    return []


def _entries(clause: Clause, benefit: str) -> list[Entry] | None:
    entries = [
        replace(entry, headings=(heading, *entry.headings) if re.search(r"계약|^\d[종형]", heading) else entry.headings)
        for table, heading in tables_under(clause)
        for entry in read_grid(table)
    ]
    if entries:
        return entries
    parts = [part for part in clause.walk(asides=False) if part.text and part.kind is not ClauseKind.SCHEDULE]
    for part in parts:
        lines = (
            part.text
            if part.kind is ClauseKind.ROW or "니다" not in part.text
            else re.split(r"니\s?다\s?\.", part.text, maxsplit=1)[-1]
        )
        lines = re.split(r"\n\s*(?:\(?주\s?\d?\)|※|예\s?시|<|【)", lines)[0]
        if "\n" in lines.strip():
            flattened = read_flattened(lines.strip(), part.id, benefit=benefit)
            if flattened is None:
                return None
            entries += flattened
    return entries


def _payout_schedules(edition: Edition, section: Section, articles: list[Clause]) -> list[Clause]:
    cited = [target for article in articles for clause in article.walk() for target in edition.targets(clause)]
    candidates = {each.id: each for each in (*schedules(section), *cited) if each.kind is ClauseKind.SCHEDULE}
    return [each for each in candidates.values() if "지급기준" in bare(each.title + each.full_text[:40])]


def _scheduled(schedule: Clause) -> list[Grant]:
    grant = Grant("", "", (schedule.id,))
    entries = _entries(schedule, "")
    basis, per_unit = basis_in("".join(plain(part.text) for part in schedule.walk()))
    entries = [
        replace(
            entry,
            priced=replace(entry.priced, payment=replace(entry.priced.payment, basis_won=basis, per_unit=per_unit)),
        )
        if entry.priced.payment.won is not None
        else entry
        for entry in entries or ()
    ]
    return [each for each in _by_benefit(grant, entries) if each.trigger]


def _by_benefit(grant: Grant, entries: list[Entry]) -> list[Grant]:
    """Rows that name a benefit or a trigger of their own are benefits of their own."""
    groups: dict[tuple[str, str], list[Entry]] = {}
    name = trigger = ""
    for entry in entries:
        trigger_here = next(
            (each for each in entry.headings if TRIGGER.search(each) and "지급사유가" not in each[-14:]), ""
        )
        names = [
            each
            for each in entry.headings
            if each != trigger_here and BENEFIT_NAME.search(each) and not re.match("[(]?기준", each)
        ]
        name_here = re.sub(r"\((?:약관)?(?:제\d+[항호]|,|및)*\)", "", names[0]).replace('"', "") if names else ""
        name, trigger = name_here or name, trigger_here or ("" if name_here and name_here != name else trigger)
        rest = tuple(each for each in entry.headings if each != trigger_here and each not in names)
        groups.setdefault((name, trigger), []).append(replace(entry, headings=rest))
    if not groups:
        return [grant]
    several = len({name for name, _ in groups}) > 1
    return [
        replace(
            grant,
            name=name if several or not grant.name else grant.name,
            trigger=without_articles(trigger) or grant.trigger,
            clauses=tuple(dict.fromkeys((*grant.clauses, *(entry.priced.payment.clauses[0] for entry in rows)))),
            entries=tuple(rows),
            wording=(trigger or grant.wording)
            + "".join(dict.fromkeys(text for entry in rows for text in (*entry.headings, entry.priced.tail))),
            part_of_table=several and not trigger,
        )
        for (name, trigger), rows in groups.items()
    ]


def _with_article(row: Grant, stated: list[Grant]) -> Grant:
    """A row of the payout schedule, with the sentence of the article that says the same."""
    if not stated:
        return row
    twin = max(
        stated,
        key=lambda grant: (
            fuzz.ratio(row.name, grant.name)
            + fuzz.ratio(without_brackets(row.trigger), without_brackets(grant.trigger))
        ),
    )
    return replace(
        row,
        name=row.name or twin.name,
        clauses=(twin.clauses[0], *row.clauses),
        wording=f"{row.wording}|{twin.wording}",
    )


def _whole(clause: Clause) -> str:
    return "".join(
        own_words(part)
        for part in clause.walk(asides=False)
        if part.kind is not ClauseKind.ROW and part.kind is not ClauseKind.ARTICLE
    )
