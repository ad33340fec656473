"""A column while its role is being guessed."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from ..engine import listed, quoted
from ..journal.records import name_key
from .headings import words_of
from .plays import Answer
from .values import is_blank, is_score, score


@dataclass(eq=False)
class Guess:
    position: int
    heading: str
    cells: Sequence[str]
    """One for each of the sheet's first rows."""
    values: Sequence[str]
    """The first that are not blank, however far down they are."""
    role: str = ""
    is_given: bool = False

    @property
    def title(self) -> str:
        return self.heading or f"Column {self.position + 1}"

    @cached_property
    def words(self) -> str:
        return " ".join(words_of(self.heading))

    @cached_property
    def holds_numbers(self) -> bool:
        return 2 * sum(map(is_score, self.values)) >= len(self.values) > 0

    @cached_property
    def numbers(self) -> list[float]:
        """Its cells, with 0 for any that is no number."""
        return [score(cell, ".")[0] or 0 for cell in self.cells]

    @cached_property
    def names(self) -> set[str]:
        return {name_key(value) for value in self.values if not is_blank(value)}

    def is_sum_of(self, parts: Sequence[Guess]) -> bool:
        sums = map(sum, zip(*(it.numbers for it in parts), strict=True))
        return len(parts) > 1 and all(abs(one - other) < 1e-6 for one, other in zip(self.numbers, sums, strict=True))


def titles(guesses: Iterable[Guess]) -> str:
    return listed(quoted(it.title) for it in guesses)


def answer(meaning: str, guesses: Iterable[Guess], role: str) -> Answer:
    """The answer that gives these columns one role."""
    return Answer(meaning, {it.position: role for it in guesses})
