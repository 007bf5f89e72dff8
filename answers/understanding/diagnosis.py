"""Which disease a question is about, among all that it mentions."""

import re
from dataclasses import dataclass, replace

from answers.understanding.fractures import BROKEN, bones_before
from answers.understanding.utterance import Utterance
from answers.understanding.words import words
from knowledge.ontology.entries import parse_codes
from knowledge.ontology.ontology import Ontology
from knowledge.rules.diseases import DiseaseSet, Share
from policies.figures.codes import CodeRange, find_codes

SECONDARY = DiseaseSet.of([CodeRange("C77", "C80")])
_EARLIER_CLAIM = (
    r"(?:보험금|진단비|진단금|자금|급여금|치료비|수술비|(?<=암으로)(?:\d[\d,]*(?:[천백만억]+원?)?)?)[을를은는도]?(?:이미|한번|전에|다)*"
    "(?:받은(?!수|적[이은]?없|거|게)|받으신|받았던|받았고|받았는데|받았어|받았습|받고(?!싶|자)|수령[한했]|탄|탔|타고|지급받[았은])"
)


@dataclass(frozen=True, slots=True)
class Illness:
    position: int
    name: str
    codes: tuple[CodeRange, ...]
    pathology: str = ""
    coded: bool = False  # the planner gave the code

    @property
    def diseases(self) -> DiseaseSet:
        return DiseaseSet.of(self.codes)

    def __str__(self) -> str:
        codes = ", ".join(map(str, self.codes[:3])) + (" 등" if len(self.codes) > 3 else "")
        return f"{self.name}({codes})" if self.name else codes


# Every policy counts stomach cancer as 일반암, so it stands for the tier.
ORDINARY_CANCER = Illness(0, "위암 같은 일반암", (CodeRange("C16", "C16"),))


@dataclass(frozen=True, slots=True)
class Diagnosis:
    illness: Illness | None = None
    rivals: tuple[Illness, ...] = ()  # when the question could be about any of these
    spread: Illness | None = None  # the secondary cancer, when `illness` has spread
    claimed_before: bool = False
    earlier: Illness | None = None  # what that earlier claim was for
    implied: bool = False  # only a benefit's name gave it


def take_diagnosis(said: Utterance, ontology: Ontology, *, in_sequence: bool = False) -> Diagnosis:
    """`in_sequence`: the cover is for a second diagnosis, so the last disease named is the one claimed for."""
    claims = list(said.find(_EARLIER_CLAIM, whole=True))
    for claim in claims:
        said.use(claim.start, claim.end)
    illnesses = _take_illnesses(said, ontology)
    spreading = [found for found in said.take("전이(?:암|성)?") if not said.denied(found.end)]
    secondary = [each for each in illnesses if SECONDARY.share_of(each.codes) is Share.ALL]
    primary = [each for each in illnesses if each not in secondary]
    if in_sequence and primary:
        return _as_sequence(said, primary, bool(spreading or secondary), claimed_before=bool(claims))
    earlier = [each for each in primary if claims and each.position < claims[0].start]
    recurred = claims and said.take("재발")
    current = [each for each in primary if each not in earlier] or (earlier if recurred else [])
    earlier = earlier or (current if recurred else [])
    latest = max((said.turn(each.position) for each in current), default=0)
    current = [each for each in current if not _names_an_exclusion(each, said)] or current
    current = [each for each in current if not _is_a_past_birth(each, said)] or current
    current = [each for each in current if not _is_asked_about(each, current, said)] or current
    candidates = _narrowest([each for each in current if said.turn(each.position) == latest], said)
    spread = min(secondary, key=lambda each: not each.coded, default=None)
    if spread is None and spreading:
        spread = Illness(spreading[0].start, "전이암", (CodeRange("C77", "C79"),))
    if spread and len(candidates) > 1:
        candidates = [_primary_site(candidates, said)]
    if not candidates and secondary:
        candidates, spread = [spread] if spread else [], None
    return Diagnosis(
        illness=candidates[0] if len(candidates) == 1 else None,
        rivals=tuple(candidates) if len(candidates) > 1 else (),
        spread=spread,
        claimed_before=bool(claims),
        implied=len(candidates) == 1 and _names_a_benefit(candidates[0], said),
        earlier=next(iter(_narrowest(earlier, said)), None),
    )


def _names_a_benefit(illness: Illness, said: Utterance) -> bool:
    return not illness.coded and bool(re.match("보험금|진단[비금]", said.after(illness.position + len(illness.name))))


def _is_asked_about(illness: Illness, told: list[Illness], said: Utterance) -> bool:
    """In "급성신부전인데 말기신부전증 치료자금 되나요?" the second disease only says which benefit is meant."""
    after = said.after(illness.position + len(illness.name))
    return bool(re.match("[A-Z]{0,2}(?:치료|진단)(?:자금|비|금|급여금|보험금)", after)) and any(
        each.position < illness.position
        and each.codes[0].first[:2] == illness.codes[0].first[:2]
        and each.codes[0].first[0] not in "CD"
        and not each.diseases & illness.diseases
        for each in told
        if each.codes and illness.codes and not illness.coded
    )


