"""Whether a sweep's winners stand up to a stronger bot, and to a hunt for a quick shut-out."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial

from ...bots.expert import Expert
from ...engine import Metric, Rules, counted, listed
from ..applicability import inapplicable
from ..bot_strength import with_strong_bot
from ..formatting import estimate_text
from ..hunt.quick import quick_lines
from ..probes import QUICK
from ..sample import Sample
from ..simulation.plan import Plan, plan_for
from ..simulation.simulator import Progress, Simulator
from ..statistics import ALPHA, FEWEST_GAMES, Figure, clearly_differs, figure

_GAMES_PER_STRONG_GAME = (10, 100)
_MOST_STRONG_GAMES = (30, FEWEST_GAMES)
"""Both are for the best winner, and then for each of the others."""
_GAMES_PER_WIDTH = 15
_WIDEST_HUNT = 32
_STRONG_GAME_COST = 300
_HUNT_COST_PER_WIDTH = 5
"""Costs are in the usual bot's games, and serve only to show progress."""


@dataclass(frozen=True)
class StrongerCheck:
    bot: str
    n: int
    metrics: dict[str, Figure]
    depends_on_skill: list[str]
    """The metrics on which the two bots clearly disagree."""
    sentence: str


@dataclass(frozen=True)
class QuickHunt:
    turns: int | None
    actions: list[str] | None
    needs_poor_choices: bool | None
    sentence: str


@dataclass(frozen=True)
class Checks:
    stronger: StrongerCheck | None
    hunt: QuickHunt | None
    """None where a shut-out means nothing."""


class WinnerChecks:
    """The effort grows with `start.games`, and most goes to the best winner."""

    def __init__(self, rules: Rules, start: Plan, metrics: Sequence[Metric], winners: int) -> None:
        self.metrics = metrics
        self.strong_bot = rules.registry.name_of(Expert)
        self.bots = with_strong_bot(start.bots, rules, start.players)
        self.has_stronger_bot = self.bots != start.bots
        best, other = (
            games if self.has_stronger_bot and (games := min(start.games // per, most)) >= FEWEST_GAMES else 0
            for per, most in zip(_GAMES_PER_STRONG_GAME, _MOST_STRONG_GAMES, strict=True)
        )
        self.games = [best, *[other] * (winners - 1)]
        self.width = min(max(start.games // _GAMES_PER_WIDTH, 2), _WIDEST_HUNT)
        self.cost = _STRONG_GAME_COST * sum(self.games) + _HUNT_COST_PER_WIDTH * self.width * winners

    def run(
        self, simulator: Simulator, progress: Progress, winners: Sequence[tuple[Rules, Plan, Sample]]
    ) -> list[Checks]:
        """Each winner comes with its fresh games and their plan, the best first."""
        checks, done = [], 0

        def playing(played: float, _: float) -> None:
            progress(done + _STRONG_GAME_COST * played, self.cost)

        for (rules, plan, usual), games in zip(winners, self.games, strict=True):
            hunt = stronger = None
            if "shut_out" not in inapplicable(rules, plan.players):
                hunt = self._hunt(simulator, plan, partial(progress, done, self.cost))
            done += _HUNT_COST_PER_WIDTH * self.width
            if games:
                strong = replace(plan_for(rules, self.bots, games, plan.players, plan.seed), probes=plan.probes)
                stronger = self._compared(usual, *simulator.run_with([strong], playing))
            done += _STRONG_GAME_COST * games
            checks.append(Checks(stronger, hunt))
        return checks

    def _hunt(self, simulator: Simulator, plan: Plan, while_waiting: Callable[[], None]) -> QuickHunt:
        lines = quick_lines(simulator.workers, plan, self.width, while_waiting)
        if (line := lines.quickest) is None:
            return QuickHunt(None, None, None, f"A short hunt found no shut-out within {QUICK} turns. One may exist.")
        sentence = f"It falls to a shut-out in {counted(line.turns, 'turn')}, {lines.what_it_needs}."
        return QuickHunt(line.turns, line.actions, lines.defended is None, sentence)

    def _compared(self, usual: Sample, strong: Sample) -> StrongerCheck:
        alpha = ALPHA / (len(self.metrics) * sum(map(bool, self.games)))
        figures = {it.name: figure(it, strong.tally(it.name)) for it in self.metrics}
        disputed = [
            it for it in self.metrics if clearly_differs(it, usual.tally(it.name), strong.tally(it.name), alpha)
        ]
        ours, theirs, games = usual.played_by, strong.played_by, counted(strong.n, "game")
        both = "; ".join(
            f"{it.title.lower()} {estimate_text(it, figure(it, usual.tally(it.name)))} for {ours}, "
            f"and {estimate_text(it, figures[it.name])} for {theirs}"
            for it in disputed
        )
        sentence = (
            f"It depends on skill: {both}, which played {games}."
            if disputed
            else f"In {games}, {theirs} does not clearly disagree with {ours}. Only a large gap would show."
        )
        return StrongerCheck(theirs, strong.n, figures, [it.name for it in disputed], sentence)

    def summary(self, checks: Sequence[Checks]) -> list[str]:
        """The best winner's checks in full, and which of the others failed theirs."""
        best, others = checks[0], list(enumerate(checks[1:], 2))
        lines = [f"Bots tried to break number 1. {best.hunt.sentence}"] if best.hunt else []
        if best.stronger:
            lines.append(best.stronger.sentence)
        elif self.has_stronger_bot:
            games = FEWEST_GAMES * _GAMES_PER_STRONG_GAME[0]
            lines.append(f"To have the {self.strong_bot} bot check these results, sweep with {games} games or more.")
        if fallen := [str(place) for place, it in others if it.hunt and it.hunt.turns]:
            lines.append(f"Of the others, a quick shut-out was found for number {listed(fallen)}.")
        if disputed := [str(place) for place, it in others if it.stronger and it.stronger.depends_on_skill]:
            lines.append(f"Of the others, the figures depend on skill for number {listed(disputed)}.")
        return lines
