"""Finding the benefits that a section grants: for each, its name, its trigger and its amounts."""

import re
from collections.abc import Collection
from dataclasses import dataclass, replace

from rapidfuzz import fuzz

from knowledge.extraction.amounts import capped_expense, find_priced, find_reductions
from knowledge.extraction.edition import Edition, articles_titled, schedules
from knowledge.extraction.entries import entries_in, with_basis, with_plain_triggers
from knowledge.extraction.exclusions import EXCLUSIONS_TITLE, NEGATIVE
from knowledge.extraction.payout_tables import BENEFIT_NAME, TRIGGER, Entry
from knowledge.extraction.text import BRACKETED, bare, own_words, plain, sentences, without_articles, without_brackets
from policies.structure.tree import Clause, ClauseKind, Section

GRANTING_TITLE = re.compile(
    r"보험금(?:등)?의?지급사유(?!의|발생)|보상하는(?:손해|사항)|보험금의?종류|^[가-힣·/,]{0,16}(?:급여금|보험금|치료비|진단비|수술비|입원비|일당)$"
)
_LOOSER_TITLE = re.compile(r"보[장상]의?(?:내용|범위)|보험금(?:등)?의?지급(?:기준|액)?$|지급사유$|(?:자금|위로금)$")
_PAYOUT_TITLE = re.compile("지급기준|보험금지급표|급여금지급표|보장내용")
_PAYS = re.compile(r"(?:지급|보상)(?:합니다|하여드립니다|해드립니다|하며)")
_NAMED = re.compile(
    rf"(?:금액|전액|[해일]당액|지급률|%|\d배|\d원|만원)(?:{BRACKETED})?[을를](?P<name>.{{2,90}}?)\"?(?:으로|로)(?:써)?(?:보험수익자|수익자|피보험자|확정|지급|매|\d|최초)"
    rf"|(?:약정한|\)에서정한|기재된|에게|한하여|에따라|에는|1일당|되면)\"?(?P<promised>(?:(?!약정한|\)에서정한|기재된|에게|한하여|금액|에는|1일당)[^\"]){{2,40}}?(?:금|비|일당))\"?(?P<bracket>{BRACKETED})?(?:[을를]|으?로)"
)
_FILLER = re.compile(
    r"^(?:(?:수술|입원|통원|내원|사고)?(?:최초|연간)?\d[회일](?:당|에한하여|한)|보험수익자에게|각각|\")+|\"?(?:보장)?의보험금$"
)
_ROUND_A_NAME = re.compile(
    r'\((?:약관)?(?:제\d+[항호]|,|및)*\)|"|^(?:\+.*보험료|×\d+회|[■□▣◆◇●○◎▶①-⑳]|\d{1,2}[.)]|\(\d\)|[가-하]\.)'
)
_ITEM = re.compile(
    rf"(?P<trigger>.*(?:때|경우)(?:{BRACKETED})*)(?::|에는(?=.{{0,50}}(?:금|비)(?:[(을를]|$)))(?P<name>.+)"
)
_NAME_FIRST = re.compile(r"(?P<name>[^:]{2,30}(?:금|비|일당)):(?P<trigger>.*(?:때|경우))(?P<paid>.*)")
_LEAD = re.compile(
    rf"(?:{BRACKETED}|[^(])*(?:(?:때|경우)(?:{BRACKETED})?(?:에는|에|는)?|시(?:에는|는)|(?:확정|진단|수술|입원|사망)시)"
)
_TAKES_OFF = re.compile(r"사유가발생.*[금비]의\d+%[을를](?:삭감|감액)")
_ONCE_DIAGNOSED = re.compile("(?:(?!사유|어느|다음).)*진단이?확정되고")
_COMMON_LIMIT = re.compile("(?:각각)?(?:최초|연간)1회에한하여")
_ITEM_TRIGGER = re.compile(r"(?!※).*?(?:경우|때)(?=$|\.|구분|지급|\((?:단|다만))")