def _is_a_past_birth(illness: Illness, said: Utterance) -> bool:
    after = said.after(illness.position + len(illness.name))
    return illness.name in ("출산", "분만") and bool(re.match("(?:한|하고)?(?:이?후|뒤|나서)|한지", after))


def _names_an_exclusion(illness: Illness, said: Utterance) -> bool:
    return bool(re.match("면책|제외조항", said.after(illness.position + len(illness.name))))


def _as_sequence(said: Utterance, illnesses: list[Illness], spread: bool, *, claimed_before: bool) -> Diagnosis:
    returned = [
        each for each in said.take("(?:재발|잔존|남아)(?![을를]?(?:예방|방지|위험|우려))") if not said.denied(each.end)
    ]
    said.take("재진단|새로운?|첫(?:번째)?|두번째|또|암세포(?=[가는]?(?:_|남))|같은자리")
    distinct = sorted(_narrowest([each for each in illnesses if not each.coded], said), key=lambda each: each.position)
    distinct = [
        next(
            (
                replace(code, position=each.position)
                for code in illnesses
                if code.coded and code.diseases & each.diseases
            ),
            each,
        )
        for each in distinct
    ] or _narrowest(illnesses, said)
    earlier = distinct[0] if len(distinct) > 1 or spread or returned else None
    return Diagnosis(distinct[-1], claimed_before=claimed_before, earlier=earlier)


def _take_illnesses(said: Utterance, ontology: Ontology) -> list[Illness]:
    found: list[Illness] = []
    findings = [
        (kind, parse_codes(sign["codes"]))
        for kind, sign in words()["pathology_signs"].items()
        if re.search(sign["organ"], said.text)
        and not any(kind in each.disease.pathology for each in ontology.find(said.unused))
        if (shown := said.take(sign["said"])) and not any(said.denied(each.end) for each in shown)
    ]
    for code in find_codes(said.unused):
        said.use(code.start, code.end)
        if not said.denied(code.end):
            found.append(Illness(code.start, ontology.name_of(code.codes), (code.codes,), coded=True))
    for mention in ontology.find(said.unused):
        said.use(mention.start, mention.end)
        if not said.denied(mention.end) and not re.match(
            r"\)?제외|(?:약|을|를)?(?:복용|먹)|보험(?!금)", said.after(mention.end)
        ):
            found.append(
                Illness(
                    mention.start,
                    said.text[mention.start : mention.end],
                    mention.disease.codes,
                    mention.disease.pathology,
                )
            )
    for kind, codes in findings:
        found = [
            replace(each, pathology=kind, codes=each.codes if each.coded else codes)
            if each.diseases & DiseaseSet.of(codes)
            else each
            for each in found
        ]
    return sorted(_with_bones(said, found), key=lambda each: each.position)


def _with_bones(said: Utterance, illnesses: list[Illness]) -> list[Illness]:
    """A fracture is of all the bones listed before it."""
    if not any("골절" in each.name for each in illnesses):
        for broken in said.find(BROKEN):
            if bones_before(said.text[: broken.start])[1] and not said.denied(broken.end):
                illnesses = [*illnesses, Illness(broken.start, "골절", ())]
    placed = []
    for illness in illnesses:
        if not illness.coded and illness.name.endswith("골절"):
            start, codes = bones_before(said.text[: illness.position])
            if codes:
                said.use(start, illness.position)
                own = () if illness.name == "골절" else illness.codes
                placed.append(replace(illness, codes=DiseaseSet.of((*own, *codes)).codes))
                continue
        placed.append(illness)
    return placed


def _narrowest(illnesses: list[Illness], said: Utterance) -> list[Illness]:
    """One entry for each distinct disease: a name with its code, or a word with a narrower word, is one."""
    merged: list[Illness] = []
    for illness in sorted(illnesses, key=lambda each: not each.coded):
        for index, known in enumerate(merged):
            if common := known.diseases & illness.diseases:
                name = illness.name if _names_it_better(illness, known, common) else known.name
                merged[index] = replace(
                    known, name=name, codes=common.codes, pathology=known.pathology or illness.pathology
                )
                break
        else:
            merged.append(illness)
    # A code is what the doctor wrote. A cause ("고혈압성", "…때문에") or a bare 암 is not the claim.
    preferred = (
        [each for each in merged if each.coded]
        or [
            each
            for each in merged
            if len(each.name) > 1 and not re.match("성|때문", said.after(each.position + len(each.name)))
        ]
        or merged
    )
    return sorted(preferred, key=lambda each: each.position)


def _names_it_better(illness: Illness, known: Illness, common: DiseaseSet) -> bool:
    """The planner's own word for a code, or the narrower of two words."""
    return (
        not illness.coded and common == illness.diseases
        if not known.coded
        else abs(illness.position - known.position) < 14
    )


def _primary_site(cancers: list[Illness], said: Utterance) -> Illness:
    """The one marked as the origin; otherwise the first, since planners say where it began and then where it went."""

    def is_origin(cancer: Illness) -> bool:
        after = re.sub(r"^[^가-힣]+", "", said.after(cancer.position + len(cancer.name)))
        return bool(
            re.match("에서|이원발|원발", after) or re.search("원발(?:부위|암)?[은이:]?$", said.before(cancer.position))
        )

    return next(filter(is_origin, cancers), cancers[0])
