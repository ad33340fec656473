"""The pinned exploits in a report, and what each of its rule sets makes of them."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass

from ...engine import GridwrightError
from ...journal.records import Exploit
from ...lab.simulation.workers import Workers
from ..answers import pins
from ..answers.similar_lines import hunted_standings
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
    similar_lines: dict[int, LineOfPlay]
    """By the place of each rule set under which one was found."""


def reported_pins(
    bench: Bench, workers: Workers, while_waiting: Callable[[], None], rules: Sequence[str]
) -> list[ReportedPin]:
    found: dict[str, ReportedPin] = {}
    label = Labels(bench)
    for arm, reference in enumerate(rules):
        for standing in hunted_standings(bench, workers, while_waiting, reference):
            if (exploit := standing.exploit).uid not in found:
                line = _line(bench, exploit, f"As played under {label(exploit.snapshot)}")
                found[exploit.uid] = ReportedPin(exploit, standing.origin, line, {}, {})
            found[exploit.uid].standings[arm] = standing
            if (similar := standing.similar) and similar.actions:
                other = bench.snapshot(reference)
                found[exploit.uid].similar_lines[arm] = line_of_play(
                    f"A similar line under {label(other)}", bench.rules_of(other), similar.players, similar.actions
                )
    return list(found.values())


def _line(bench: Bench, exploit: Exploit, title: str) -> LineOfPlay | None:
    with suppress(GridwrightError):
        return line_of_play(title, bench.rules_of(exploit.snapshot), exploit.player_count, exploit.actions)
    return None
