import pytest

from gridwright import load_rules
from tests.support.everything import vectors


@pytest.mark.parametrize("game", vectors(), ids=lambda game: game["rules"])
def test_a_recorded_game_replays_step_for_step(game, plugins):
    rules = load_rules(game["rules"], plugins)
    state = rules.start(game["players"])
    for seat, count, action in game["steps"]:
        assert not rules.is_over(state)
        assert rules.to_move(state) == seat
        if count is not None:
            legal = [str(it) for it in rules.legal_actions(state)]
            assert len(legal) == len(set(legal)) == count
            assert action in legal
        state = rules.apply(state, action)
    assert rules.is_over(state)
    assert (rules.scores(state) if rules.has_scores else None) == game["scores"]
    assert rules.winners(state) == game["winners"]