@dataclass(frozen=True, slots=True)
class Grant:
    name: str
    trigger: str  # alternatives are separated by "|"
    clauses: tuple[str, ...]
    entries: tuple[Entry, ...] = ()
    stated: str = ""  # the article's own words for it
    in_table: str = ""  # the words of its rows
    part_of_table: bool = False  # one of several benefits that share a trigger sentence
    unreadable: bool = False
    sentence: str = ""  # the granting sentence alone, when it grants nothing else
    fuller_trigger: str = ""  # the article's, which its row in the schedule may shorten

    @property
    def wording(self) -> str:
        return f"{self.in_table}|{self.stated}"


def find_grants(edition: Edition, section: Section) -> list[Grant]:
    return _grants_under(edition, section, GRANTING_TITLE) or [
        grant
        for grant in _grants_under(edition, section, _LOOSER_TITLE)
        if grant.entries
        and "피보험자" in grant.wording
        and TRIGGER.search(grant.trigger)
        and "선지급" not in grant.wording
    ]


def _grants_under(edition: Edition, section: Section, title: re.Pattern[str]) -> list[Grant]:
    articles = [each for each in articles_titled(section, title) if not EXCLUSIONS_TITLE.search(bare(each.title))]
    stated = [
        grant
        for article in articles
        for paragraph in _paragraphs(article)
        for grant in _titled(_stated(edition, paragraph), article)
    ]
    stated = [_with_displaced_table(grant, section) for grant in stated]
    by_name = {grant.name: grant.trigger for grant in stated if grant.name}
    tables = _payout_schedules(edition, section, articles)
    scheduled = [grant for schedule in tables for grant in _scheduled(schedule, by_name)]
    # A schedule may list only names and amounts, and leave the triggers to the article.
    if len(stated) == len(scheduled) == 1:
        by_name[""] = stated[0].trigger
    scheduled = [
        each if each.trigger else replace(each, trigger=by_name.get(each.name, ""), part_of_table=False)
        for each in scheduled
    ]
    scheduled = [grant for grant in scheduled if grant.trigger]
    if not scheduled and len(stated) == 1:
        stated = [_with_insured_amount(stated[0], section)]
    if not scheduled:
        stated = [_as_whole_sum(grant, stated) for grant in stated]
        priced = [grant for grant in stated if grant.entries or grant.unreadable]
        cited = {clause for grant in priced for clause in grant.clauses}
        return priced + [
            grant
            for grant in stated
            if grant.name
            and grant.clauses[0] not in cited
            and not any(without_brackets(grant.name) in without_brackets(each.name) for each in priced)
        ]
    paired = [_with_article(grant, stated) for grant in scheduled]
    used = {grant.clauses[0] for grant in paired}
    return paired + [
        grant
        for grant in stated
        if grant.name and grant.clauses[0] not in used and all(grant.name not in each.name for each in paired)
    ]


def _with_displaced_table(grant: Grant, section: Section) -> Grant:
    """Extracted text may put the table of "아래의 금액" inside a later article. Its row still names the benefit."""
    if grant.entries or not grant.name or "아래" not in grant.stated:
        return grant
    for clause in (part for article in section.clauses for part in article.children):
        if f"{grant.name}가입금액의" in plain(clause.text) and (entries := entries_in(clause, grant.name)):
            return _by_benefit(grant, entries)[0]
    return grant


def _with_insured_amount(grant: Grant, section: Section) -> Grant:
    """A rider with one lump sum and no figure anywhere pays what the certificate gives for it."""
    if (
        grant.entries
        or grant.unreadable
        or not re.search("진단비$|사망보험금$", grant.name)
        or "증권" not in grant.stated
    ):
        return grant
    words = "".join(plain(article.full_text) for article in section.clauses)
    if re.search(r"아래|다음|따라", grant.stated) or re.search(r"지급기준|\d(?:%|만원|배)", words):
        return grant
    return replace(grant, entries=(Entry((), find_priced("가입금액", grant.clauses[0])[0]),))


