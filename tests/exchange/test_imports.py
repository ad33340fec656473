from datetime import date
from functools import partial

import pytest

from gridwright.exchange import imports
from gridwright.playtest.bench.errors import Invalid
from gridwright.playtest.rules import rule_sets
from gridwright.playtest.sessions import people
from tests.support.samples import SAMPLES, WIDE, gist, import_log, resaved, stored


@pytest.fixture
def bring(bench):
    return partial(import_log, bench)


@pytest.mark.parametrize("sample", SAMPLES)
def test_an_import_adds_nothing_when_repeated_and_can_be_undone(sample, bench, bring):
    count = bring(sample).imported
    assert (bring(sample).imported, len(stored(bench))) == (0, count)
    imports.undo(bench)
    assert stored(bench) == []
    assert bring(sample).imported == count


def test_a_longer_copy_adds_only_the_new_plays_however_it_was_saved(bench, bring):
    bring("wide.csv")
    people.rename(bench, "Red", "Rose")
    longer = WIDE + WIDE.splitlines()[1] + "\n"
    assert (bring(resaved(longer, delimiter=";").encode("utf-16")).imported, len(stored(bench))) == (1, 6)
    assert stored(bench)[5].players[0].name == "Rose"


def test_hints_settle_what_is_ambiguous(bench, bring):
    rule_sets.save(bench, "With coin", "shape-wars,coin-toss")
    text = "When,Version,Host,Guest,H,G\n03/04/2026,v1,Red,Blue,1.234,2\n"
    text += "03/04/2026,with coin,Red,Blue,1,2\n03/04/2026,old,Red,Blue,1,2\n"
    columns = {"host": "player-1", "Guest": "player-2", "H": "score-1", "#6": "score-2"}
    reading = bring(
        text, dates="day-first", decimal="comma", columns=columns, labels={"V1": "shape-wars:bare", "old": "skip"}
    )
    assert [(it[0], it[2][0][1]) for it in gist(reading)] == [(date(2026, 4, 3), 1234), (date(2026, 4, 3), 1)]
    assert [it.snapshot.short_spec for it in stored(bench)] == ["shape-wars:bare", "shape-wars:session-3,coin-toss"]
    assert (reading.skipped, stored(bench)[0].extra) == (1, {"Logged as": "v1"})


def test_too_many_players_are_asked_about_and_then_kept_with_a_warning(bring):
    assert "is for 2" in bring("names_as_columns.csv", rules="shape-wars", accept=False).error.details[-1]
    columns = dict.fromkeys(["Red", "Blue", "Green"], "named")
    reading = bring("names_as_columns.csv", rules="shape-wars", columns=columns)
    assert (reading.imported, any("is for 2 players" in line for line in reading.problems)) == (3, True)


def test_players_are_renamed_and_merged_unless_they_met(bench, bring):
    bring("Player 1,Player 2,Winner\nRed,Blue,Red\nRde,Blue,Blue\n", rules="shape-wars")
    assert people.rename(bench, "rde", "Red") == 1
    assert bench.journal.people() == {"Red": 2, "Blue": 2}
    with pytest.raises(Invalid, match="both played in session 1"):
        people.rename(bench, "Red", "Blue")
