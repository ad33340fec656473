"""Decks, the steps that begin a round, and rows of pieces on offer."""

from collections import Counter
from dataclasses import dataclass
from random import Random

import pytest

from gridwright import (
    Board,
    Deck,
    Effect,
    Game,
    Holding,
    IllegalAction,
    Offer,
    Place,
    PluginError,
    Polyomino,
    Registry,
    Tray,
    load_rules,
)
from gridwright.checking.audit import audit
from gridwright.engine import Replay, scene
from tests.support.everything import plugin

DECK = Deck("cards", ["ace", "ace", "ace", "king"])
ONE, TWO, LONG = Polyomino("one", "#"), Polyomino("two", "##"), Polyomino("long", "####")


def game_with(*actions, pieces=(ONE,), **hooks):
    usual = {
        "setup": lambda: [Board(3, 3)],
        "turn_steps": lambda seat: [Place(seat)],
        "placement_rules": lambda state: [Tray(state.grid, pieces)],
        "score": lambda state, seat: state.grid.count(state.pieces[seat]) - state.get("paid", 0, seat=seat),
    }
    return Replay(load_rules("own", Registry([plugin(Game("own", sheet={}), **usual | hooks)])), 2, actions)


def legal(game):
    return [str(action) for action in game.rules.legal_actions(game.state)]


def test_a_card_that_is_drawn_does_not_come_again_and_an_empty_deck_is_skipped():
    game = game_with("draw KING", round_steps=lambda: [DECK.discard(), DECK.draw(), DECK.draw(), DECK.draw()])
    assert legal(game) == ["draw ace"]
    with pytest.raises(IllegalAction, match="king has been drawn already"):
        game.play("draw king")
    for action in ["draw ace", "draw ace", "place a1", "place a2", "draw ace"]:
        game.play(action)
    assert (DECK.row(game.state), DECK.left(game.state), game.rules.to_move(game.state)) == (("ace",), [], 0)


def test_each_card_that_is_left_is_as_likely_as_the_next():
    game, rng = game_with("draw ace", round_steps=lambda: [DECK.draw()] * 2), Random(0)
    drawn = Counter(str(game.rules.random_action(game.state, rng)) for _ in range(3000))
    assert drawn["draw king"] == pytest.approx(1000, abs=80)


def test_a_secret_card_is_seen_only_by_its_seat_and_is_not_dealt_twice():
    game = game_with("draw king", setup=lambda seats: [Board(3, 3), *(DECK.draw(seat, secret=True) for seat in seats)])
    assert legal(game) == ["draw ace"]
    assert [game.actions_seen_by(seat) for seat in (0, 1)] == [["draw king"], ["draw ?"]]
    assert [DECK.row(game.rules.view(game.state, seat), 0) for seat in (0, 1)] == [("king",), ()]


def test_different_cards_need_different_names():
    with pytest.raises(PluginError, match='several are called "one"'):
        Deck("cards", [ONE, Polyomino("ONE", "##")])


def test_a_round_has_its_steps_before_any_turn_and_none_once_the_game_has_ended():
    hooks = {"round_steps": lambda: [DECK.draw()], "end": lambda state: state.round > 2}
    game = game_with("draw ace", "place a1", "place a2", "draw ace", "place a3", "place b1", **hooks)
    clocks = [(move.before.round, move.before.owner) for move in game.moves]
    assert clocks == [(1, None), (1, 0), (1, 1), (2, None), (2, 0), (2, 1)]
    assert game.rules.is_over(game.state)
    assert game.state.round == 2


def test_a_round_in_which_nobody_can_place_ends_only_a_game_with_no_ending_of_its_own():
    deck = Deck("pieces", [LONG, ONE])
    hooks = {
        "round_steps": lambda: [deck.discard(), deck.draw()],
        "placement_rules": lambda state: [Tray(state.grid, deck.row(state))],
    }
    assert legal(game_with("draw long", **hooks)) == []
    assert legal(game_with("draw long", **hooks, end=lambda state: state.round > 2)) == ["draw one"]


