"""Metrics from what a team writes down about a game: its roles, its teams and its own number fields."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Literal, TypeAlias

from ...engine import Metric, sides_by_team
from ...journal.records import name_key
from ...journal.summaries import SeatResult
from ...lab.metrics import RESERVED_NAMES, Measures
from ...lab.statistics import NumberField, step_of

Kind: TypeAlias = Literal["role", "team", "number"]
Seats: TypeAlias = Sequence[SeatResult]

_ABOUT_WINS = {
    "role": "Of the games with this role, those that it won. A game with it on every side is left out.",
    "team": "Of the games that this team played, those that it won.",
}

_key = lru_cache(maxsize=1024)(name_key)


def seats_by_side(seats: Sequence[SeatResult], together: bool) -> list[Seats]:
    sides = sides_by_team([_key(it.team) if it.team else None for it in seats], together)
    return [[seats[seat] for seat in side] for side in sides]


class RecordedMetrics:
    """Measures the games of one comparison, and keeps the words that the team used in them.

    A metric is named `role:digger`, `team:north` or `number:rounds`, which nothing else can be.
    """

    def __init__(self) -> None:
        self._spellings: defaultdict[tuple[Kind, str], Counter[str]] = defaultdict(Counter)
        self._numbers: defaultdict[str, set[float]] = defaultdict(set)

    def wins(self, sides: Sequence[Seats]) -> Measures:
        """Each role's and team's share of one game's win, however many seats it had. Sides that draw split the win.

        A role that is on every side wins whatever happens, so it is left out unless there is only one side.
        """
        held: defaultdict[str, set[int]] = defaultdict(set)
        won: defaultdict[str, set[int]] = defaultdict(set)
        for at, side in enumerate(sides):
            for seat in side:
                names = [self._name("role", seat.role)] if seat.role else []
                names += [self._name("team", seat.team)] if seat.team and len(sides) > 1 else []
                for name in names:
                    held[name].add(at)
                    if seat.winner:
                        won[name].add(at)
        winners = sum(any(seat.winner for seat in side) for side in sides)
        return {name: len(won[name]) / (winners or 1) for name in held if len(held[name]) < max(len(sides), 2)}

    def numbers(self, fields: Mapping[str, float]) -> Measures:
        measures = {self._name("number", title): value for title, value in sorted(fields.items())}
        for name, value in measures.items():
            self._numbers[name].add(value)
        return measures

    def metrics(self, others: Iterable[Metric]) -> list[Metric]:
        """Those that were met, by kind and name. No number field is titled like one of the `others`."""
        taken = {_key(text.replace("_", " ")) for it in others for text in (it.name, it.title)}
        taken |= {name.replace("_", " ") for name in RESERVED_NAMES}
        found: list[Metric] = []
        for (kind, key), spellings in sorted(self._spellings.items(), key=lambda it: (it[0][0] == "number", it[0])):
            name, word = f"{kind}:{key}", " ".join(min(spellings, key=lambda it: (-spellings[it], it)).split())
            if kind == "number":
                title = f"{word} (own field)" if key.replace("_", " ") in taken else word
                about = "A number that was written down for each game."
                found.append(NumberField(name, title, about, margin=0, step=step_of(self._numbers[name])))
            else:
                who = f"team {word}" if kind == "team" and not key.startswith("team") else word
                found.append(Metric(name, f"Wins as {who}", _ABOUT_WINS[kind], "rate"))
        return found

    def _name(self, kind: Kind, word: str) -> str:
        self._spellings[kind, _key(word)][word] += 1
        return f"{kind}:{_key(word)}"
