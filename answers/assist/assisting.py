"""Deciding whether a model is asked about a question at all."""

import re
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from answers.assist.explaining import Explanation, open_question
from answers.assist.restating import Reading, UnreadQuestion
from answers.guards.phrasebook import Phrasebook
from answers.result import Answer, Verdict
from answers.understanding.intent import Intent, intent_of
from answers.understanding.morphemes import kiwi
from answers.understanding.question import understand
from answers.understanding.utterance import Utterance
from answers.wording import is_withheld
from common.masking import SURNAME
from knowledge.llm.client import complete
from knowledge.llm.prompts import load_prompt
from knowledge.ontology.ontology import Ontology
from knowledge.reader import PolicyReader

_prompt = partial(load_prompt, Path(__file__).with_name("prompts.yaml"))


def assisted(
    chain: str,
    draft: Answer,
    readers: Sequence[PolicyReader],
    ontology: Ontology,
    phrasebook: Phrasebook,
    *,
    about: Collection[str],
) -> Answer | None:
    """The draft with a model's help, or None. A verdict or amount that may be shown is never sent to a model."""
    intent = intent_of(Utterance(chain))
    ask = partial(complete, names=_names_in(chain, readers, ontology), about=about)
    if intent in (Intent.PAYABLE, Intent.AMOUNT) and is_withheld(draft) and len(readers) == 1:
        unread = UnreadQuestion(understand(chain, readers, ontology), draft, readers[0], ontology, phrasebook)
        if unread.is_unsure and draft.verdict is not Verdict.NOT_IN_DOCUMENT:
            read = ask(_prompt("read_question"), unread.data(), Reading, confidence=unread.support)
            return replace(unread.answer(read.value), model=read.model) if read else None
    elif intent is Intent.LOOKUP and draft.verdict is None and draft.citations and len(readers) == 1:
        question = open_question(chain, draft, readers, ontology, phrasebook)
        reply = ask(_prompt("explain_terms"), question.data(), Explanation, confidence=question.support)
        if reply and reply.confidence >= draft.bands.caution:
            return replace(question.answer(reply.value, reply.confidence), model=reply.model)
    return None


def _names_in(text: str, readers: Iterable[PolicyReader], ontology: Ontology) -> list[str]:
    """Proper nouns shaped like a person's name, which masking would miss without a title beside them."""
    products = " ".join(f"{each.edition.insurer} {each.edition.product}" for each in readers)
    return [
        token.form
        for token in kiwi().tokenize(text)
        if token.tag == "NNP" and re.fullmatch(f"{SURNAME}[가-힣][^암증염병종\\W]", token.form)
        if token.form not in products and not ontology.find(token.form)
    ]
