"""Experts' notes on what is known to be disputed. They are shown beside an answer and never change its verdict."""

from dataclasses import replace
from pathlib import Path

import yaml

from answers.models import DisputeNote
from answers.result import Answer
from answers.understanding.diagnosis import Diagnosis, take_diagnosis
from answers.understanding.utterance import Utterance
from knowledge.ontology.entries import parse_codes
from knowledge.ontology.ontology import Ontology

NOT_A_CLAUSE = "약관 조항이 아닌 참고 정보입니다."


def with_dispute_notes(answer: Answer, chain: str, ontology: Ontology) -> Answer:
    notes = list(DisputeNote.objects.filter(enabled=True)) if answer.citations else []
    if not notes:
        return answer
    diagnosis, letters = take_diagnosis(Utterance(chain), ontology), "".join(chain.split())
    texts = [f"{note.text} {NOT_A_CLAUSE}" for note in notes if _applies(note, diagnosis, letters)]
    return replace(answer, notes=tuple(dict.fromkeys((*answer.notes, *texts)))) if texts else answer


def _applies(note: DisputeNote, diagnosis: Diagnosis, letters: str) -> bool:
    asked = diagnosis.illness.codes if diagnosis.illness else ()
    words = ["".join(word.split()) for word in note.words.split(",") if word.strip()]
    return (
        (not note.codes or any(own.contains(code) for own in parse_codes(note.codes) for code in asked))
        and (not note.spread or diagnosis.spread is not None)
        and (not words or any(word in letters for word in words))
    )


def seed_dispute_notes(**signal: object) -> None:
    """Once: a note that an expert deleted stays deleted."""
    if not DisputeNote.history.exists():
        for note in yaml.safe_load(Path(__file__).with_suffix(".yaml").read_text("utf-8")):
            DisputeNote.objects.create(**note)
