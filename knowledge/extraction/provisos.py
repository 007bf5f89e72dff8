"""The closed world of a benefit: whatever its clauses say is a rule, is boilerplate, or is kept as not understood."""

import re
from collections.abc import Iterator
from dataclasses import replace

from knowledge.extraction.amounts import CHANGES_AMOUNT, Reduction
from knowledge.extraction.boilerplate import ONLY, effect_of
from knowledge.extraction.code_tables import union
from knowledge.extraction.common_names import disease_words
from knowledge.extraction.details import Details
from knowledge.extraction.edition import articles_titled, prose
from knowledge.extraction.figures import are_ruled, ruled_periods, ruled_shares, unruled_figures
from knowledge.extraction.grants import Grant
from knowledge.extraction.limits import limits_in
from knowledge.extraction.statements import REFUSES, Sentence
from knowledge.extraction.subjects import commonly_named, of_diseases, subjects_of, times_in
from knowledge.extraction.terms import Glossary
from knowledge.extraction.text import BRACKETED, own_words, without_brackets
from knowledge.extraction.wait_wordings import stated_wait
from knowledge.extraction.windows import window
from knowledge.rules.conditions import Condition, Fact
from knowledge.rules.coverage import Coverage, Effect, Event, Proviso
from knowledge.rules.diseases import DiseaseSet
from knowledge.vocabulary import prints_circumstance
from policies.structure.tree import Section

_COUNTS_DAYS = re.compile(
    r"(?!.*일로?부터)(?=.*(?:입원|지급일수)).*(?:(?<!\d)(?!1일당)\d+[일주]|첫날|[입퇴]원일[은을]|[요휴]일|이틀|사흘|열흘|보름)"
)
_REMARK = re.compile(r"(?:제외|않|한[함합하]|아니)")
_OF_ONE_KIND = {
    "지급일수|입원일수": (Event.STAY, Event.VISIT),
    r"\d종(?:수술)?으?로인정|수술로인정": (Event.SURGERY,),
    "연금": (Event.SURVIVAL,),
}
_REIMBURSED = re.compile(r"(?:요양|의료)급여.{0,40}(?:해당|대상|항목)|(?<![비가-힣])급여(?:항목|에해당)|\(급여\)")
_OTHER_THAN = re.compile("(?:중에?|이후에?|피보험자가)([가-힣]{2,12}?)(?:이외의|[을를]제외한)")
_PERSONAL = (Fact.AGE, Fact.SEX)


def provisos_of(coverage: Coverage, grant: Grant, details: Details, glossary: Glossary) -> tuple[Proviso, ...]:
    """`coverage` holds the rules that were read, against which each sentence is checked."""
    found = list(_in_trigger(coverage, grant, glossary))
    for sentence in details.sentences:
        if not _is_of_its_kind(sentence.text, coverage):
            continue
        found += _another_start(sentence, coverage)
        words = _without_own_name(sentence.text, coverage)
        defined, undefined = _named(words, glossary)
        if _is_for_other_diseases(sentence.text, defined | undefined, coverage):
            continue
        singles_out = not defined and _singles_out(words, coverage)
        if effect := _effect(sentence, coverage, details, singles_out=singles_out):
            about = _particular((*subjects_of(words), *of_diseases(defined | undefined)), coverage)
            proviso = _placed(Proviso(sentence.clause, sentence.text, effect, about), coverage)
            if about or not sentence.remote or proviso.effect is Effect.AMOUNT:
                found.append(proviso)
    return tuple(dict.fromkeys(found))


def only_if_reimbursed(coverage: Coverage, section: Section) -> list[Proviso]:
    """A treatment is often defined as the one that national health insurance pays for."""
    if coverage.event in (Event.DIAGNOSIS, Event.DEATH, Event.DISABILITY) or "비급여" in coverage.name:
        return []
    private = Condition(Fact.CIRCUMSTANCE, "비급여", values=("비급여",))
    return [
        Proviso(clause.id, "", Effect.UNCLEAR, (private,))
        for article in articles_titled(section, re.compile("(?<!용어의)정의|지급사유$"))
        for clause in prose(article)
        if "급여" in clause.text and _REIMBURSED.search(own_words(clause))
    ][:1]


def _is_of_its_kind(text: str, coverage: Coverage) -> bool:
    """Where one article serves many benefits, what it says of days in hospital is not about a lump sum."""
    if coverage.name in text or coverage.event is Event.OTHER:
        return True
    return all(coverage.event in events or not re.search(words, text) for words, events in _OF_ONE_KIND.items())


