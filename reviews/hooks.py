"""Where other apps hear of reviews. They register in `AppConfig.ready()`."""

from answers.models import Question
from common.hooks import Hook

# A reviewer decided on this question's answer, and the decision is committed. `question.record` is the final answer.
review_finished: Hook[[Question], None] = Hook()
