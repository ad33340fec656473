"""Who sits at the table, and who plays on whose side."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple, TypeAlias

Seat: TypeAlias = int
"""A player's place at the table, counted from 0."""

Side: TypeAlias = tuple[Seat, ...]
"""Seats that win or lose together. Without teams, each seat is a side."""

MOST_SEATS = 8


class Seating(NamedTuple):
    sides: tuple[Side, ...]
    round_from: tuple[tuple[Seat, ...], ...]
    """For each seat, all the seats in the order of a round that it starts."""
    opponents: tuple[tuple[Seat, ...], ...]


@cache
def seating_of(players: int, teams: Sequence[Side]) -> Seating:
    """A team's seats that are not in play are left out, and a seat that is in no team plays alone."""
    seats = range(players)
    team_of = {seat: team for team in teams for seat in team}
    side_of = [tuple(it for it in seats if it in team_of.get(seat, (seat,))) for seat in seats]
    rounds = tuple(tuple((seat + ahead) % players for ahead in seats) for seat in seats)
    opponents = tuple(tuple(it for it in rounds[seat] if it not in side_of[seat]) for seat in seats)
    return Seating(tuple(dict.fromkeys(side_of)), rounds, opponents)
