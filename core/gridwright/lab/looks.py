"""Group-sequential testing: the game counts at which a verdict may be taken, and what each look may spend."""

from __future__ import annotations

from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from math import erfc, pi, sqrt

from .sample import Sample
from .statistics import ALPHA, Levels

WATCHED_BETWEEN_SIDES = ("first_mover", "shut_out")
WATCHED_ON_ONE_SIDE = ("players_win", "players_score")
WATCHED = WATCHED_BETWEEN_SIDES + WATCHED_ON_ONE_SIDE
"""The metrics whose verdicts decide when play stops. No rule set has more than two of them."""
WATCHED_OTHERWISE = ("margin", "mean_score")
"""They stand in where none of those means anything, as when all play at once on boards of their own."""

# Over all looks, these share ALPHA: the chance that anything at all is wrongly said to differ.
_ALPHA_OF_EACH_WATCHED = 0.02
_ALPHA_OF_THE_REST = 0.01
_ALPHA_OF_SAME = 0.04
"""One-sided, since a true difference lies beyond only one end of the margin. Earlier looks add at most 0.01."""

_NODES = 48


def watched_in(samples: Sequence[Sample]) -> tuple[str, ...]:
    applies = any(name not in sample.inapplicable for sample in samples for name in WATCHED)
    return WATCHED if applies else WATCHED_OTHERWISE


@dataclass(frozen=True)
class Schedule:
    games: tuple[tuple[int, int], ...]
    """At each look, the games of the baseline and of every other arm."""
    same_from: int | None = None
    """The look from which `same` has a level of its own. Before it, a rate near a half is too rough to be `same`."""

    @property
    def cap(self) -> int:
        return self.games[-1][1]

    def __iter__(self) -> Iterator[Look]:
        return (Look(self, number) for number in range(len(self.games)))


@dataclass(frozen=True)
class Look:
    schedule: Schedule
    number: int

    @property
    def is_last(self) -> bool:
        return self.number == len(self.schedule.games) - 1

    def games(self, arm: int) -> int:
        return self.schedule.games[self.number][min(arm, 1)]

    def level_alone(self, arm: int) -> float:
        """For setting one arm's own figure against a fixed value. Over all the looks, it keeps to ALPHA."""
        return pocock_level(tuple(dict.fromkeys(look.games(arm) for look in self.schedule)), ALPHA)

    def levels(self, metric: str, arms: int = 1, unwatched: int = 1, watched: Container[str] = WATCHED) -> Levels:
        """For one metric, where `arms` are each judged, and `unwatched` differences are shown in all."""
        information = tuple(1 / (1 / base + 1 / other) for base, other in self.schedule.games)
        is_watched, same_from = metric in watched, self.schedule.same_from
        share = _ALPHA_OF_EACH_WATCHED / arms if is_watched else _ALPHA_OF_THE_REST / unwatched
        differs = pocock_level(information, share)
        if not is_watched or same_from is None or self.number < same_from:
            return Levels(differs, differs)
        return Levels(differs, pocock_level(information[same_from:], 2 * _ALPHA_OF_SAME))


@cache
def pocock_level(information: tuple[float, ...], alpha: float) -> float:
    """The two-sided level to use at every look, so that the chance of a false finding at any of them is `alpha`."""
    low, high = 0.0, 8.0
    for _ in range(24):
        middle = (low + high) / 2
        low, high = (middle, high) if _chance_of_crossing(information, middle) > alpha else (low, middle)
    return erfc(high / sqrt(2))


def _chance_of_crossing(information: tuple[float, ...], z: float) -> float:
    """That a random walk is `z` standard errors from zero at some look, by integrating from each look to the next."""
    import numpy as np

    nodes, weights = np.polynomial.legendre.leggauss(_NODES)
    places, chances, before = np.zeros(1), np.ones(1), 0.0
    for now in information:
        reach, step = z * sqrt(now), now - before
        density = np.exp(-((reach * nodes[:, None] - places) ** 2) / (2 * step)) / sqrt(2 * pi * step)
        places, chances, before = reach * nodes, reach * weights * (density * chances).sum(axis=1), now
    return 1 - float(chances.sum())
