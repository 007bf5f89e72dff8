"""Reads limits: per year, per visit, per day and by count, and the ceiling on what the patient bears."""

import re
from dataclasses import replace

from knowledge.indemnity.placing import facilities_in
from knowledge.indemnity.rules import Cap, CapKind, Facility
from knowledge.indemnity.stream import WON, Stream, won_of

_LEAST_TOTAL_WON = 1_000_000
_LEAST_ON_SALE_WON = 10_000_000
_ROOM_PER_DAY = rf"(?:1일|하루)평균(?:금액)?[은이]?({WON})"
_PER_VISIT = (
    rf"(?:회|일|건|\))당(?:합산하여|최고|최대|보험가입금액\(?|한도는|보상한도[는:]?)*({WON})",
    # The limit may close the sentence or the cell that "1회당" opened.
    r"1[회건]당(?:(?!니다|\d[천만]*원|1[회건]당).){0,160}?(?<![\d,천백만])(\d\d?만원)(?=\)?[을를의]?(?:최고)?(?:한도|이내|까지))",
)
_CHOSEN = re.compile(r".{0,40}?(?:계약자가|증권에).{0,8}?(?:선택|정한|정하|기재)")


def take_ceilings(stream: Stream) -> list[Cap]:
    """Taken first, because their sentences repeat the ratios and deductibles."""
    ceilings = stream.take(
        rf"(?:(?:다만|단),(?:(?!니다\.).){{0,150}}?)?(?:연간?|1년간|1년에|한해에?)({WON})[을를]?(?:초과|넘)"
    )
    return [
        replace(cap, facilities=facilities_in(sentence) if "종합병원" in sentence else ())
        for match in ceilings
        for cap, sentence in [(_cap(stream, match, CapKind.OUT_OF_POCKET), stream.sentence_around(match))]
    ]


def take_caps(stream: Stream, *, pharmacy_apart: bool = False) -> list[Cap]:
    """`pharmacy_apart`: prescriptions have a deductible of their own, and so may have a limit of their own."""
    caps = [_cap(stream, match, CapKind.ROOM_PER_DAY) for match in stream.take(_ROOM_PER_DAY)]
    for match in stream.take(r"(?P<insured>\d[\d,]*[천억]?만?원)(?P<visit>\d\d만원)(?![과와이을])"):
        size, insured = won_of(match["visit"]), won_of(match["insured"])
        caps.append(Cap(CapKind.PER_VISIT, size, stream.ids(match)[0], with_insured_won=insured))
    for match in stream.take(rf"입원1?회당({WON})"):
        caps.append(
            replace(_cap(stream, match, CapKind.PER_STAY), facilities=facilities_in(stream.sentence_around(match)))
        )
    for match in [match for pattern in _PER_VISIT for match in stream.take(pattern)]:
        split = "당합산" in match[0]
        prescribed = pharmacy_apart and not split and _is_for_prescriptions(stream, match)
        caps.append(
            replace(_cap(stream, match, CapKind.PER_VISIT), split=split, facilities=(Facility.PHARMACY,) * prescribed)
        )
    for match in stream.take(r"(?<=최고)(\d\d?만원)(?=[을를]?한도|까지)") if "일당" in stream.text else ():
        caps.append(_cap(stream, match, CapKind.PER_VISIT))
    for match in re.finditer(
        r"(?:발병|사고|입원)일로?부터(\d{3})일(?:\([^()]*\))?(?:[을를]?한도|까지|이내(?!에보상한도))", stream.text
    ):
        caps.append(Cap(CapKind.DAYS, int(match[1]), stream.ids(match)[0]))
    for match in re.finditer(WON, stream.unread):
        if won_of(match[0]) >= _LEAST_TOTAL_WON and re.search("한도|가입금액|이내", stream.sentence_around(match)):
            chosen = bool(_CHOSEN.match(stream.text, match.end())) or stream.text.startswith("이내에서,", match.end())
            caps.append(Cap(CapKind.TOTAL, won_of(match[0]), stream.ids(match)[0], chosen=chosen))
    return caps + _take_counts(stream)


def _is_for_prescriptions(stream: Stream, match: re.Match[str]) -> bool:
    named = re.findall("외래|방문|통원|처방|약국", stream.text[max(0, match.start() - 20) : match.start() + 1])
    return bool(named) and named[-1] in ("처방", "약국")


def _take_counts(stream: Stream) -> list[Cap]:
    return [
        Cap(CapKind.COUNT, int(match[1]), stream.ids(match)[0])
        for match in stream.take(
            r"(?:방문|통원|외래|처방전|연간|1년간|이내에서[가-힣]{0,12})(?:일수)?(\d{2,3})[회건일](?:주\d?\))?(?:[을를]?한도|까지)"
        )
    ]


def without_menu(caps: list[Cap]) -> list[Cap]:
    """Where the insured amounts on sale are listed, the highest is the limit and the certificate decides the rest."""
    totals = [cap for cap in caps if cap.kind is CapKind.TOTAL]
    highest = max(totals, key=lambda cap: (cap.size, cap.chosen), default=None)
    on_sale = [cap for cap in totals if highest and highest.chosen and _LEAST_ON_SALE_WON <= cap.size < highest.size]
    # Each may come with a per-visit limit of its own, which was not read.
    return [
        cap for cap in caps if cap not in on_sale and not (on_sale and cap.kind is CapKind.PER_VISIT and cap.chosen)
    ]


def _cap(stream: Stream, match: re.Match[str], kind: CapKind) -> Cap:
    return Cap(kind, won_of(match[1]), stream.ids(match)[-1], chosen=bool(_CHOSEN.match(stream.text, match.end())))
