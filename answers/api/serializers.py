from typing import Any

from rest_framework import serializers

from accounts.partners.api import IdField
from answers.actions import MOST_EDITIONS
from answers.batch import answer_fields
from answers.models import Question
from answers.result import Status, Verdict

MOST_IN_BATCH = 20
_MOST_DOCUMENTS = 300
_MOST_WON = 10**12


class CitationSerializer(serializers.Serializer[Any]):
    document = serializers.CharField(help_text="The file's name.")
    section = serializers.CharField()
    article = serializers.CharField()
    page = serializers.IntegerField(help_text="The physical page on which the quote starts, from 1.")
    quote = serializers.CharField()


# The fields only describe the JSON: `answer_fields` builds it, as it does for `ask --batch`.
class AnswerSerializer(serializers.Serializer[Question]):
    id = serializers.CharField(allow_null=True, help_text="As you gave it, or else `answer_id` as a string.")
    answer_id = serializers.IntegerField(
        allow_null=True, help_text="Null for a question of a batch that was not taken."
    )
    question = serializers.CharField()
    status = serializers.ChoiceField(
        list(map(str, Status)), help_text="`in_review` and `refused` withhold the verdict."
    )
    verdict = serializers.ChoiceField(list(map(str, Verdict)), allow_null=True)
    amount_won = serializers.IntegerField(allow_null=True)
    text = serializers.CharField(help_text="The answer as a planner reads it, with the disclaimer.")
    confidence = serializers.FloatField(min_value=0, max_value=1)
    citations = CitationSerializer(many=True, help_text="Best first.")
    choices = serializers.ListField(child=serializers.CharField(), help_text="Replies to send with `follows`.")
    error = serializers.CharField(allow_null=True, help_text="In a batch, the code of the refusal.")
    elapsed_ms = serializers.IntegerField()
    editions = serializers.ListField(child=serializers.IntegerField())
    awaits_review = serializers.BooleanField()
    reviewed = serializers.BooleanField(help_text="A reviewer has decided, and this is the final answer.")
    reviewer_note = serializers.CharField()
    outdated = serializers.BooleanField(help_text="A rule that it relied on has been corrected since.")

    def to_representation(self, question: Question) -> dict[str, Any]:
        return {
            "id": str(question.pk),
            "answer_id": question.pk,
            "question": question.text,
            **answer_fields(question, self.context.get("names")),
            "elapsed_ms": question.elapsed_ms,
            "editions": [edition.id for edition in question.record.editions],
            "awaits_review": question.awaits_review,
            "reviewed": question.reviewed_at is not None,
            "reviewer_note": question.reviewer_note,
            "outdated": question.outdated_at is not None,
        }


class AnswersSerializer(serializers.Serializer[Any]):
    results = AnswerSerializer(many=True, help_text="In the order asked.")


class NewQuestionSerializer(serializers.Serializer[Any]):
    id = serializers.CharField(required=False, max_length=200, trim_whitespace=False, help_text="Yours; it is echoed.")
    question = serializers.CharField(allow_blank=True, help_text="Korean, at most 1,000 characters.")
    editions = serializers.ListField(
        child=IdField(),
        default=list,
        max_length=MOST_EDITIONS,
        help_text="Without these, `documents` or `follows`, the question must name its products.",
    )
    documents = serializers.ListField(
        child=serializers.CharField(max_length=255),
        default=list,
        max_length=_MOST_DOCUMENTS,
        help_text="File names. The answer uses only these files.",
    )
    follows = IdField(required=False, help_text="The `answer_id` that this continues.")


class BatchSerializer(serializers.Serializer[Any]):
    questions = serializers.ListField(child=NewQuestionSerializer(), min_length=1, max_length=MOST_IN_BATCH)


class HeldContractSerializer(serializers.Serializer[Any]):
    edition = IdField()
    coverage = serializers.CharField(
        required=False, max_length=1000, help_text="Its id; else every coverage that pays."
    )
    insured_won = serializers.IntegerField(required=False, min_value=1, max_value=_MOST_WON)
    contracted_on = serializers.DateField(required=False)


class PayoutSerializer(serializers.Serializer[Any]):
    contracts = serializers.ListField(child=HeldContractSerializer(), min_length=1, max_length=MOST_EDITIONS)
    disease = serializers.CharField(max_length=60, help_text="A name or KCD code: 위암, C16.")
    diagnosed_on = serializers.DateField(required=False)
    details = serializers.CharField(required=False, max_length=200, help_text="Surgery, stay or costs, in Korean.")
