import subprocess
import sys

import pytest

import gridwright
from gridwright import GridwrightError, load_rules, play_game
from gridwright.engine import Replay
from gridwright.lab.metrics import measure_play
from gridwright.lab.simulation import plan
from tests.support.everything import plugin, with_variants

SPEC = "shape-wars:bare,size=5,pieces=10"


def test_a_games_actions_lead_to_its_result_and_metrics():
    game = play_game(SPEC, ["greedy", "random"], seed=3)
    replay = Replay(rules := load_rules(SPEC), 2, game.actions)
    assert (game.finished, game.bots, game.state) == (True, ["greedy", "random"], replay.state)
    assert (game.scores, game.winners) == (rules.scores(replay.state), rules.winners(replay.state))
    assert game.metrics == measure_play(replay)


def test_a_seed_always_gives_the_same_game_and_the_bots_keep_their_seats():
    games = [play_game(SPEC, ["greedy", "random"], seed=seed) for seed in (-1, 0, 1, 10**7, 1)]
    assert len({tuple(game.actions) for game in games}) == 4
    assert {tuple(game.bots) for game in games} == {("greedy", "random")}


def test_a_list_names_a_bot_for_each_seat_and_one_name_fills_them_all():
    solo = plugin(gridwright.Variant("solo", rule="Alone.", games=["shape-wars"], players=[1, 2], replaces={"players"}))
    rules = load_rules(f"{SPEC},solo", with_variants(solo))
    assert [len(play_game(rules, bots).scores) for bots in (["random"], "random")] == [1, 2]
    assert play_game("tape-worm", "random", players=3).bots == ["random"] * 3


@pytest.mark.parametrize(
    ("bots", "players", "message"), [([], None, "at least one bot"), ("nobody", None, "nobody"), ("random", 5, "5")]
)
def test_bad_bots_or_players_are_refused(bots, players, message):
    with pytest.raises(GridwrightError, match=message):
        play_game(SPEC, bots, players=players)


def test_a_game_that_does_not_end_has_no_result(monkeypatch):
    monkeypatch.setattr(plan, "MOST_ACTIONS", 3)
    game = play_game(SPEC)
    assert (game.finished, len(game.actions), game.scores, game.winners, game.metrics) == (False, 3, [], [], {})


def test_the_lab_is_not_imported_until_a_game_is_asked_for():
    script = "import sys, gridwright; assert 'gridwright.lab' not in sys.modules; gridwright.play_game('shape-wars')"
    subprocess.run([sys.executable, "-c", script], check=True)
