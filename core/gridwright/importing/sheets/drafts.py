"""A column while its role is being worked out."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from ...engine import listed, quoted
from ...journal.records import name_key
from .. import values
from ..plays import Log, PossibleAnswer
from .cells import UNPLACED, is_result, place_in
from .headings import SCORE_WORDS, name_in, side_of, words_of
from .roles import kind_and_seat

_MOST_TO_OFFER = 16


@dataclass(eq=False)
class Draft:
    position: int
    heading: str
    cells: Sequence[str]
    """One for each of the sheet's first rows."""
    values: Sequence[str]
    """The first that are not blank, however far down they are."""
    role: str = ""
    """Empty while it is unknown."""
    is_given: bool = False

    @property
    def title(self) -> str:
        return self.heading or f"Column {self.position + 1}"

    @cached_property
    def words(self) -> str:
        return " ".join(words_of(self.heading))

    @cached_property
    def holds_numbers(self) -> bool:
        return 2 * sum(map(values.is_score, self.values)) >= len(self.values) > 0

    @cached_property
    def holds_ticks(self) -> bool:
        return all(values.tick(text) is not None and (values.whole(text) or 0) < 2 for text in self.values)

    @cached_property
    def names(self) -> set[str]:
        return set(map(name_key, self.values))

    @cached_property
    def holds_results(self) -> bool:
        """Whether its cells are mostly places or wins, and some can be nothing else."""
        results = [text for text in self.values if is_result(text) or UNPLACED.fullmatch(text)]
        places = [text for text in self.values if place_in(text)]
        return any(map(is_result, results)) and 2 * len({*results, *places}) > len(set(self.values))

    @property
    def says_score(self) -> bool:
        return not SCORE_WORDS.isdisjoint(self.words.split())

    @cached_property
    def counts_up(self) -> bool:
        """Whether it repeats the numbers from 1 up and skips none, as a column of rounds or of places does."""
        numbers = {values.whole(text) for text in self.values}
        return numbers == set(range(1, len(numbers) + 1)) and 1 < len(numbers) < len(self.values)

    def names_any_of(self, others: Iterable[Draft]) -> bool:
        """Whether one of its cells is another's heading, as a winner's is where each player has a column."""
        return any(name_key(name_in(other.heading)) in self.names for other in others)

    def is_detail_of(self, others: Iterable[Draft]) -> bool:
        """Whether its heading adds words to another's, as `Red coins` does to `Red`."""
        own = set(side_of(self.heading).split())
        return any(set() < set(side_of(other.heading).split()) < own for other in others)


class Drafts(list[Draft]):
    """All of a sheet's columns, in order."""

    def having(self, *roles: str) -> list[Draft]:
        return [column for column in self if column.role in roles]

    def not_given(self, *roles: str) -> list[Draft]:
        return [column for column in self.having(*roles) if not column.is_given]

    def unknown(self) -> list[Draft]:
        """Those that hold something, and have no role yet."""
        return [column for column in self.having("") if column.values]

    def by_seat(self, kind: str) -> dict[int, Draft]:
        found = ((kind_and_seat(column.role), column) for column in self)
        return {seat: column for (own, seat), column in found if own == kind and seat is not None}

    def free_seat(self, kind: str) -> int:
        return min(set(range(1, len(self) + 2)) - self.by_seat(kind).keys())

    def have_players(self) -> bool:
        return bool(self.by_seat("player") or self.having("player", "players", "loser", "named", "named-result"))

    def guess(self, options: Sequence[PossibleAnswer], log: Log, reason: str = "") -> None:
        """Give the columns the roles of the first of these readings, and offer the others."""
        for column in self:
            column.role = options[0].columns.get(column.position, column.role)
        log.guess(options[0].meaning, *options[1:_MOST_TO_OFFER], reason=reason)


def titles(columns: Iterable[Draft]) -> str:
    return listed(quoted(column.title) for column in columns)


def answer(meaning: str, columns: Iterable[Draft], role: str) -> PossibleAnswer:
    """The answer that gives these columns one role."""
    return PossibleAnswer(meaning, {column.position: role for column in columns})
