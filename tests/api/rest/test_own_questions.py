"""A team's own feedback questions, over REST."""

import pytest

from tests.support.client import Client, Refused

GAME = "shape-wars"


@pytest.fixture
def api(client):
    return Client(client)


def add(api, text, kind="scale", game=GAME):
    return api.add_question(game=game, text=text, kind=kind)["name"]


def log(api, rules=GAME, names=("Red", "Blue")):
    players = [{"name": name, "score": score} for score, name in enumerate(names)]
    return api.create_session(rules=rules, source="paper", players=players)["id"]


def test_a_question_is_answered_corrected_reworded_and_retired(api):
    api.create_game(title="Moles")
    name, session = add(api, " Was it  tens? ", game="moles"), log(api, "moles")
    api.give_feedback(id=session, seat=0, answers={name: 2, "fun": 3})
    api.edit_question(game="moles", name=name, text="Was it tense?", retired=True)
    assert api.list_questions(game="moles") == [
        {"name": name, "text": "Was it tense?", "kind": "scale", "retired": True}
    ]
    assert api.read_session(id=session)["players"][0]["feedback"] == {name: 2, "fun": 3}
    assert api.give_feedback(id=session, seat=0, answers={name: 5})["players"][0]["feedback"] == {name: 5, "fun": 3}
    assert api.give_feedback(id=session, seat=0, answers={name: None})["players"][0]["feedback"] == {"fun": 3}
    assert api.list_questions(game=GAME) == []
    with pytest.raises(Refused, match="there is no question"):
        api.give_feedback(id=log(api), seat=0, answers={name: 2})


def test_a_game_asks_five_and_retiring_one_makes_room(api):
    names = [add(api, f"Question {number}?") for number in range(5)]
    assert add(api, "question 0") == names[0]
    with pytest.raises(Refused, match="asks 5; retire 1 first"):
        add(api, "Sixth?")
    api.edit_question(game=GAME, name=names[0], retired=True)
    add(api, "Sixth?")
    with pytest.raises(Refused, match="retire 1 first"):
        api.edit_question(game=GAME, name=names[0], retired=False)


def test_words_that_a_question_once_had_make_a_new_one_and_words_that_it_has_are_refused(api):
    first = add(api, "Tense?")
    api.edit_question(game=GAME, name=first, text="Close?")
    assert add(api, "Tense?") != first
    with pytest.raises(Refused, match="belong to another question"):
        api.edit_question(game=GAME, name=first, text="tense")


@pytest.mark.parametrize(
    ("kind", "answer"), [("scale", 6), ("scale", "3"), ("scale", True), ("yes_no", 1), ("text", 3)]
)
def test_an_answer_of_the_wrong_kind_is_refused_and_nothing_is_stored(api, kind, answer):
    session = log(api)
    with pytest.raises(Refused, match='the answer to "Tense\\?" must be'):
        api.give_feedback(id=session, seat=0, answers={"fun": 3, add(api, "Tense?", kind): answer})
    assert api.read_session(id=session)["players"][0]["feedback"] == {}


@pytest.mark.parametrize(
    ("given", "reason"),
    [
        ({"text": "?"}, "letter or digit"),
        ({"text": "x" * 121}, "at most 120"),
        ({"kind": "colour"}, "yes_no"),
        ({"game": "shape-war"}, "there is no game"),
    ],
)
def test_a_bad_question_is_refused(api, given, reason):
    with pytest.raises(Refused, match=reason):
        add(api, **{"text": "Tense?", **given})
