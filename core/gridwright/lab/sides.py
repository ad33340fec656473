"""Sides: the seats that win or lose as one. Without teams, each seat is a side."""

from collections.abc import Sequence
from math import fsum

from ..engine import Seat, Side


def sides_by_team(teams: Sequence[str | None], together: bool) -> list[Side]:
    """Everyone in a co-operative game; or else each team, and each seat whose team is None."""
    if together:
        return [tuple(range(len(teams)))]
    sides: dict[str | Seat, list[Seat]] = {}
    for seat, team in enumerate(teams):
        sides.setdefault(seat if team is None else team, []).append(seat)
    return [tuple(side) for side in sides.values()]


def side_scores(scores: Sequence[float | None], sides: Sequence[Side]) -> list[float] | None:
    """Each side's score, from those written beside the seats. None if one is missing, or they could mean two things.

    A team's score is given once or repeated for each member. Where members' scores differ they are added up, but only
    between teams of one size.
    """
    given = [[score for seat in side if (score := scores[seat]) is not None] for side in sides]
    if all(len(it) == 1 for it in given):
        return [it[0] for it in given]
    if None in scores:
        return None
    if all(len(set(it)) == 1 for it in given):
        return [it[0] for it in given]
    # Rounded, so that 0.1 + 0.2 ties with 0.3 + 0.
    return [round(fsum(it), 6) for it in given] if len({len(side) for side in sides}) == 1 else None


def sides_with(seats: Sequence[Seat], sides: Sequence[Side]) -> list[Side]:
    """The sides that hold any of these seats."""
    return [side for side in sides if any(seat in seats for seat in side)]
