from collections import Counter

import pytest

from gridwright import Board, Deck, Game, IllegalAction, Place, Polyomino, Tray
from gridwright.engine import Replay, boxes
from gridwright.playtest.bench.bench import Bench
from gridwright.playtest.reports.printing import print_out
from gridwright.playtest.rules import rule_sets
from gridwright_api.drawing.geometry import cells_of
from gridwright_api.drawing.own_boards import each_board
from tests.support.everything import plugin, variant, with_variants


@pytest.mark.parametrize(
    "spec",
    [
        *("shape-wars", "shape-wars:bare", "shape-wars:session-1", "shape-wars:session-2,two-dice"),
        *("shape-wars,wrap,walls", "shape-wars,keep-out", "shape-wars:bare,sized,reach-for", "duo,leave-a-move"),
        *("tape-worm", "tape-worm:pennies", "tape-worm:digital", "duo", "hex", "reversi", "domineering"),
        *("fill-up", "fill-up,size=5,blots=6", "bazaar", "bazaar,coins=0"),
    ],
)
def test_the_rules_allow_one_example_and_refuse_the_other_for_the_reason_given(bench, spec):
    example, rules = print_out(bench, spec).example, bench.rules(spec)
    assert example == print_out(bench, spec).example
    before = Replay(rules, rules.player_counts[0], example.actions).state
    with pytest.raises(IllegalAction) as refusal:
        rules.apply(before, example.illegal.action)
    assert str(refusal.value) == example.illegal.refusal
    placed = rules.apply(before, example.legal.action).placed[-1]
    assert example.legal.picture["placed"][-1] == {"seat": placed.seat, "cells": boxes(before.grid, placed.cells)}


def test_a_game_without_shapes_shows_a_cell_that_a_piece_may_not_go_to(bench):
    example = print_out(bench, "amazons").example
    assert [example.this_turn[0][:4], example.legal.action[:4], example.illegal.action[:4]] == ["lift", "land", "land"]
    assert example.illegal.refusal == "go in a straight or diagonal line, over empty cells"


@pytest.mark.parametrize(
    ("spec", "reason"), [("fill-up", "neither card shows that piece"), ("bazaar,coins=0", "and you have 0")]
)
def test_the_example_of_a_row_takes_a_piece_that_is_not_to_be_had(bench, spec, reason):
    assert print_out(bench, spec).example.illegal.refusal.endswith(reason)


def test_there_is_no_example_with_a_rule_in_words(bench):
    rule_sets.save(bench, "Wordy", "duo", tweaks=["Keep off the edge"])
    wordy = print_out(bench, "@wordy")
    assert (wordy.example, len(wordy.cut_outs)) == (None, 2)


def test_a_plugin_that_crashes_in_play_still_has_its_rules_printed(bench):
    crashing = variant("crashing", placement_rules=lambda state: [] if state.round < 2 else 1 / 0)
    printed = print_out(Bench(bench.journal, with_variants(crashing)), "shape-wars,crashing")
    assert (printed.example, printed.cut_outs) == (None, [])
    assert "The rule of crashing." in [line.text for line in printed.lines]


@pytest.mark.parametrize(
    ("spec", "seats", "sizes"),
    [
        ("duo", 2, {1: 1, 2: 1, 3: 2, 4: 5, 5: 12}),
        ("shape-wars,pieces=20,more-players", 4, {1: 20}),
        ("shape-wars,size=6,pieces=35", 2, {1: 35}),
        ("domineering", 2, {2: 16}),
        ("reversi", 2, {1: 64}),
        ("amazons", 2, {1: 4}),
    ],
)
def test_each_seat_gets_its_pieces(bench, spec, seats, sizes):
    assert [Counter(map(len, own.pieces)) for own in print_out(bench, spec, seats).cut_outs] == [sizes] * seats


TWENTY = Counter(piece.form for piece in Polyomino.of_sizes(2, 3, 4, 5))


def pieces(printed):
    return {own.seat: Counter(own.pieces) for own in printed.cut_outs}


