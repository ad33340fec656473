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
        ("close the centre for two rounds", "keep-out", {"where": "centre", "until": 2}),
        ("close the edge in rounds 2-4", "keep-out", {"where": "edge", "starting": 2, "until": 4}),
        ("close the edge after the 2nd round", "keep-out", {"where": "edge", "starting": 3}),
        ("stay away within 2 of the corners", "keep-out", {"where": "corners", "within": 2}),
        ("no shapes bigger than 4", "sized", {"least": 1, "most": 4}),
        ("you can't place shapes smaller than three", "sized", {"least": 3}),
        ("shapes must be bigger than 2 for 3 rounds", "sized", {"least": 3, "until": 3}),
        ("the game ends after 5 rounds", "last-round", {"round": 5}),
        ("you must not touch the edge in the first round", "keep-out", {"where": "edge", "starting": 1, "until": 1}),
        ("you must touch the edge in the first round", "reach-for", {"where": "edge", "starting": 1, "until": 1}),
        ("you mustn't play on the edge", "keep-out", {"where": "edge"}),
        ("no one may wall in for the first 6 turns", "leave-a-move", {"until": 6}),
        ("the edge scores 2 points less", "worth", {"where": "edge", "points": -2}),
        ("corners score 3 more", "worth", {"where": "corners", "points": 3}),
        ("second player gets 3 points", "head-start", {"points": 3}),
        ("hold 2 corners to win", "goal", {"where": "corners", "cells": 2}),
        ("restart twice", "fresh-start", {"times": 2}),
    ],
)
def test_a_designers_words_find_a_sentence_and_fill_in_its_blanks(bench, words, name, blanks):
    best = offers(bench, "shape-wars", words)[0]
    assert (best.name, best.blanks, best.unfit, best.unused) == (name, blanks, None, None)


@pytest.mark.parametrize(
    ("words", "unused"),
    [
        ("close the centre every three rounds", "3"),
        ("close the centre for the last 2 rounds", "2"),
        ("close the centre for 200 rounds", "200"),
        ("close the centre for 0 rounds", "0"),
        ("close the centre for 2.5 rounds", "2.5"),
        ("close d4 and the centre for 1000000000000 rounds", "d4 and 1000000000000"),
    ],
)
def test_a_typed_number_that_fills_no_blank_is_named(bench, words, unused):
    best = offers(bench, "shape-wars", words)[0]
    assert (best.blanks, best.unused) == ({"where": "centre"}, f"you typed {unused}, which this sentence has not used")


def test_a_refusal_is_that_of_the_blanks_on_offer_and_keeps_its_sentence(bench):
    vague = offers(bench, "tape-worm", "strips must be short")[0]
    assert (vague.name, bool(vague.sentence)) == ("sized", True)
    assert vague.unfit.endswith("12 to 132 cells")
    assert offers(bench, "tape-worm", "no strips bigger than 40")[0].unfit is None
    assert "its area has only 4" in offers(bench, "shape-wars", "hold 5 corners to win")[0].unfit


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
