"""The pinned exploits in a report, and what each of its rule sets makes of them."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

from ...engine import GridwrightError
from ...journal.records import Exploit
from ..answers import pins
from ..bench.bench import Bench
from ..bench.rule_labels import Labels
from .lines import LineOfPlay, line_of_play


@dataclass(frozen=True)
class ReportedPin:
    exploit: Exploit
    origin: str
    line: LineOfPlay | None
    """None if the installed plugins no longer play it."""
    standings: dict[int, pins.PinStanding]
    """By the place of each rule set that is of its game."""


def reported_pins(bench: Bench, rules: Sequence[str]) -> list[ReportedPin]:
    found: dict[str, ReportedPin] = {}
    label = Labels(bench)
    for arm, reference in enumerate(rules):
        for standing in pins.standings(bench, reference):
            if (exploit := standing.exploit).uid not in found:
                line = _line(bench, exploit, f"As played under {label(exploit.snapshot)}")
                found[exploit.uid] = ReportedPin(exploit, standing.origin, line, {})
            found[exploit.uid].standings[arm] = standing
    return list(found.values())


def _line(bench: Bench, exploit: Exploit, title: str) -> LineOfPlay | None:
    with suppress(GridwrightError):
        return line_of_play(title, bench.rules_of(exploit.snapshot), exploit.player_count, exploit.actions)
    return None
