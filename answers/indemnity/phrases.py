from collections.abc import Iterator

from answers.understanding.utterance import Found, Utterance


class Phrases(Utterance):
    """A question in which no phrase is made from the end of one word and the start of the next.

    Without its spaces, "받고 의원" holds 고의 and "본인부담 보상" holds 부담보.
    """

    def find(self, pattern: str, *, whole: bool = False) -> Iterator[Found]:
        return (found for found in super().find(pattern, whole=whole) if not self._is_accident(found))

    def _is_accident(self, found: Found) -> bool:
        pieces = self.text[found.start : found.end].split()
        begins_inside = self.text[found.start - 1 : found.start + 1].isalpha() and found.start > 0
        ends_inside = self.text[found.end : found.end + 1].isalpha()
        return len(pieces) > 1 and begins_inside and (len(pieces[0]) == 1 or (ends_inside and len(pieces[-1]) == 1))
