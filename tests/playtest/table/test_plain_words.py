import pytest

from gridwright.journal.records import Player
from gridwright.playtest.bench.errors import Invalid
from gridwright.playtest.table import play


@pytest.mark.parametrize(
    ("before", "typed", "counted"),
    [
        ([], "roll 7", 0),
        ([], "4", 0),
        (["roll 1"], "plcae a1", 0),
        (["roll 1"], "a1", 0),
        (["roll 1"], "place d4", 1),
        (["roll 6"], "respin", 1),
    ],
)
def test_a_slip_of_typing_is_refused_but_only_a_broken_rule_is_counted(bench, before, typed, counted):
    game = play.start(bench, "shape-wars:bare,respin", [Player("Red"), Player("Blue")], "manual", actions=before)
    with pytest.raises(Invalid):
        play.act(bench, game.id, typed, game.version)
    assert sum(bench.session(game.id).refusals.values()) == counted


@pytest.mark.parametrize(
    ("rules", "words"),
    [
        ("shape-wars:bare,die=8", "roll an 8-sided die"),
        ("shape-wars:bare,pieces=1", "has 1 piece."),
        ("shape-wars:bare,coin-toss,coin-toss.uses=1", "Once a game"),
        ("tape-worm:bare,segments=1", "tears 1 segment, from"),
    ],
)
def test_a_rule_sheet_agrees_with_its_numbers(bench, rules, words):
    assert words in " ".join(line.text for line in bench.written(rules).sheet)
