import pytest

from gridwright import Board, Extra, Game, Grown, Place, Registry
from gridwright.checking import conformance
from gridwright.checking.conformance import check
from tests.support.everything import plugin, variant

SEATINGS = [{"players": [2]}, {"players": [3]}, {"players": [1]}, {"sides": [(0, 1)]}]


def top_row(state, seat):
    return state.grid.count(state.pieces[seat] & state.grid.box(0, 0, 4, 1))


def paid_later(state, seat):
    """Only a seat's first piece counts, and only once the game is over."""
    is_over = len(state.placed) == 2 * len(state.seats)
    return state.grid.position(state.placed_by(seat)[0].cells)[0] if is_over else 0


def game(score, seating, **hooks):
    return plugin(
        Game("two-each", sheet={}, **seating),
        setup=lambda: [Board(4, 4)],
        turn_steps=lambda seat: [Place(seat)],
        placement_rules=lambda state, seat: [Grown(range(1, 2), 2 - state.pieces[seat].bit_count())],
        score=lambda state, seat: score(state, seat),
        **hooks,
    )


def skill_warnings(name, *modules):
    report = check(name, Registry(modules), games=4)
    assert (report.faults, report.notes) == ([], [])
    return [warning for warning in report.warnings if "no better than random" in warning]


@pytest.mark.parametrize("seating", SEATINGS)
def test_a_game_that_the_bot_cannot_see_into_is_a_warning_that_points_to_evaluate(seating):
    (warning,) = skill_warnings("two-each", game(paid_later, seating))
    assert "`evaluate`" in warning


@pytest.mark.parametrize("seating", SEATINGS)
def test_an_evaluate_hook_ends_the_warning(seating):
    def evaluate(state, seat):
        return sum(state.grid.position(first.cells)[0] for first in state.placed_by(seat)[:1])

    assert skill_warnings("two-each", game(paid_later, seating, evaluate=evaluate)) == []


def test_a_variant_is_warned_only_if_it_is_what_blinds_the_bot():
    later = variant("later", {"score"}, score=lambda state, seat: paid_later(state, seat))
    assert len(skill_warnings("later", game(top_row, {}), later)) == 1
    assert skill_warnings("bonus", game(paid_later, {}), variant("bonus", score=lambda: 1)) == []


def test_too_few_games_are_a_note_and_no_warning(monkeypatch):
    monkeypatch.setattr(conformance, "_SECONDS_OF_BOT_PLAY", -1)
    report = check("two-each", Registry([game(paid_later, {})]))
    assert report.warnings == []
    assert "Note: The games were too few to tell" in str(report)


@pytest.mark.parametrize(("fine", "warnings"), [(9, 1), (0, 0)])
def test_an_extra_action_that_the_bot_takes_to_its_own_harm_is_a_warning(fine, warnings):
    """A loan pays three points at once, and any fine is only charged at the end."""

    def extra_actions(state, step):
        if not state.get("loan", seat=step.seat):
            yield Extra("borrow", "Borrow", lambda now: now.put("loan", 1, seat=step.seat).then(step))

    def score(state, seat):
        is_over = len(state.placed) == 2
        return top_row(state, seat) + state.get("loan", 0, seat=seat) * (3 - fine * is_over)

    report = check("two-each", Registry([game(score, {"players": [1]}, extra_actions=extra_actions)]), games=4)
    assert report.faults == []
    assert sum("--bot steady,no-borrow" in warning for warning in report.warnings) == warnings
