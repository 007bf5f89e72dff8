"""Slips of the thumb in the words that decide what a question is about."""

import re

from rapidfuzz.distance import Levenshtein

from answers.understanding.words import words
from knowledge.ontology.spelling import jamo


def respelled(text: str) -> str:
    """A listed term is restored when one of its sounds is off. Its first two letters must be right."""
    for slip, meant in words()["slips"].items():
        text = re.sub(slip, meant, text)
    for term in words()["often_mistyped"].split():
        for typed in set(re.findall(f"{term[:2]}[가-힣]{{{len(term) - 2}}}", text)):
            if Levenshtein.distance(jamo(typed), jamo(term)) == 1:
                text = text.replace(typed, term)
    return text