def _as_whole_sum(grant: Grant, stated: list[Grant]) -> Grant:
    """The standard terms give death no figure: it is the sum of which a disability is paid a share."""
    rated = any(
        entry.priced.payment.times_disability_rate and entry.priced.payment.ratio == 1
        for each in stated
        for entry in each.entries
    )
    if not rated or grant.entries or grant.unreadable or not grant.stated.endswith("사망보험금"):
        return grant
    return replace(grant, entries=(Entry((), find_priced("가입금액", grant.clauses[0])[0]),))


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
        or _TAKES_OFF.search(outside)
        or re.search("불구하고|^제\\d+항|사망하고,?그후|사망하여그후|계속(?:중인|하여)?(?:입원기간|보상)", outside[:60])
    ):
        return []
    items = [child for child in paragraph.children if child.kind is ClauseKind.ITEM]
    named_items = [(item, match) for item in items if (match := _ITEM.match(_whole(item)))]
    if named_items:
        return [_under(sentence, _item_grant(item, match["trigger"], match["name"])) for item, match in named_items]
    if named_items := [(item, match) for item in items if (match := _NAME_FIRST.match(_whole(item)))]:
        return [
            replace(_item_grant(item, match["trigger"], match["paid"]), name=match["name"].replace('"', ""))
            for item, match in named_items
        ]
    triggers = [match[0] for item in items if (match := _ITEM_TRIGGER.match(_whole(item)))]
    lead = _LEAD.match(sentence)
    borrowed = _borrowed_trigger(edition, paragraph)
    provisos = [each for each in sentences(own_words(paragraph))[1:2] if re.match("다만|단,|그러나|이경우|이때", each)]
    named = _NAMED.search(sentence)
    grant = Grant(
        _name_in(sentence),
        "|".join(
            triggers
            if re.search("다음|아래의사유|각호", sentence) and triggers
            else [*map(_whole, borrowed), lead[0] if lead else sentence]
        ),
        (paragraph.id, *(clause.id for clause in borrowed)),
        stated="".join([sentence, *triggers, *map(_whole, borrowed), *provisos]),
        sentence=sentence,
    )
    if capped := capped_expense(sentence, paragraph.id):
        return [replace(grant, name="", entries=(Entry((), capped),))]
    entries = entries_in(paragraph, grant.name)
    if entries is None:
        return [replace(grant, unreadable=True)]
    if not entries and not re.search("아래|다음|기준표", sentence[lead.end() if lead else 0 :]):
        bracket = named["bracket"] if named else ""
        amounts = find_priced(sentence, paragraph.id) or find_priced((bracket or "()")[1:-1], paragraph.id)
        # Another percentage in the sentence is a step of a reduction, or else a rival that must not be lost.
        rivals = (
            []
            if find_reductions(sentence, "")
            else [each for each in amounts[:-1] if "%" in sentence[each.start : each.end]]
        )
        entries = [
            Entry((), priced)
            for priced in (*rivals, *amounts[-1:])
            if not re.search("한도|실제|실손", sentence[priced.end : priced.end + 12])
        ]
    return _by_benefit(grant, with_basis(entries, paragraph))


def _name_in(sentence: str) -> str:
    named = _NAMED.search(sentence)
    return _benefit_name(named["name"] or named["promised"]) if named else ""


def _under(sentence: str, item: Grant) -> Grant:
    """An item takes what the sentence above it says of them all: a name, a trigger, a limit."""
    lead, limit = _LEAD.match(sentence), _COMMON_LIMIT.search(sentence)
    common = lead[0] if lead and TRIGGER.search(lead[0]) and not re.search("사유|어느|다음", lead[0]) else ""
    if not common and (diagnosed := _ONCE_DIAGNOSED.match(sentence)):
        common = diagnosed[0]
    return replace(
        item,
        name=item.name or _name_in(sentence),
        trigger=common + item.trigger,
        stated=common + item.stated + (limit[0] if limit and not re.search("[1매]회", item.stated) else ""),
    )


