"""Answer a question that only asks what the terms say."""

from collections.abc import Sequence

from answers.result import Answer, Verdict
from knowledge.reader import PolicyReader


def explain(text: str, readers: Sequence[PolicyReader], ontology: object) -> Answer:
    return Answer("약관에서 해당 내용을 찾지 못했습니다.", 0.0, Verdict.NOT_IN_DOCUMENT)
