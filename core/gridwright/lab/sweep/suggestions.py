"""The answer to a search for a fix, and its table."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from ...bots import DEFAULT_BOT
from ...engine import counted, listed
from ..comparison import Comparison
from ..expectation import Expectation
from ..formatting import amount, range_text
from ..hunt.beam import Line
from ..statistics import figure
from ..versions import Cell, Column, VersionTable, version_table
from .run import Ranked, SweepResult
from .trade_offs import SKILL, Measured, shown_metrics, skill_mark
from .winners import QuickHunt


@dataclass(frozen=True, kw_only=True)
class Fix(Ranked):
    """A suggested rule. Its `changes` name the idea."""

    rule: str
    """In its own sentence."""
    cures: str
    costs: str


@dataclass(frozen=True)
class Suggestions(SweepResult):
    """Its `winners` may be none. `combinations` counts the rules that were tried, and it has no `effects`."""

    winners: Sequence[Fix]
    table: VersionTable
    """The starting rules, and then the winners."""
    has_line: bool
    """Whether the question was how to stop one line."""

    @property
    def method(self) -> str:
        games, bots = counted(self.start.n, "fresh game"), listed(dict.fromkeys(self.bots))
        return f"Each row is {games} of {bots}. Targets: {self.aim}. Only people can say whether a rule is fun."

    def origin_of(self, place: int) -> str:
        fix = self.winners[place - 1]
        found = f"Suggested as a fix for {self.start.label}, from games of {listed(dict.fromkeys(self.bots))}."
        return f"{found} {fix.cures} {fix.costs}"

    @property
    def summary(self) -> list[str]:
        if self.winners:
            return [f"Try {self.table.letters[1]}. {self.winners[0].rule}", *self.notes]
        if self.start.miss == 0 and not self.has_line:
            return [f"These rules meet every target already ({self.aim}). Give another target to aim at.", *self.notes]
        aim = "stops that line" if self.has_line else "clearly helps"
        return [f"No single rule was found that {aim} and leaves the game much as it was.", *self.notes]


def hunt_result(line: Line | None, within: int) -> QuickHunt:
    if line:
        sentence = (
            f"It falls to a shut-out in {counted(line.turns, 'turn')}, even against {DEFAULT_BOT}, if luck helps."
        )
        return QuickHunt(line.turns, line.actions, False, sentence)
    sentence = f"A fresh hunt found no shut-out of {DEFAULT_BOT} within {counted(within, 'turn')}. A longer one may."
    return QuickHunt(None, None, None, sentence)


def table_of(
    comparison: Comparison,
    targets: Sequence[Expectation],
    measured: Sequence[Measured],
    hunts: Sequence[QuickHunt | None],
    within: int,
) -> VersionTable:
    """Compare's table, with a column for each target and for each thing that a fix must not wreck."""
    table = version_table(comparison, shown_metrics(comparison, targets))
    if skills := [(row, figure(SKILL, row.skill.tally(SKILL.name))) for row in measured if row.skill]:
        cells = [
            Cell(amount(SKILL, wins.value), range_text(SKILL, wins), skill_mark(comparison, measured[0], row))
            for row, wins in skills
        ]
        table = table.with_columns([Column(SKILL.title, SKILL.about, cells, f"{DEFAULT_BOT} against random")])
    if all(hunts):
        cells = [Cell(counted(hunt.turns, "turn") if hunt.turns else "None found") for hunt in hunts if hunt]
        about = f"A hunt for a shut-out of the {DEFAULT_BOT} bot, with luck against it."
        table = table.with_columns([Column("Quick wall-in", about, cells, f"within {counted(within, 'turn')}")])
    return table
