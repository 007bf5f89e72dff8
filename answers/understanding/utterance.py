"""A question, with a record of which of its letters have been understood."""

import re
import unicodedata
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

USED = "_"
_NEVER_CUT = "비급여"  # without its first letter it means the opposite, so "1인실 비급여" has no 1인실비
_DENIAL = re.compile(
    r"(?:\([^()]*\))?(?:(?:이나|이랑|나(?![오와왔온옵])|또는|·)[가-힣A-Za-z]{2,6}?)?(?:형|특약)?"
    r"(?:[은는이가도을를]|[은는]전혀|(?:받은|(?:시도)?한)?적[은이]?)?(?:투여|치료|소견|흔적|적용|등록|사고|처분|중)?[은는이가도]?"
    r"(?:(?:등|같은[건거것]|여부|사실)[은는]?)?(?:전부|모두|[둘셋]?다)?(?:해당(?:사항)?[은는이]?(?=없[음고으습이]|없어요(?!\?)))?"
    r"(?:아직|한번도|따로)?(?:없(?!나요|을까|는건가)|아니(?![에예]요\?|죠|었나|야\?)|아님(?!\?)|아닌(?!가)|아닙|말고"
    r"|안(?:했|하|함|받|맞|됐|썼|쓰|한|왔|생겼)|(?:하|받|되)지는?않|못(?:했|받았|[하한해할])|[xX](?![A-Za-z]))"
)

_JOINS = re.compile(r"(?:운전|사고|치료)? ?(?:[,·/]|이?나|이?랑|[과와]|및|또는)? ?")
# "음주운전, 도주는 안 했어요" sets the second against the first as often as it denies both.
_CONTRASTS = re.compile("[은는](?:안|못|하지|없)")
_ALL_OF_THEM = re.compile("[은는]?(?:전부|모두|[둘셋]?다)")


@dataclass(frozen=True, slots=True)
class Found:
    """A match in the question without its spaces, placed in the question with them."""

    start: int
    end: int
    match: re.Match[str]


class Utterance:
    def __init__(self, text: str) -> None:
        self.text = re.sub(r"[^\S\n]+", " ", unicodedata.normalize("NFKC", text.replace("ㆍ", "·"))).strip()
        self._used = [False] * len(self.text)
        self._denials: list[range] = []
        kept = re.finditer(r"\S|\n|(?<=\d) (?=\d)", self.text)
        self._places = [letter.start() for letter in kept]
        self._whole = "".join(self.text[place] for place in self._places)

    @property
    def unused(self) -> str:
        """The text, with each letter that has been understood blanked out."""
        return "".join(USED if used else letter for letter, used in zip(self.text, self._used, strict=True))

    def compact(self, *, whole: bool = False) -> str:
        if whole or not any(self._used):
            return self._whole
        return "".join([USED if self._used[place] else self.text[place] for place in self._places])

    def span(self, start: int, end: int) -> tuple[int, int]:
        """From offsets into `compact` to offsets into `text`."""
        return self._places[start], self._places[max(start, end - 1)] + 1

    def find(self, pattern: str, *, whole: bool = False) -> Iterator[Found]:
        compiled, letters = re.compile(pattern), self.compact(whole=whole)
        at = 0
        while at < len(letters) and (match := compiled.search(letters, at)):
            at = match.start() + 1
            if match[0] and self.text.startswith(_NEVER_CUT, self.span(*match.span())[1] - 1):
                match = compiled.match(letters, match.start(), match.end() - 1)
            if not (match and match[0]):
                continue
            # A pattern that looks behind it means to begin inside a word.
            if not (self.straddles(*self.span(*match.span())) and compiled.match(letters[match.start() :])):
                at = match.end()
                yield Found(*self.span(*match.span()), match)

    def straddles(self, start: int, end: int) -> bool:
        """Whether the letters only meet by chance: 고의 in "받고 의원", 부담보 in "본인부담 보상"."""
        pieces = self.text[start:end].split()
        begins_inside = start > 0 and self.text[start - 1 : start + 1].isalpha()
        ends_inside = self.text[end : end + 1].isalpha()
        return len(pieces) > 1 and begins_inside and (len(pieces[0]) == 1 or (ends_inside and len(pieces[-1]) == 1))

    def take(self, pattern: str) -> list[Found]:
        found = list(self.find(pattern))
        for each in found:
            self.use(each.start, each.end)
        return found

    def use(self, start: int, end: int) -> None:
        self._used[start:end] = [True] * (end - start)

    def before(self, position: int, length: int = 14) -> str:
        return self.text[:position].replace(" ", "")[-length:]

    def after(self, position: int, length: int = 24) -> str:
        return self.text[position:].replace(" ", "")[:length]

    def denied(self, end: int) -> bool:
        """Whether the words that end here are followed by "없", "아니고" or "안 했"."""
        denial = _DENIAL.match(self.after(end))
        if denial:
            first = bisect_left(self._places, end)
            self._denials.append(range(*self.span(first, first + denial.end())))
        return denial is not None

    def denied_among(self, spans: Sequence[tuple[int, int]], *, loosely: bool) -> set[tuple[int, int]]:
        """Of things of one kind, those that are denied: one denial after a list denies all of it.

        `loosely`: a comma or a space is enough to make a list.
        """
        runs: list[list[tuple[int, int]]] = []
        for span in sorted(set(spans)):
            if runs and _JOINS.fullmatch(self.text[runs[-1][-1][1] : span[0]]):
                runs[-1].append(span)
            else:
                runs.append([span])
        denied = {span for span in spans if self.denied(span[1])}
        for run in (each for each in runs if each[-1] in denied):
            after, joint = self.after(run[-1][1]), self.text[run[0][1] : run[-1][0]].strip(" ,")
            plainly = _ALL_OF_THEM.match(after) or (joint and (loosely or len(run) == 2))
            if plainly or (loosely and not _CONTRASTS.match(after)):
                denied.update(run)
        return denied

    def accounts_for(self, position: int) -> bool:
        """Whether the letter there was understood, or belongs to the denial of something that was looked for."""
        return self._used[position] or any(position in each for each in self._denials)

    def turn(self, position: int) -> int:
        """Which question of a follow-up chain this is in."""
        return self.text.count("\n", 0, position)
