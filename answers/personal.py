"""A user's questions, in their data export and when their account is erased."""

from typing import Any

from accounts.models import User
from answers.actions import forget
from answers.models import Question


def export_questions(user: User) -> dict[str, Any]:
    return {
        "questions": [
            {
                "asked_at": question.asked_at.isoformat(),
                "question": question.text,
                "answer": question.record.text,
                "reviewer_note": question.reviewer_note,
            }
            for question in Question.objects.asked_by(user).iterator()
        ]
    }


def erase_questions(user: User) -> None:
    forget(Question.objects.asked_by(user).defer("shown", "draft"))
