"""The altered states and the fingerprints that searches and checks ask the engine for."""

from gridwright import Place
from gridwright.engine import fingerprint, with_layout_of, with_placements_reversed, with_step
from tests.support.everything import played

TWO_TURNS = "roll 1; place a1; roll 2; place h8 h7"


def test_another_step_changes_what_is_asked_and_nothing_else():
    game = played("shape-wars:bare", "roll 1")
    rules, state = game.rules, game.state.then(Place(0, 3))
    changed = with_step(state, Place(0, 2))
    assert rules.step(rules.apply(changed, "place a1 a2")) == Place(0, 3)
    assert with_step(changed, rules.step(state)) == state


def test_another_layout_keeps_the_turn_and_its_step():
    early, late = played("shape-wars:bare", "roll 1"), played("shape-wars:bare", TWO_TURNS)
    mixed = with_layout_of(early.state, late.state)
    assert (mixed.pieces, mixed.placed) == (late.state.pieces, late.state.placed)
    assert (mixed.turn, early.rules.step(mixed)) == (1, early.rules.step(early.state))
    assert "place a2" in map(str, early.rules.legal_actions(mixed))


def test_reversed_placements_leave_the_board_as_it_was():
    state = played("shape-wars:bare", TWO_TURNS).state
    other = with_placements_reversed(state)
    assert ([placement.seat for placement in other.placed], other.pieces) == ([1, 0], state.pieces)
    assert with_placements_reversed(other) == state


def test_a_fingerprint_shows_that_a_stored_value_was_mutated():
    hand = {"cards": [1]}
    state = played("shape-wars:bare", "roll 1").state.put("hand", hand)
    before = fingerprint(state)
    assert fingerprint(state) == before
    hand["cards"].append(2)
    assert fingerprint(state) != before
