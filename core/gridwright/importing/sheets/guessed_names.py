"""A guess at which headings are players' names, with their scores or places beneath."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from .. import values
from ..plays import Hints, PossibleAnswer
from .cells import place_in
from .drafts import Draft, Drafts, answer, titles
from .headings import is_only_kept, kind_and_owner, name_in, role_of, side_of


def possible_names(columns: Drafts) -> list[Draft]:
    """The unknown columns of numbers or results whose headings could be names."""
    sides = {side_of(column.heading) for column in columns} - {""}

    def could_be_a_name(heading: str) -> bool:
        _, owner = kind_and_owner(heading) or ("", "")
        has_a_meaning = not (role_of(heading) or "player").startswith(("player", "winner")) or is_only_kept(
            name_in(heading)
        )
        return bool(re.search(r"[^\W\d]", heading)) and not (
            has_a_meaning or owner in sides or values.is_blank(heading)
        )

    filled = [column for column in columns.unknown() if column.holds_numbers or column.holds_results]
    return [column for column in filled if could_be_a_name(column.heading)]


def readings_of(names: Sequence[Draft], hints: Hints) -> list[PossibleAnswer]:
    """Ways to read these columns as players, the likeliest first."""
    players = [column for column in names if not column.is_detail_of(names)]
    if any(column.holds_results for column in players):
        likely = [column for column in players if column.holds_results or _are_places([column], len(players))]
    else:
        likely = [column for column in players if column.says_score]
    players = likely if len(likely) > 1 else players
    choices = [names, [column for column in names if column not in players]]
    choices += [[column for column in players if column is not dropped] for dropped in reversed(players)]
    choices += [part for size in range(2, len(players) - 1) for part in (players[:size], players[-size:])]
    return [one for choice in [players, *(other for other in choices if other[1:])] for one in _readings(choice, hints)]


def as_other_reading(names: Sequence[Draft], hints: Hints) -> list[PossibleAnswer]:
    """The likeliest of those, to offer beside another guess. `Punkty 1` and `Punkty 2` are not two people."""
    people = {re.sub(r"[\W\d]", "", column.words) for column in names}
    return readings_of(names, hints)[:1] if len(people) == len(names) > 1 else []


def _readings(players: Sequence[Draft], hints: Hints) -> Iterator[PossibleAnswer]:
    has_results = any(column.holds_results for column in players)
    rows = (row for row in zip(*(column.cells for column in players), strict=True) if any(row))
    are_ranked = _are_places(players, len(players)) and all(1 in map(place_in, row) for row in rows)
    if has_results or (are_ranked and not hints.wins):
        yield answer(f"the players are {titles(players)}, with places or wins", players, "named-result")
    if not has_results:
        yield answer(f"the players are {titles(players)}, with scores", players, "named")


def _are_places(players: Sequence[Draft], last: int) -> bool:
    return all(0 < (place_in(text) or 0) <= last for column in players for text in column.values)
