"""Waiting periods, and which diseases of a benefit each one holds back."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from knowledge.extraction.code_tables import union
from knowledge.extraction.echoes import without_echoes
from knowledge.extraction.edition import Edition, prose
from knowledge.extraction.grants import Grant
from knowledge.extraction.terms import Glossary
from knowledge.extraction.text import BRACKETED, own_words, plain, sentences
from knowledge.extraction.wait_wordings import LOOKS_LIKE_A_WAIT, Wording, refusal_within, stated_wait, wait_in_trigger
from knowledge.rules.coverage import Coverage, Wait
from knowledge.rules.diseases import DiseaseSet
from policies.structure.tree import Clause, ClauseKind, Section

_START = re.compile(r"(?:보장|책임)+개시일")
_ABOUT_START = re.compile(r"(?:보장|책임)+개시일|책임은|보장은|날부터.{0,12}보장(?:합|을시작|이시작)")
_ALTERNATIVES = re.compile(
    r"(?:때|경우),?또는|\||(?:거나|또는),?(?=(?:피보험자가)?(?:이?특약의?)?보험기간중)|(?:거나|으로,?또는),?(?=[가-힣]{0,8}개시일이후)"
)
_INTRODUCES = re.compile(
    r'([가-힣]*개시일)"?(?:\(이하[^()]*\))?"?은(?:다음|아래)[^.]*\.?$|^구분([가-힣]*개시일|면책기간|대기기간)$'
)
_STARTS_AT_ONCE = re.compile(r"((?:(?!하[며고]|개시일).)*?)(?:의|에대한)보장개시일은(?:보험)?계약일로(?:합|하)")
_EXCEPT_IN_BRACKETS = re.compile(r'개시일"?\(([^()\d]*)계약일[^()\d]*\)')
_PERIOD = re.compile(r"[\d)](?:일|년|개월)")
_YOUNG = re.compile(r"(\d+)세미만.{0,50}(?:계약일|첫날|보험료를받은|그러하지|적용하지|제외)")
_NO_WAIT = re.compile(r"(?:계약일|첫날)(?:\(부활[^가]*\)일\))?(?:로|부터)(?:합|하|시작)")
_FIRST_DIAGNOSIS = re.compile(
    r".*(?:첫번째|최초로?발생한|1차)(.{1,80}?)(?:의|으로)?(?:최초)?진단(?:확정)?(?:일|된날|받은날)"
)
_DEFERS = re.compile("개시일[은는].{0,20}(?:보통약관|주계약|주보험).{0,20}[을를]따릅니다")
_OF_THE_MAIN = re.compile("보통약관에서정한(?:보장|책임)개시일이후")
_RECURRENCE = re.compile(r"재진단|[두세]번째|[2-9이]차|재발|전이암")
_AFTER_START = re.compile(rf'개시일"?(?:{BRACKETED})*(?:이후|부터|후)')


@dataclass(frozen=True, slots=True)
class StatedWait:
    wait: Wait
    name: str  # what stands before 보장개시일: 암, 중증치매, or nothing
    subject: DiseaseSet  # the diseases that the sentence says it is for
    exempt: DiseaseSet


@dataclass(frozen=True, slots=True)
class StatedWaits:
    waits: tuple[StatedWait, ...]
    from_other_events: tuple[Wait, ...]  # those that run from an earlier diagnosis, and not from the contract
    unread: bool  # a sentence seems to set a wait in words that no rule reads


def find_waits(edition: Edition, section: Section, glossary: Glossary) -> StatedWaits:
    waits: list[StatedWait] = []
    others: list[Wait] = []
    texts = without_echoes((pair for article in section.clauses for pair in _sources(article)), lambda pair: pair[1])
    about_start = [
        (clause.id, sentence) for clause, text in texts if _ABOUT_START.search(text) for sentence in sentences(text)
    ]
    counted = [
        (clause, text, sentence) for clause, text in texts for sentence in sentences(text) if _PERIOD.search(sentence)
    ]
    for clause, text, sentence in counted:
        match = stated_wait(sentence)
        if not match or not (_ABOUT_START.search(sentence) or clause.kind is ClauseKind.ROW):
            continue
        if match.from_contract:
            waits.append(_stated(clause, text, sentence, match, glossary, about_start))
        elif "부활" not in sentence[: match.start][-16:]:
            others.append(Wait(match.period, clause.id, after=_first_diagnosis(sentence[: match.end], glossary)))
    refusals = [
        StatedWait(Wait(match.period, clause.id), "", glossary.diseases_in(sentence[: match.end]), DiseaseSet())
        for clause, _, sentence in ([] if waits else counted)
        if (match := refusal_within(sentence))
    ]
    waits += [each for each in refusals if each.subject]
    named = {each.wait.period for each in waits if each.name or each.subject}
    waits = [each for each in waits if each.name or each.subject or each.wait.period not in named]
    restart = _restart_clause(edition, section)
    waits = [
        replace(each, wait=replace(each.wait, restart_clause=each.wait.restart_clause or restart)) for each in waits
    ]
    unread = not waits and (bool(refusals) or any(LOOKS_LIKE_A_WAIT.search(sentence) for *_, sentence in counted))
    return StatedWaits(tuple(waits), tuple(others), unread and not others)


def borrowed_waits(edition: Edition, section: Section, lent: list[StatedWait]) -> tuple[StatedWait, ...]:
    """Those of another section that this one calls by name, such as 암보장개시일, or whose clause it cites.

    Its 준용 article does not count: it may name a wait only to say that it does not apply.
    """
    articles = [each for each in section.clauses[:8] if lent and "준용" not in each.title]
    clauses = [clause for article in articles for clause in article.walk(asides=False) if "시" in clause.text]
    words = "".join(map(own_words, clauses))
    cited = {target.id for clause in clauses if _DEFERS.search(own_words(clause)) for target in edition.targets(clause)}
    of_the_main = _OF_THE_MAIN.search(words)
    return tuple(each for each in lent if _calls(each.name, words) or each.wait.clause in cited or of_the_main)


def waits_for(grant: Grant, stated: list[StatedWait], glossary: Glossary, *, section_names_start: bool) -> list[Wait]:
    """`section_names_start`: some trigger of the section says "after the start of cover", so silence means no wait."""
    held: dict[str, tuple[Wait, DiseaseSet | None]] = {}
    first_of_name = {each.name: each for each in reversed(stated)}
    for fragment in _ALTERNATIVES.split(grant.trigger):
        diseases = union(
            mention.term.diseases for mention in glossary.find(re.sub(r'\("[^()]*개시일"\)', "", fragment))
        )
        if at_once := _EXCEPT_IN_BRACKETS.search(fragment):
            diseases -= glossary.diseases_in(at_once[1])
        if not names_start(fragment) and (own := wait_in_trigger(fragment)):
            held[fragment] = Wait(own.period, grant.clauses[0]), diseases or None
            continue
        for each in first_of_name.values():
            if not _applies(each, fragment, list(first_of_name), section_names_start):
                continue
            only_its_subject = each.subject and ("의경우" in fragment or not _calls(each.name, fragment))
            scope = ((diseases & each.subject) if only_its_subject else diseases) - each.exempt
            if scope or not diseases:
                _, earlier = held.get(each.name, (None, DiseaseSet()))
                held[each.name] = (
                    each.wait,
                    (scope | earlier if diseases and earlier is not None else each.subject or None),
                )
    return list({(wait.period, scope): replace(wait, diseases=scope) for wait, scope in held.values()}.values())


def _applies(stated: StatedWait, fragment: str, names: list[str], section_names_start: bool) -> bool:
    if not _AFTER_START.search(fragment):
        return (bool(stated.subject) or not stated.name) and not section_names_start
    if _calls(stated.name, fragment):
        return True
    if any(_calls(name, fragment) for name in names):
        return False
    return bool(stated.subject) or not stated.name or stated.name in fragment or len(names) == 1


def _calls(name: str, fragment: str) -> bool:
    return bool(name and re.search(rf'{re.escape(name)}(?:상태)?"?(?:의|에대한)?(?:보장|책임)+개시일', fragment))


def recurrence_waits(benefit: str, stated: StatedWaits) -> tuple[Wait, ...]:
    """Cover for a second diagnosis starts some time after the first. Every sentence must give the same time."""
    waits = stated.from_other_events
    if not _RECURRENCE.search(benefit) or len({each.period for each in waits}) != 1:
        return ()
    return tuple(each for each in waits if each.after and each.period)[:1]


def _first_diagnosis(lead: str, glossary: Glossary) -> DiseaseSet:
    """The 암(갑상선암 제외) of "첫번째 암(갑상선암 제외) 진단확정일부터"."""
    named = _FIRST_DIAGNOSIS.search(re.sub(rf"(?=\(이하){BRACKETED}", "", lead))
    return union(each.term.diseases for each in glossary.find(named[1])) if named else DiseaseSet()


def wait_gaps(coverage: Coverage, siblings: list[Coverage], stated: StatedWaits) -> list[str]:
    """A wait that was missed reads as "no wait", and would pay a claim that the policy refuses."""
    if stated.from_other_events and _RECURRENCE.search(coverage.name):
        return [] if recurrence_waits(coverage.name, stated) else ["앞선 진단일부터 세는 대기기간을 읽지 못했습니다."]
    if coverage.waits:
        return []
    calls_for_one = re.search(
        r'(?:암|치매|장해)"?(?:의|에대한)?(?:보장|책임)+개시일"?(?:\([^()]*\))*이후', coverage.trigger
    )
    if stated.unread or (calls_for_one and not any(coverage.diseases & each.exempt for each in stated.waits)):
        return ["보장개시일을 정한 조항을 규칙으로 읽지 못했습니다."]
    unplaced = stated.waits and not any(each.waits for each in siblings)
    if unplaced and not any(each.subject for each in stated.waits) and names_start(coverage.trigger):
        return ["면책기간이 어느 급부에 적용되는지 읽지 못했습니다."]
    return []


def names_start(trigger: str) -> bool:
    return bool(_AFTER_START.search(trigger))


def _sources(article: Clause) -> Iterator[tuple[Clause, str]]:
    """The clauses that may speak of a wait. An item or a row is read after the words that introduce it."""
    for parent in article.walk(asides=False):
        if parent is not article and re.search("시|다음|면책|대기|보장은|계약일", parent.text):
            yield parent, own_words(parent)
        if parent.kind is ClauseKind.TABLE:
            lead, parts = plain(parent.children[0].text) if parent.children else "", parent.children[1:]
        else:
            lead, parts = (
                own_words(parent) if parent is not article and parent.children and "시" in parent.text else "",
                parent.children,
            )
        if heading := _INTRODUCES.search(lead):
            for part in parts:
                if part.text and part.kind is not ClauseKind.ASIDE:
                    yield part, f"{heading[1] or heading[2]}:{own_words(part)}"


def _stated(
    clause: Clause,
    text: str,
    sentence: str,
    match: Wording,
    glossary: Glossary,
    about_start: list[tuple[str, str]],
) -> StatedWait:
    name = _name(sentence, glossary)
    lead = sentence[: match.start]
    subject = union([mention.term.diseases for mention in glossary.find(re.split("계약일로하[며고]", lead)[-1])])
    if not subject and (term := glossary.term(name)):
        subject = term.diseases
    rest = text[text.index(sentence) + match.end :]
    exempt = union(
        [
            glossary.diseases_in(re.sub(r"[가-힣]*개시일", "", part))
            for part in re.split(r"니다\.?|하며|하고", rest)
            if _NO_WAIT.search(part) and not re.search(r"\d세|상해|재해", part)
        ]
    )
    elsewhere = union(
        glossary.diseases_in(found[1])
        for _, each in about_start
        if not re.search(r"\d세|상해|재해|부활|갱신", each)
        for found in _STARTS_AT_ONCE.finditer(each)
    )
    exempt |= elsewhere - subject
    related = [each for _, each in about_start if not name or name in each or not _name(each, glossary)]
    nearby = [*about_start, *((clause.id, each) for each in sentences(text))]
    age = next(filter(None, map(_YOUNG.search, related)), None) or re.search(r"(\d+)세이상", lead)
    wait = Wait(
        match.period,
        clause.id,
        waived_on_renewal=any(
            re.search(r"갱신.*갱신일|갱신.{0,30}적용하지|갱신계약.{0,8}(?:그러하지|제외)", each)
            for each in (*related, text)
        )
        or bool(re.search("최초의?계약", lead)),
        waived_under_age=int(age[1]) if age else None,
        waived_for_injury=(clause.kind is ClauseKind.ROW and "질병" in clause.cells)
        or any(re.search(r"(?:상해|재해).{0,30}원인으로.{0,60}계약일", each) for each in related),
        exception_clauses=tuple(
            dict.fromkeys(
                source
                for source, each in about_start
                if each in related and source != clause.id and re.search("갱신일|세미만|원인으로", each)
            )
        )[:2],
        restart_clause=next((source for source, each in nearby if "부활" in each and stated_wait(each)), ""),
    )
    return StatedWait(wait, name, subject, exempt)


def _name(sentence: str, glossary: Glossary) -> str:
    """What the sentence calls its start of cover: the 암 of 암보장개시일 or of "암에 대한 보장개시일"."""
    names = []
    for start in _START.finditer(sentence):
        before = re.sub(r'"?(?:의|에대한(?:회사의)?)?$', "", sentence[: start.start()], count=1)
        own = re.search(r'(?:^|["(]|이하|의경우|에서|약관의|계약의|특약의|고)([가-힣\dIV]{1,12}?)$', before)
        unknown = (
            own[1]
            if own
            and not re.search(
                r"회사|계약|특약|약관|정한|경우|제\d|^이$|^그$|이하|책임|보장|하고|각각|따른|에서|로부터|며$|[은는]$",
                own[1],
            )
            else ""
        )
        names.append(
            (
                start.start() - len(before),
                glossary.word_before(before)
                or (
                    "암"
                    if before.endswith("암") and len(unknown) != 3 and not re.search("진단|번째", before[-5:])
                    else unknown
                ),
            )
        )
    return min((each for each in names if each[1]), key=lambda each: each[0], default=(0, ""))[1]


def _restart_clause(edition: Edition, section: Section) -> str:
    """The reinstatement article, when it applies the start of cover afresh."""
    for _, source, excepted in edition.borrowed(section):
        for article in source.clauses:
            if "부활" in article.title and article.id not in excepted:
                for clause in prose(article):
                    if re.search(
                        r"부활.{0,12}일을.{0,20}계약일|개시일[은을].{0,30}부활|부활.*(?:보장개시|책임의시기).*(?:준용|적용|따)",
                        plain(clause.text),
                    ):
                        return clause.id
    return ""
