import re

_PARTICLES = {"은": "는", "이": "가", "을": "를", "과": "와"}


def with_particle(word: str, particle: str) -> str:
    """`particle` is the form that follows a final consonant: 위암은, but 폐쇄는. Brackets are not read aloud."""
    spoken = word[: word.index("(")] if word.endswith(")") and word.find("(") > 0 else word
    last = spoken[-1:] or " "
    closed = (ord(last) - ord("가")) % 28 != 0 if "가" <= last <= "힣" else _is_closed(spoken)
    return word + (particle if closed else _PARTICLES[particle])


def _is_closed(word: str) -> bool:
    """A digit is read as its number, and so is the I of 진단비I; that of MRI is a letter."""
    return re.search(r"(?:[013678]|(?<![A-HJ-Z])I)$", word) is not None
