"""The game that a check is playing, kept where it can be read from outside if a hook never returns."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import NamedTuple

from ..engine import Rules


class Trail(NamedTuple):
    rules: Rules
    players: int
    actions: list[str]


trails: ContextVar[list[Trail]] = ContextVar("trails")
"""The games under way in this check, the innermost last."""


@contextmanager
def trail(rules: Rules, players: int) -> Iterator[list[str]]:
    """Gives a list, to which each action is to be added before it is played."""
    under_way = trails.get([])
    under_way.append(Trail(rules, players, []))
    try:
        yield under_way[-1].actions
    finally:
        under_way.pop()
