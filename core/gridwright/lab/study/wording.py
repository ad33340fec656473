"""What a claim tests, in words. A verdict is put on these, since a designer's own sentence can say anything."""

from collections.abc import Callable, Sequence
from math import isinf

from ...engine import Metric, counted
from ..formatting import exact_amount, with_unit
from .claims import Check, Setting

_COMPARED = {"higher": "higher than", "lower": "lower than", "same": "about the same as"}


def range_text(check: Check, metric: Metric) -> str:
    """`above 40% and below 60%`."""
    ends = {"above": check.above, "below": check.below}
    return " and ".join(f"{side} {exact_amount(metric, end)}" for side, end in ends.items() if not isinf(end))


def belief_text(check: Check, metric: Metric, labels: Sequence[str], *, with_players: bool) -> str:
    """`Length: below 20 turns in Tape Worm.` It names no bot, since people's games answer it too."""
    players = f", with {counted(check.setting.players, 'player')}" if with_players and check.setting.players else ""
    if check.expect and check.than:
        way, than = _COMPARED[check.expect].rsplit(" ", 1)
        return f"{metric.title}: {way} in {labels[0]} {than} in {labels[1]}{players}."
    return f"{metric.title}: {with_unit(range_text(check, metric), metric.unit)} in {labels[0]}{players}."


def played_text(check: Check, label: Callable[[str], str]) -> str:
    """Whose games of which rules a check's figure is from: `Tape Worm (played by greedy)`."""
    return ", less ".join(_setting_text(it, label) for it in check.settings)


def _setting_text(setting: Setting, label: Callable[[str], str]) -> str:
    players = f"{counted(setting.players, 'player')}, " if setting.players else ""
    played = "played exactly, set up" if setting.exact else "played"
    return f"{label(setting.rules)} ({players}{played} by {' against '.join(setting.bots)})"


def statement(check: Check, metric: Metric, label: Callable[[str], str]) -> str:
    """`Turns: below 20 in Tape Worm (played by greedy).` `label` gives a rule set's name."""
    own, *others = (_setting_text(it, label) for it in check.settings)
    if check.expect and check.than:
        return f"{metric.title}: in {own}, {_COMPARED[check.expect]} in {others[0]}."
    return f"{metric.title}: {range_text(check, metric)} in {own}."
