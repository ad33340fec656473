"""Which metrics come first and which are folded away, alike on the page, in the report and in the terminal."""

from enum import IntEnum

from gridwright import Metric
from gridwright.lab.comparison import Comparison
from gridwright.lab.statistics import FEWEST_GAMES


class Prominence(IntEnum):
    DIFFERS = 0
    WHO_WINS = 1
    """Shown even where the rule sets agree, since they may agree in being unfair."""
    FOLDED = 2


def prominence(metric: Metric, comparison: Comparison) -> Prominence:
    if any(it.verdict == "differs" for it in comparison.verdicts(metric)):
        return Prominence.DIFFERS
    if metric.name in ("first_mover", "players_win"):
        return Prominence.WHO_WINS
    is_common = any(sample.tally(metric.name).n >= FEWEST_GAMES for sample in comparison.samples)
    return Prominence.WHO_WINS if is_common and metric.name.startswith(("role:", "team:")) else Prominence.FOLDED


def leading_and_folded(comparison: Comparison) -> tuple[list[Metric], list[Metric]]:
    ranked = sorted(_measured(comparison), key=lambda it: prominence(it, comparison))
    folded = [it for it in ranked if prominence(it, comparison) is Prominence.FOLDED]
    return [it for it in ranked if it not in folded], folded


def counts_then_amounts(comparison: Comparison) -> list[Metric]:
    """The order while it is too early for any metric to lead."""
    return sorted(_measured(comparison), key=lambda it: it.kind != "rate")


def says_something(metric: Metric, comparison: Comparison) -> bool:
    """Whether any game gave it a value. A game that has no points to tie on shows draws only once it has had one."""
    measured = [sample for sample in comparison.samples if sample.tally(metric.name).n]
    if metric.name == "draws":
        return any("margin" not in it.inapplicable or it.tally("draws").mean for it in measured)
    return bool(measured)


def _measured(comparison: Comparison) -> list[Metric]:
    return [it for it in comparison.metrics if says_something(it, comparison)]
