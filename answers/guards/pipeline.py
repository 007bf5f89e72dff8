"""Every answer passes through here: the engine, a model's help where rules are unsure, and then the guards."""

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import replace

from django.conf import settings

from answers.engine import answer
from answers.result import Answer, Bands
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
    names: Collection[str] = (),
) -> Answer:
    """The draft, which `answers.wording.as_shown` cuts down to what the planner may see."""
    return replace(engine(text, readers, ontology, earlier=earlier), bands=Bands(*settings.CONFIDENCE_BANDS))


def forget_model_replies(questions: Iterable[str]) -> None:
    """Erase what models replied about these questions, and about any that followed them up."""
    forget_replies(f"question:{text}" for text in questions)
