"""What the planner is given, and what it gives. People and versions are numbers, from 0."""

from dataclasses import dataclass
from typing import TypeAlias

Person: TypeAlias = int


@dataclass(frozen=True)
class Version:
    """A rule set, as far as seating people goes."""

    players: int
    sides: tuple[tuple[int, ...], ...] = ()
    """The seats that play as teams."""
    at_once: bool = False
    """Whether nobody starts."""


@dataclass(frozen=True)
class Played:
    version: int
    seats: tuple[Person | None, ...]
    """None stands for someone who is not here."""
    first: int | None = 0
    """The seat that started, if that is known."""

    @property
    def present(self) -> list[Person]:
        return [person for person in self.seats if person is not None]

    def extra_starts(self) -> list[tuple[Person, float]]:
        """How far each person is over their share of this game's start, which is 1/N at a table of N."""
        return [
            (person, (seat == self.first) - 1 / len(self.seats))
            for seat, person in enumerate(self.seats)
            if person is not None and self.first is not None
        ]


@dataclass(frozen=True)
class Planned:
    round: int
    """From 1."""
    version: int
    seats: tuple[Person, ...]
    """The first of them starts."""
