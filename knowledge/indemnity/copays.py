"""Reads what the patient bears: ratios, deductibles by class of hospital, and the rule for the uninsured."""

import re
from dataclasses import replace
from decimal import Decimal

from knowledge.indemnity.rules import Copay, Cost, Facility, Setting, Uninsured
from knowledge.indemnity.stream import WON, Stream, ratio_of, won_of

PLAN = r"표준형|선택형(?:III|II|I|[123](?![\d만천]))?"
_PAID = r"%(?:에?해당하는금액|해당액|상당액|(?=[과와]_)|를(?=.{0,60}(?:보상|지급)))"
# A page break can put a table's heading and the rest of the neighbouring cell in the middle of this phrase.
LARGER_OF = (
    rf"(?P<won>{WON})(?:[과와,]|또는)(?:(?P<base>공제기준금액)(?:[^중]{{0,5}}|\([^()]{{0,80}}\))|[^%]{{0,260}}?(?P<percent>\d+)%(?:해당액)?,?"
    r"(?P<national>[^%.]{0,50}본인부담[률율][^%.]{0,25}?)?)중[^%.]{0,50}?큰(?:금액)?"
)
_FACILITIES = {
    Facility.TERTIARY: "상급종합병원|전문요양기관",
    Facility.GENERAL: "종합병원",
    Facility.HOSPITAL: "(?<!치과)(?<!한방)(?<!요양)병원|제3조제2항에(?:의한|따른)의료기관",
    Facility.CLINIC: "의원|보건소|보건진료소|제3조제2항에(?:의한|따른)의료기관",
}
_HOSPITALS = (Facility.CLINIC, Facility.HOSPITAL, Facility.GENERAL, Facility.TERTIARY)


def take_uninsured(stream: Stream) -> Uninsured | None:
    for match in stream.take(
        r"적용[을이]?(?:받지못|되지(?:않|아니)|받지(?:않|아니)).{0,420}?(\d+)%(?:를|해당액|에해당)"
    ):
        deducts = tuple(Setting) if re.search("뺀|공제|차감", match[0]) else ()
        if re.search("통원(?:의경우|은)", match[0]):
            deducts = (Setting.VISIT,)
        return Uninsured(ratio_of(match[1]), stream.ids(match)[-1], deducts)
    return None


def take_room(stream: Stream) -> list[Copay]:
    listed = re.search(r"(?<!\d)(\d)\.(?:상급)?병실료?차액", stream.text)
    cited = rf"|(?:제\d항의?)?제?{listed[1]}호의?(?:비용)?[중의]?" if listed else ""
    base = rf"병실료?(?:차액)?(?:의|에서|중)|(?<=전액과)[^%.]{{0,40}}?{cited}"
    pattern = rf"(?:{base})(?<!\d)(\d+)%(를(?:뺀|공제|차감))?(?:해당액)?"
    return [
        Copay(stream.ids(match)[-1:], (Cost.ROOM,), (Setting.STAY,), ratio=share if match[2] else 1 - share)
        for match in (stream.take(pattern) if "병실" in stream.text else ())
        for share in [ratio_of(match[1])]
    ]


