"""What may follow an action's verb: the ways to list it, draw it, read it and write it."""

import re
from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterable, Iterator, Sequence
from itertools import combinations_with_replacement
from random import Random
from typing import Generic, TypeVar

from ..board.grid import Cells, Grid, board_holding, each, named_singly, pick
from ..errors import IllegalAction, MalformedAction, MistypedAction, counted, listed, quoted

T = TypeVar("T")
H = TypeVar("H", bound=Hashable)


class Choices(ABC, Generic[T]):
    """The legal answers to a step. Subclass it when none of the ready-made kinds fits."""

    @abstractmethod
    def __iter__(self) -> Iterator[T]:
        """Every answer once, lazily."""

    @abstractmethod
    def sample(self, rng: Random) -> T | None:
        """One answer, with its true odds if chance is choosing; None if there are none."""

    @abstractmethod
    def read(self, words: Sequence[str]) -> T:
        """The answer that these lower-case words name. Raises `IllegalAction` with the reason."""

    def write(self, choice: T) -> str:
        """An answer's notation."""
        return " ".join(map(str, choice)) if isinstance(choice, tuple) else str(choice)


class OneOf(Choices[H]):
    """One of a few words or numbers. Repeat a value to make chance draw it more often."""

    def __init__(self, values: Iterable[H]) -> None:
        self.values = tuple(values)
        """With their repeats, so each is as likely as the next."""

    def __iter__(self) -> Iterator[H]:
        return iter(dict.fromkeys(self.values))

    def sample(self, rng: Random) -> H | None:
        return self.values[int(rng.random() * len(self.values))] if self.values else None

    def read(self, words: Sequence[str]) -> H:
        text = " ".join(words)
        for value in self.values:
            if self.write(value).lower() == text:
                return value
        if self.values == ((),):
            raise MalformedAction("nothing may follow this action's verb")
        raise MistypedAction(f"expected {listed(map(self.write, self), 'or')}, not {quoted(text)}")


VERB_ALONE: OneOf[tuple[()]] = OneOf([()])
"""The choices of an action that is only a verb, such as `end`."""


class OneCell(Choices[Cells]):
    """One of these cells. `reason` is what a player who picks another is told."""

    def __init__(self, grid: Grid, cells: Cells, reason: str) -> None:
        self.grid = board_holding(grid, cells)
        self.cells = cells
        self.reason = reason

    def __iter__(self) -> Iterator[Cells]:
        return each(self.cells)

    def sample(self, rng: Random) -> Cells | None:
        return pick(self.cells, rng) or None

    def read(self, words: Sequence[str]) -> Cells:
        if len(words) != 1:
            raise MalformedAction("name exactly one cell")
        if not (cell := named_singly(self.grid, words)) & self.cells:
            raise IllegalAction(self.reason)
        return cell

    def write(self, choice: Cells) -> str:
        return self.grid.names(choice)


class Numbers(Choices[tuple[int, ...]]):
    """`count` whole numbers from `low` to `high`, in no order. `noun` says what one of them is."""

    def __init__(self, count: int, low: int, high: int, noun: str = "number") -> None:
        self.count = count
        self.low = low
        self.high = high
        self.noun = noun

    def __iter__(self) -> Iterator[tuple[int, ...]]:
        return combinations_with_replacement(range(self.low, self.high + 1), self.count)

    def sample(self, rng: Random) -> tuple[int, ...]:
        return tuple(sorted(rng.randint(self.low, self.high) for _ in range(self.count)))

    def read(self, words: Sequence[str]) -> tuple[int, ...]:
        numbers = tuple(sorted(map(whole_number, words)))
        if len(numbers) != self.count:
            raise MistypedAction(f"give {counted(self.count, self.noun)}, not {len(numbers)}")
        if not all(self.low <= number <= self.high for number in numbers):
            raise IllegalAction(f"each {self.noun} must be from {self.low} to {self.high}")
        return numbers


def whole_number(word: str) -> int:
    """A word of an action as a number. Refuses anything else."""
    if not re.fullmatch(r"[0-9]{1,9}", word):
        raise MalformedAction(f"{quoted(word)} is not a whole number")
    return int(word)
