"""Where higher apps join an answer's life. They register in `AppConfig.ready()`."""

from collections.abc import Callable, Sequence

from django.http import HttpRequest

from answers.models import Question
from answers.result import Answer
from common.hooks import Hook

# A question and its answer were stored, in the transaction that is open.
answer_saved: Hook[[Question], None] = Hook()

# Each receiver gives safe HTML to show under the answer, or "" for none.
answer_panels: Hook[[HttpRequest, Question], str] = Hook()

# The engine that a question was asked with, from the app that gave it; None from the others.
engine_of: Hook[[Question], Callable[..., Answer] | None] = Hook()

# These questions are about to go, in the transaction that is open. Receivers remove what no cascade reaches.
questions_forgotten: Hook[[Sequence[Question]], None] = Hook()
