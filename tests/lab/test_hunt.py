from math import inf

import pytest

from gridwright import load_rules
from gridwright.engine.play.replay import Replay
from gridwright.engine.position.state import State
from gridwright.lab.hunt.quick import quick_lines
from gridwright.lab.hunt.search import quickest_lines
from gridwright.lab.simulation.plan import plan_for
from gridwright.lab.simulation.workers import Workers
from tests.support.ways_out import ALWAYS, can_place_again, with_ways_out


def hunted(spec, plugins, widest=32):
    """By width and not by time, so that the result is the same on any machine."""
    return quickest_lines(
        Workers(plugins), plan_for(load_rules(spec, plugins), ["greedy"], 1), inf, lambda *_: None, widest
    )


def without_history(state):
    layout, clock, *steps = state._fields()
    return State(layout._replace(placed=()), clock._replace(round=0), *steps)


def has_played_little(state, seat):
    return 2 * state.pieces[seat].bit_count() < min(state.game.pieces, state.game.size**2 / 2)


def exhaustive(rules, most):
    """The fewest turns to a shut-out, by trying every roll, shape and way out."""
    fewest, layer = inf, {(rules.start(2), 0, 0, 0)}
    while layer:
        following = set()
        for state, *taken, counted in layer:
            taken[state.owner] += state.turn != counted
            # Neither this turn nor the other seat's next could give a quicker line.
            if min(taken[state.owner], taken[1 - state.owner] + 1) > min(most, fewest - 1):
                continue
            seat = rules.to_move(state)
            for action in rules.legal_actions(state):
                after = rules.apply(state, action)
                if (
                    seat is not None
                    and rules.is_blocked(after, 1 - seat)
                    and not rules.is_blocked(state, 1 - seat)
                    and has_played_little(after, 1 - seat)
                    and not (rules.is_over(after) and has_played_little(after, seat))
                    and not can_place_again(rules, after, 1 - seat)
                ):
                    fewest = min(fewest, taken[seat])
                elif not rules.is_over(after) and not rules.is_blocked(after, 1 - after.owner):
                    following.add((without_history(after), *taken, state.turn))
        layer = following
    return fewest if fewest <= most else None


@pytest.mark.slow
@pytest.mark.parametrize(
    ("spec", "turns"),
    [
        ("bare,size=4,die=3", 2),
        ("bare,size=4,die=2,opposite-corners", 4),
        ("session-3,size=6,die=2", 3),
        ("session-3,size=5,die=3", 2),
        ("session-2,size=4,die=5", 1),
        ("bare,size=4,die=2,pieces=2", None),
    ],
)
def test_the_line_is_as_short_as_exhaustive_search_finds(spec, turns, plugins):
    line = hunted(f"shape-wars:{spec}", plugins).quickest
    assert exhaustive(load_rules(f"shape-wars:{spec}", plugins), turns or 3) == (line and line.turns) == turns


@pytest.mark.parametrize(
    ("spec", "turns"),
    [
        ("shape-wars:session-2", 2),
        ("shape-wars:session-3", 2),
        ("tape-worm:bare", 1),
        ("tape-worm:bare,width=12,height=12,segments=2", 1),
    ],
)
def test_a_line_replays_to_a_blocked_seat(spec, turns, plugins):
    line = hunted(spec, plugins, widest=8).quickest
    game = Replay(load_rules(spec, plugins), 2, line.actions)
    assert (line.turns, game.rules.is_blocked(game.state, line.victim), game.moves[-1].seat) == (
        turns,
        True,
        line.blocker,
    )


@pytest.mark.slow
def test_a_way_out_ends_the_quick_shut_out_for_exhaustive_search_too():
    rules = load_rules("shape-wars:bare,size=4,die=3,again-by-extra", with_ways_out())
    line = quick_lines(Workers(with_ways_out()), plan_for(rules, ["greedy"], 1), 8, lambda: None).quickest
    assert (exhaustive(rules, 2), line) == (None, None)


@pytest.mark.parametrize("way", ALWAYS)
def test_the_two_turn_block_is_not_found_where_a_blocked_player_may_start_again(way):
    def found(spec):
        plan = plan_for(load_rules(spec, plugins := with_ways_out()), ["greedy"], 1)
        return quick_lines(Workers(plugins), plan, 4, lambda: None).quickest

    assert (found("shape-wars:session-2").turns, found(f"shape-wars:session-2,{way}")) == (2, None)


@pytest.mark.parametrize("way", ["coin-toss,coin-toss.uses=1", "again-once", "opposite-corners,safe-home"])
def test_a_line_leaves_its_victim_no_way_out(way):
    spec, plugins = f"shape-wars:bare,size=4,{way}", with_ways_out()
    line = hunted(spec, plugins, widest=8).quickest
    game = Replay(load_rules(spec, plugins), 2, line.actions)
    assert not can_place_again(game.rules, game.state, line.victim)
