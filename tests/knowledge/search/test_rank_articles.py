from answers.lookup.query import read_query
from knowledge.ontology.seed import seed_ontology
from knowledge.reader import ArticleText
from knowledge.search.hybrid import closeness_of, search

ARTICLES = [
    ArticleText("revive", "main", "계약의 부활", "해지된계약은4년안에부활을청약할수있습니다"),
    ArticleText("stroke", "rider", "보험금의 지급사유", "뇌 졸중으로 진단되면 보험금을 드립니다."),
    ArticleText("court", "main", "관할법원", "다툼은 계약자가 사는 곳의 법원에서 가립니다."),
]


def found(question, articles=ARTICLES, closeness=None, weight=0.0, limit=3):
    query = read_query(question, seed_ontology())
    hits = search(articles, (*query.words, *query.hints), closeness or {}, vector_weight=weight, limit=limit)
    return [hit.article.id for hit in hits]


def test_planners_words_reach_the_policys_whatever_the_spacing():
    assert found("죽은 보험 되살리기") == ["revive"]
    assert found("중풍") == ["stroke"]


def test_nothing_in_common_finds_nothing():
    assert found("고양이 사료") == []


def test_weight_decides_between_keywords_and_vectors():
    assert found("부활", closeness={"court": 0.9}, weight=0.3)[0] == "revive"
    assert found("부활", closeness={"court": 0.9}, weight=0.7)[0] == "court"


def test_keywords_decide_alone_while_there_are_no_vectors():
    assert found("부활", weight=1.0) == ["revive"]


def test_near_copies_leave_room_for_another_article():
    text = "이 특약은 주계약과 함께 부활을 청약할 수 있고 부활하면 처음처럼 보장합니다"
    copies = [ArticleText(f"copy{number}", f"rider{number}", "부활", f"{text} {number}") for number in range(4)]
    assert "revive" in found("부활", [*copies, *ARTICLES], limit=2)


def test_closeness_does_not_depend_on_a_models_range():
    wide, narrow = closeness_of({"a": 0.9, "b": 0.1, "c": 0.2}), closeness_of({"a": 0.89, "b": 0.81, "c": 0.82})
    assert round(wide["a"], 6) == round(narrow["a"], 6) > 0
    assert closeness_of({"a": 0.5, "b": 0.5}) == {}
