"""Every answer passes through here: the engine, a model's help where rules are unsure, and then the guards."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from django.conf import settings

from answers.assist.assisting import assisted
from answers.assist.restating import confirmed
from answers.engine import answer
from answers.guards.checks import guard
from answers.guards.phrases import load_phrasebook
from answers.models import Question
from answers.result import Answer, Bands, Status
from answers.wording import status_of
from knowledge.llm.client import configured
from knowledge.llm.ledger import forget_replies
from knowledge.ontology.ontology import Ontology
from knowledge.reader import PolicyReader


def guarded_answer(
    text: str,
    readers: Sequence[PolicyReader],
    ontology: Ontology,
    *,
    earlier: Sequence[str] = (),
    engine: Callable[..., Answer] = answer,
) -> Answer:
    """The draft, which `answers.wording.as_shown` cuts down to what the planner may see.

    Another `engine` knows more than the question says, such as a customer's contracts, and gets no help from a model.
    """
    about = _subjects([*earlier, text])
    earlier, text = confirmed(earlier, text)
    chain, phrasebook = "\n".join([*earlier, text]), load_phrasebook()
    draft = replace(engine(text, readers, ontology, earlier=earlier), bands=Bands(*settings.CONFIDENCE_BANDS))
    by_rule = guard(draft, chain, readers, ontology, phrasebook)
    wanted = engine is answer and not by_rule.faults and status_of(by_rule) is not Status.ANSWERED
    if wanted and configured() and (helped := assisted(chain, draft, readers, ontology, phrasebook, about=about)):
        helped = guard(helped, chain, readers, ontology, phrasebook)
        return by_rule if helped.faults else helped
    return by_rule


def forget_model_replies(questions: Iterable[Question]) -> None:
    forget_replies(_subjects(question.text for question in questions))


def _subjects(questions: Iterable[str]) -> list[str]:
    return [f"question:{text}" for text in questions]