def take_copays(stream: Stream, costs: tuple[Cost, ...], settings: tuple[Setting, ...]) -> list[Copay]:
    blank = Copay((), costs, settings[-1:])
    base = stream.take(r"급여(?:의)?(\d+)%(?:해당액)?[과와]비급여(?:의)?(\d+)%(?:해당액)?의?합")
    found: list[tuple[re.Match[str], Copay]] = []
    for match in stream.take(LARGER_OF):
        if len(re.findall(WON, match[0])) > 1:
            continue  # two rows have run together, and neither can be trusted
        copay = replace(blank, least_won=won_of(match["won"]), national_rate=bool(match["national"]))
        if match["percent"]:
            found.append((match, replace(copay, ratio=ratio_of(match["percent"]))))
        elif base:
            found.append((match, replace(copay, ratio=ratio_of(base[0][1]), uncovered_ratio=ratio_of(base[0][2]))))
    for match in stream.take(
        rf"({WON})[을를]?(?:공제|차감|뺀|빼고)(?:[가-힣]{{0,12}}?(?:의|대하여|대해|에|후)(\d+)%)?"
    ):
        found.append((match, replace(blank, first_won=won_of(match[1]), ratio=1 - ratio_of(match[2] or "100"))))
    if "공제금액" in stream.text:
        for match in stream.take(
            rf"(?:(?<=[소원국제관])|(?<=건당\)))({WON})(?![과와을를이으]|의(?![료원])|한도|까지|\))"
        ):
            if won_of(match[1]) <= 50_000:
                found.append((match, replace(blank, first_won=won_of(match[1]))))
    deductibles = _placed(stream, sorted(found, key=lambda pair: pair[0].start()))
    # Where visits have a deductible, a bare ratio is the stay's, even if that deductible could not be read.
    by_ratio = replace(blank, settings=settings[:1] if deductibles or "공제금액" in stream.text else settings)
    return [*_take_ratios(stream, by_ratio, whole=by_ratio.settings != blank.settings or not deductibles), *deductibles]


def _take_ratios(stream: Stream, blank: Copay, *, whole: bool) -> list[Copay]:
    """Rules that name the share paid and not the share borne."""
    found = [
        (match, replace(blank, ratio=1 - ratio_of(match[1]), uncovered_ratio=1 - ratio_of(match[2])))
        for match in stream.take(rf"(\d+){_PAID}[과와].{{0,10}}비급여[^%]{{0,90}}?(\d+){_PAID}")
    ]
    found += [(match, replace(blank, ratio=1 - ratio_of(match[1]))) for match in stream.take(rf"(\d+){_PAID}")]
    if whole and not found:
        found = [
            (match, replace(blank, ratio=Decimal(0))) for match in stream.take(r"(?:의료실?비|비용)의?전액[을과(]")
        ]
    return [replace(copay, clauses=stream.ids(match), plan=_plan(stream, match)) for match, copay in found]


def _placed(stream: Stream, found: list[tuple[re.Match[str], Copay]]) -> list[Copay]:
    """Each deductible belongs to the hospitals named since the one before it."""
    placed: list[Copay] = []
    previous = 0
    for match, copay in found:
        label = stream.text[previous : match.start()]
        heads = [head.end() for head in re.finditer("공제금액", label)]
        row = next((label[at:] for at in reversed(heads) if facilities_in(label[at:])), label if previous else "")
        facilities = facilities_in(row)
        if placed and set(facilities) & set(placed[-1].facilities):
            # A page break has left the end of the row above in front of this one.
            facilities = facilities_in(stream.text[max(stream.start_at(match.start()), previous) : match.start()])
            facilities = facilities or facilities_in(row)
        placed.append(replace(copay, clauses=stream.ids(match), facilities=facilities, plan=_plan(stream, match)))
        previous = match.end()
    return placed


def facilities_in(label: str) -> tuple[Facility, ...]:
    if re.search("제42조제1항제1호|제3조제2항에(?:의한|따른)의료기관", label) and "종합병원" not in label:
        return _HOSPITALS
    label = re.sub(r"\([^()]*제외[^()]*\)", "", label)
    label = re.sub("(?<!상급)종합병원(?=은?제)", "", label)  # the same brackets, torn
    named = set()
    for facility, words in _FACILITIES.items():
        if re.search(words, label):
            named.add(facility)
            label = re.sub(words, "", label) if facility in (Facility.TERTIARY, Facility.GENERAL) else label
    if not named and re.search("약국|처방조제", label):
        return (Facility.PHARMACY,)
    return tuple(facility for facility in Facility if facility in named)


def _plan(stream: Stream, match: re.Match[str]) -> str:
    return next(reversed(re.findall(PLAN, stream.text[: match.start()])), "")
