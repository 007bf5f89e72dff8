"""Damage of the kinds that bad scans, careless typing and odd exports do, and some that they never would."""

import re

ODD = [
    *"\0\t\r\n ()[]{}<>「」【】,.·~-/%:;|\\\"'?*+①⑳㉮Ⅳ²½０９٣\u200b\ufeff\u202e\u0301ᄀㅏ😀",
    *"제조항호의관",
    *("별표", "특약", "특별약관", "준용", "다만,", "제외", "이상", "미만", "억", "천", "만", "원", "년", "개월"),
    *("일", "회", "세", "C", "D00", "C97~C00"),
    *("2월30일", "0000-00-00", "9999.12.31", "0001.1.1", "1e999", "NaN", "inf", "제0조", "100%", "0%", "1/0"),
]
NUMBERS = ["0", "00", "1", "-1", "13", "29", "31", "366", "9999", "0.0", "1.5", "1,0", "²"]
NUMBERS += ["9" * digits for digits in (10, 40, 5000)]


def mutated(random, text, others, longest):
    for _ in range(random.choice((1, 1, 2, 3, 5, 8, 20))):
        text = random.choice(_CHANGES)(random, text, random.choice(others))[:longest]
    return text


def damaged(random, data):
    data = bytearray(data)
    for _ in range(random.randint(1, 4)):
        start = random.randrange(len(data) + 1)
        data[start : start + random.choice((0, 1, 1, 50, len(data)))] = random.randbytes(random.randint(0, 2))
    return bytes(data)


def _span(random, text):
    start = random.randint(0, len(text))
    return start, start + random.choice((0, 1, 1, 2, 3, 5, 10, 30, 200))


def _cut(random, text, other):
    start, end = _span(random, text)
    return text[:start] + text[end:]


def _splice(random, text, other):
    start, end = _span(random, text)
    return text[:start] + other[slice(*_span(random, other))] + text[random.choice((start, end)) :]


def _insert(random, text, other):
    start = random.randint(0, len(text))
    return text[:start] + random.choice(ODD) + text[start:]


def _repeat(random, text, other):
    """Long runs are what make a pattern backtrack."""
    start, end = _span(random, text)
    return text[:start] + text[start:end] * random.choice((2, 2, 3, 10, 40, 300)) + text[end:]


def _renumber(random, text, other):
    if not (numbers := list(re.finditer(r"\d+", text))):
        return text
    start, end = random.choice(numbers).span()
    return text[:start] + random.choice([*NUMBERS, str(random.randrange(200))]) + text[end:]


def _rearrange(random, text, other):
    separator = random.choice("\n\n  \t,")
    parts = text.split(separator)
    index = random.randrange(len(parts))
    parts[index : index + random.randint(0, 2)] = random.choices(
        random.choice((parts, other.split(separator))), k=random.randint(0, 2)
    )
    return separator.join(parts)


_CHANGES = (_cut, _splice, _insert, _repeat, _renumber, _rearrange, _rearrange)
