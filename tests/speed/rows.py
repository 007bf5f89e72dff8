"""The requests that are timed. Each row is a function of a planner, who draws editions and diseases at random."""

from random import Random

from tests.speed.catalogue import PARTS, identity
from tests.speed.steps import SIMPLE

LOOKUPS = (
    "청약철회는 언제까지 할 수 있나요?",
    "보험금 청구할 때 필요한 서류가 뭐예요?",
    "보험금은 며칠 안에 지급되나요?",
)


class Planner:
    def __init__(self, program, browser, editions, seed):
        self.program, self.browser, self.editions, self.random = program, browser, editions, Random(seed)

    def some(self, count):
        """Editions of different products."""
        products = self.random.sample(range(len(self.editions) // 2), count)
        return [self.editions[2 * each + self.random.randrange(2)] for each in products]

    def disease(self):
        term, _codes, said = self.random.choice(PARTS["diseases"])
        return term, said

    def simple_question(self):
        return "{1}이면 {0}진단비 나와요?".format(*self.disease())

    def ask(self, question, editions=()):
        return _answer(self.program.post("/api/v1/answers/", json={"question": question, "editions": editions}))


def _answer(response):
    """Raises on anything but an answer that is shown with its clause, since a refusal would be quick."""
    answer = response.raise_for_status().json()
    assert answer["citations"], answer
    assert answer["status"] not in ("refused", "in_review"), answer
    return answer


def _page(response, holding):
    assert holding in response.raise_for_status().text, response.url


def simple(planner):
    planner.ask(planner.simple_question(), planner.some(1))


def named(planner):
    insurer, product, _version = identity(planner.random.randrange(len(planner.editions)))
    planner.ask(f"{insurer} {product.removeprefix('무배당 ')} {planner.simple_question()}")


def lookup(planner):
    planner.ask(planner.random.choice(LOOKUPS), planner.some(1))


def on_the_page(planner):
    form = {"question": planner.simple_question(), "edition": planner.some(1)}
    _page(planner.browser.post("/", data=form, follow_redirects=True), "제1조")


def ask_page(planner):
    _page(planner.browser.get("/"), "picker-options")


def multi_hop(planner):
    """The governing one of two editions, then term, code range, reduction and amount."""
    first, (term, said) = 2 * planner.random.randrange(len(planner.editions) // 2), planner.disease()
    question = (
        f"{term}진단비 3천만원, 2022년 4월 10일 가입, {planner.random.randint(4, 30)}개월째 {said} 진단이면 얼마?"
    )
    planner.ask(question, planner.editions[first : first + 2])


def overlap_answer(planner):
    contracts = [{"edition": each, "insured_won": 10**7, "contracted_on": "2025-02-01"} for each in planner.some(3)]
    claim = {"disease": planner.disease()[1], "diagnosed_on": "2026-06-01", "contracts": contracts}
    _answer(planner.program.post("/api/v1/payout/", json=claim))


def overlap_page(planner):
    _page(planner.browser.get("/overlap/", params={"edition": planner.some(3)}), "암진단비")


def comparison(planner):
    _page(planner.browser.get("/compare/", params={"edition": planner.some(3)}), "<table")


def catalogue_wide(planner):
    planner.ask(f"{planner.disease()[1]} 진단비 보장하는 상품 찾아줘")


ROWS = {
    SIMPLE: simple,
    "Simple question that names its product": named,
    "Simple question on the ask page, with the page that follows": on_the_page,
    "Look-up in the text": lookup,
    "The ask page with its picker": ask_page,
    "Multi-hop question": multi_hop,
    "Overlap: the total of three contracts": overlap_answer,
    "Overlap page, three products": overlap_page,
    "Comparison page, three products": comparison,
    "Catalogue-wide question": catalogue_wide,
}
