_PARTICLES = {"은": "는", "이": "가", "을": "를", "과": "와"}


def with_particle(word: str, particle: str) -> str:
    """`particle` is the form that follows a final consonant: 위암은, but 폐쇄는. Brackets are not read aloud."""
    spoken = word[: word.index("(")] if word.endswith(")") and word.find("(") > 0 else word
    last = spoken[-1:] or " "
    closed = (ord(last) - ord("가")) % 28 != 0 if "가" <= last <= "힣" else last in "013678I"
    return word + (particle if closed else _PARTICLES[particle])
