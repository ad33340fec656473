"""What each column of a sheet is for: as a person says, or else as its heading and its cells suggest."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import islice

from ...engine import listed, quoted, suggestion
from ...journal.records import name_key
from .. import values
from ..plays import Column, Hints, Unreadable
from .guesser import Guesser
from .guesses import Guess, confirmed
from .headings import role_of
from .roles import PLAY_ROLES, PLAYER_ROLES, is_role, kind_and_seat

_ROWS_TO_GUESS_FROM = 200


def columns_of(
    headings: Sequence[str], rows: Sequence[Sequence[str]], hints: Hints
) -> tuple[list[Column], Unreadable | None]:
    """The columns with their roles, and a question if any that could make a person or a winner is in doubt."""
    guesses = []
    for at in range(max(map(len, [headings, *rows]))):
        cells = [row[at] if at < len(row) else "" for row in rows]
        filled = list(islice((it for it in cells if not values.is_blank(it)), _ROWS_TO_GUESS_FROM))
        guesses.append(Guess(at, headings[at] if at < len(headings) else "", cells[:_ROWS_TO_GUESS_FROM], filled))
    _take_hints(guesses, hints)
    guesses = [it for it in guesses if it.heading or it.values]
    for it in guesses:
        it.role = it.role or confirmed(role_of(it.heading) or "", it)
    guesser = Guesser(guesses, hints)
    guesser.guess(has_headings=bool(headings))
    columns = [Column(it.position, it.title, it.final_role, it.values[:3], it.is_given) for it in guesses]
    return columns, next(iter(guesser.doubts), None)


def _take_hints(guesses: Sequence[Guess], hints: Hints) -> None:
    known = {name_key(it.title): it for it in reversed(guesses)} | {f"#{it.position + 1}": it for it in guesses}
    for heading, role in hints.columns.items():
        if (guess := known.get(name_key(heading))) is None:
            nearest = suggestion(heading, (it.title for it in guesses))
            raise Unreadable(f"it has no column {quoted(heading)}{nearest}", "columns")
        if not is_role(role):
            raise Unreadable(
                f"{quoted(role)} is not a role for a column; choose from {listed([*PLAY_ROLES, *PLAYER_ROLES], 'or')}."
                " Those from player on can take a seat's number, such as score-1",
                "columns",
            )
        kind, seat = kind_and_seat(role)
        if kind == "named-result":
            kind, guess.holds_results = "named", True
        guess.role, guess.is_given = kind if seat is None else f"{kind}-{seat}", True
