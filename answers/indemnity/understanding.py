"""From the words of a question to a claim, keeping account of what was not understood."""

import re
from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal

from answers.indemnity.absences import take_absences, take_riders
from answers.indemnity.bill import COUNT, count_of, take_bill
from answers.indemnity.exclusions import ABROAD
from answers.indemnity.facts import Circumstances, Claim, Line, Subject
from answers.indemnity.labels import Label, take_labels
from answers.indemnity.vocabulary import Topic, topics, words
from answers.understanding.diagnosis import take_diagnosis
from answers.understanding.editions import edition_spans
from answers.understanding.elapsed import take_elapsed
from answers.understanding.leftovers import find_leftovers
from answers.understanding.timing import take_dates
from answers.understanding.utterance import Utterance
from answers.understanding.words import words as common_words
from knowledge.indemnity.placing import PLAN
from knowledge.indemnity.rules import Cause, Cost, Facility, Setting
from knowledge.ontology.ontology import Ontology
from knowledge.reader import EditionInfo
from knowledge.rules.diseases import DiseaseSet, Share
from policies.figures.codes import CodeRange

_INJURIES = DiseaseSet.of([CodeRange("S00", "T98")])
_NEGATION = re.compile(
    r"\S*(?:없|않|아[니닌님닙]|말고|빼고|제외|미가입)\S*|(?<![가-힣])(?:안|못) ?[되돼됐된받했하해들][가-힣]*"
)
# Taken before anything else can mistake their words for a denial or a line of the bill.
_PHRASES = (
    "arrears",
    "uninsured",
    "not_improved",
    "improved",
    "not_severe",
    "refund_left_out",
    "first_claim",
)
_BENEFITS_LACKED = ("no_specials", "no_uncovered")