def _effect(sentence: Sentence, coverage: Coverage, details: Details, *, singles_out: bool) -> Effect | None:
    """None for a sentence that the rules account for, or that changes nothing."""
    text = sentence.text
    if steps := details.reductions.get(sentence):
        return None if _is_applied(steps, text, coverage) else Effect.AMOUNT
    if sentence in details.read or _restates(text, coverage):
        return None
    about_start = sentence.clause in details.wait_clauses or re.search(r'개시일(?:\([^()]*\))?"?[은을]', text)
    if about_start and re.search("개시일|계약일|책임|보장[은을]", text) and not CHANGES_AMOUNT.search(text):
        return None
    effect = effect_of(text, names_a_disease=singles_out)
    if effect is Effect.UNCLEAR and not singles_out and _only_explains_a_period(text, coverage):
        return None
    counts_days = effect in (Effect.LIMITS, Effect.ONLY) and coverage.per_day and _COUNTS_DAYS.match(text)
    return Effect.AMOUNT if counts_days else effect


def _only_explains_a_period(text: str, coverage: Coverage) -> bool:
    subjects = subjects_of(text)
    return (
        all(each.fact is Fact.ELAPSED for each in subjects)
        and not unruled_figures(text, coverage)
        and are_ruled(subjects, coverage)
    )


def _placed(proviso: Proviso, coverage: Coverage) -> Proviso:
    """Whether it withholds every amount depends on how well its cases are known."""
    facts = {each.fact for each in proviso.about}
    if re.search("감액(?:하지|없이)", proviso.text):  # its period is the reduction's, and singles nothing out
        return replace(proviso, about=tuple(each for each in proviso.about if each.fact is not Fact.ELAPSED))
    if proviso.effect is Effect.AMOUNT and facts == {Fact.CIRCUMSTANCE} and re.search("경우|때", proviso.text):
        return replace(proviso, effect=Effect.LIMITS)  # like an exclusion, it applies only if the question says so
    if proviso.effect in (Effect.LIMITS, Effect.ONLY) and not facts and _has_a_stray_period(proviso.text, coverage):
        return replace(proviso, effect=Effect.AMOUNT)
    return proviso


def _has_a_stray_period(text: str, coverage: Coverage) -> bool:
    """A limit in time that runs neither from the contract nor from an event, so no claim is known to be clear of it."""
    figures = [each for each in unruled_figures(text, coverage) if re.search(r"\d(?:일|개월|년)", each)]
    dated = re.search(r"\d{4}년\d+월", text)
    return bool(figures or dated) and not re.search(
        "(?<!계약|개시)일로?부터|이상(?:의|의기간)?(?:치료|계속|지속)", text
    )


def _is_applied(steps: tuple[Reduction, ...], text: str, coverage: Coverage) -> bool:
    """The payments step where the sentence does and by as much, and it sets no condition that they lack."""
    if any(each.fact in (*_PERSONAL, Fact.HOSPITAL) for each in _particular(subjects_of(text), coverage)):
        return bool(re.search(r"\d세미만|(?<!\d)1\d세이상", text)) and Fact.AGE in coverage.facts
    if Fact.VARIANT in coverage.facts or "개시일" in text or coverage.conflicts or not coverage.payments:
        return True  # reductions.py places these, or has given up
    shares = ruled_shares(coverage)
    return all(step.window.until in ruled_periods(coverage) and step.factor in {None, *shares} for step in steps)


def _restates(text: str, coverage: Coverage) -> bool:
    """It says again what a rule already holds: the limit, or the reduction."""
    held = {(each.kind, each.count) for each in coverage.limits}
    if any(each.fact in _PERSONAL for each in subjects_of(text)):
        return False
    if coverage.follows_a_diagnosis and "진단확정일" in text and not unruled_figures(text, coverage):
        return bool(re.search("지난날?의?다음날", text))
    if limits := {(each.kind, each.count) for each in limits_in(text, "")}:
        return limits <= held and not (CHANGES_AMOUNT.search(text) or times_in(text) or unruled_figures(text, coverage))
    shares = {f"{each:.0%}" for each in ruled_shares(coverage)}
    printed = set(re.findall(r"[\d.]+%", text))
    return (
        any(each.reduced for each in coverage.payments)
        and bool(times_in(text))
        and are_ruled(times_in(text), coverage)
        and printed <= shares
        and bool(printed or re.search("삭감|감액|의미합|까지계속", text))
        and not (REFUSES.search(without_brackets(text)) or "만원" in text or unruled_figures(text, coverage))
    )


