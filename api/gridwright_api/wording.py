"""What the terminal, the report and the page all say about the games of a comparison."""

from gridwright import Metric
from gridwright.engine import counted, listed
from gridwright.lab.comparison import Comparison
from gridwright.lab.sample import Arm

_REASONS = {"other player counts": "with another number of players"}


def games_of(arm: Arm) -> str:
    """`400 games of 2 players, by the bot greedy (left out: 1 unfinished)`."""
    text = f"{counted(arm.n, 'game')} of {counted(arm.players, 'player')}"
    if bots := list(dict.fromkeys(bot.name for bot in arm.bots)):
        text += f", by the {'bot' if len(bots) == 1 else 'bots'} {listed(bots)}"
    if arm.first_timer_games:
        text += f", {arm.first_timer_games:,} with a first-timer"
    if arm.raters:
        text += f", with feedback from {counted(arm.raters, 'person', 'people')}"
    if left_out := [f"{count:,} {_REASONS.get(reason, reason)}" for reason, count in arm.left_out.items()]:
        text += f" (left out: {', '.join(left_out)})"
    return text


def games_shown(arm: Arm, shown: int) -> str:
    return f"the latest {shown} of {arm.n:,} games" if shown < arm.n else counted(arm.n, "game")


def says_something(metric: Metric, comparison: Comparison) -> bool:
    """Whether any game gave it a value. A game that has no points to tie on shows draws only once it has had one."""
    measured = [sample for sample in comparison.samples if sample.tally(metric.name).n]
    if metric.name == "draws":
        return any("margin" not in sample.inapplicable or sample.tally("draws").mean for sample in measured)
    return bool(measured)
