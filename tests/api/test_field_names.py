import pytest

from gridwright_api.field_names import in_plain_words


def test_a_refusal_names_its_field_in_words_and_keeps_its_path(client):
    players = [{"name": ""}, {"name": "Blue"}]
    reply = client.post("/api/sessions", json={"rules": "tape-worm", "source": "paper", "players": players}).json
    assert reply["message"] == "player 1, name: May not be blank."
    assert reply["errors"] == {"json": {"players": {"0": {"name": ["May not be blank."]}}}}


@pytest.mark.parametrize(
    ("messages", "expected"),
    [
        ({"played_on": ["Bad."], "first": ["Worse."]}, "date: Bad. who started: Worse."),
        ({"players": {1: {"first_time": ["Bad."]}}}, "player 2, first time: Bad."),
        ({"rules": {0: ["Bad."]}}, "rule set 1: Bad."),
        ({"_schema": ["Bad."]}, "Bad."),
    ],
)
def test_fields_have_the_names_that_people_know(messages, expected):
    assert in_plain_words(messages) == expected


def test_a_long_number_in_an_unknown_fields_name_is_no_index(client):
    assert client.post("/api/games", json={"title": "Moles", f"a.{'9' * 5000}": 1}).status_code == 422
