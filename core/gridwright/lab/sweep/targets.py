"""Reading a sweep's targets from text, and how far a sample is from them."""

import re
from collections.abc import Mapping, Sequence
from math import inf

from ...engine import GridwrightError, Metric, Rules, quoted, suggestion
from ..applicability import check_applies, count_sides, inapplicable
from ..expectation import BadExpectation, Expectation
from ..probes import measurable
from ..sample import Sample
from ..statistics import limits

_USUAL_TARGETS = {"first_mover": "fair", "shut_out": "0", "dead_turns": "0"}
_AMOUNT = re.compile(r"(-?[0-9]{1,9}(\.[0-9]{1,9})?|\.[0-9]{1,9})%?")


class BadSweep(GridwrightError):
    pass


def usual_targets(rules: Rules, players: int) -> list[str]:
    """The default targets that apply to these rules, as text."""
    return [f"{name}={wanted}" for name, wanted in _USUAL_TARGETS.items() if name not in inapplicable(rules, players)]


def read_targets(texts: Sequence[str], rule_sets: Sequence[Rules], players: int) -> list[Expectation]:
    """With no texts, the usual targets for the first rule set."""
    rules, known = rule_sets[0], measurable(rule_sets, players)
    texts = texts or usual_targets(rules, players)
    if not texts:
        raise BadSweep("none of the usual targets applies to these rules, so give one, like turns=10..20")
    for name in (text.lower().partition("=")[0].strip() for text in texts):
        if name not in known:
            check_applies(name, rules, players)
    return [read_target(text, known, count_sides(rules, players)) for text in texts]


def read_target(text: str, metrics: Mapping[str, Metric], sides: int) -> Expectation:
    """Read `first_mover=50%`, `shut_out=0`, `turns=12..20` or `margin=..4`. Raises `BadSweep`."""
    name, _, wanted = (part.strip() for part in text.lower().partition("="))
    if name not in metrics:
        raise BadSweep(f"there is no metric {quoted(name)}{suggestion(name, metrics)}")
    metric, wanted = metrics[name], {"fair": f"{1 / sides:.9f}", "low": "0"}.get(wanted, wanted)
    ends = [end.strip() for end in wanted.split("..")]
    if len(ends) > 2 or not any(ends) or not all(_AMOUNT.fullmatch(end) for end in ends if end):
        raise BadSweep(f"a target is like {name}=0.5, {name}=0.4..0.6 or {name}=..0.1, not {quoted(text)}")
    above, below = _amount(ends[0]), _amount(ends[-1])
    # `shut_out=..0` can only mean 0, and "below 0%" would be a strange way to say so.
    least, most = limits(metric)
    if (above, below) in ((None, least), (most, None)):
        above = below = least if above is None else most
    target = Expectation(metric, above, below)
    try:
        target.validate(allow_one_value=True)
    except BadExpectation as error:
        raise BadSweep(f"in {quoted(text)}, {error}") from None
    return target


def _amount(text: str) -> float | None:
    return float(text.removesuffix("%")) / (100 if text.endswith("%") else 1) if text else None


def aimed_at(targets: Sequence[Expectation]) -> set[str]:
    return {target.metric.name for target in targets}


def mean_miss(sample: Sample, targets: Sequence[Expectation]) -> float:
    """The mean of a sample's misses. It is infinite if the sample has no figure for a target, or no moves."""
    if sample.never_starts:
        return inf
    tallies = [sample.tally(target.metric.name) for target in targets]
    misses = [target.miss(tally.mean) if tally.n else inf for target, tally in zip(targets, tallies, strict=True)]
    return sum(misses) / len(misses)
