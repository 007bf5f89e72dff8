"""Reads what the patient bears: ratios, deductibles by class of hospital, and the rule for the uninsured."""

import re
from dataclasses import replace
from decimal import Decimal

from knowledge.indemnity.placing import Row, placed_deductibles, placed_ratios
from knowledge.indemnity.rules import Copay, Cost, Setting, Uninsured
from knowledge.indemnity.stream import WON, Stream, ratio_of, won_of

_PAID = r"%(?:에?해당하는금액|해당액|상당액|보상|지급|(?=[과와]_)|를(?=.{0,60}(?:보상|지급)))"
_IN_THIS_ROW = r"(?!(?<!\d)\d\d?[천만]원)"  # another small sum begins the next row
# A page break can put a table's heading and the rest of the neighbouring cell in the middle of this phrase.
LARGER_OF = (
    rf"(?P<won>{WON})(?:[과와,]|또는)(?:(?P<base>[^%\d]{{0,80}}?(?:공제기준|_{{9}}))[^중%]{{0,90}}"
    rf"|(?:{_IN_THIS_ROW}[^%]){{0,260}}?(?P<percent>\d+)%(?:해당액)?,?"
    r"(?P<national>[^%.]{0,50}본인부담[률율][^%.]{0,25}?)?)"
    rf"(?:(?:{_IN_THIS_ROW}[^%.]){{0,40}}?)??중(?:{_IN_THIS_ROW}[^%.]){{0,70}}?큰(?:금액)?"
)
_BASE = (
    r"(?<!비)급여[^%]{0,12}?(?<!\d)([1-4]\d)%(?:해당액|에해당하는금액)?[과와+]"
    r"[^%]{0,8}비급여[^%]{0,8}?([1-4]\d)%(?:해당액|에해당하는금액)?(?:[의을를]?(?:합|더한)|(?=\)))"
)
_TAKEN_OFF = (
    r"(?<!\d)([1-5]\d)%(?:해당액|상당액|에해당하는금액)?\)?[을를](?:뺀|빼고|공제|차감|제외한|제외하고)"
    r"|자기부담(?:금|률|율|비율)[은는:(]?([1-5]\d)%"
)
_ENDS_A_CELL = r"(?:(?<=[금액비여)]의)|(?<=[금액비여)]×))([6-9]\d)%(?!이[상하내]|미만|초과)"


def take_uninsured(stream: Stream) -> Uninsured | None:
    found = stream.take(
        r"적용[을이]?(?:못받|받지못|되지(?:않|아니)|받지(?:않|아니)).{0,420}?(\d+)%(?:를|만|해당액|상당액|에해당)"
    )
    # A page break can put a whole table between the sentence's condition and its ratio.
    if re.search("적용[을]?받지못", stream.text):
        found += stream.take(r"실제로부담한금액(?:\(통원의경우[^%]{0,70}\))?의([1-4]\d)%를")
    for match in found:
        deducts = tuple(Setting) if re.search("뺀|공제|차감", match[0]) else ()
        if re.search("통원(?:의경우|은)", match[0]):
            deducts = (Setting.VISIT,)
        return Uninsured(ratio_of(match[1]), stream.ids(match)[-1], deducts)
    return None


def take_room(stream: Stream) -> list[Copay]:
    listed = re.search(r"(?<!\d)(\d)\.(?:상급)?병실료?차액", stream.text)
    cited = rf"|(?:제\d항의?)?제?{listed[1]}호의?(?:비용)?[중의]?" if listed else ""
    base = rf"병실료?(?:차액)?(?:의|에서|중)|(?<=전액과)[^%.]{{0,40}}?{cited}"
    pattern = rf"(?:{base})(?<!\d)(\d+)%(를(?:뺀|빼고|공제|차감|제외))?(?:해당액)?"
    return [
        Copay(stream.ids(match)[-1:], (Cost.ROOM,), (Setting.STAY,), ratio=share if match[2] else 1 - share)
        for match in (stream.take(pattern) if "병실" in stream.text else ())
        for share in [ratio_of(match[1])]
    ]


def take_copays(stream: Stream, costs: tuple[Cost, ...], settings: tuple[Setting, ...]) -> list[Copay]:
    blank = Copay((), costs, settings[-1:])
    base = _take_base(stream)
    found: list[Row] = []
    for match in stream.take(LARGER_OF):
        if len(re.findall(WON, match[0])) > 1:
            continue  # a limit has run into the row, and neither can be trusted
        copay = replace(blank, least_won=won_of(match["won"]), national_rate=bool(match["national"]))
        if match["percent"]:
            found.append((match, replace(copay, ratio=ratio_of(match["percent"]))))
        elif base:
            found.append((match, replace(copay, ratio=base[0], uncovered_ratio=base[1])))
    for match in stream.take(
        rf"({WON})[을를]?(?:공제|차감|뺀|빼고)(?:[가-힣]{{0,12}}?(?:의|대하여|대해|에|후)(\d+)%)?"
    ):
        found.append((match, replace(blank, first_won=won_of(match[1]), ratio=1 - ratio_of(match[2] or "100"))))
    if "공제금액" in stream.text:
        for match in stream.take(
            rf"(?:(?<=[소원국제관급:])|(?<=[당비]\)))({WON})(?![과와을를이으]|의(?![료원])|한도|까지|\))"
        ):
            if won_of(match[1]) <= 50_000:
                found.append((match, replace(blank, first_won=won_of(match[1]))))
    deductibles = placed_deductibles(stream, found)
    # Where visits have a deductible, a bare ratio is the stay's, even if that deductible could not be read.
    by_ratio = replace(blank, settings=settings[:1] if deductibles or "공제금액" in stream.text else settings)
    return [*_take_ratios(stream, by_ratio, whole=by_ratio.settings != blank.settings or not deductibles), *deductibles]


def _take_base(stream: Stream) -> tuple[Decimal, Decimal] | None:
    """공제기준금액: one ratio of 급여 and another of 비급여, added."""
    found = stream.take(_BASE)
    return (ratio_of(found[0][1]), ratio_of(found[0][2])) if found else None


def _take_ratios(stream: Stream, blank: Copay, *, whole: bool) -> list[Copay]:
    """Rules that name the share paid, or the share taken off."""
    found = [
        (match, replace(blank, ratio=1 - ratio_of(match[1]), uncovered_ratio=1 - ratio_of(match[2])))
        for match in stream.take(
            rf"(\d+)(?:{_PAID}|%)[과와+,].{{0,10}}비급여[^%]{{0,90}}?(\d+)(?:{_PAID}|%(?=[을를의]합))"
        )
    ]
    found += [(match, replace(blank, ratio=ratio_of(match[1] or match[2]))) for match in stream.take(_TAKEN_OFF)]
    found += [(match, replace(blank, ratio=1 - ratio_of(match[1]))) for match in stream.take(rf"(\d+){_PAID}")]
    found += [(match, replace(blank, ratio=1 - ratio_of(match[1]))) for match in stream.take(_ENDS_A_CELL)]
    if whole and not found:
        found = [
            (match, replace(blank, ratio=Decimal(0))) for match in stream.take(r"(?:의료실?비|비용)의?전액[을과(]")
        ]
    return placed_ratios(stream, found)
