"""The disease words that a section defines, each worked out into a set of codes."""

import re
from dataclasses import replace
from functools import cached_property

from knowledge.extraction.accidents import is_accident_table
from knowledge.extraction.code_tables import codes_in, kinds_in, listed_in, union
from knowledge.extraction.common_names import cancer_words, fits_its_name, known_codes, listed_words, titled_diseases
from knowledge.extraction.definitions import Definition, find_definitions
from knowledge.extraction.edition import Edition
from knowledge.extraction.in_passing import cancers_in_passing, diagnosed_in_passing
from knowledge.extraction.mentions import TermMention, without_the_excepted
from knowledge.extraction.named_lists import term_from_names
from knowledge.extraction.term_tables import USUAL_TITLES, TermTables
from knowledge.extraction.text import BRACKETED, plain, without_brackets
from knowledge.rules.diseases import PATHOLOGY_KINDS, DiseaseSet, Term
from policies.structure.tree import Clause, Section

_DISEASE_WORD = re.compile(
    r"(?:암|종|증|병|질환|질병|출혈|경색|졸중|종양|염|골절|화상|부식|치매|상태|이상|용종|통풍|포진|폴립|결핵|부전|맥|빈혈|손상)[IVX\d]*$"
)
_NOT_A_DISEASE = re.compile(
    r"(?:치료|수술|병원|입원|통원|검사|개시일|보험금|의료기관|급여|계약|약물|항암제|간병인?|기간|연간|일|재해|상해|전암상태)[IVX\d]*$"
)
_AFTER_TERM = (
    r'(?=$|["(),/·:]|으로|로|[을를의은는이과와에등및중]|또는|외의|진단|제외|수술|치료|포함|시|발생|상태|분류표)'
)
_BEFORE_TERM = r"(?:(?<![가-힣])|(?<=[에로및는중한된그의가과와후서고며시해단써나만]))"
_DESCRIPTION = re.compile(
    rf'(?<=[A-Z]\d\d){BRACKETED}|(?<=\d\.\d){BRACKETED}|"?전암(?:\([^)]*\))?(?:상태|병소)(?:{BRACKETED})*|악성신생물(?:\(암\))?'
)
_LEAVES_OUT = re.compile(r"제외(?:합|됩|하|되)|(?:보장|보상|포함|해당|인정)(?:하|되)지(?:않|아니)|로보지(?:않|아니)")
_A_TABLE_LEFT_OUT = re.compile(r"(?:다만,)?\(?[별부]표\d+\)?(?:의|에서정한|에해당하는)질병은제외합니다\.?")
_SCHEDULE_TITLE = re.compile(rf'분류표"?{BRACKETED}')
_SUBTRACTION = re.compile(
    r"(?P<whole>.+?)(?:중에서|에서|중(?!증))(?!정한|정하|규정)(?P<part>.+?)(?:[을를]제외한|이외의|[은는]제외)"
)
_KIND_AMONG_CODES = re.compile(
    rf'[A-Z][\d.]+(?:[~-][A-Z][\d.]+)?"?중(?:에서)?(?:제\d+항에서정한)?(?="?(?:{"|".join(PATHOLOGY_KINDS)}))'
)
_HEAD_NOUN = re.compile(
    r'(?<![항조호]에서)(?<![항조호]에)(?:정한|정하는|규정한|해당[하되]는|분류되는|열거[한된]|(?<![항조호약관])의)"?$'
)
_TAKEN_FROM = re.compile(r'(?<=[은는])(?:"[^"]+"|,|및|[과와])+(?=(?:에|에서|으?로)(?:포함|제외|보지))')
_COLLECTION = re.compile(
    r'(?:"[^"]+"(?:,|및|또는|[과와])+)+"[^"]+"(?:[을를]|중(?:어느)?하나를)(?:말|총칭|통칭|의미)[가-힣]+\.?'
)
_DEFERS = re.compile(r"(?:보통약관|주계약|주보험)[^A-Z]{0,30}(?:정한|규정한)(?:질병|것|바)")
_DENIED = re.compile('"?[이가]아닌(?!경우|때)')
_STAGE = re.compile("초기|조기")
_CRITERIA = re.compile(
    r"^초기|^조기|(?:모두|조건을?)(?:충족|만족)|특징을?(?:보여|모두)|영구적|비가역|\d+%이상|투석|심재성|중대한|말기"
    r"|\d(?:시간|일|개월|mmHg|mg/d[lL]|cm)(?:이상|이하|미만|초과)"
)


