"""The sentences that define a word, each split into what it takes in and the provisos that follow."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from knowledge.extraction.listings import unpacked, without_the_table
from knowledge.extraction.text import BRACKETED, bare, own_words, plain, sentences
from policies.structure.tree import Clause, ClauseKind, Section

_POINTS_TO_CODES = r'(?:[^.]{0,90}(?:분류표|분류번호|분류코드)|\(?[별부]표\d|(?:제\d+항의)?"[^"]+"(?:가운데|중))'
_DEFINING = re.compile(
    rf'(?:"(?P<quoted>[^"]{{1,70}})"(?:{BRACKETED})?|(?:^|(?<=다\.)|있어서|(?<=항)에서|(?<=약)에서|(?<=약관)에서)"?(?P<unquoted>(?:(?!있어서|(?:약관?|항)에서)[^",.:]){{1,30}}?))'
    r'(?:이?라함은|(?<=")이?란|이?란(?=["제한]|\(?[별부]표|분류번호)|의정의는'
    rf'|(?<=[암증환병양혈색중염절]")[은는](?={_POINTS_TO_CODES}(?:[^.]|\.\d){{0,160}}(?:말|의미)[합하]))'
)
_EACH_IN_TURN = re.compile(
    r'((?:"[^"]{1,30}"(?:,|및|[과와])+)+"[^"]{1,30}")(?:이?라함은|이?란|[은는])각각(.+?)(에서정한|에해당하는|에열거된)질병을말합니다\.?'
)
_DEFINED_TOGETHER = re.compile(r'(?:"[^"]{1,30}"(?:,|및|[과와])+)+$')
_SOURCE = re.compile(
    rf"\(?[별부]표\d+(?:-\d+)?(?:{BRACKETED})?\)?|(?P<codes>[A-Z]\d\d(?:\.\d)?(?:[~-][A-Z]\d\d(?:\.\d)?)?)"
)
_ABBREVIATING = re.compile(r'((?:"[^"]{1,20}"(?:,|또는|및)){1,8}"[^"]{1,20}")\(이하"([^"]{1,20})"이?라')
_CODES = r"[A-Z]\d\d[A-Z\d.,~\-]*"
# A word that is glossed where it is used: after its codes or its table, or with them in brackets.
_NAMED_AFTER = re.compile(
    rf'(?P<source>분류번호{_CODES}(?:{BRACKETED})?|\({_CODES}\)|\(?[별부]표\d+\)?(?:"[^"]+"|{BRACKETED}))'
    r'(?:에해당하는|에서?정한|으?로분류되는)?(?:질병)?\(이하,?"(?P<name>[^"]{1,20})"이?라'
)
_NAMED_INSIDE = re.compile(rf'(?P<source>분류번호{_CODES})\([^()"]*,이하"(?P<name>[^"]{{1,20}})"이?라')
_LISTED_WITH_CODES = re.compile(rf'^"?(?P<name>[가-힣]{{2,10}}[암양])"?:(?P<source>분류번호{_CODES})에해당하는질병$')
_GLOSSED = re.compile(rf'"(?P<name>[^"]{{1,20}})"(?=\([^()]*(?P<source>분류번호{_CODES})에해당하는질병을말합니다\.?\))')
_COLLECTING = re.compile(r'(?:^|에서는?)([^.]{4,120}?)[을를](?:총칭|통칭|합)하여"([^"]{1,20})"이?라고?(?:합|하)')
_GOES_ON = re.compile(r"(?<=말하)[며고되나],?(?=.*(?:제외(?:합|됩)|않습니다))")
_BRACKETED_PROVISO = re.compile(rf"(?<=질병)(?=\((?:[^()]|\([^()]*\))*제외){BRACKETED}")
_LEADING_PROVISO = re.compile(r"^((?:(?!중(?!증)|에서|분류표|[별부]표).)+)[을를]제외한(?=.*(?:분류표|[별부]표))")
_AND_THEN = re.compile(r"(?<=제외[하되][며고]),?(?=.*원발부위)")
_BY_NUMBER = re.compile(r"제(\d+)항(?=(?:[,및]|제\d+항)*(?:에서?정한|의)질병)")
# Other ways to say 중 and 제외.
_SYNONYMS = (
    (re.compile('(?<=["암병환증])가운데'), "중"),
    (re.compile('(?<=["암])[이가]아닌(?=(?:것|질병|암)을말)|(?<=[을를])뺀(?:나머지)?'), "을제외한"),
    (re.compile("(?<=[은는])(?:뺍니다|빠집니다|그러하지아니합니다|그렇지않습니다)"), "제외합니다"),
    (re.compile("[을를]을제외한"), "을제외한"),
)
_LISTS = re.compile("다음|아래|각호")
_CUE = re.compile(r"함|란|이하|정의는|칭|말\s?[합하]|분류(?:번호|코드)|질병으로\s?[합하]")
_TAKEN_AS = re.compile("(?<=정한질병)으로(?=하[되며]|합니다)")
_IS = re.compile("(?<=해당하는질병)입니다")
_GLOSSARY_ROW = re.compile("[가-힣]{0,10}(?:암|종양)")
_END_OF_A_PHRASE = re.compile(r"(?<!니다)\.(?!\d)|(?<![.다])$")


@dataclass(frozen=True, slots=True)
class Definition:
    name: str
    clause: Clause
    body: tuple[str, ...]  # the defining sentence from after the name, then its provisos
    holder: Clause  # the paragraph that it stands in, whose table may give its codes
    members: tuple[str, ...] = ()  # the items that the defining sentence points to


def find_definitions(section: Section) -> dict[str, list[Definition]]:
    found: dict[str, list[Definition]] = {}
    abbreviations = []
    for article in section.clauses:
        for holder in article.children:
            for clause in holder.walk():
                if not (text := _defining_words(clause, article)):
                    continue
                for each in _defined_in(clause, text, holder):
                    sentence, members = unpacked(each.body[0])
                    abbreviations += [
                        Definition(name, clause, tuple(without_the_table(body)), clause)
                        for name, body in members.items()
                    ]
                    provisos = (
                        *(_by_name(proviso, article) for proviso in each.body[1:]),
                        *_later_provisos(each, article),
                    )
                    found.setdefault(each.name, []).append(replace(each, body=(sentence, *provisos)))
                named = [*_ABBREVIATING.finditer(text), *(_COLLECTING.finditer(text) if '하여"' in text else ())]
                abbreviations += [Definition(each[2], clause, (each[1],), clause) for each in named]
                abbreviations += _glossed_in(clause, text)
    return {each.name: [each] for each in abbreviations} | found


def _defining_words(clause: Clause, article: Clause) -> str:
    """The clause in the usual form of a definition. Empty when it holds none."""
    if len(clause.cells) == 2 and "정의" in article.title and _GLOSSARY_ROW.fullmatch(name := bare(clause.cells[0])):
        meaning = plain(clause.cells[1])
        ended = "말합니다" in meaning
        return f'"{name}"이라함은' + (meaning if ended else _END_OF_A_PHRASE.sub("을말합니다.", meaning, count=1))
    if not _CUE.search(clause.text):
        return ""
    words = _IS.sub("을말합니다", _TAKEN_AS.sub("을말", own_words(clause).replace("분류코드", "분류번호")))
    return _EACH_IN_TURN.sub(_one_by_one, words)


def _glossed_in(clause: Clause, text: str) -> Iterator[Definition]:
    patterns = (_GLOSSED, _NAMED_INSIDE, _LISTED_WITH_CODES) if "분류번호" in text else ()
    glosses = [gloss for pattern in patterns for gloss in pattern.finditer(text)]
    for gloss in _NAMED_AFTER.finditer(text) if "(이하" in text else ():
        # After a list, the word is for the whole list and not for its last member.
        before = re.split(r"\(이하[^()]*\)", text[: gloss.start()])[-1]
        glosses += [] if re.search(r'[A-Z]\d\d[^."]{0,40}$', before) else [gloss]
    for gloss in glosses:
        yield Definition(gloss["name"], clause, (f"{gloss['source']}에서정한질병을말합니다.",), clause)


def _one_by_one(listed: re.Match[str]) -> str:
    """ "A와 B는 각각 별표5와 별표6에서 정한 질병" as a sentence for each."""
    names, sources = re.findall('"[^"]+"', listed[1]), list(_SOURCE.finditer(listed[2]))
    if len(sources) == 1 and not sources[0]["codes"]:
        return listed[0].replace("각각", "", 1)  # one table, with rows for each
    if len(names) != len(sources):
        return listed[0]
    return "".join(
        f"{name}이라함은{'분류번호' * bool(source['codes'])}{source[0]}{listed[3]}질병을말합니다."
        for name, source in zip(names, sources, strict=True)
    )


def _defined_in(clause: Clause, text: str, holder: Clause) -> Iterator[Definition]:
    heads = list(_DEFINING.finditer(text))
    for head, following in zip(heads, [*heads[1:], None], strict=False):
        body = sentences(_in_usual_words(text[head.end() : following.start() if following else None]))
        if not body:
            continue
        items = (
            ()
            if following
            else tuple(
                own_words(each) for each in clause.children if each.kind in (ClauseKind.ITEM, ClauseKind.SUBITEM)
            )
        )
        sentence, *provisos = _split(body[0]) + [part for each in body[1:] for part in _AND_THEN.split(each)]
        members = items if _LISTS.search(sentence) and "제외" not in sentence else ()
        if items and not members:
            provisos = [
                f"{','.join(items)}은제외합니다" if _LISTS.search(each) and "제외" in each else each
                for each in provisos
            ]
            if re.search("(?:다음|아래|각호).{0,16}제외한", sentence):
                provisos.append(f"{','.join(items)}은제외합니다")
        together = _DEFINED_TOGETHER.search(text, 0, head.start()) if "표" in sentence and head["quoted"] else None
        for name in (*re.findall('"([^"]+)"', together[0] if together else ""), head["quoted"] or head["unquoted"]):
            yield Definition(name, clause, (sentence, *provisos), holder, members)


def _in_usual_words(text: str) -> str:
    for synonym, usual in _SYNONYMS:
        text = synonym.sub(usual, text)
    return text


def _split(sentence: str) -> list[str]:
    """What the sentence takes in, then each part of it that leaves something out."""
    sentence, *provisos = _GOES_ON.split(sentence, maxsplit=1)
    if sentence.startswith("분류번호"):
        sentence, *by_table = without_the_table(sentence)
        provisos += by_table
    if (bracket := _BRACKETED_PROVISO.search(sentence)) and not re.search("[별부]표|분류표", bracket[0]):
        sentence = sentence.replace(bracket[0], "")
        provisos.append(re.sub("제외.*", "제외합니다", bracket[0][1:-1]))
    if "제외한" in sentence and (leading := _LEADING_PROVISO.match(sentence)):
        sentence = sentence[leading.end() :]
        provisos.append(f"{leading[1]}은제외합니다")
    return [sentence, *provisos]


def _by_name(proviso: str, article: Clause) -> str:
    """ "제2항에서 정한 질병" is the word that the second paragraph defines."""
    paragraphs = [each for each in article.children if each.kind is ClauseKind.PARAGRAPH]

    def name(cited: re.Match[str]) -> str:
        head = _DEFINING.search("".join(map(own_words, paragraphs[int(cited[1]) - 1 :][:1])))
        return f'"{head["quoted"] or head["unquoted"]}",' if head else cited[0]

    return _BY_NUMBER.sub(name, proviso)


def _later_provisos(definition: Definition, article: Clause) -> Iterator[str]:
    """Another paragraph of the article, or a note, may say "…은 암의 정의에서 제외합니다"."""
    for paragraph in article.walk():
        noted = paragraph.text.startswith("※")
        another = paragraph.kind is ClauseKind.PARAGRAPH and paragraph is not definition.holder
        if "제외" not in paragraph.text or not (noted or another):
            continue
        sentence = next(iter(sentences(own_words(paragraph).lstrip("※"))), "")
        taken_from = (
            rf'[은는](?:제1항의)?"?{re.escape(definition.name)}"?(?:의(?:정의|범위|분류))?에서제외(?:합|됩)니다'
        )
        if (found := re.search(taken_from, sentence)) and not _DEFINING.search(sentence):
            yield f"{sentence[: found.start()].rpartition('불구하고')[2]}은제외합니다"
