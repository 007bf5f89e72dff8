from knowledge.search.thesaurus import only_asks


def test_a_compound_of_asking_words_only_asks():
    assert only_asks("자격요건")


def test_an_endless_word_is_no_compound():
    assert not only_asks("요건" * 2000)
