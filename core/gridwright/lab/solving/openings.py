"""The search for an opening that wins against nearly anything.

Each winner of an ordinary game offers its opening, which then meets new opponents for as long as it hardly ever
fails. So the games go to the few openings that could be dominant.
"""

from __future__ import annotations

from collections import defaultdict
from typing import NamedTuple

from ...engine import Seat
from ..statistics import FEWEST_GAMES, Tally
from .tasks import Opening, TrialResult

_FAILURES_ALLOWED = 0.05
_ORDINARY_ONE_IN = 4
"""These go on whatever is found, since the estimate rests on them alone."""


class Candidate(NamedTuple):
    seat: Seat
    opening: Opening


class OpeningSearch:
    def __init__(self) -> None:
        self._records: defaultdict[Candidate, Tally] = defaultdict(Tally)
        self._games = 0

    def next_to_try(self) -> Candidate | None:
        """None asks for an ordinary game. The first few all are."""
        self._games += 1
        is_for_an_opening = self._games > FEWEST_GAMES and self._games % _ORDINARY_ONE_IN
        alive = [it for it, tally in self._records.items() if tally.mean >= 1 - _FAILURES_ALLOWED]
        return max(alive, key=self._promise, default=None) if is_for_an_opening else None

    def add(self, tried: Candidate | None, outcome: TrialResult) -> None:
        if tried:
            self._records[tried].add(outcome.wins[tried.seat])
            return
        for seat, opening in outcome.openings.items():
            if outcome.wins[seat] == 1:
                self._records[Candidate(seat, opening)].add(1)

    @property
    def best(self) -> Candidate | None:
        return max(self._records, key=self._promise, default=None)

    def _promise(self, candidate: Candidate) -> float:
        """Its share of the wins, as if it had also lost one game and won one."""
        tally = self._records[candidate]
        return (tally.total + 1) / (tally.n + 2)
