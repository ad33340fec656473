"""The lab on boards of one's own, and in games that everyone plays at once."""

from random import Random

import pytest

from gridwright import Avoid, Board, Game, Grown, Place, load_rules, play_game
from gridwright.bots.exact import OutOfReach, Solver
from gridwright.engine import Replay
from gridwright.lab.applicability import inapplicable
from gridwright.lab.bot_strength import with_strong_bot
from gridwright.lab.comparison import compare, is_settled
from gridwright.lab.distributions import trace_of
from gridwright.lab.metrics import measure_play
from gridwright.lab.probes import probe
from gridwright.lab.review.other_rules import judge
from gridwright.lab.sample import Record, Sample
from gridwright.lab.simulation.exact_play import NoExactPlay, check_exact_play
from gridwright.lab.simulation.schedules import AUTO
from gridwright.lab.versions import table_metrics
from gridwright_api.page_replies.effect import effect_reply
from tests.support.everything import played, plugin, variant, with_variants
from tests.support.own_board_games import GAMES
from tests.support.packing_games import covered

PLUGINS = with_variants(
    *GAMES,
    variant("cramped", placement_rules=lambda state, seat: [Avoid(state.grid.cells, "has no room")] * seat),
    plugin(
        Game("plain", sheet={}, players=[2], at_once=True),
        setup=lambda: [Board(2, 1, per_seat=True)],
        turn_steps=lambda seat: [Place(seat)],
        placement_rules=lambda: [Grown(range(1, 3), 2)],
        score=lambda state, seat: covered(state, seat),
    ),
)
SMALL = "fill-up,size=5,blots=0,line=0"


def rules_of(spec):
    return load_rules(spec, PLUGINS)


@pytest.mark.parametrize(("spec", "applies"), [("fill-up", False), ("bazaar", False), ("raiding", True)])
def test_shut_outs_apply_only_where_a_seat_can_reach_another_board(spec, applies):
    assert ("shut_out" not in inapplicable(rules_of(spec), 2)) == applies


def test_in_whole_games_the_metrics_agree_with_a_count_from_the_actions():
    rules = rules_of(SMALL)
    for seed in range(6):
        actions = play_game(rules, "random", seed=seed).actions
        game, scores, leaders = Replay(rules, 2, actions), [0, 0], []
        for move in game.moves:
            if move.seat is not None:
                scores[move.seat] += len([word for word in str(move.action).split()[1:] if word[0] != "#"])
            if move is game.moves[-1] or (move.seat is not None and game.rules.to_move(move.after) is None):
                leaders += [scores[1] > scores[0]] * (scores[0] != scores[1])
        measures, placements = measure_play(game), sum(action.startswith("place") for action in actions)
        assert placements < 20, "somebody has missed a round"
        assert (measures["turns"], measures["dead_turns"]) == (placements, 0)
        assert measures["lead_changes"] == sum(map(bool.__ne__, leaders, leaders[1:]))
        assert measures["coverage"] == sum(scores) / 50
        assert not {"first_mover", "shut_out"} & measures.keys()
        if trace := trace_of(game):
            assert (trace.width, trace.height, int(trace.cells, 16).bit_count()) == (5, 5, max(scores))


def test_choices_are_counted_on_the_board_of_the_seat():
    game = played(SMALL, "draw I5; draw O4; place a1 b1 c1 d1 e1; place a1 a2 b1 b2", plugins=PLUGINS)
    assert probe(game, ["choices"]) == {"choices": 10 + 16}


def test_a_game_at_once_is_never_solved_though_it_has_no_chance():
    rules = rules_of("plain")
    with pytest.raises(OutOfReach, match="at once"):
        Solver(rules).solve(rules.start(2))
    with pytest.raises(NoExactPlay, match="at once"):
        check_exact_play(rules, ["steady", "steady"])


@pytest.mark.parametrize(
    ("spec", "bot", "stronger"),
    [
        ("fill-up", "steady", "steady"),
        ("bazaar", "steady", "steady"),
        ("bazaar", "greedy", "expert"),
        ("charged", "steady", "expert"),
    ],
)
def test_there_is_no_check_against_stronger_play_where_expert_plays_as_steady_does(spec, bot, stronger):
    assert with_strong_bot([bot, bot], rules_of(spec), 2) == (stronger, stronger)


def test_with_no_first_mover_and_no_shut_outs_the_margin_and_the_score_are_watched():
    def sample(spread):
        rng, absent = Random(spread), inapplicable(rules_of("fill-up"), 2)
        found = Sample("fill-up", str(spread), "Fill-up", 2, "bots", bots=["steady"] * 2, inapplicable=absent)
        for _ in range(200):
            found.add(Record({"margin": 50 + rng.gauss(0, spread), "mean_score": 50 + rng.gauss(0, spread)}))
        return found

    look, close, noisy = next(iter(AUTO)), [sample(1), sample(1.1)], [sample(20), sample(21)]
    assert (is_settled(close, look), is_settled(noisy, look)) == (True, False)
    comparison = compare(close, look=look)
    assert [effect["title"] for effect in effect_reply(comparison)["effects"]] == ["Winning margin", "Mean score"]
    assert [metric.name for metric in table_metrics(comparison)] == ["margin", "mean_score"]


def judged(spec, other, seed=0):
    rules = rules_of(spec)
    return judge(rules, rules_of(other), 2, play_game(rules, "random", seed=seed).actions)


@pytest.mark.parametrize("spec", [SMALL, "fill-up", "bazaar", "grown-at-once"])
def test_a_game_is_allowed_by_its_own_rules(spec):
    for seed in range(3):
        assert judged(spec, spec, seed).summary == "They allow every move."


def test_a_seat_that_other_rules_would_skip_is_refused_by_the_rule_that_blocks_it():
    assert judged(SMALL, f"{SMALL},cramped").forbidden.reason == "the piece has no room"


@pytest.mark.parametrize("spec", [SMALL, "bazaar"])
def test_where_other_rules_would_give_a_seat_more_turns_no_later_card_is_held_against_them(spec):
    found = judged(f"{spec},cramped", spec)
    assert found.outcome == "unknown"
    assert "Player 2 would not have been blocked" in found.summary
