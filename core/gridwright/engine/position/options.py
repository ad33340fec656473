"""The typed, bounded options that games and variants declare."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, TypeAlias

from ..errors import listed
from .areas import read_boxes, write_box

Value: TypeAlias = int | bool | str


class Options:
    """The values of one plugin's options, read as attributes: `options.size`."""

    def __init__(self, values: Mapping[str, Value]) -> None:
        vars(self).update(values)

    if TYPE_CHECKING:

        def __getattr__(self, name: str) -> Any: ...

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError("options cannot be changed")

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Options) and vars(self) == vars(other)

    def __hash__(self) -> int:
        return hash(frozenset(vars(self).items()))

    def __repr__(self) -> str:
        return f"Options({vars(self)})"


@dataclass(frozen=True)
class Number:
    """A whole number. In a variant, `high` may be a function of the game's options."""

    name: str
    label: str
    default: int
    low: int
    high: int | Callable[[Options], int]
    words: Mapping[int, str] = field(default_factory=dict, hash=False, kw_only=True)
    """What a pattern's sentence says for a number that has a special meaning."""
    tries: Sequence[int] = field(default=(), hash=False, kw_only=True)
    """The values, besides the default, that are worth trying when a fix is suggested. With none, some near it."""

    @property
    def is_menu(self) -> bool:
        """Whether every value has words."""
        return not callable(self.high) and all(number in self.words for number in range(self.low, self.high + 1))

    def highest(self, game: Options) -> int:
        return self.high(game) if callable(self.high) else self.high

    def allowed(self, game: Options) -> str:
        return f"a whole number from {self.low} to {self.highest(game)}"

    def read(self, text: str, game: Options) -> int | None:
        fits = re.fullmatch(r"[+-]?[0-9]{1,9}", text) and self.low <= int(text) <= self.highest(game)
        return int(text) if fits else None


@dataclass(frozen=True)
class Switch:
    """On or off."""

    name: str
    label: str
    default: bool = False

    def allowed(self, game: Options) -> str:
        return "true or false"

    def read(self, text: str, game: Options) -> bool | None:
        return {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}.get(text)


@dataclass(frozen=True)
class Choice:
    """One of a few lower-case words."""

    name: str
    label: str
    default: str
    choices: Sequence[str]
    words: Mapping[str, str] = field(default_factory=dict, hash=False, kw_only=True)
    """What a pattern's sentence says for each choice, if not the choice itself."""
    tries: Sequence[str] = field(default=(), hash=False, kw_only=True)
    """The choices, besides the default, that are worth trying when a fix is suggested. With none, all."""

    def allowed(self, game: Options) -> str:
        return listed(self.choices, "or")

    def read(self, text: str, game: Options) -> str | None:
        return text if text in self.choices else None


@dataclass(frozen=True)
class Area:
    """A part of the board: a name, or cells and boxes joined by `+`. `rules.area(value)` finds its cells."""

    name: str
    label: str
    default: str

    def allowed(self, game: Options) -> str:
        return "the name of an area, or cells and boxes joined by +, like a1+c3-f6"

    def read(self, text: str, game: Options) -> str | None:
        """The same cells give the same value. Whether a name is on offer depends on the rule set."""
        if boxes := read_boxes(text):
            return "+".join(map(write_box, boxes))
        return text if AREA_NAME.fullmatch(text) else None


AREA_NAME = re.compile(r"[a-z]+(-[a-z]+)*")
"""It has no digit, so it is never a cell's."""

Option: TypeAlias = Number | Switch | Choice | Area


def spelled(value: Value) -> str:
    """A value as a rule set's name writes it."""
    return str(value).lower()
