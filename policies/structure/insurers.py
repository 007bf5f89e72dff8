"""Which insurer issued a document, from the names and web addresses printed in it."""

import re
from collections import Counter
from importlib import resources

import yaml

from policies.reading.pages import Reading
from policies.structure import words

_INSURERS = yaml.safe_load(resources.files(__package__).joinpath("insurers.yaml").read_text(encoding="utf-8"))
_BY_ALIAS: dict[str, str] = {
    alias.upper(): insurer["name"] for insurer in _INSURERS for alias in [insurer["name"], *insurer.get("aliases", [])]
}
_BY_SITE: dict[str, str] = {site: insurer["name"] for insurer in _INSURERS for site in insurer.get("sites", [])}
_COVER_ONLY = {insurer["name"] for insurer in _INSURERS if insurer.get("cover_only")}
_BY_BRAND: dict[str, str] = {brand.upper(): each["name"] for each in _INSURERS for brand in each.get("brands", [])}
_BY_LATIN: dict[str, str] = {name: insurer["name"] for insurer in _INSURERS for name in insurer.get("latin", [])}
_BY_LATIN |= {site: name for site, name in _BY_SITE.items() if len(site) > 2}
_ANY_ALIAS = re.compile("|".join(map(re.escape, sorted(_BY_ALIAS, key=len, reverse=True))))
_ALIAS = re.compile(f"(?<![A-Z])(?:{_ANY_ALIAS.pattern})")
_SITE = re.compile(r"(?<![a-z])(" + "|".join(map(re.escape, _BY_SITE)) + r")\.(?:co\.kr|com|go\.kr)")
_COMPANY = re.compile(
    r"(?<![가-힣A-Za-z])(?P<name>(?P<stem>[가-힣A-Za-z]{2,8}?)(?:생명|손해보험|화재|해상|라이프))(?:해상|화재)?(?:보험)?"
    r"(?P<incorporated>\s?(?:주식회사|㈜|\(주\)))?(?:(?![가-힣])|(?=[은는이가의과와]\s))"
)
# Ordinary phrases with the shape of a company name.
_NOT_A_COMPANY = re.compile(r"(?:대한|관한|급박한|[의는및인된]|저축|연금|장기|일반|주택|건물|단체|가족|무배당|[과와])$")
_COVER_WEIGHT = 10


def canonical_insurer(name: str) -> str:
    """Today's name for an insurer's short or former name; any other name is returned as it is."""
    key = re.sub("주식회사|^주|주$", "", words.letters(name)).upper()
    return _BY_ALIAS.get(key) or _BY_ALIAS.get(re.sub("(?:해상)?보험$", "", key)) or name.strip()


def without_insurer(letters: str) -> str:
    return _ALIAS.sub("", letters.upper())


def find_insurer(reading: Reading, product: str) -> str:
    """Some insurers print only their logo. Then the product's brand, the file's title and its name are asked."""
    pages = [page for page in reading.pages if page.text.strip()]
    votes: Counter[str] = Counter()
    for place, page in enumerate(pages):
        named = set()
        text = page.text.upper()
        for line in text.split("\n") if _ANY_ALIAS.search(text.replace(" ", "")) else []:
            # Affiliates are listed together in privacy notices, and "…에 대한 생명…" is not 대한생명.
            found = {
                _BY_ALIAS[alias]
                for alias in _ALIAS.findall(re.sub(r"에\s?대한|(?<![A-Z가-힣]{2}) ", "|", line).replace(" ", ""))
            }
            named |= found if len(found) == 1 else set()
        named -= _COVER_ONLY if place else set()
        if ".CO" in text or ".GO" in text:
            named |= {_BY_SITE[site] for site in _SITE.findall(text.lower())}
        votes.update(dict.fromkeys(named, _COVER_WEIGHT if place == 0 else 1))
    if pages:
        votes.update(dict.fromkeys(_unlisted(pages[0].text, on_cover=True), _COVER_WEIGHT - 1))
        for page in pages[1:]:
            votes.update(_unlisted(page.text, on_cover=False))
    if votes:
        return votes.most_common(1)[0][0]
    return _by_brand(product) or _in_label(reading.title) or _in_label(reading.name)


def _in_label(label: str) -> str:
    """The one insurer that a file's title or name mentions, in Korean or in Latin letters."""
    named = {_BY_ALIAS[alias] for alias in _ALIAS.findall(re.sub(r"[\s_-]+(?=[가-힣])", "", label.upper()))}
    latin = re.findall("[a-z]+", label.lower())
    runs = {"".join(latin[at : at + size]) for at in range(len(latin)) for size in (1, 2, 3)}
    named |= {_BY_LATIN[run] for run in runs & _BY_LATIN.keys()}
    return named.pop() if len(named) == 1 else ""


def _unlisted(text: str, *, on_cover: bool) -> list[str]:
    if not on_cover and not any(mark in text for mark in ("주식회사", "㈜", "(주)")):
        return []
    return sorted(
        {
            found["name"]
            for found in _COMPANY.finditer(text)
            if (on_cover or found["incorporated"])
            and not _NOT_A_COMPANY.search(found["stem"])
            and not _ALIAS.search(found["name"].upper())
        }
    )


def _by_brand(product: str) -> str:
    """By its product line. One named after a financial group is the non-life insurer's, if of a non-life kind."""
    name = words.letters(product).upper()
    if len(branded := {insurer for brand, insurer in _BY_BRAND.items() if brand in name}) == 1:
        return branded.pop()
    non_life = [
        insurer["name"]
        for insurer in _INSURERS
        if (brand := re.sub("손해보험$|화재$|해상$", "", insurer["name"])) != insurer["name"] and name.startswith(brand)
    ]
    return non_life[0] if len(non_life) == 1 and re.search("실손|상해|여행|자동차|화재|배상", name) else ""