def read_claim(said: Utterance, editions: Sequence[EditionInfo], ontology: Ontology) -> Claim:
    names = sorted((span, edition.id) for edition in editions for span in edition_spans(said, edition))
    other_generation = _other_generation(said, editions)
    _use_product_names(said, editions, [span for span, _ in names])
    said.take(words()["hearsay"])
    said.take(words()["ordinary"])
    flags = {name for name in _PHRASES if said.take(words()["facts"][name])}
    flags |= {name for name in _BENEFITS_LACKED if any(said.find(words()["facts"][name]))}
    flags |= {"long_after"} if re.search(words()["long_after"], said.compact(whole=True)) else set()
    said.take("|".join(words()["facts"][name] for name in _BENEFITS_LACKED))
    quoted = [found.match[1] for found in said.take(words()["quoted_rule"])]
    flags |= take_riders(said)
    not_left_out = take_absences(said)
    moments, unreadable_dates = take_dates(said)
    stay_days = _take_stay_days(said)
    times_before = _take_times_before(said)
    moments += take_elapsed(said)
    rates = said.take(r"(?:건강보험|건보)?본인부담[률율][은는이가]?(\d{1,3})(?:%|프로|퍼센트)")
    flags |= {name for name, pattern in words()["facts"].items() if name not in _PHRASES and any(said.find(pattern))}
    raised = [(found, topic) for topic in topics().values() if topic.asked for found in said.find(topic.asked)]
    subjects = {topic: _subject(said, topic) for _, topic in raised}
    facilities = _take_facilities(said)
    diagnosis = take_diagnosis(said, ontology)
    illnesses = [each for each in (diagnosis.illness, *diagnosis.rivals) if each]
    diseases = DiseaseSet.of(code for illness in illnesses for code in illness.codes)
    for found, topic in raised:
        said.use(found.start, found.end)
        for pattern in filter(None, (topic.plainly, *(asked for asked, _ in topic.spared))):
            said.take(pattern)
    labels = take_labels(said) + [
        Label(found.start, found.end, "topic", subjects[topic]) for found, topic in raised if topic.item
    ]
    bill = take_bill(
        said,
        labels,
        stay_days,
        lambda at: (
            next((owner for (start, _), owner in reversed(names) if start < at), None) if len(editions) > 1 else None
        ),
    )
    implied = [
        Subject(topic)
        for topic in topics().values()
        if topic not in subjects and topic.codes.share_of(diseases.codes) is Share.ALL
    ]
    general = (*(subject for topic, subject in subjects.items() if not topic.item), *implied)
    plans = said.take(PLAN)
    if len({each.match[0] for each in plans if said.turn(each.start) == said.turn(plans[-1].start)}) > 1:
        plans = []  # they are being compared
    known = Circumstances(
        setting=_setting(said, bill.lines, facilities),
        cause=_cause(flags, diseases),
        cost=next((subject.topic.cost for subject in general if subject.topic.cost), None),
        plan=plans[-1].match[0].replace("2", "II").replace("1", "I") if plans else None,
        severe=False if "not_severe" in flags else True if "severe" in flags else None,
        facility=facilities[-1] if facilities else None,
    )
    lines = tuple(replace(line, setting=None) if known.setting else line for line in bill.lines)
    leftovers, nouns = _unread(said)
    unread = [*bill.unread, *not_left_out, *unreadable_dates, *other_generation, *leftovers, *nouns]
    if any(topic.name == ABROAD for topic in subjects):
        unread = [each for each in unread if each != "해외 치료"]
    if len(set(facilities)) > 1 and known.setting is not Setting.STAY:
        unread.append("병원별 금액")
    if diagnosis.claimed_before and not bill.paid_before_won:
        unread.append("앞서 받은 보험금")
    return Claim(
        lines=lines,
        known=known,
        illness=", ".join(map(str, illnesses)),
        diseases=diseases,
        subjects=general,
        flags=frozenset(flags),
        insured=tuple(bill.insured),
        paid_before_won=bill.paid_before_won,
        times_before=times_before,
        stay_days=stay_days,
        national_rate=Decimal(rates[-1].match[1]) / 100 if rates else None,
        moments=tuple(moments),
        assumptions=tuple(dict.fromkeys(bill.assumptions)),
        unread=tuple(dict.fromkeys(unread)),
        unknown_nouns=tuple(nouns),
        quoted=tuple(quoted),
    )


def _other_generation(said: Utterance, editions: Sequence[EditionInfo]) -> list[str]:
    """A generation that the question names, when none of the editions was on sale in its time."""
    begun = words()["generations_begin"]
    sold = {sum(each.edition >= start for start in begun) + 1 if each.edition else None for each in editions}
    named = [int(found.match[1]) for found in said.find("([1-5])세대")]
    return [f"{each}세대(고른 약관과 다른 세대)" for each in named if not sold & {each, None}]


def _use_product_names(said: Utterance, editions: Sequence[EditionInfo], spans: list[tuple[int, int]]) -> None:
    for edition in editions:
        said.take(re.escape(Utterance(edition.product).compact()))
        said.take(rf"{re.escape(edition.edition)}판")
    for start, end in spans:
        if not re.search("급여|입원|통원|상해|질병", said.text[start:end]):
            said.use(start, end)
    said.take(r"[1-5]세대|(?<!\d)\d{1,2}(?:세|살)|[2-8]0대(?=[남여고])")


def _take_stay_days(said: Utterance) -> int | None:
    for found in said.take(r"(?<!\d)\d{1,3}박(\d{1,3})일"):
        return int(found.match[1])
    if not any(said.find("입원|병실|인실")):
        return None
    spelled = {word: days for word, days in common_words()["numbers_of_days"].items() if days > 1}
    length = (
        rf"(?<![\d월])(?:([2-9]|[1-9]\d{{1,2}}|1(?=일간?입원))일|({'|'.join(spelled)}))(?![째차당뒤후전]|만에|지나)"
    )
    days = {int(found.match[1]) if found.match[1] else spelled[found.match[2]] for found in said.find(length)}
    return days.pop() if len(days) == 1 and said.take(length) else None