class Glossary:
    """Looks a word up in its section, then in the sections that it borrows from."""

    def __init__(self, edition: Edition, section: Section, borrowed: "list[Glossary]") -> None:
        self._edition = edition
        self._section = section
        self._borrowed = borrowed
        self._definitions = find_definitions(section)
        self.tables = TermTables(edition, section, self._definitions)
        self._terms: dict[str, Term | None] = {}

    @property
    def product(self) -> str:
        """The title of the main contract."""
        return next((plain(each.title) for each in self._edition.mains), "")

    def own_terms(self) -> list[Term]:
        return [term for name in self._definitions if (term := self.term(name)) and term.diseases]

    def term(self, name: str) -> Term | None:
        name = self._names.get(name, name)
        if name not in self._terms:
            self._terms[name] = None  # a definition that mentions itself finds nothing
            self._terms[name] = self._work_out(name)
        return self._terms[name]

    def word_before(self, text: str) -> str:
        """The longest defined word that `text` ends with."""
        return max((word for word in self._names if text.endswith(word)), key=len, default="")

    def definition(self, name: str) -> Clause | None:
        definitions = self._definitions.get(name)
        return definitions[0].clause if definitions else None

    def find(self, text: str) -> list[TermMention]:
        """Defined words in `text`, longest first. 암(갑상선암 제외) is one word, even where only 암 is defined."""
        found: list[TermMention] = []
        position = 0
        left_out = [group.span() for group in re.finditer(r"\([^()]*제외\)", text)]
        while match := self._pattern.search(text, position):
            position = match.end()
            term = self.term(match[0])
            if term is None or any(low < match.start() < high for low, high in left_out):
                continue
            if (bracket := re.compile(rf'"?({BRACKETED})').match(text, position)) and "개시일" not in bracket[1]:
                position = bracket.end()
                term = self._narrowed(term, bracket[1])
            found.append(TermMention(match.start(), position, term))
        return [each for each in without_the_excepted(text, found) if not _DENIED.match(text, each.end)]

    def undefined_cancers(self, text: str) -> DiseaseSet:
        """The cancers that `text` names and the policy never defines, as the ontology takes them."""
        return union(known_codes(word, exactly=True) for word in self._strangers(text))

    def coded_in_passing(self, trigger: str) -> tuple[Term, ...]:
        return diagnosed_in_passing(self._section, trigger)

    def as_commonly_meant(self, word: str, clause: str) -> Term:
        diseases = kinds_in(word) or known_codes(word, exactly=True)
        return Term(word, self._section.id, diseases, (clause,), complete=bool(diseases))

    def diseases_in(self, text: str) -> DiseaseSet:
        """Everything that a list of words and codes names. "A 이외의 B" names B without A."""
        text = _DESCRIPTION.sub("", text)
        kept = re.search(rf'({"|".join(PATHOLOGY_KINDS)})"?(?:이외의?|외의?|[을를]제외한)', text)
        # "C15~C26 중 대장점막내암" names only the kind.
        text = text.replace(kept[0], ",") if kept else _KIND_AMONG_CODES.sub(",", text)
        mentions = [each for each in self.find(text) if not re.match(r'"?(?:의정의|의경우|에서)', text[each.end :])]
        rest = self._without_terms(text)
        named = union([*(mention.term.diseases for mention in mentions), codes_in(rest), kinds_in(rest)])
        return named - DiseaseSet(with_kinds=(kept[1],)) if kept else named

    @cached_property
    def _names(self) -> dict[str, str]:
        """Each way of writing a word, with the name that it is defined under."""
        names = {name: name for glossary in (*self._borrowed, self) for name in glossary._definitions}
        names |= {name: name for name in (*self.tables.by_title, *self._in_passing) if name not in names}
        names = {name: name for name in names if not _NOT_A_DISEASE.search(without_brackets(name))}
        for name in list(names):
            if (alias := re.fullmatch(r"([가-힣]+)\(([가-힣]+암)\)", name)) or (
                alias := re.fullmatch(r"(.+)상태", name)
            ):
                names = dict.fromkeys(alias.groups(), name) | names
        return names

    @cached_property
    def _pattern(self) -> re.Pattern[str]:
        longest_first = sorted(self._names, key=len, reverse=True)
        words = "|".join(map(re.escape, longest_first)) or "(?!)"
        return re.compile(rf"{_BEFORE_TERM}(?:{words}){_AFTER_TERM}")

    @cached_property
    def _in_passing(self) -> dict[str, Term]:
        return {name: term for each in (*self._borrowed, self) for name, term in each._own_in_passing.items()}

    @cached_property
    def _own_in_passing(self) -> dict[str, Term]:
        return cancers_in_passing(self._section)

    def _work_out(self, name: str) -> Term | None:
        if name in self._definitions and not all(_DEFERS.match(each.body[0]) for each in self._definitions[name]):
            # An article may only point to a schedule that gives the real definition.
            first: Term | None = None
            for read in filter(None, map(self._read, self._definitions[name])):
                if read.diseases:
                    return read
                first = first or read
            return first
        borrowed = (term for each in self._borrowed if name in each._definitions and (term := each.term(name)))
        if name in USUAL_TITLES and (term := next(borrowed, None)):
            return term
        if name in self.tables.by_title and (table := self._edition.code_table(self.tables.by_title[name])).diseases:
            return Term(
                name, self._section.id, table.diseases, (self.tables.by_title[name].id,), complete=not table.damaged
            )
        return next(borrowed, self._in_passing.get(name))

    def _narrowed(self, term: Term, bracket: str) -> Term:
        inside = re.sub(r"^\((?:(?:다만|단),?)?|\.?이하같습니다\.?|\(별표\d+참조\)|\)$", "", bracket)
        inside, cuts = re.subn(r"[은는을를]?제외[가-힣.]{0,4}$", "", inside)
        if not cuts:
            added = (
                self.diseases_in(inside) if re.search("포함[가-힣.]{0,4}$", inside) and "원발" not in inside else None
            )
            return replace(term, diseases=term.diseases | added) if added else term
        shown = inside.replace('"', "")
        strangers = [word for word in self._undefined_words(inside) if _DISEASE_WORD.search(word) and word != "유사암"]
        name = f"{term.name}({shown if len(shown) < 20 else '일부'} 제외)"
        diseases = term.diseases - self.diseases_in(inside) - self._named_by_ontology(inside)
        complete = term.complete and all(known_codes(word) for word in strangers) and fits_its_name(name, diseases)
        return replace(term, name=name, diseases=diseases, complete=complete)

    def _without_terms(self, text: str) -> str:
        for mention in reversed(self.find(text)):
            text = f"{text[: mention.start]},{text[mention.end :]}"
        return text

    def _undefined_words(self, text: str) -> list[str]:
        words = re.split(r'[,/·"]|및|또는|이외의', self._without_terms(text))
        return [word for word in words if word and word not in PATHOLOGY_KINDS]

    def _strangers(self, text: str) -> list[str]:
        return cancer_words(self._without_terms(_DESCRIPTION.sub("", text)))

    def _named_by_ontology(self, text: str) -> DiseaseSet:
        return union(known_codes(word) for word in self._undefined_words(text))

    def _read(self, definition: Definition) -> Term | None:
        name, clause = definition.name, definition.clause
        if name in PATHOLOGY_KINDS:
            return Term(name, self._section.id, DiseaseSet(with_kinds=(name,)), (clause.id,))
        sentence = _SCHEDULE_TITLE.sub("분류표", definition.body[0])
        if not _DISEASE_WORD.search(without_brackets(name)) and _COLLECTION.fullmatch(sentence):
            return self._collected(definition, sentence)
        diseases, sources, parts = self._base(definition, sentence)
        if sources and all(is_accident_table(self._edition.clauses[each]) for each in sources):
            diseases = (diseases & known_codes(without_brackets(name))) or diseases  # the table only gives the cause
        if clause.ocr and "분류번호" in sentence and not codes_in(sentence):
            diseases, parts = known_codes(name, exactly=True), []  # OCR loses Latin letters, and with them the code
        criteria = bool(_CRITERIA.search(name + sentence)) or name.endswith("대상")
        if not diseases and name not in ("암", "질병") and name in self.tables.by_title:
            table = self.tables.by_title[name]
            diseases, sources = self._edition.code_table(table).diseases, [table.id]
        if not diseases:
            if not _DISEASE_WORD.search(without_brackets(name)):
                return None
            unread = "분류표" in sentence and "장해분류표" not in sentence and not criteria
            unread = unread or not all(part.complete for part in parts)
            term = Term(name, self._section.id, known_codes(name), (clause.id,), complete=not unread, criteria=True)
            if criteria or any(map(_LEAVES_OUT.search, definition.body)):
                return term
            return next(
                filter(None, (term_from_names(term, table) for table in self.tables.cited_by(definition))), term
            )
        diseases, doubtful = self._after_provisos(definition, diseases)
        clauses = (clause.id, *sources, *(source for part in parts for source in part.clauses))
        complete = all(part.complete for part in parts) and not any(
            self._edition.code_table(self._edition.clauses[each]).damaged for each in sources
        )
        if own_bracket := re.search(r"\(([^()]+)제외\)$", name):
            diseases -= self._named_by_ontology(own_bracket[1])
            excepted = [each.term for each in self.find(own_bracket[1]) if each.term.diseases.codes]
            # The name says that these are left out, so a definition that still holds one was misread.
            complete = complete and all(each.criteria or each.diseases - diseases for each in excepted)
        complete = complete and not sentence.startswith("각각")  # the codes are those of several words
        complete = complete and bool(diseases) and fits_its_name(name, diseases)
        term = Term(name, self._section.id, diseases, tuple(dict.fromkeys(clauses)), complete, criteria)
        if doubtful and not criteria:
            parts = [
                replace(term, diseases=diseases - doubtful),
                replace(term, name=f"{name}({doubtful})", diseases=doubtful, criteria=True),
            ]
        hides_a_fault = not complete and all(part.complete for part in parts)
        return replace(term, parts=tuple(parts) if any(part.criteria for part in parts) and not hides_a_fault else ())

    def _collected(self, definition: Definition, sentence: str) -> Term | None:
        """A word for several others, of which some may be operations or states that have no codes."""
        whole = Term(definition.name, self._section.id, DiseaseSet(), (definition.clause.id,))
        parts: list[Term] = []
        for word in re.findall('"([^"]+)"', sentence):
            if word not in self._names and "제외" not in word:  # an article may gloss the word in other brackets
                word = next((name for name in self._names if without_brackets(name) == without_brackets(word)), word)
            source, usual = self.definition(word), known_codes(without_brackets(word))
            clauses = (source.id,) if source else whole.clauses
            member = self.term(word) or Term(word, whole.section, usual, clauses, bool(source or usual), criteria=True)
            parts += [
                replace(part, diseases=part.diseases & member.diseases, clauses=(*member.clauses[:1], *part.clauses))
                for part in member.parts or (member,)
            ]
        diseases = union(part.diseases for part in parts)
        if not diseases or len(definition.body) > 1:
            return None
        return replace(whole, diseases=diseases, complete=all(part.complete for part in parts), parts=tuple(parts))

    def _after_provisos(self, definition: Definition, diseases: DiseaseSet) -> tuple[DiseaseSet, DiseaseSet]:
        """What is left, and the codes in it of which only a stage is left out, as with 초기유방암."""
        doubtful = DiseaseSet()
        for proviso in (
            each.replace(f'"{definition.name}"', "") for each in definition.body[1:] if "원발부위" not in each
        ):
            if _A_TABLE_LEFT_OUT.fullmatch(proviso):
                tables = self.tables.cited_by(replace(definition, body=(proviso,)))
                diseases -= union(self._edition.code_table(each).diseases for each in tables)
            elif _LEAVES_OUT.search(proviso):
                words = re.split(r"중에서|의경우(?=.*분류번호)", _TAKEN_FROM.sub("", proviso))[-1]
                staged = union(
                    each.term.diseases
                    for each in self.find(words)
                    if each.term.criteria and _STAGE.match(each.term.name)
                )
                diseases -= (self.diseases_in(words) - staged) | self.undefined_cancers(words) | titled_diseases(words)
                doubtful |= staged | union(map(known_codes, self._strangers(words)))
            elif re.search(r"(?:도|[을를은는])포함(?:합|됩)", proviso):
                diseases |= self.diseases_in(proviso)
        return diseases, doubtful & diseases

    def _base(self, definition: Definition, sentence: str) -> tuple[DiseaseSet, list[str], list[Term]]:
        """What the defining sentence names, the tables that say so, and the other words that it builds on."""
        tables = self.tables.of(definition)
        sources = [table.id for table in tables]
        listed = union(self.tables.listed(table, definition.name) for table in tables)
        for title in (plain(table.title) for table in tables if table.title.endswith("분류표")):
            sentence = sentence.replace(title, "분류표")  # the diseases in a title are not what the word means
        words = _DESCRIPTION.sub(
            "", re.sub(r"(?:대상이되는)?[^\"(),]*(?:\(암\))?(?:\([^()]*\))?분류표", "분류표", sentence)
        )
        if (cut := _SUBTRACTION.match(words)) and (
            part := self.diseases_in(cut["part"]) | self.undefined_cancers(cut["part"]) | titled_diseases(cut["part"])
        ):
            parts = [mention.term for mention in self.find(cut["whole"])]
            whole = listed or self.diseases_in(cut["whole"])
            if whole:
                return whole - part, sources, [*parts, *(mention.term for mention in self.find(cut["part"]))]
            if not codes_in(cut["whole"]):  # what is left out must not be taken for the definition
                return whole, [], [Term(cut["whole"], self._section.id, whole, (), complete=False)]
        mentions = self.find(words)
        own = (listed_in(words) if "분류번호" in words or not listed else DiseaseSet()) or listed
        if not own and not _DISEASE_WORD.search(without_brackets(definition.name)):
            return own, [], []
        if not own:
            words = words if mentions else ",".join((words, *(each for each in definition.members if len(each) < 30)))
            terms = [mention.term for mention in self.find(words)]
            strangers = [] if re.search("분류|원발암", words) else self._strangers(words)
            terms += [self.as_commonly_meant(word, definition.clause.id) for word in strangers]
            terms += self._undefined_members(words, definition, terms)
            among = (
                mentions and not words[: mentions[0].start].strip('"') and re.match('"?중', words[mentions[0].end :])
            )
            if among and len(terms) > 1 and not re.search("제외|이외", words):  # "암 중 유방암과 방광암"
                return union(term.diseases for term in terms[1:]) & terms[0].diseases, [], terms[1:]
            return union(term.diseases for term in terms), [], terms
        for mention in mentions:
            if re.match(r'"?중', words[mention.end :]):
                own = (own & mention.term.diseases) or own
            elif _HEAD_NOUN.search(words[: mention.start]) and re.match('"?[을를]말', words[mention.end :]):
                continue  # "분류표에서 정한 암" adds nothing to the table
            elif (
                re.match(r'"?(?:[을를]?(?:포함|총칭|말)|및|과|와|또는|,)', words[mention.end :]) and "제외" not in words
            ):
                own |= mention.term.diseases
        return own, sources, []

    def _undefined_members(self, words: str, definition: Definition, known: list[Term]) -> list[Term]:
        """Of a sentence that only lists diseases, those that the policy does not define. Insurers draw them apart."""
        listing = re.fullmatch(r"(.+)[을를](?:말|총칭|통칭)합니다\.?", words)
        names = listed_words(self._without_terms(listing[1])) if listing else []
        if len(names) + len(known) < 2 or not all(len(name) < 12 and _DISEASE_WORD.search(name) for name in names):
            return []
        strangers = (name for name in names if all(not name.endswith(term.name) for term in known))
        usual = (self.as_commonly_meant(name, definition.clause.id) for name in strangers)
        return [replace(term, complete=term.name in PATHOLOGY_KINDS) for term in usual]
