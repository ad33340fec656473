from dataclasses import dataclass

import pytest

from gridwright import Board, Chance, Deck, Game, OneOf, Place, Polyomino, Tray
from gridwright.playtest.bench.bench import Bench
from gridwright.playtest.reports.printing import print_out
from tests.support.everything import every_plugin, plugin, with_variants

CORNER, ELL = Polyomino("corner", "##/#"), Polyomino("ell", "###/#")
CARDS = Deck("terse.cards", ["Rain", "Sun"])


@dataclass(frozen=True)
class Weather(Chance):
    verb = "weather"
    look = "die"

    faces: tuple[int, ...] = (1, 2, 3, 4)

    def choices(self, state):
        return OneOf(self.faces)

    def play(self, state, choice):
        return state


def added(bench, sheet=(), pieces=(CORNER, ELL), steps=(), players=2, **hooks):
    """What a print-out adds to a game's own sheet: each line's heading and text, by key."""
    game = plugin(
        Game("terse", sheet={"board": "A board.", **dict(sheet)}, players=[players]),
        setup=lambda: [Board(4, 4)],
        round_steps=lambda: list(steps),
        turn_steps=lambda seat: [Place(seat)],
        placement_rules=lambda state: [Tray(state.grid, pieces)],
        score=lambda state, seat: state.pieces[seat].bit_count(),
        **hooks,
    )
    bench = Bench(bench.journal, with_variants(game))
    own = {"printed", *(line.key for line in bench.snapshot("terse").sheet)}
    return {line.key: (line.section, line.text) for line in print_out(bench, "terse").lines if line.key not in own}


def test_a_terse_sheet_is_filled_out_with_what_the_engine_knows(bench):
    assert added(bench, steps=[Weather(), CARDS.draw()]) == {
        "to-bring": ("What you need", "You also need one 4-sided die."),
        "shuffling": ("Set-up", "Shuffle the cards, and lay them face down."),
        "turning": ("Your turn", "Pieces may be turned and flipped."),
        "end": ("The end", "If you cannot place a piece, you are skipped. The game ends when nobody can."),
        "winners": ("Scoring", "The highest score wins. A tie is a shared win."),
    }


def test_what_a_sheet_says_in_its_own_words_is_not_said_again(bench):
    sheet = {
        "kit": "Bring a d4. Shuffle the deck. You may rotate a piece.",
        "end": "Play until the board is full.",
        "victory": "Whoever covers most wins.",
    }
    assert added(bench, sheet, steps=[Weather(), CARDS.draw()]) == {}


def test_the_cores_ending_and_winner_are_not_claimed_where_a_hook_or_a_lone_player_overrules_them(bench):
    assert set(added(bench, end=lambda state: state.round > 1, winners=lambda: [0])) == {"turning"}
    alone = added(bench, players=1)
    assert ("winners" in alone, alone["end"][1]) == (False, "The game ends when you cannot place a piece.")


def test_an_unusual_die_a_fixed_piece_and_decks_of_like_names_are_told_apart(bench):
    fixed = Polyomino("bar", "###", turns=False, flips=False)
    steps = [Weather((0, 0, 1)), CARDS.draw(), Deck("events.cards", [1, 2]).draw()]
    lines = added(bench, pieces=(CORNER, ELL, fixed), steps=steps)
    assert [lines[key][1] for key in ("to-bring", "turning", "shuffling")] == [
        "You also need a die that rolls 0, 0 or 1.",
        "The piece “bar” may not be turned or flipped. Other pieces may be turned and flipped.",
        "Sort the cards into their decks, “Terse cards” and “Events cards”. Shuffle each, and lay it face down.",
    ]


@pytest.mark.parametrize("spec", [*every_plugin().games, "shape-wars,two-dice", "tape-worm:pennies"])
def test_a_bundled_game_needs_no_line_added(bench, spec):
    own = {"printed", "laid-out", *(line.key for line in bench.snapshot(spec).sheet)}
    extra = [line for line in print_out(bench, spec).lines if line.key not in own]
    assert [line.text for line in extra if line.key != "to-bring" or " die" in line.text] == []
