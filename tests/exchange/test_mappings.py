from dataclasses import replace

import pytest

from gridwright.exchange import imports, mappings
from gridwright.importing.plays import Hints

HEAD, FIRST, SECOND = "Version,Host,Guest,H,G\n", "v1,Red,Blue,3,2\n", "v2,Red,Gold,3,4\n"
COLUMNS = {"Host": "player-1", "Guest": "player-2", "H": "score-1", "G": "score-2"}
HINTS = Hints("tape-worm", {"v1": "shape-wars"}, COLUMNS, wins="lowest")


@pytest.fixture
def recall(bench):
    data = (HEAD + FIRST).encode()
    mappings.remember(bench, data, HINTS, imports.import_file(bench, "monday.csv", data, HINTS))
    return lambda text, **hints: mappings.recall(bench, text.encode(), Hints(**hints))


def test_a_longer_copy_is_read_as_the_last_was_however_it_is_saved_or_sorted(recall):
    assert recall((HEAD + SECOND + FIRST).replace(",", ";")) == ("monday.csv", HINTS)


def test_a_sheet_with_other_plays_gets_no_rules_and_the_way_to_win_only_if_it_is_of_the_same_game(recall):
    assert recall(HEAD + SECOND).hints == Hints(columns=COLUMNS)
    assert recall(HEAD + SECOND, rules="tape-worm").hints == Hints("tape-worm", columns=COLUMNS)
    assert recall(HEAD + SECOND, rules="shape-wars").hints == Hints("shape-wars", columns=COLUMNS, wins="lowest")


def test_what_is_given_overrides_what_is_remembered(recall):
    hints = recall(HEAD + FIRST, columns={"#5": "score-1", "#4": "score-2"}, wins="highest").hints
    assert hints.columns == {"Host": "player-1", "Guest": "player-2", "#5": "score-1", "#4": "score-2"}
    assert hints.wins == "highest"


def test_nothing_is_recalled_for_other_headings_or_after_an_undo(bench, recall):
    assert recall("Date," + HEAD + FIRST) is None
    imports.undo(bench)
    assert recall(HEAD + FIRST) is None


@pytest.mark.parametrize(
    ("first", "longer", "hints"),
    [
        ("Red,3,Blue,2\n", "Red,3,Blue,2\nRed,1,Gold,2\n", Hints("tape-worm", header=0, accept=True)),
        (
            "Date,2026-04-13\nRed,3\nBlue,2\n",
            "Date,2026-04-13,2026-04-14\nRed,3,1\nBlue,2,\nGold,,4\n",
            Hints("tape-worm", sideways=True, accept=True),
        ),
    ],
)
def test_a_sheet_with_no_row_of_headings_is_known_again(bench, first, longer, hints):
    mappings.remember(bench, first.encode(), hints, imports.import_file(bench, "log", first.encode(), hints))
    has_a_new_heading = hints.sideways
    recalled = mappings.recall(bench, longer.encode(), Hints()).hints
    assert recalled == replace(hints, accept=None if has_a_new_heading else True)
    assert imports.import_file(bench, "log", longer.encode(), hints).imported == 1