@pytest.mark.parametrize(
    ("spec", "players", "expected", "cards"),
    [
        ("fill-up", 1, {None: TWENTY}, 20),
        ("fill-up", 3, dict.fromkeys(range(3), TWENTY), 20),
        ("bazaar", 4, {None: TWENTY + TWENTY}, 40),
    ],
)
def test_pieces_on_cards_are_shared_unless_several_seats_can_use_one_card(bench, spec, players, expected, cards):
    printed = print_out(bench, spec, players)
    assert (pieces(printed), [len(deck.cards) for deck in printed.decks]) == (expected, [cards])


def test_a_card_that_stays_gets_as_many_pieces_as_a_board_holds(bench):
    deck = Deck("one.card", Polyomino.of_sizes(2))
    game = plugin(
        Game("one", sheet={"board": "A board."}, players=[1]),
        setup=lambda: [Board(4, 4), deck.draw()],
        turn_steps=lambda seat: [Place(seat)],
        placement_rules=lambda state: [Tray(state.grid, deck.row(state))],
    )
    assert pieces(print_out(Bench(bench.journal, with_variants(game)), "one")) == {0: {deck.cards[0].form: 8}}


def test_a_deck_that_is_first_drawn_from_late_is_found(bench):
    deck = Deck("events.cards", ["Rain", "Sun", 7])
    events = variant("events", round_steps=lambda state: [deck.draw()] * (state.round == 5))
    assert print_out(Bench(bench.journal, with_variants(events)), "duo,events").decks == [deck]


@pytest.mark.parametrize(
    ("spec", "players", "expected"),
    [
        ("duo", None, ["These pages are for 2 players, and have 1 board and 42 pieces."]),
        (
            "bazaar",
            3,
            [
                "These pages are for 3 players, and have 3 boards, 40 pieces and 40 cards.",
                "You also need 9 counters for “Coins”.",
            ],
        ),
        ("fill-up,blots=0", 1, ["These pages are for 1 player, and have 1 board, 20 pieces and 20 cards."]),
        (
            "fill-up",
            2,
            [
                "These pages are for 2 players, and have 2 boards, 40 pieces and 20 cards.",
                "What is laid out at random is already drawn on the printed boards.",
            ],
        ),
        (
            "shape-wars:bare,pieces=20,coin-toss",
            None,
            [
                "These pages are for 2 players, and have 1 board and 40 pieces.",
                "You also need a coin to toss and 6 counters for “Tosses left”.",
            ],
        ),
        (
            "amazons",
            None,
            [
                "These pages are for 2 players, and have 1 board and 8 pieces.",
                "You also need a pencil or counters to mark the cells that get closed.",
            ],
        ),
    ],
)
def test_the_rulebook_says_what_is_printed_what_to_bring_and_what_is_done(bench, spec, players, expected):
    assert [
        line.text for line in print_out(bench, spec, players).lines if line.key in ("printed", "to-bring", "laid-out")
    ] == expected


def test_each_seat_has_a_board_with_its_own_blots(client):
    board = client.get("/_/blank-board?rules=fill-up&players=6").json
    blots = [cells_of(own["barred"]) for own in each_board(board["picture"])]
    assert ([len(cells) for cells in blots], len(board["drawings"]), board["is_random"]) == ([2] * 6, 6, True)
    assert not client.get("/_/blank-board?rules=bazaar").json["is_random"]


@pytest.mark.parametrize("route", ["blank-board", "print-out"])
@pytest.mark.parametrize("players", [0, 5])
def test_a_number_of_players_that_cannot_play_is_refused(client, route, players):
    reply = client.get(f"/_/{route}?rules=bazaar&players={players}")
    assert 400 <= reply.status_code < 500
    assert f"for 2, 3 or 4 players, not {players}" in reply.text


def test_strips_whose_length_players_choose_are_the_longest_allowed(bench):
    found = print_out(bench, "tape-worm,tape=2,segments=3", 4).cut_outs
    assert [(own.strips, own.cut_to_length) for own in found] == [([(2, 44)] * 3, True)] * 4


def test_the_title_is_the_game_and_the_version(bench):
    rule_sets.save(bench, "v2", "hex,size=7")
    titles = [print_out(bench, spec) for spec in ("duo", "duo,handicap", "tape-worm:bare", "@v2")]
    assert [(printed.title, printed.version) for printed in titles] == [
        ("Duo", ""),
        ("Duo", "+ handicap"),
        ("Tape Worm", "bare"),
        ("Hex", "v2"),
    ]