def _take_times_before(said: Utterance) -> int:
    ordinals = [count_of(found.match[1]) - 1 for found in said.take(rf"{COUNT}(?:번째|회차|회째)")]
    earlier = said.take(
        rf"(?:이미|벌써|지금까지|그동안)(?=[가-힣]{{0,8}}?{COUNT}(?:회|번)[을를]?(?:다|모두)?(?:받|썼|채|했|보상|청구))"
    )
    counts = [
        next(iter(each for each in said.find(rf"{COUNT}(?:회|번)") if each.start >= found.end)) for found in earlier
    ]
    for count in counts:
        said.use(count.start, count.end)
    return (ordinals or [count_of(count.match[1]) for count in counts] or [0])[-1]


def _take_facilities(said: Utterance) -> list[Facility]:
    """Those of the last question that names any."""
    named = sorted(
        (found.start, Facility(name)) for name, pattern in words()["facilities"].items() for found in said.take(pattern)
    )
    return [facility for start, facility in named if said.turn(start) == said.turn(named[-1][0])]


def _subject(said: Utterance, topic: Topic) -> Subject:
    plain = bool(topic.plainly and any(said.find(topic.plainly)))
    return Subject(
        topic, tuple(printed for asked, printed in topic.spared if not plain and any(said.find(asked))), plain
    )


def _setting(said: Utterance, lines: list[Line], facilities: list[Facility]) -> Setting | None:
    """None when it is unsaid, or when the bill has lines of both."""
    facts = words()["facts"]
    named = [
        (said.turn(found.start), setting)
        for name, setting in (("stay", Setting.STAY), ("visit", Setting.VISIT))
        for found in said.find(facts[name] + "(?!한도)")
    ]
    latest = {setting for turn, setting in named if turn == max(named)[0]}
    if latest:
        return latest.pop() if len(latest) == 1 else None
    if any(line.cost is Cost.ROOM for line in lines) or any(said.find(r"\d박(?:\d|$|[^가-힣])", whole=True)):
        return Setting.STAY
    drugs = any(line.pharmacy or line.with_pharmacy for line in lines)
    return Setting.VISIT if Facility.CLINIC in facilities or drugs else None


def _cause(flags: set[str], diseases: DiseaseSet) -> Cause | None:
    if diseases and _INJURIES.share_of(diseases.codes) is Share.ALL:
        return Cause.INJURY
    if ("injury" in flags) != ("illness" in flags or bool(diseases)):
        return Cause.INJURY if "injury" in flags else Cause.ILLNESS
    return None


def _unread(said: Utterance) -> tuple[list[str], list[str]]:
    """Circumstances, figures and negations; and nouns."""
    unweighed = [name for name, pattern in words()["unweighed"].items() if said.take(pattern)]
    for pattern in words()["facts"].values():
        said.take(pattern)
    said.take(
        r"(?:자기부담금?|공제금?액?)[을를은는]?(?:빼고|제외)|두(?:회사|곳|군데|개|건|계약|보험)|2[개건]|1건|\d{1,3}박"
    )
    negations = _NEGATION.findall(said.unused.replace("_", " "))
    leftovers = find_leftovers(said)
    harmless = set(words()["harmless"].split())
    present = [word for word in harmless if word in said.text]  # Kiwi may cut 초음파 into 초 and 음파
    unknown = [
        word
        for word in leftovers.words
        if not _made_of(word.lower(), harmless) and not any(word in each for each in present)
    ]
    return [*unweighed, *leftovers.unweighed, *leftovers.figures, *negations], unknown


def _made_of(word: str, parts: set[str]) -> bool:
    return word in parts or any(word[:cut] in parts and _made_of(word[cut:], parts) for cut in range(2, len(word) - 1))
