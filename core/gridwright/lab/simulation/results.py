"""Simulation results, in a file that can be deleted at any time. If it cannot be used, games are played again."""

from __future__ import annotations

import json
import sqlite3
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager, suppress
from dataclasses import astuple
from pathlib import Path
from typing import Any

from sqlite_utils import Database

from ..distributions import DistributionCounts
from ..sample import Sample
from ..statistics import Tally
from .plan import Plan

MOST_KEPT = 20_000


class Results:
    def __init__(self, path: Path | None = None) -> None:
        """With no path, nothing is kept."""
        self.path = path

    @contextmanager
    def _opened(self) -> Iterator[Database]:
        with closing(sqlite3.connect(self.path or ":memory:", timeout=2)) as connection:
            db = Database(connection, execute_plugins=False)
            db.execute("PRAGMA synchronous = OFF")
            db.execute(
                "CREATE TABLE IF NOT EXISTS totals (plan TEXT, games INTEGER, sample TEXT, UNIQUE (plan, games))"
            )
            db.execute("CREATE TABLE IF NOT EXISTS games (plan TEXT, game INTEGER, actions TEXT, UNIQUE (plan, game))")
            db.execute("CREATE TABLE IF NOT EXISTS wall_ins (plan TEXT UNIQUE, helped INTEGER, defended INTEGER)")
            yield db

    def restore(self, plan: Plan, sample: Sample) -> None:
        """Fill an empty sample with as many of a plan's games as have been played before."""
        with suppress(sqlite3.Error), self._opened() as db:
            query = "SELECT sample FROM totals WHERE plan = ? AND games <= ? ORDER BY games DESC LIMIT 1"
            if row := db.execute(query, [plan.key, plan.games]).fetchone():
                _restore(sample, json.loads(row[0]))

    def keep(self, plan: Plan, sample: Sample) -> None:
        with suppress(sqlite3.Error), self._opened() as db, db.atomic():
            row = [plan.key, sample.played, json.dumps(_stored(sample))]
            latest = db.execute("INSERT OR REPLACE INTO totals VALUES (?, ?, ?)", row).lastrowid or 0
            db.execute("DELETE FROM totals WHERE rowid <= ?", [latest - MOST_KEPT])

    def keep_actions(self, plan: Plan, games: Mapping[int, Sequence[str]]) -> None:
        """For games that would be slow to play again. `games` are by their number."""
        with suppress(sqlite3.Error), self._opened() as db, db.atomic():
            for game, actions in games.items():
                row = [plan.key, game, json.dumps(actions)]
                latest = db.execute("INSERT OR REPLACE INTO games VALUES (?, ?, ?)", row).lastrowid or 0
                db.execute("DELETE FROM games WHERE rowid <= ?", [latest - MOST_KEPT])

    def actions(self, plan: Plan, game: int) -> list[str] | None:
        """None unless they were kept."""
        with suppress(sqlite3.Error), self._opened() as db:
            if row := db.execute("SELECT actions FROM games WHERE plan = ? AND game = ?", [plan.key, game]).fetchone():
                return list(json.loads(row[0]))
        return None

    def keep_wall_in(self, plan: Plan, helped: int | None, defended: int | None) -> None:
        with suppress(sqlite3.Error), self._opened() as db, db.atomic():
            row = [plan.key, helped, defended]
            latest = db.execute("INSERT OR REPLACE INTO wall_ins VALUES (?, ?, ?)", row).lastrowid or 0
            db.execute("DELETE FROM wall_ins WHERE rowid <= ?", [latest - MOST_KEPT])

    def wall_in(self, plan: Plan) -> tuple[int | None, int | None] | None:
        """None unless one was kept."""
        with suppress(sqlite3.Error), self._opened() as db:
            if row := db.execute("SELECT helped, defended FROM wall_ins WHERE plan = ?", [plan.key]).fetchone():
                return row[0], row[1]
        return None


# This form needs no version: a plan's key covers the code that writes it.
def _stored(sample: Sample) -> dict[str, Any]:
    counts = sample.counts
    return {
        "n": sample.n,
        "left_out": sample.left_out,
        "idle": sample.idle,
        "tallies": {name: astuple(tally) for name, tally in sample.tallies.items()},
        "wins": [astuple(tally) for tally in sample.wins.values()],
        "results": list(counts.results.items()),
        "shut_out": counts.shut_out,
        "leads": [astuple(tally) for tally in counts.leads],
        "board": counts.board,
        "traced": counts.traced,
        "digits": [f"{digit:x}" for digit in counts.digits],
        "first_mover_win": counts.first_mover_win,
    }


def _restore(sample: Sample, stored: dict[str, Any]) -> None:
    sample.n, sample.left_out, sample.idle = stored["n"], stored["left_out"], stored["idle"]
    sample.tallies.update({name: Tally(*tally) for name, tally in stored["tallies"].items()})
    sample.wins.update({bot: Tally(*tally) for bot, tally in enumerate(stored["wins"])})
    sample.counts = DistributionCounts(
        {tuple(result): tuple(games) for result, games in stored["results"]},
        stored["shut_out"] and tuple(stored["shut_out"]),
        [Tally(*tally) for tally in stored["leads"]],
        stored["board"] and tuple(stored["board"]),
        stored["traced"],
        [int(digit, 16) for digit in stored["digits"]],
        stored["first_mover_win"],
    )
