"""A team's targets, and how far rules are from them."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import inf

from ...engine import GridwrightError, Metric, Rules, quoted, suggestion
from ..applicability import check_applies, count_sides, inapplicable
from ..formatting import exact_amount, with_unit
from ..probes import measurable
from ..sample import Sample
from ..statistics import FEWEST_GAMES, Figure

_USUAL_TARGETS = {"first_mover": "fair", "shut_out": "0", "dead_turns": "0"}
_AMOUNT = r"(-?[0-9]{1,9}(?:\.[0-9]{1,9})?|\.[0-9]{1,9})(%?)"


class BadSweep(GridwrightError):
    pass


@dataclass(frozen=True)
class Target:
    metric: Metric
    low: float | None
    high: float | None

    @property
    def in_words(self) -> str:
        """`first mover wins about 50%`, `length between 12 and 20 turns`."""
        low, high = (None if end is None else exact_amount(self.metric, round(end, 3)) for end in (self.low, self.high))
        if low and high:
            wanted = f"about {low}" if low == high else f"between {low} and {high}"
        else:
            wanted = f"at least {low}" if low else f"at most {high}"
        return with_unit(f"{self.metric.title.lower()} {wanted}", self.metric.unit)

    def miss(self, value: float) -> float:
        """In the metric's own margins, so that points, turns and rates can be added up."""
        over, under = (0 if self.high is None else value - self.high), (0 if self.low is None else self.low - value)
        return max(over, under, 0) / self.metric.margin

    def misses(self, figure: Figure) -> tuple[float, float]:
        """The least and the most by which a figure may miss, within its interval."""
        if figure.n < FEWEST_GAMES or figure.low is None or figure.high is None:
            return 0, inf
        ends = [self.miss(figure.low), self.miss(figure.high)]
        holds_it = any(end is not None and figure.low <= end <= figure.high for end in (self.low, self.high))
        return 0 if holds_it else min(ends), max(ends)


def usual_targets(rules: Rules, players: int) -> dict[str, str]:
    """What is wanted of each metric unless a team says otherwise."""
    return {name: wanted for name, wanted in _USUAL_TARGETS.items() if name not in inapplicable(rules, players)}


def read_targets(texts: Sequence[str], rule_sets: Sequence[Rules], players: int) -> list[Target]:
    """With no texts, the usual targets for the first rule set."""
    rules, known = rule_sets[0], measurable(rule_sets, players)
    texts = texts or [f"{name}={wanted}" for name, wanted in usual_targets(rules, players).items()]
    if not texts:
        raise BadSweep("none of the usual targets applies to these rules, so give one, like turns=10..20")
    for name in (text.lower().partition("=")[0].strip() for text in texts):
        if name not in known:
            check_applies(name, rules, players)
    return [read_target(text, known, count_sides(rules, players)) for text in texts]


def read_target(text: str, metrics: Mapping[str, Metric], sides: int) -> Target:
    """`first_mover=50%`, `shut_out=0`, `turns=12..20` or `margin=..4`."""
    name, _, wanted = (part.strip() for part in text.lower().partition("="))
    if name not in metrics:
        raise BadSweep(f"there is no metric {quoted(name)}{suggestion(name, metrics)}")
    metric, wanted = metrics[name], {"fair": f"{1 / sides:.9f}", "low": "0"}.get(wanted, wanted)
    ends = [re.fullmatch(_AMOUNT, end.strip()) or end.strip() for end in wanted.split("..")]
    if len(ends) > 2 or not any(ends) or any(end and isinstance(end, str) for end in ends):
        raise BadSweep(f"a target is like {name}=0.5, {name}=0.4..0.6 or {name}=..0.1, not {quoted(text)}")
    values = [None if isinstance(end, str) else float(end[1]) / (100 if end[2] else 1) for end in ends]
    if metric.kind != "mean" and any(value and not 0 <= value <= 1 for value in values):
        raise BadSweep(f"{name} is a share, so its target is from 0 to 1, or like 50%")
    if (low := values[0]) is not None and (high := values[-1]) is not None and low > high:
        raise BadSweep(f"in {quoted(text)}, the lower end must come first")
    return Target(metric, values[0], values[-1])


def miss(sample: Sample, targets: Sequence[Target]) -> float:
    """The mean over the targets. Rules that give no figure for one come last."""
    tallies = [sample.tally(target.metric.name) for target in targets]
    return sum(it.miss(tally.mean) if tally.n else inf for it, tally in zip(targets, tallies, strict=True)) / len(
        targets
    )
