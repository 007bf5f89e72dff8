"""An open question: the model reasons over clauses and graph paths, and each of its sentences is held to a clause."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from pydantic import BaseModel, Field

from answers.assist.abridging import is_abridgement, share_of_subject
from answers.citing import LONGEST_QUOTE, cite
from answers.guards.phrasebook import Phrasebook, letters_of
from answers.lookup.inquiry import inquiries_of
from answers.lookup.prose import PROVISO, readable, sentences, tidy, unlabelled
from answers.result import Answer, Citation, Finding, Step
from answers.wording import is_withheld
from knowledge.llm.planted import addresses_a_model
from knowledge.llm.prompts import MODEL_LABEL
from knowledge.ontology.ontology import Ontology
from knowledge.reader import PolicyReader

MOST_CLAUSES, MOST_PATHS, _SEARCHED = 12, 8, 5
_SHORTEST_QUOTE = 8  # letters
# With none of the question's nouns in its clauses, and with all of them. It never reaches a plain "answered".
_LEAST, _MOST = 0.45, 0.85
_CONVINCING = 3  # nouns; with fewer, any clause that mentions them would pass for the answer that search missed
_OPENING = re.compile(r"^약관(?: ?(제 ?\d+ ?조(?:의 ?\d+)?))? ?에 ?(?:따르면|의하면),? ?")
_LEAD = "질문에 해당하는 조항을 AI가 골라 정리했습니다. 근거 조항의 원문과 함께 확인하세요."


class Claim(BaseModel):
    clause: int
    quote: str = Field(max_length=LONGEST_QUOTE)
    text: str = Field(max_length=LONGEST_QUOTE)


class Explanation(BaseModel):
    claims: list[Claim] = Field(max_length=6)


@dataclass(frozen=True, slots=True)
class OpenQuestion:
    text: str
    draft: Answer
    clauses: tuple[Citation, ...]
    paths: tuple[tuple[str, ...], ...]
    phrasebook: Phrasebook

    def data(self) -> dict[str, Any]:
        return {
            "question": self.text,
            "paths": [" → ".join(path) for path in self.paths],
            "clauses": [
                {"id": number, "place": f"{each.section} {each.article}", "text": each.quote}
                for number, each in enumerate(self.clauses)
            ],
            "forbidden_phrases": [each.text for each in self.phrasebook.forbidden],
        }

    def support(self, explanation: Explanation) -> float:
        """From what the clauses have of the question. One false claim discredits the whole reply."""
        steps = [self._step(claim) for claim in explanation.claims]
        if not steps or None in steps:
            return 0.0
        cited = [self.clauses[claim.clause] for claim in explanation.claims]
        texts = [f"{each.section} {each.article} {each.quote}" for each in cited]
        share = share_of_subject(self.text, texts, _CONVINCING if is_withheld(self.draft) else 1)
        return round(_LEAST + (_MOST - _LEAST) * share, 2)

    def answer(self, explanation: Explanation, support: float) -> Answer:
        """A draft that may be shown keeps its lead and its confidence. A withheld one gives way."""
        cited = [self.clauses[claim.clause] for claim in explanation.claims]
        steps: dict[tuple[int, str], list[Step]] = {}
        for citation, claim in zip(cited, explanation.claims, strict=True):
            steps.setdefault((citation.edition, citation.section), []).extend(filter(None, [self._step(claim)]))
        findings = tuple(
            Finding(edition, f"AI가 정리한 설명 · {section}", steps=tuple(dict.fromkeys(own)), by_model=True)
            for (edition, section), own in steps.items()
        )
        draft = replace(
            self.draft, notes=(*self.draft.notes, f"위의 설명은 {MODEL_LABEL} 근거 조항의 원문이 우선합니다.")
        )
        if is_withheld(draft):
            citations = tuple(dict.fromkeys(cited))
            return replace(draft, lead=_LEAD, confidence=support, findings=findings, citations=citations)
        citations = tuple(dict.fromkeys((*draft.citations, *cited)))
        return replace(draft, findings=(*findings, *draft.findings), citations=citations)

    def _step(self, claim: Claim) -> Step | None:
        if not 0 <= claim.clause < len(self.clauses):
            return None
        citation = self.clauses[claim.clause]
        source, text = _sentence_with(claim.quote, citation.quote), " ".join(claim.text.split())
        article = re.match(r"제\d+조(?:의\d+)?", citation.article.replace(" ", ""))
        label = article[0] if article else ""
        if opening := _OPENING.match(text):
            if opening[1] and letters_of(opening[1]) != label:
                return None
            text = text[opening.end() :]
        worded = self.phrasebook.rewrite(text)
        if not (source and worded and is_abridgement(worded, source)):
            return None
        return Step(f"{' '.join(filter(None, ('약관', label)))}에 따르면 {worded}", citation.clause)


def open_question(
    text: str, draft: Answer, readers: Sequence[PolicyReader], ontology: Ontology, phrasebook: Phrasebook
) -> OpenQuestion:
    found, paths = list(draft.citations), []
    for inquiry in inquiries_of(text, readers, ontology):
        reader = inquiry.reader
        clauses = [each.excerpt.clause.id for each in inquiry.ranking.candidates[:_SEARCHED]]
        for path, reached in _paths(text, reader, ontology, draft.citations):
            paths.append(path)
            clauses.append(reached)
        found += filter(None, (cite(reader, clause) for clause in clauses[: 2 * MOST_CLAUSES]))
    offered = [each for each in dict.fromkeys(found) if not addresses_a_model(each.quote)]
    return OpenQuestion(
        text, draft, tuple(offered[:MOST_CLAUSES]), tuple(dict.fromkeys(paths))[:MOST_PATHS], phrasebook
    )


def _paths(
    text: str, reader: PolicyReader, ontology: Ontology, cited: Sequence[Citation]
) -> Iterator[tuple[tuple[str, ...], str]]:
    """From the clauses found to those that they refer to, and from a disease through its term to its coverages."""
    for citation in cited:
        passage = reader.passage(citation.clause) if citation.edition == reader.edition.id else None
        for reference in reader.references(passage.article.id) if passage else ():
            if reference.clause == citation.clause and (target := reader.passage(reference.targets[0])):
                yield (citation.article, "참조", target.place), target.clause.id
    for disease in (mention.disease for mention in ontology.find(text)):
        for coverage in reader.coverages_for(disease.codes)[:MOST_PATHS]:
            terms = ", ".join(term.name for term in coverage.terms)
            yield (disease.name, terms, coverage.name), coverage.clauses[0]


def _sentence_with(quote: str, clause: str) -> str:
    """The whole sentence that holds the quote, with its proviso; nothing when the clause lacks the quote."""
    whole: list[str] = []
    for sentence in sentences(" ".join(clause.split())):
        if whole and PROVISO.match(sentence):
            whole[-1] += f" {sentence}"
        else:
            whole.append(sentence)
    words = letters_of(quote)
    found = (each for each in whole if len(words) >= _SHORTEST_QUOTE and words in letters_of(each))
    return readable(unlabelled(tidy(next(found, ""))))
