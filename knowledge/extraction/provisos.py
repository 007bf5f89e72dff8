"""The closed world of a benefit: whatever its clauses say is a rule, is boilerplate, or is kept as not understood."""

import re
from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal

from knowledge.extraction.amounts import CHANGES_AMOUNT, Reduction
from knowledge.extraction.boilerplate import ONLY, effect_of
from knowledge.extraction.code_tables import union
from knowledge.extraction.details import Details
from knowledge.extraction.edition import prose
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
from policies.figures.periods import Period
from policies.structure.tree import Section

_COUNTS_DAYS = re.compile(r"(?:지급|입원|통원)일수|입원(?:첫날|기간중|당|에대하여)")
_FIGURE = re.compile(r"(?<![\d.제표])(\d+(?:\.\d+)?)(일|개월|년|주(?!요)|시간|회|cm|㎝|도(?=이상|화상)|기(?=이상|암))")
_ALWAYS_SAID = re.compile(r"(?<!\d)(?:1[일회]|매?1년단위|\d{4}년(?:\d+월\d+일)?)")
_REMARK = re.compile(r"(?:제외|않|한[함합하]|아니)")
_OF_ONE_KIND = {
    "지급일수|입원일수": (Event.STAY, Event.VISIT),
    r"\d종(?:수술)?으?로인정|수술로인정": (Event.SURGERY,),
    "연금": (Event.SURVIVAL,),
}
_REIMBURSED = re.compile(r"(?:요양|의료)급여.{0,40}(?:해당|대상|항목)|(?<![비가-힣])급여(?:항목|에해당)|\(급여\)")
_OTHER_THAN = re.compile("(?:중에?|이후에?)([가-힣]{2,12}?)(?:이외의|[을를]제외한)")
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
            if effect in (Effect.LIMITS, Effect.ONLY) and not about and _has_a_stray_period(sentence.text, coverage):
                effect = Effect.AMOUNT
            if about or not sentence.remote or effect is Effect.AMOUNT:
                found.append(Proviso(sentence.clause, sentence.text, effect, about))
    return tuple(dict.fromkeys(found))


def only_if_reimbursed(coverage: Coverage, section: Section) -> list[Proviso]:
    """A treatment is often defined as the one that national health insurance pays for."""
    if coverage.event in (Event.DIAGNOSIS, Event.DEATH, Event.DISABILITY) or "비급여" in coverage.name:
        return []
    private = Condition(Fact.CIRCUMSTANCE, "비급여", values=("비급여",))
    return [
        Proviso(clause.id, "", Effect.UNCLEAR, (private,))
        for article in section.clauses[:8]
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
    counts_days = effect in (Effect.LIMITS, Effect.ONLY) and coverage.per_day and _COUNTS_DAYS.search(text)
    return Effect.AMOUNT if counts_days else effect


def _has_a_stray_period(text: str, coverage: Coverage) -> bool:
    """A limit in time that runs neither from the contract nor from an event, so no claim is known to be clear of it."""
    figures = [each for each in _unknown_figures(text, coverage) if re.search(r"\d(?:일|개월|년)", each)]
    dated = re.search(r"\d{4}년\d+월", text)
    return bool(figures or dated) and not re.search(
        "(?<!계약|개시)일로?부터|이상(?:의|의기간)?(?:치료|계속|지속)", text
    )


def _is_applied(steps: tuple[Reduction, ...], text: str, coverage: Coverage) -> bool:
    """The payments step where the sentence does and by as much, and it sets no condition that they lack."""
    if any(each.fact in (*_PERSONAL, Fact.HOSPITAL) for each in _particular(subjects_of(text), coverage)):
        return bool(re.search(r"\d세미만", text)) and Fact.AGE in coverage.facts
    if Fact.VARIANT in coverage.facts or "개시일" in text or coverage.conflicts or not coverage.payments:
        return True  # reductions.py places these, or has given up
    shares = _shares(coverage)
    return all(step.window.until in _periods(coverage) and step.factor in {None, *shares} for step in steps)


def _restates(text: str, coverage: Coverage) -> bool:
    """It says again what a rule already holds: the limit, or the reduction."""
    held = {(each.kind, each.count) for each in coverage.limits}
    if any(each.fact in _PERSONAL for each in subjects_of(text)):
        return False
    if coverage.follows_a_diagnosis and "진단확정일" in text and not _unknown_figures(text, coverage):
        return bool(re.search("지난날?의?다음날", text))
    if limits := {(each.kind, each.count) for each in limits_in(text, "")}:
        return limits <= held and not (
            CHANGES_AMOUNT.search(text) or times_in(text) or _unknown_figures(text, coverage)
        )
    shares = {f"{each:.0%}" for each in _shares(coverage)}
    printed = set(re.findall(r"[\d.]+%", text))
    return (
        any(each.reduced for each in coverage.payments)
        and bool(times_in(text))
        and all({each.since, each.until} <= {None, *_periods(coverage)} for each in times_in(text))
        and printed <= shares
        and bool(printed or re.search("삭감|감액|의미합|까지계속", text))
        and not (REFUSES.search(without_brackets(text)) or "만원" in text or _unknown_figures(text, coverage))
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
        unknown = _unknown_figures(text, coverage)
        about = tuple(
            each
            for each in subjects_of(text)
            if (each.fact in _PERSONAL and each.fact not in coverage.facts)
            or (each.fact is Fact.ELAPSED and not {each.since, each.until} <= {None, *_periods(coverage)})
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


def _unknown_figures(text: str, coverage: Coverage) -> list[str]:
    """The periods and counts of `text` that no rule holds, each with the words round it."""
    ruled = " ".join([coverage.name, *(each.text for each in (*coverage.all_conditions, *coverage.limits))])
    ruled += "".join(f" {each.period}" for each in coverage.waits)
    known = set(_FIGURE.findall(ruled))
    known |= {(str(int(count) + 1), unit) for count, unit in known if unit == "일" and count.isdigit()}
    known |= {(str(each.months), "개월") for each in _periods(coverage)}
    known |= {(str(each.most_a_year), "회") for each in coverage.payments}
    words = _ALWAYS_SAID.sub("", text)
    return [
        words[max(0, each.start() - 10) : each.end() + 8]
        for each in _FIGURE.finditer(words)
        if each.groups() not in known
    ]


def _periods(coverage: Coverage) -> set[Period]:
    """With the day after each, since 이내 takes in the anniversary and 미만 does not."""
    bounds = {bound for payment in coverage.payments for each in payment.when for bound in (each.since, each.until)}
    periods = {each for each in (*bounds, *(wait.period for wait in coverage.waits)) if each}
    return {replace(each, days=max(0, each.days + shift)) for each in periods for shift in (-1, 0, 1)}


def _shares(coverage: Coverage) -> set[Decimal]:
    """Each payment as a share of the insured amount, and of each other payment."""
    sizes = {Decimal(each.share or each.won or 0) for each in coverage.payments} - {0}
    return sizes | {part / whole for part in sizes for whole in sizes}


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
    named = commonly_named(re.sub('"[^"]*"', ",", text)) - commonly_named(coverage.trigger.replace('"', ","))
    overlaps = not coverage.diseases or named & coverage.diseases
    return bool(overlaps and _particular(tuple(of_diseases(named - commonly_named(coverage.name))), coverage))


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
