"""What the form for a game on paper shows while it is filled in: its sides, its ticks, and what it still lacks."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from gridwright.engine import Seat, sides_with
from gridwright.journal.records import Session
from gridwright.playtest.sessions import results
from gridwright.playtest.sessions.result_words import outcome, seat_names, side_name


def result_reply(typed: Session, ticked: Sequence[Seat] | None, stored: Session | None) -> dict[str, Any]:
    """`ticked` is None while the ticks follow the scores. `stored` is the session that is being corrected.

    The winners in `typed` are the stored ones, who stay ticked where the scores cannot say.
    """
    session = results.with_sides(typed)
    sides, implied = results.sides_of(session), results.implied_winners(session)
    if ticked is None:
        ticked = implied if implied or len(sides) == 1 else results.winning_seats(session)
    players = [replace(player, winner=seat in ticked) for seat, player in enumerate(session.players)]
    saved = results.settled(replace(session, players=players, winner_recorded=True))
    winners, remarks = results.winning_seats(saved), []
    if len(sides) > 1 and sides != results.sides_of(typed):
        remarks.append(" against ".join(side_name(side, seat_names(session)) for side in sides))
    if len(sides_with(winners, sides)) > 1:
        remarks.append(outcome(saved))
    return {
        "sides": sides,
        "winners": winners,
        "follows_scores": winners == implied,
        "remarks": " ".join(f"{remark}." for remark in remarks),
        "missing": None if winners else _missing(session, stored),
    }


def _missing(session: Session, stored: Session | None) -> str | None:
    """What to ask for before a game with no winner is saved, unless nobody won it."""
    if results.implied_winners(session):
        return "Tick who won. If everyone lost, tick “Nobody won”, under “Teams, roles and more”."
    if stored:
        return None
    sides = results.sides_of(session)
    is_scored = all(any(session.players[seat].score is not None for seat in side) for side in sides)
    if len(sides) == 1:
        return None if is_scored else "Say whether it was won or lost, or give a score."
    if not results.is_on_points(session.snapshot):
        return "Tick who won."
    if is_scored:
        return "These scores could be each player's or each team's, so tick who won."
    return "Give everyone a score, or tick who won."