def _another_start(sentence: Sentence, coverage: Coverage) -> Iterator[Proviso]:
    """A later start of cover for some of its diseases, which the benefit's waits do not hold."""
    wait = stated_wait(sentence.text) if "개시일" in sentence.text else None
    if wait and wait.from_contract and wait.period and wait.period not in {each.period for each in coverage.waits}:
        named = commonly_named(sentence.text[: wait.start])
        if named and (not coverage.diseases or (named & coverage.diseases and coverage.diseases - named)):
            yield Proviso(
                sentence.clause, sentence.text, Effect.LIMITS, (window(None, wait.period), *of_diseases(named))
            )


def _in_trigger(coverage: Coverage, grant: Grant, glossary: Glossary) -> Iterator[Proviso]:
    """The granting sentence may hold more than its rules: a time, an age, a figure, a remark in brackets."""
    clause = coverage.clauses[0]
    for text in dict.fromkeys(filter(None, (grant.trigger, grant.sentence))):
        text = text.replace(coverage.name, "")
        unknown = unruled_figures(text, coverage)
        about = tuple(
            each
            for each in subjects_of(text)
            if (each.fact in _PERSONAL and each.fact not in coverage.facts)
            or (each.fact is Fact.ELAPSED and not are_ruled([each], coverage))
        )
        if unknown and coverage.per_day and re.search(r"\d일[을를]?(?:넘|초과|이상|째)", "".join(unknown)):
            about += (Condition(Fact.STAY_DAYS, "입원일수"),)
        if about or unknown:
            yield Proviso(clause, "|".join(unknown) or text, Effect.UNCLEAR, about)
        remarks = [each[1:-1] for each in re.findall(BRACKETED, text) if _REMARK.search(each)]
        for remark in (*remarks, *_OTHER_THAN.findall(text)):
            named = commonly_named(remark)
            is_part = not coverage.diseases or (named & coverage.diseases and coverage.diseases - named)
            if named and is_part and not glossary.find(remark):
                yield Proviso(clause, remark, Effect.LIMITS, tuple(of_diseases(named)))


def _without_own_name(text: str, coverage: Coverage) -> str:
    """A sentence on 재해골절 that says 골절 singles nothing out."""
    text = text.replace(coverage.name, ",")
    word = re.sub("^(?:재해|상해)", "", without_brackets(coverage.terms[0].name)) if len(coverage.terms) == 1 else ""
    return (
        re.sub(f"(?<![가-힣]){re.escape(word)}|(?<=[로의]){re.escape(word)}|복합{re.escape(word)}", ",", text)
        if word[1:]
        else text
    )


def _singles_out(text: str, coverage: Coverage) -> bool:
    """It names a disease that is no word of the policy's: one outside quotes, and not in the trigger."""
    words = re.sub('"[^"]*"', ",", text)
    for own in disease_words(coverage.trigger.replace('"', ",") + "," + coverage.name):
        words = words.replace(own, ",")
    named = commonly_named(words)
    return bool(
        (not coverage.diseases or named & coverage.diseases) and _particular(tuple(of_diseases(named)), coverage)
    )


def _named(text: str, glossary: Glossary) -> tuple[DiseaseSet, DiseaseSet]:
    """The diseases that it names in the section's own words, and those in other words."""
    words = re.sub('[가-힣"]*개시일', ",", text)
    mentions = glossary.find(words)
    for mention in reversed(mentions):
        words = f"{words[: mention.start]},{words[mention.end :]}"
    return union(each.term.diseases for each in mentions), commonly_named(words)


def _is_for_other_diseases(text: str, named: DiseaseSet, coverage: Coverage) -> bool:
    by_contrast = re.search("이외|외의|아닌|제외한", text) or ONLY.search(text) or coverage.name in text
    return bool(named and coverage.diseases and not named & coverage.diseases and not by_contrast)


def _particular(subjects: tuple[Condition, ...], coverage: Coverage) -> tuple[Condition, ...]:
    """Without what every claim under this benefit has in common."""

    def is_general(subject: Condition) -> bool:
        if subject.diseases is not None:
            return bool(coverage.diseases) and not coverage.diseases - subject.diseases
        if subject.low or subject.high:
            return any((each.fact, each.text) == (subject.fact, subject.text) for each in coverage.conditions)
        if subject.fact is Fact.CIRCUMSTANCE:
            return prints_circumstance(without_brackets(coverage.name + coverage.trigger), subject.text)
        return any(
            each.fact is subject.fact and each.values and not each.negated and set(each.values) == set(subject.values)
            for each in coverage.conditions
        )

    return tuple(each for each in subjects if not is_general(each))
