"""What a sentence speaks of, for one whose logic no rule reads: its diseases, times, people and treatments."""

import re
from collections.abc import Iterable
from functools import lru_cache

from knowledge.extraction.code_tables import codes_in
from knowledge.extraction.common_names import known_codes
from knowledge.extraction.predicates import ages_in
from knowledge.extraction.windows import period_of, window, windows_in
from knowledge.rules.conditions import Condition, Fact
from knowledge.rules.diseases import DiseaseSet
from knowledge.vocabulary import hospitals, printed_circumstances, procedures

_SINCE_CONTRACT = re.compile(
    r"(?:계약일|가입일|(?:보장|책임)개시일|체결일|개시(?=후|\d)|가입후|계약후|경과기간)\"?(?:\([^()]*(?:\([^()]*\))?[^()]*\))?"
    r"(?:[으로]*부터|이후|후|이|[을를]포함하여)?,?(?:\(?그날을포함하여\)?)?만?(?=(\d{1,4})(년|개월|일))"
)
_SEX = re.compile(r"(남|여)[성자](?=피보험자|[인일]|으로서|로서|에한|에게|의경우|만)")
_LEFT_OUT = re.compile(r"\([^()]*제외[^()]*\)|악성신생물(?:\(암\))?")
_BETWEEN_NAMES = re.compile(r"(?<=따른|인한|정한|에는|경우)|(?<=피보험자가)|(?<=불구하고)|(?<=[a-z중])(?=[가-힣]{2})")


@lru_cache(maxsize=10_000)
def subjects_of(text: str) -> tuple[Condition, ...]:
    """All but the diseases, which depend on the section's own words."""
    words = _LEFT_OUT.sub("", text)
    places = tuple(dict.fromkeys(each.name for each in hospitals().find(words)))
    done = tuple(dict.fromkeys(each.name for each in procedures().find(words) if each.name != "수술"))
    return (
        *times_in(text),
        *([Condition(Fact.AGE, "나이")] if re.search("환갑|회갑|미성년|성년이|고령", text) else ()),
        *(
            [Condition(Fact.CAUSE, "교통사고", values=("교통",))]
            if re.search("(?<![가-힣])교통사고로인한", words)
            else ()
        ),
        *ages_in(text, loosely=True),
        *(Condition(Fact.SEX, f"{each}성", values=(f"{each}성",)) for each in _SEX.findall(text)),
        *([Condition(Fact.HOSPITAL, ", ".join(places), values=places)] if places else ()),
        *([Condition(Fact.PROCEDURE, ", ".join(done), values=done)] if done else ()),
        *(Condition(Fact.CIRCUMSTANCE, name, values=(name,)) for name in printed_circumstances(words)),
        *_stay_in(words),
    )


def times_in(text: str) -> list[Condition]:
    """Stretches counted from the contract. One whose direction is not understood holds at any time."""
    text = re.sub(r"(?<=\d),(?=\d{3}일)", "", text)
    text = re.sub("(첫|두|세|네)번째계약해당일", lambda nth: f"{'첫두세네'.index(nth[1]) + 1}년차", text)
    years = [period_of(int(each), "년") for each in re.findall(r"제?(\d{1,2})(?:보험[연년]도|년차)", text)]
    found = [each for period in years for each in (window(period, None), window(None, period))]
    for start in _SINCE_CONTRACT.finditer(text):
        stretch = windows_in(text[start.end() :][:40])[:1]
        period = period_of(int(start[1]), start[2])
        found += stretch or [window(period, None), window(None, period)]
    return found


@lru_cache(maxsize=10_000)
def commonly_named(text: str) -> DiseaseSet:
    """The codes that the text gives, and those that the ontology has for the diseases that it names."""
    words = hospitals().without(_LEFT_OUT.sub(",", text))
    return codes_in(words) | known_codes(_BETWEEN_NAMES.sub(" ", words))


def of_diseases(diseases: DiseaseSet) -> Iterable[Condition]:
    return [Condition(Fact.DISEASE, str(diseases)[:40], diseases=diseases)] if diseases else []


def _stay_in(text: str) -> list[Condition]:
    by_length = re.search(r"(?<!\d)(?!1일)\d+일(?:이상|째|[을를]?(?:초과|넘)|미만|이하)", text)
    return [Condition(Fact.STAY_DAYS, "입원일수")] if by_length and "입원" in text else []
