"""Decisions that everyone makes at once."""

from dataclasses import dataclass
from itertools import product
from random import Random

import pytest

from gridwright import (
    AtOnce,
    Avoid,
    Board,
    Decision,
    Deck,
    ExtraTurn,
    Game,
    Grown,
    OneOf,
    Place,
    PluginError,
    Registry,
    Round,
    RulesError,
    load_rules,
)
from gridwright.engine import Replay, scene
from tests.support.everything import every_plugin, plugin

PLUGINS = every_plugin()


def game_with(*, at_once=True, per_seat=True, players=3, **hooks):
    usual = {
        "setup": lambda: [Board(3, 3, per_seat=per_seat)],
        "turn_steps": lambda seat: [Place(seat)],
        "placement_rules": lambda: [Grown(range(1, 2), 99)],
        "score": lambda state, seat: state.grid.count(state.pieces[seat]),
    }
    module = plugin(Game("own", sheet={}, players=(1, 2, 3), at_once=at_once), **usual | hooks)
    return Replay(load_rules("own", Registry([module])), players)


def play(game, *actions):
    for action in actions:
        game.play(action)
    return game


@dataclass(frozen=True)
class Bid(Decision):
    verb = "bid"

    def choices(self, state):
        return OneOf([1, 2, 3])

    def play(self, state, choice):
        return state.put("bid", choice, seat=self.seat)


def test_nobody_sees_an_answer_of_another_until_all_have_given_theirs():
    game = play(game_with(), "place a1", "place b1", "place c1", "place a2", "place b2")
    assert game.actions_seen_by(None) == ["place a1", "place b1", "place c1", "place ?", "place ?"]
    assert game.actions_seen_by(1)[3:] == ["place ?", "place b2"]
    assert [scene(game, seat)["scores"] for seat in (None, 0, 1, 2)] == [[1, 1, 1], [2, 1, 1], [1, 2, 1], [1, 1, 1]]
    assert scene(game, 0)["decision"]["input"] is None
    assert scene(game, 2)["decision"]["input"]
    game.play("place c2")
    assert game.actions_seen_by(None) == game.actions
    assert scene(game)["scores"] == [2, 2, 2]


def test_all_that_a_seat_is_shown_is_the_same_whatever_the_others_chose():
    def shown(first, second, viewer):
        game = play(game_with(), f"place {first}", f"place {second}")
        return repr([scene(game, viewer, step) for step in range(3)]), game.rules.view(game.state, viewer)

    cells = ["a1", "b2", "c3"]
    assert len({shown(first, second, viewer) for first, second, viewer in product(cells, cells, [2])}) == 1
    assert len({shown(first, second, viewer) for first, second, viewer in product(cells, cells, [None])}) == 1
    assert len({shown(first, "a1", 1) for first in cells}) == len({shown("a1", second, 0) for second in cells}) == 1


def test_a_replay_shows_each_answer_of_a_round_that_is_over():
    game = play(game_with(), "place a1", "place b1", "place c1", "place a2")
    assert [scene(game, step=step)["scores"] for step in (1, 2, 4)] == [[1, 0, 0], [1, 1, 0], [1, 1, 1]]


def test_what_a_seat_may_do_does_not_depend_on_answers_that_are_still_hidden():
    def no_copying(state):
        taken = sum({state.grid.at(*state.grid.position(placed.cells)) for placed in state.placed})
        return [Grown(range(1, 2), 99), Avoid(taken, "may not be where anyone's is")]

    game = play(game_with(placement_rules=no_copying), "place a1", "place a1", "place b1")
    assert len(list(game.rules.legal_actions(game.state))) == 7


def test_a_seat_sees_its_own_earlier_steps_and_the_end_waits_for_the_round():
    game = game_with(
        after_action=lambda state, seat: [ExtraTurn(seat)] if state.placed[-1].cells & state.grid.named("b2") else [],
        end=lambda state: any(state.grid.count(cells) >= 2 for cells in state.pieces),
    )
    play(game, "place b2")
    assert game.rules.to_move(game.state) == 0
    assert len(list(game.rules.legal_actions(game.state))) == 8
    play(game, "place a1", "place a1")
    assert not game.rules.is_over(game.state)
    assert game.rules.winners(play(game, "place a1").state) == [0]


def test_a_card_that_one_seat_takes_from_its_row_does_not_show_in_what_another_sees_of_the_deck():
    deck = Deck("cards", ["ace", "ace", "king", "king"])
    hooks = {
        "round_steps": lambda state: map(deck.draw, state.seats),
        "turn_steps": lambda seat: [Place(seat), deck.discard(seat)],
    }
    game = play(game_with(**hooks), "draw ace", "draw king", "draw king", "place a1", "place a1")
    assert [deck.left(game.rules.view(game.state, seat)) for seat in range(3)] == [["ace"]] * 3


def test_there_is_no_first_mover_and_no_order_to_change():
    game = play(game_with(), "place a1")
    assert game.first is None
    assert game.state.first is None
    with pytest.raises(RulesError, match="everyone plays at once"):
        game_with(seat_order=lambda order: [Round(order)])


def test_two_seats_that_take_one_cell_at_once_are_a_fault_of_the_rules():
    with pytest.raises(PluginError, match="took the same cell"):
        play(game_with(per_seat=False), "place a1", "place a1")


def test_a_game_of_turns_can_have_some_decisions_at_once():
    game = play(game_with(at_once=False, round_steps=lambda state: [AtOnce(map(Bid, state.seats))]), "bid 3", "bid 1")
    assert game.actions_seen_by(1) == ["bid ?", "bid 1"]
    assert [game.rules.view(game.state, 1).get("bid", seat=seat) for seat in range(3)] == [None, 1, None]
    assert not game.has_shown_secrets(1)
    play(game, "bid 2", "place a1")
    assert game.actions_seen_by(None) == game.actions
    assert game.first == 0
    assert game.has_shown_secrets(2)
    assert not game.has_shown_secrets(3)


@pytest.mark.parametrize(("spec", "players"), [("fill-up,size=5", 4), ("tape-worm", 4), ("tape-worm,rough-tear", 3)])
def test_a_seat_is_asked_the_same_before_its_time_as_when_it_comes(spec, players):
    rules, rng, compared = load_rules(spec, PLUGINS), Random(0), 0
    game, early = Replay(rules, players), {}
    while not rules.is_over(game.state):
        for seat in game.state.seats:
            if ahead := game.ahead(seat):
                asked = scene(ahead, seat)
                early.setdefault(seat, []).append((asked["turn"], asked["decision"], asked["board"]))
                ahead.play(rules.random_action(ahead.state, rng))
                assert rules.to_move(ahead.state) is None
                assert not rules.is_over(ahead.state)
        for asked in early.pop(rules.to_move(game.state), []):
            now = scene(game, rules.to_move(game.state))
            assert asked == (now["turn"], now["decision"], now["board"])
            compared += 1
        game.play(rules.random_action(game.state, rng))
    assert compared >= players - 1
    assert not early


def test_the_view_of_a_seat_that_is_deciding_says_that_its_answer_is_a_secret_and_holds_no_other():
    games = [play(game_with(), f"place {cell}") for cell in ("a1", "b2")]
    rules, (one, other) = games[0].rules, (game.rules.view(game.state, 1) for game in games)
    assert rules.secret_to(one) == 1
    assert one.pieces == other.pieces == (0, 0, 0)
    assert rules.view(one, 0).pieces == (0, 0, 0)
