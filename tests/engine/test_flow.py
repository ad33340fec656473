"""Turns, rounds and the end, and what happens when plugins give different answers."""

from dataclasses import dataclass
from random import Random

import pytest

from gridwright import (
    Board,
    Decision,
    Extra,
    First,
    IllegalAction,
    Instead,
    Place,
    PluginError,
    Round,
    hookimpl,
    load_rules,
)
from gridwright.engine import idle_rules
from gridwright.engine.play.replay import Replay
from gridwright_shape_wars.game import Roll
from tests.support.everything import legal, played, variant, with_variants

BLOCKED = "roll 1; place a1; roll 3; place a4 a3 a2; roll 1; place b1; roll 3; place b2 c2 c1"
"""On a board of 4, this leaves the first seat blocked and the second not."""


@dataclass(frozen=True)
class Say(Decision):
    verb = "say"


@dataclass(frozen=True)
class OtherRoll(Roll):
    pass


def play(script="", spec="shape-wars:bare", **variants):
    plugins = with_variants(*(variant(name, **hooks) for name, hooks in variants.items()))
    return played(",".join([spec, *variants]), script, plugins=plugins)


def instead(step, **stage):
    return {"turn_steps": hookimpl(**stage)(lambda seat: [Instead("roll", step(seat))])}


def test_instead_swaps_a_step():
    assert legal(play(mine=instead(Say))) == {"say"}


def test_a_lone_instead_has_nothing_to_swap_so_the_blocked_seat_is_skipped():
    game = play(BLOCKED, "shape-wars:bare,size=4", mine={"blocked_steps": lambda seat: [Instead("end", Say(seat))]})
    assert (game.rules.is_blocked(game.state, 0), game.state.owner) == (True, 1)


def test_instead_swaps_a_blocked_seats_step():
    hooks = {"blocked_steps": lambda seat: [Instead("end", Say(seat))]}
    script = BLOCKED.replace("; roll 1; place b1", "; end; roll 1; place b1; end") + "; end"
    assert legal(play(script, "shape-wars:bare,size=4,coin-toss", mine=hooks)) == {"say"}


def test_two_different_insteads_are_refused_unless_one_is_marked_to_come_first():
    with pytest.raises(PluginError, match=r'the plugins one and two clash: .* instead of "roll"'):
        play(one=instead(Say), two=instead(Place))
    assert legal(play(one=instead(Place), two=instead(Say, tryfirst=True))) == {"say"}
    assert legal(play(one=instead(Say), two=instead(Say))) == {"say"}


@pytest.mark.parametrize(("one", "two"), [(Say, OtherRoll), (OtherRoll, Say)])
def test_another_kind_of_roll_can_still_be_swapped_for_no_roll(one, two):
    assert legal(play(one=instead(one), two=instead(two))) == {"say"}


@pytest.mark.parametrize("kind", [First, Round])
def test_two_different_orders_are_refused_by_name(kind):
    with pytest.raises(PluginError, match=f"the plugins one and two clash: .* {kind.__name__}"):
        play(one={"seat_order": lambda: [kind([1])]}, two={"seat_order": lambda: [kind([0])]})
    assert play(one={"seat_order": lambda: [kind([1])]}, two={"seat_order": lambda: [kind([1])]}).state.owner == 1


@pytest.mark.parametrize("answer", [First([]), Round([]), Round([0, 2]), (1, 0)])
def test_an_order_that_cannot_be_followed_is_refused(answer):
    with pytest.raises(PluginError, match="the plugin mine failed"):
        play(mine={"seat_order": lambda: [answer]})


def test_a_round_may_give_a_seat_two_turns():
    game = play("roll 1; place a1; roll 1; place a2; roll 1; place h8", mine={"seat_order": lambda: [Round([0, 0, 1])]})
    assert [move.seat for move in game.moves[1::2]] == [0, 0, 1]


@pytest.mark.parametrize("spec", ["shape-wars:bare,size=4", "shape-wars:session-3,size=5", "tape-worm"])
def test_a_game_ends_in_the_round_and_turn_of_its_last_action(spec):
    rules = load_rules(spec)
    for seed in range(30):
        game, rng = Replay(rules, 2), Random(seed)
        while not rules.is_over(game.state):
            game.play(rules.random_action(game.state, rng))
        assert (game.state.round, game.state.turn) == (game.moves[-1].before.round, game.moves[-1].before.turn)


def extra(verb, play=lambda state: state):
    return {"extra_actions": lambda: [Extra(verb, verb, play)]}


def test_one_verb_cannot_be_two_actions():
    with pytest.raises(PluginError, match='the plugins one and two clash: "wait"'):
        play("roll 1", one=extra("wait"), two=extra("wait"))
    with pytest.raises(PluginError, match='the plugin mine failed: "place"'):
        play("roll 1", mine=extra("place"))


def test_an_extra_called_pass_is_played():
    assert play("roll 1; pass", mine=extra("pass", lambda state: state.retire(0))).state.retired == {0}


def test_a_variants_board_leaves_the_games_idle_and_clashes_with_another_variants():
    game = play("roll 1; place e5", mine={"setup": lambda: [Board(5, 5)]})
    assert idle_rules(game, {"board", "mine"}) == {"board"}
    with pytest.raises(PluginError, match="one and two clash: each lays out another board"):
        play(one={"setup": lambda: [Board(5, 5)]}, two={"setup": lambda: [Board(6, 6)]})


def test_a_size_binds_listed_shapes_too():
    game = play(spec="duo:bare", mine={"turn_steps": lambda seat: [Instead("place", Place(seat, 2))]})
    assert legal(game) == {"place e4 e5", "place d5 e5", "place e5 f5", "place e5 e6"}
    with pytest.raises(IllegalAction, match="the piece must cover 2 cells"):
        game.play("place e5")
