"""Who won, from the teams and scores that were written down. A side is a team, or a seat that has no team."""

from collections.abc import Sequence
from math import fsum

from .seating import Seat, Side


def sides_by_team(teams: Sequence[str | None], together: bool = False) -> list[Side]:
    """Everyone in a co-operative game; or else each team, and each seat whose team is None."""
    if together:
        return [tuple(range(len(teams)))]
    if not any(teams):
        return [(seat,) for seat in range(len(teams))]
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
    if all(len(written) == 1 for written in given):
        return [written[0] for written in given]
    if None in scores:
        return None
    if all(len(set(written)) == 1 for written in given):
        return [written[0] for written in given]
    if len({len(side) for side in sides}) > 1:
        return None
    return [round(fsum(written), 6) for written in given]  # Rounded, so that 0.1 + 0.2 ties with 0.3 + 0.


def winners_by_score(scores: Sequence[float | None], sides: Sequence[Side], *, lowest: bool) -> list[Seat]:
    """The seats of the sides with the best score. Empty if the scores do not say, or if there is nobody to beat."""
    totals = side_scores(scores, sides)
    if totals is None or len(sides) < 2:
        return []
    best = min(totals) if lowest else max(totals)
    return sorted(seat for side, total in zip(sides, totals, strict=True) if total == best for seat in side)


def sides_with(seats: Sequence[Seat], sides: Sequence[Side]) -> list[Side]:
    """The sides that hold any of these seats."""
    wanted = set(seats)
    return [side for side in sides if not wanted.isdisjoint(side)]
