"""Whether a version is still much the same game. Rules that end it at once have no shut-outs, but cure nothing."""

from __future__ import annotations

from collections.abc import Container, Iterator
from typing import NamedTuple

from ..engine import Metric
from .formatting import amount, percent, with_unit
from .metrics import METRICS
from .sample import Sample
from .statistics import Tally, clearly_differs

CHARACTER = (METRICS["turns"], METRICS["coverage"])
"""What must stay near the original's, unless it is aimed at."""
MOST_DRIFT = 0.25
"""Of the original's length or coverage."""
_ENDED = Metric("ended", "Finished games", "Bots' games that came to an end.", "rate")
_WORDS = {
    ("turns", True): "much shorter games",
    ("turns", False): "much longer games",
    ("coverage", True): "a much emptier board",
}
"""By the metric, and whether it fell. A fuller board is not held against a version."""


class Drift(NamedTuple):
    words: str
    figures: str
    is_less_play: bool

    @property
    def text(self) -> str:
        """What the version has: `much shorter games (3.0 turns against 22.9)`."""
        return f"{self.words} ({self.figures})"


def drifts(base: Sample, other: Sample, aimed_at: Container[str] = (), most: float = MOST_DRIFT) -> bool:
    """Whether games have become much longer, shorter, fuller or emptier, or have stopped ending."""
    if not other.n or other.never_starts or _ends_less_often(base, other, most):
        return True
    pairs = [(base.tally(metric.name), other.tally(metric.name)) for metric in CHARACTER if metric.name not in aimed_at]
    return any(not new.n or _is_far(old, new, most) for old, new in pairs if old.n)


def clear_drifts(base: Sample, other: Sample, aimed_at: Container[str] = ()) -> Iterator[Drift]:
    """The drifts that are too large to be luck, in words."""
    for metric in CHARACTER:
        old, new = base.tally(metric.name), other.tally(metric.name)
        if metric.name in aimed_at or not (clearly_differs(metric, old, new) and _is_far(old, new, MOST_DRIFT)):
            continue
        if words := _WORDS.get((metric.name, fell := new.mean < old.mean)):
            figures = f"{with_unit(amount(metric, new.mean), metric.unit)} against {amount(metric, old.mean)}"
            yield Drift(words, figures, fell)
    old, new = (Tally(sample.played, sample.n, sample.n) for sample in (base, other))
    if other.population == "bots" and clearly_differs(_ENDED, old, new) and _ends_less_often(base, other, MOST_DRIFT):
        yield Drift("more unfinished games", f"{percent(1 - new.mean)} against {percent(1 - old.mean)}", False)


def _is_far(old: Tally, new: Tally, most: float) -> bool:
    return abs(new.mean - old.mean) > most * old.mean


def _ends_less_often(base: Sample, other: Sample, most: float) -> bool:
    return other.n / other.played < (1 - most / 10) * base.n / base.played
