import pytest

from gridwright import Number, Pattern, PluginError
from gridwright.playtest.rules.pattern_search import offers
from tests.support.everything import plugin, with_variants


@pytest.mark.parametrize(
    ("words", "name", "blanks"),
    [
        ("close the centre", "keep-out", {"where": "centre"}),
        ("center", "keep-out", {"where": "centre"}),
        ("close the corn", "keep-out", {"where": "corners"}),
        ("The leader may not play on the edge", "keep-out", {"where": "edge", "who": "leader"}),
        ("stay away from an opponent's home", "keep-out", {"where": "their-home"}),
        ("edge scores less", "worth", {"where": "edge", "points": -1}),
        ("wall in", "leave-a-move", {}),
        ("Nobody can be walled in!", "leave-a-move", {}),
        ("extra turn", "go-again", {}),
        ("handicap", "head-start", {}),
        ("no single cells", "sized", {}),
        ("shorter game", "last-round", {}),
    ],
)
def test_a_designers_words_find_a_sentence_and_fill_in_its_blanks(bench, words, name, blanks):
    best = offers(bench, "shape-wars", words)[0]
    assert (best.name, best.blanks, best.unfit) == (name, blanks, None)


def test_no_words_give_every_sentence_and_strange_words_give_none(bench):
    assert len(offers(bench, "shape-wars")) == 10
    assert offers(bench, "shape-wars", "sing a song") == []


def test_a_sentence_that_cannot_apply_comes_last_and_says_why(bench):
    found = offers(bench, "hex")
    assert [offer.name for offer in found[-4:]] == ["head-start", "last-round", "sized", "worth"]
    assert found[-1].unfit == "Worth gives points, but Hex is not won on points"
    assert [offer.unfit for offer in found[:-4]] == [None] * 5


def test_a_sentence_whose_defaults_are_refused_starts_from_blanks_that_work(bench):
    assert offers(bench, "reversi", "forbid")[0].blanks == {"where": "edge"}
    again = offers(bench, "shape-wars,keep-out", "forbid")[0]
    assert (again.name, again.blanks) == ("keep-out:2", {"where": "edge"})


def test_a_tenth_copy_is_not_offered(bench):
    copies = [f"keep-out:{number}.until={number}" for number in range(2, 10)]
    assert "9 times already" in offers(bench, ",".join(["shape-wars,keep-out", *copies]), "forbid")[0].unfit


TOLL = Pattern("toll", form="pay {fee}.", options=[Number("fee", "Fee", 2, 1, 9)], keywords=["tax"])
BRITTLE = Pattern("brittle", form="It snaps.", keywords=["tax"], unfit=lambda state, options, rules: 1 / 0)


@pytest.mark.parametrize("plugins", [with_variants(plugin(TOLL, score=lambda: 1), plugin(BRITTLE, score=lambda: 1))])
def test_a_strangers_sentence_is_found_even_beside_one_that_crashes(bench):
    toll, brittle = offers(bench, "shape-wars", "tax")
    assert (toll.sentence, toll.unfit) == ("Pay 2.", None)
    assert "ZeroDivisionError" in brittle.unfit


@pytest.mark.parametrize("keywords", ["tax", {"tax": {"price": 1}}, {"tax": 1}])
def test_keywords_of_the_wrong_form_are_refused(keywords):
    with pytest.raises(PluginError, match="keywords"):
        Pattern("toll", form="Pay.", keywords=keywords)
