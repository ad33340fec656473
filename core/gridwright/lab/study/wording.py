"""What a claim tests, in words. A verdict is put on these, since a designer's own sentence can say anything."""

from collections.abc import Callable
from math import isinf

from ...engine import Metric
from ..formatting import exact_amount
from .claims import Check, Setting

_COMPARED = {"higher": "higher than", "lower": "lower than", "same": "about the same as"}


def range_text(check: Check, metric: Metric) -> str:
    """`above 40% and below 60%`."""
    ends = {"above": check.above, "below": check.below}
    return " and ".join(f"{side} {exact_amount(metric, end)}" for side, end in ends.items() if not isinf(end))


def statement(check: Check, metric: Metric, label: Callable[[str], str]) -> str:
    """`Turns: below 20 in Tape Worm (played by greedy).` `label` gives a rule set's name."""

    def where(setting: Setting) -> str:
        players = f"{setting.players} players, " if setting.players else ""
        played = "played exactly, set up" if setting.exact else "played"
        return f"in {label(setting.rules)} ({players}{played} by {' against '.join(setting.bots)})"

    if check.expect and check.than:
        return f"{metric.title}: {where(check.setting)}, {_COMPARED[check.expect]} {where(check.than)}."
    return f"{metric.title}: {range_text(check, metric)} {where(check.setting)}."
