"""The source, confidence and wording guards, as one function from a draft to what may be shown or reviewed."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from answers.guards.phrasebook import Phrasebook
from answers.guards.sources import Sources
from answers.result import Answer, Finding, Step, Verdict
from answers.wording import is_withheld
from knowledge.ontology.ontology import Ontology
from knowledge.reader import PolicyReader

_BLOCKED = "답변이 근거·표현 검사를 통과하지 못해 보류했습니다."
_READINGS = {Verdict.PAYABLE: "지급 대상인", Verdict.NOT_PAYABLE: "지급 대상이 아닌"}


def guard(
    draft: Answer, question: str, readers: Sequence[PolicyReader], ontology: Ontology, phrasebook: Phrasebook
) -> Answer:
    """A draft that fails keeps its working for the reviewer, and gets a confidence that withholds it."""
    sources = Sources(draft, question, readers, ontology)
    editor = _Editor(phrasebook, sources)
    worded = editor.answer(replace(draft, lead=_hedged(draft)))
    # A withheld draft shows nothing but its quotes and notes, and its lead is no claim.
    unsourced = sources.faults() if draft.findings or not is_withheld(draft) else []
    if not (faults := (*unsourced, *editor.faults)):
        return worded
    bands = draft.bands
    return replace(
        worded,
        confidence=max(0, min(draft.confidence, bands.in_review, bands.caution - 0.01)),
        notes=(_BLOCKED,),
        citations=tuple(filter(sources.holds, draft.citations)),
        choices=(),
        faults=faults,
    )


def _hedged(answer: Answer) -> str:
    """A verdict is a reading of the terms, and says so."""
    agreed = {finding.verdict for finding in answer.findings} == {answer.verdict}
    if answer.verdict not in _READINGS or not agreed or "것으로 해석됩니다" in answer.lead:
        return answer.lead
    article = answer.citations[0].article if answer.citations and len(answer.findings) == 1 else ""
    label = re.match(r"제\d+조(?:의\d+)?", article)
    source = f"약관 {label[0]}에" if label else "약관에"
    return f"{answer.lead} {source} 따르면 {_READINGS[answer.verdict]} 것으로 해석됩니다."


@dataclass
class _Editor:
    phrasebook: Phrasebook
    sources: Sources
    faults: list[str] = field(default_factory=list)

    def answer(self, answer: Answer) -> Answer:
        notes = (self._text(note) for note in answer.notes)
        return replace(
            answer,
            lead=self._text(answer.lead),
            findings=tuple(map(self._finding, answer.findings)),
            notes=tuple(note for note in notes if "''" not in note),  # it only repeated the planner's forbidden word
        )

    def _finding(self, finding: Finding) -> Finding:
        def worded(steps: tuple[Step, ...]) -> tuple[Step, ...]:
            return tuple(Step(self._text(step.text, quoting=not finding.by_model), step.clause) for step in steps)

        return replace(finding, steps=worded(finding.steps), conditions=worded(finding.conditions))

    def _text(self, text: str, *, quoting: bool = True) -> str:
        quoted = self.sources if quoting else ()
        rewritten = self.phrasebook.rewrite(text, quoted)
        if rewritten is None:
            phrases = ", ".join(hit.phrase for hit in self.phrasebook.find(text, quoted))
            self.faults.append(f"고쳐 쓸 수 없는 금지 표현({phrases})이 있습니다: {text}")
        return text if rewritten is None else rewritten
