"""From a question and the editions that it is about to an answer."""

import re
from collections.abc import Sequence
from dataclasses import replace

from answers.indemnity.claims import answer_indemnity
from answers.lookup.excluded import excluded_by_name, unruled_cover
from answers.lookup.explain import explain
from answers.lookup.particulars import with_particulars
from answers.lookup.starts import dated_start
from answers.reasoning.catalogue import search_catalogue
from answers.reasoning.schedules import payout_rates, start_of_cover
from answers.reasoning.verdicts import decide
from answers.reasoning.waivers import premium_waiver
from answers.result import Answer, Choice, Verdict
from answers.understanding.editions import asks_across_catalogue, governing
from answers.understanding.intent import Intent, intent_of
from answers.understanding.question import Question, understand
from answers.understanding.riders import is_printed, missing_rider
from answers.understanding.typos import respelled
from answers.understanding.utterance import Utterance
from knowledge.ontology.ontology import Ontology
from knowledge.reader import PolicyReader
from knowledge.vocabulary import procedures

_DAILY_SUM = re.compile("(?<![가-힣])([가-힣]{2})(?:[가-힣]+(?: ?(?:사용|지원))?)일당")


def answer(text: str, readers: Sequence[PolicyReader], ontology: Ontology, *, earlier: Sequence[str] = ()) -> Answer:
    """`earlier` are the questions that this one follows up, oldest first. It may replace their facts."""
    chain = "\n".join(respelled(" ".join(question.split())) for question in (*earlier, text))
    if len(readers) > 1 and asks_across_catalogue(chain) and (found := search_catalogue(chain, readers, ontology)):
        return found
    intent = intent_of(Utterance(chain))
    note = ""
    if intent in (Intent.PAYABLE, Intent.AMOUNT, Intent.START):
        editions, note = governing(chain, [reader.edition for reader in readers])
        readers = [reader for reader in readers if reader.edition in editions]
    found = (
        answer_indemnity(chain, readers, ontology, lambda rest, others: _compute(rest, intent, others, ontology))
        or _compute(chain, intent, readers, ontology)
        or explain(chain, readers, ontology)
    )
    if intent is Intent.PAYABLE:
        found = unruled_cover(chain, readers, found) or found
    return replace(found, notes=(note, *found.notes)) if note else found


def _compute(text: str, intent: Intent, readers: Sequence[PolicyReader], ontology: Ontology) -> Answer | None:
    """None for a question that no rule answers, which is then looked up in the text."""
    if intent is Intent.LOOKUP:
        return None
    if rider := missing_rider(text, readers) or _missing_daily_sum(text, readers):
        return Answer(
            f"이 약관에서 '{rider}'을(를) 찾지 못했습니다. 가입한 특약의 약관인지 확인해 주세요.",
            0.0,
            Verdict.NOT_IN_DOCUMENT,
        )
    if intent in (Intent.PAYABLE, Intent.AMOUNT) and (refused := excluded_by_name(text, readers)):
        return refused
    question = understand(text, readers, ontology)
    if intent is Intent.START:
        by_rule, by_sentence = start_of_cover(question), dated_start(question)
        # With no disease and no rider to choose a benefit by, a sentence named after the subject knows better.
        pointed = question.diagnosis.illness or any(holding.rider for holding in question.holdings)
        return (by_rule or by_sentence) if pointed else (by_sentence or by_rule)
    if intent is Intent.RATE:
        return payout_rates(question)
    if intent is Intent.WAIVER:
        return premium_waiver(question)
    if not question.describes_event:
        return _unknown_disease(question, ontology) or (payout_rates(question) if intent is Intent.AMOUNT else None)
    unnamed = question.diagnosis.illness is None or question.diagnosis.implied
    if unnamed and (unknown := _unknown_disease(question, ontology)):
        return unknown
    decided = decide(question, wants_amount=intent is Intent.AMOUNT)
    return with_particulars(decided, question, ontology) if decided else None


def _missing_daily_sum(text: str, readers: Sequence[PolicyReader]) -> str:
    """간병인사용일당 is not the daily sum for any stay, in a policy that never speaks of a carer."""
    named = _DAILY_SUM.search(text)
    if not (named and procedures().find(named[0].removesuffix("일당"))):
        return ""
    return "" if is_printed(named[1], readers) else named[0]


def _unknown_disease(question: Question, ontology: Ontology) -> Answer | None:
    """A word that looks like a disease, or that is said to have been diagnosed, is asked about and never guessed."""
    unknown = {each.word: each.suggestions for each in ontology.unknown_words(question.said.unused)}
    diagnosed = [
        word
        for word in question.leftovers.words
        if not question.diagnosis.rivals and any(question.said.find(f"{re.escape(word)}(?:으?로)?(?:진단|확진)"))
    ]
    for word in (*unknown, *diagnosed):
        lead = f"'{word}'이(가) 어떤 질병인지 알지 못합니다. 진단서의 질병분류코드(예: C16)를 알려 주세요."
        choices = tuple(Choice(name, name) for name in unknown.get(word, ()))
        return Answer(lead, 0.0, Verdict.NEEDS_INPUT, choices=choices)
    return None
