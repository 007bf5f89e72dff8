from typing import Any

from django import template

from answers import hooks
from answers.explaining import Explanation
from answers.models import Question
from answers.wording import CAUTION, DISCLAIMER
from knowledge.display.chart import draw_course

register = template.Library()


@register.inclusion_tag("answers/_answer.html", takes_context=True)
def answer_body(
    context: template.RequestContext, question: Question, action: str = "", *, follow_up: bool = False
) -> dict[str, Any]:
    """A whole answer. Its choices post `question` to `action`, and are left out when there is none."""
    explanation = Explanation(question.record)
    return {
        "question": question,
        "answer": question.record.answer,
        "explanation": explanation,
        "path": explanation.path(),
        "charts": [draw_course(course) for course in question.record.courses],
        "panels": list(filter(None, hooks.answer_panels(context.request, question))),
        "action": action,
        "follow_up": follow_up,
        "text": context.get("text", ""),
        "caution": CAUTION,
        "disclaimer": DISCLAIMER,
    }
