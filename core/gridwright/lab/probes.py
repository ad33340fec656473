"""Metrics that are measured only when asked for, since they are slow or answer one narrow question."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from itertools import islice
from statistics import fmean

from ..engine import PASS, Metric, Place, Replay, Rules, Seat
from .applicability import inapplicable
from .metrics import METRICS, MOST_CHOICES, PEOPLE_ONLY, Measures, own_metrics, scores_by_round, win_shares
from .shut_outs import shut_outs

QUICK = 2
"""A shut-out in this many turns or fewer is a quick one."""


def _choices(replay: Replay, *, first: bool) -> list[int]:
    """The legal placements at each turn, with or without those at which a seat has placed nothing yet."""
    return [
        sum(1 for _ in islice(replay.rules.question(move.before).choices, MOST_CHOICES))
        for move in replay.moves
        if isinstance(move.step, Place)
        and move.action.verb in (move.step.verb, PASS)
        and (first or move.before.placed_by(move.step.seat))
    ]


def _mean(numbers: list[int]) -> float | None:
    return fmean(numbers) if numbers else None


def _choices_change(replay: Replay, _: Seat) -> float | None:
    half = len(counts := _choices(replay, first=False)) // 2
    return fmean(counts[-half:]) - fmean(counts[:half]) if half else None


def _early_leader(replay: Replay, _: Seat) -> float | None:
    rounds = scores_by_round(replay)
    if not rounds or rounds[0].count(max(rounds[0])) > 1:
        return None
    return win_shares(replay.rules, replay.state)[rounds[0].index(max(rounds[0]))]


def _turns_to_shut_out(replay: Replay, seat: Seat) -> int | None:
    """The fewest turns in which this seat's side shut an opponent out."""
    rivals = replay.state.opponents(seat)
    return min((it.turns for it in shut_outs(replay) if it.blocker not in rivals), default=None)


_PROBES: dict[Metric, Callable[[Replay, Seat], float | None]] = {
    METRICS["choices"]: lambda replay, _: _mean(_choices(replay, first=True)),
    Metric("later_choices", "Choices after the opening", margin=1): lambda it, _: _mean(_choices(it, first=False)),
    Metric("choices_change", "Choices in the second half, less those in the first", margin=1): _choices_change,
    Metric("early_leader", "Wins by the leader after one round", kind="rate"): _early_leader,
    Metric("shuts_out", "Shut-outs made", kind="rate"): lambda *game: _turns_to_shut_out(*game) is not None,
    Metric("shuts_out_quickly", f"Shut-outs made within {QUICK} turns", kind="rate", margin=0.01): (
        lambda *game: (_turns_to_shut_out(*game) or QUICK + 1) <= QUICK
    ),
    Metric("turns_to_shut_out", "Turns taken to shut out", margin=0.5, unit="turns"): _turns_to_shut_out,
}
PROBES = {metric.name: metric for metric in _PROBES}


def measurable(rule_sets: Iterable[Rules], players: int | None = None) -> dict[str, Metric]:
    """Every metric that bots' games can give under any of these rules, by default with any number of players."""
    found: dict[str, Metric] = {}
    for rules in rule_sets:
        every = METRICS | PROBES | {metric.name: metric for metric in own_metrics(rules)}
        for count in [players] if players else rules.player_counts:
            absent = {*PEOPLE_ONLY, *inapplicable(rules, count)}
            found |= {name: it for name, it in every.items() if name not in absent}
    return found


def probe(replay: Replay, names: Iterable[str], seat: Seat = 0) -> Measures:
    """`seat` is that of the bot that was named first."""
    absent = inapplicable(replay.rules, len(replay.state.seats))
    with replay.rules.naming_faults():
        found = {name: _PROBES[PROBES[name]](replay, seat) for name in names if name not in absent}
    return {name: float(value) for name, value in found.items() if value is not None}