def test_two_pieces_of_one_shape_can_each_be_chosen():
    pieces = [Polyomino("cheap", "##"), Polyomino("dear", "#/#"), Polyomino("cheap", "##")]
    assert len(set(legal(game_with(pieces=pieces)))) == len(legal(game_with(pieces=pieces))) == 24
    game = game_with("place a1 a2", "place b1 b2 #2", "place c1 c2 #3", pieces=pieces)
    assert [placed.shape.piece for placed in game.state.placed] == ["cheap", "dear", "cheap"]
    assert game.actions == ["place a1 a2", "place b1 b2 #2", "place c1 c2"]


def test_a_row_shows_every_offer_with_the_reason_for_one_that_cannot_be_taken():
    row = [Offer(TWO, "5", "too dear"), Offer(TWO, "1"), Offer(TWO, "2"), Offer(LONG, "0"), Offer(ONE, "9", "no coins")]
    asked = scene(game := game_with(pieces=row), 0)["decision"]["input"]
    assert [(offer["label"], offer["refusal"]) for offer in asked["offers"]] == [
        ("5", "too dear"), ("1", None), ("2", None), ("0", "it fits nowhere"), ("9", "no coins"),
    ]  # fmt: skip
    assert Counter(shape["offer"] for shape in asked["shapes"]) == {1: 12, 2: 12}
    assert [game.rules.question(game.state).read(f"place a1 a2{mark}").choice.offer for mark in ("", " #3")] == [1, 2]
    for action, reason in [
        ("a1", "no coins"),
        ("a1 a2 #1", "too dear"),
        ("a1 a2 #9", "no piece"),
        ("a1 #0", "no piece"),
    ]:
        with pytest.raises(IllegalAction, match=reason):
            game.play(f"place {action}")


def test_the_points_of_a_placement_count_a_cost_that_follows_it():
    @dataclass(frozen=True)
    class Pay(Effect):
        seat: int

        def play(self, state):
            return state.put("paid", 5, seat=self.seat)

    game = game_with(pieces=[TWO], after_action=lambda seat: [Pay(seat)])
    assert {shape["points"] for shape in scene(game, 0)["decision"]["input"]["shapes"]} == {-3}


def test_what_lies_on_the_table_is_in_the_picture_with_its_labels():
    game = game_with(describe=lambda: [Holding(None, "Row", pieces=[Offer(TWO, "Free"), ONE, "Frost", 7])])
    [row] = scene(game)["board"]["holdings"]
    assert row["pieces"] == [((0, 0), (1, 0)), ((0, 0),), (), ()]
    assert (row["seat"], row["labels"]) == (None, ["Free", "", "Frost", "7"])


def test_hands_that_were_never_revealed_are_shown_once_the_game_is_over():
    hooks = {
        "setup": lambda seats: [Board(3, 3), *(DECK.draw(seat, secret=True) for seat in seats)],
        "describe": lambda state: [Holding(0, "Hand", pieces=DECK.row(state, 0))],
        "end": lambda state: state.round > 1,
    }
    game = game_with("draw king", "draw ace", "place a1", **hooks)
    assert scene(game, step=2)["board"]["holdings"] == []
    assert not game.has_shown_secrets(2)
    game.play("place a2")
    assert scene(game, step=2)["board"]["holdings"][0]["labels"] == ["king"]
    assert game.actions_seen_by(None) == game.actions
    assert game.has_shown_secrets(3)


def test_a_seat_that_is_skipped_for_its_secret_hand_is_no_leak():
    deck = Deck("pieces", [ONE, LONG] * 2)
    hooks = {
        "setup": lambda seats: [Board(3, 3), *(deck.draw(seat, secret=True) for seat in seats)],
        "placement_rules": lambda state, seat: [Tray(state.grid, deck.row(state, seat))],
    }
    faults = [audit(game_with(**hooks).rules, 2, str(seed)) for seed in range(12)]
    assert {fault.kind for fault in faults if fault} <= {"unplayable"}
