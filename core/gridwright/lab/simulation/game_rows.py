"""A simulation as a table, with a row for each game."""

from ...engine import Rules
from ..probes import PROBES, measurable
from ..sample import Record
from .one_game import seed_of
from .plan import Plan


class GameRows:
    def __init__(self, plan: Plan, rules: Rules) -> None:
        self._plan, self._seats = plan, range(plan.players)
        self._metrics = [
            name for name in measurable([rules], plan.players) if name not in PROBES or name in plan.probes
        ]
        by_seat = [f"{column}_{seat}" for column in ("bot", "score", "winner") for seat in self._seats]
        self.headings = ["seed", "rules", "finished", *by_seat, *self._metrics]

    def row(self, game: int, record: Record | None) -> list[str | float | None]:
        """A game's cells. One that is unfinished has no record, and its results are left empty."""
        plan = self._plan
        cells: list[str | float | None] = [seed_of(plan, game), plan.spec, int(record is not None), *plan.names(game)]
        if record:
            cells += record.scores or [None] * plan.players
            cells += [int(seat in record.winners) for seat in self._seats]
            cells += map(record.measures.get, self._metrics)
        return cells + [None] * (len(self.headings) - len(cells))
