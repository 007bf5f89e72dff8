"""A definition that lists the lesser cancers, and gives some of them their codes on the way."""

import re

from knowledge.extraction.text import BRACKETED

_TIERS = "기타피부암|갑상[선샘]암|제자리암|상피내암|경계성종양"
_MEMBER = re.compile(
    rf'(?:\(?[별부]표\d+\)?(?:{BRACKETED})?에해당하는)?"?(?P<name>{_TIERS}|대장점막내암|비침습방광암)"?'
    rf"(?:\((?:분류번호)?(?P<codes>[CD][A-Z\d.,~\-]*\d)(?P<rest>(?:[^()]|{BRACKETED})*)\))?"
)
_REST_OF_A_LIST = re.compile(r"(?:,|및|또는|[과와])+[을를](?:말|총칭|통칭)[합하].*")
_TABLE_LEFT_OUT = re.compile(
    r"(?<=\d)(?:(?P<opens>\()|[,중])\(?(?P<table>[별부]표\d+)\)?(?:(?:에해당하는|의)질병제외|에해당하지않는질병)(?(opens)\))"
)


def unpacked(sentence: str) -> tuple[str, dict[str, str]]:
    """The sentence as a list of words alone, and a defining sentence for each word that came with codes."""
    if "(" not in sentence or not _REST_OF_A_LIST.fullmatch(_MEMBER.sub("", sentence)):
        return sentence, {}
    words, defined = [], {}
    for member in _MEMBER.finditer(sentence):
        name, codes, rest = member["name"], member["codes"], member["rest"] or ""
        by_table = codes and _TABLE_LEFT_OUT.search(codes + rest)
        if rest and not by_table and not rest.endswith("제외"):
            return sentence, {}
        if codes:
            defined[name] = f"분류번호{codes}{rest if by_table else ''}에서정한질병을말합니다."
        words.append(f'"{name}"({rest.lstrip(",")})' if rest and not by_table else f'"{name}"')
    return f"{','.join(words)}을말합니다.", defined


def without_the_table(sentence: str) -> list[str]:
    """ "D37~D48(별표2의 질병 제외)" as the codes, and a proviso that names the table."""
    found = _TABLE_LEFT_OUT.search(sentence)
    return [sentence.replace(found[0], ""), f"{found['table']}의질병은제외합니다"] if found else [sentence]
