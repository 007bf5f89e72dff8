import re
from collections.abc import Iterator

from answers.understanding.utterance import Found, Utterance


class Phrases(Utterance):
    """A question in which no phrase is made from the end of one word and the start of the next.

    Without its spaces, "받고 의원" holds 고의, "진료비 급여" holds 비급여, and "1인실 비급여" holds 1인실비.
    """

    def find(self, pattern: str, *, whole: bool = False) -> Iterator[Found]:
        compiled, letters = re.compile(pattern), self.compact(whole=whole)
        at = 0
        while at < len(letters) and (match := compiled.search(letters, at)):
            at = match.start() + 1
            if match[0] and self.text.startswith("비급여", self.span(*match.span())[1] - 1):
                match = compiled.match(letters, match.start(), match.end() - 1)
            if match and match[0] and not self._is_accident(found := Found(*self.span(*match.span()), match)):
                at = match.end()
                yield found

    def _is_accident(self, found: Found) -> bool:
        pieces = self.text[found.start : found.end].split()
        begins_inside = found.start > 0 and self.text[found.start - 1 : found.start + 1].isalpha()
        ends_inside = self.text[found.end : found.end + 1].isalpha()
        return len(pieces) > 1 and begins_inside and (len(pieces[0]) == 1 or (ends_inside and len(pieces[-1]) == 1))