def _item_grant(item: Clause, trigger: str, paid: str) -> Grant:
    amounts = find_priced(paid, item.id) or find_priced(paid.partition("(")[2].rpartition(")")[0], item.id)
    name = re.match(r".*?(?:금|비|일당)(?=$|\(|[을를]?지급|[,.]|으?로)", re.sub(r".*(?:%|원|금액)[을를]", "", paid))
    entries = tuple(Entry((), priced) for priced in amounts[:1])
    return Grant(
        (name[0] if name else "" if amounts else without_brackets(paid))[:60].replace('"', ""),
        trigger,
        (item.id,),
        entries,
        trigger + paid,
        sentence=trigger + paid,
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


def _payout_schedules(edition: Edition, section: Section, articles: list[Clause]) -> list[Clause]:
    cited = [target for article in articles for clause in article.walk() for target in edition.targets(clause)]
    candidates = {each.id: each for each in (*schedules(section), *cited) if each.kind is ClauseKind.SCHEDULE}
    return [
        each
        for each in candidates.values()
        if _PAYOUT_TITLE.search(bare(each.title)) or "지급기준" in bare(each.full_text[:40])
    ]


def _scheduled(schedule: Clause, names: Collection[str]) -> list[Grant]:
    grant = Grant("", "", (schedule.id,))
    entries = with_basis(entries_in(schedule, "", names) or [], schedule)
    return _by_benefit(grant, entries)


def _by_benefit(grant: Grant, entries: list[Entry]) -> list[Grant]:
    """Rows that name a benefit or a trigger of their own are benefits of their own."""
    groups: dict[tuple[str, str], list[Entry]] = {}
    name = trigger = ""
    for entry in with_plain_triggers(entries):
        trigger_here = next(
            (each for each in entry.headings if TRIGGER.search(each) and "지급사유가" not in each[-14:]), ""
        )
        names = [
            each
            for each in entry.headings
            if each != trigger_here and BENEFIT_NAME.search(each) and not re.match("[(]?기준", each)
        ]
        name_here = _ROUND_A_NAME.sub("", names[0]) if names else ""
        name, trigger = name_here or name, trigger_here or ("" if name_here and name_here != name else trigger)
        rest = tuple(
            each
            for each in entry.headings
            if each != trigger_here and not (each in names and without_brackets(each) in names[0])
        )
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
            in_table=trigger + "".join(dict.fromkeys(text for entry in rows for text in (*entry.headings, entry.cell))),
            part_of_table=several and not trigger,
            sentence="" if several else grant.sentence,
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
        stated=twin.stated,
        fuller_trigger=twin.trigger if twin.name == row.name or len(stated) == 1 else "",
        sentence=twin.sentence if len(stated) > 1 or not row.name or twin.name in row.name else "",
    )


def _whole(clause: Clause) -> str:
    return "".join(
        own_words(part)
        for part in clause.walk(asides=False)
        if part.kind is not ClauseKind.ROW and part.kind is not ClauseKind.ARTICLE
    )


def _titled(grants: list[Grant], article: Clause) -> list[Grant]:
    """An article called 암진단급여금 may call its benefit just 진단급여금."""
    title = bare(article.title)
    return [replace(grant, name=title) if grant.name and title.endswith(grant.name) else grant for grant in grants]


def _benefit_name(words: str) -> str:
    """Empty when the words are not a name, and the rider's title has to serve."""
    name = _FILLER.sub("", re.sub(rf"(?=\(이하){BRACKETED}", "", words)).replace('"', "")
    name = re.sub(rf"^\(?[별부]표[\d-]+\)?(?:{BRACKETED})?(?:의|에서?정한)|^(?:다음|아래)의", "", name)
    name = re.sub(
        rf"^(?:{BRACKETED}|[^()])*(?:(?:다음과|아래와)같이|1일당|[되으]면|에따라|에는|한하여|일에|동안(?:매[년월])?|[을를]|(?<=\))에)(?=.{{3}})",
        "",
        name,
    )
    return name if name != "보험금" and "금에서" not in name and BENEFIT_NAME.search(name) else ""
