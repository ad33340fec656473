"""What is measured in a game. The game is the unit: each metric is one number a game."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from math import isfinite
from typing import TypeAlias

from ..engine import Metric, Move, PluginError, PluginFailed, Replay, Rules, Seat, Side, State, side_scores, sides_with
from .applicability import inapplicable
from .shut_outs import shut_outs

REVISION = 2
"""Raise this when a metric is added or changed, and stored sessions are measured again."""

Measures: TypeAlias = dict[str, float]
"""One game's metrics by name. One that cannot be known for the game is left out."""

MOST_CHOICES = 1000
"""Counting a turn's legal placements stops here."""


@dataclass(frozen=True)
class Rating(Metric):
    """What people said. Its unit is the person, not the game, and as a mean it runs from 1 to 5."""

    per_person = True


METRICS = {
    metric.name: metric
    for metric in [
        Metric("first_mover", "First mover wins", "Wins that go to whoever takes the first turn.", "rate"),
        Metric("shut_out", "Shut-outs", "Games in which someone was walled in with over half still to play.", "rate"),
        Metric("draws", "Draws", "Games that no player or team wins outright.", "rate"),
        Metric("margin", "Winning margin", "The best score less the second best.", margin=1, unit="points"),
        Metric("mean_score", "Mean score", "The final score of a player or team.", margin=1, unit="points"),
        Metric("players_win", "Players win", "Wins, in games played solo or won or lost together.", "rate"),
        Metric("players_score", "Score", "The one score, in games played solo or together.", margin=1, unit="points"),
        Metric("minutes", "Playing time", "How long a game takes people.", margin=2, unit="minutes"),
        Metric("turns", "Length", "Turns in a game. Being skipped is not a turn.", margin=1, unit="turns"),
        Metric("dead_turns", "Dead turns", "The share of turns that place nothing. A skip is not a turn.", "share"),
        Metric("lead_changes", "Lead changes", "Rounds that end with a new leader.", margin=0.25),
        Metric("comebacks", "Comebacks", "Games won by someone who trailed at half time.", "rate"),
        Metric("coverage", "Board covered", "The share of the board that is covered at the end.", "share"),
        Metric("choices", "Choices", f"Legal placements a turn, counted up to {MOST_CHOICES:,}.", margin=5),
    ]
}

PEOPLE_ONLY = frozenset({"minutes"})
"""The metrics that bots' games never give."""

RESERVED_NAMES = frozenset(
    {
        *METRICS,
        *("wins", "hunt", "fun", "clarity", "fairness", "too_long", "too_short", "play_again"),
        *("later_choices", "choices_change", "early_leader", "shuts_out", "shuts_out_quickly", "turns_to_shut_out"),
    }
)
"""Every name under which the core reports a figure. A plugin's metric would be mistaken for it."""


def own_metrics(rules: Rules) -> list[Metric]:
    """The metrics that a rule set's plugins add. Raises `PluginError` if one could not be told apart or measured."""
    owners: dict[str, str] = {}
    with rules.naming_faults():
        metrics = rules.metrics()
        for plugin, metric in metrics:
            if metric.name in RESERVED_NAMES or metric.name in owners:
                owner = owners.get(metric.name, "Gridwright")
                raise PluginFailed.of([plugin], f'{owner} has a metric "{metric.name}" already; choose another name')
            if metric.measure is None or not metric.margin > 0:
                raise PluginFailed.of([plugin], f'the metric "{metric.name}" needs a measure and a margin above 0')
            owners[metric.name] = plugin
    return [metric for _, metric in metrics]


def measure_result(
    scores: Sequence[float | None],
    winners: Sequence[Seat],
    first: Seat | None,
    sides: Sequence[Side] | None = None,
    *,
    lowest_wins: bool = False,
    nobody_won: bool = False,
) -> Measures:
    """What the result alone tells, which is all that a game on paper gives. By default each seat is a side."""
    sides = sides or [(seat,) for seat in range(len(scores))]
    won = sides_with(winners, sides)
    measures: Measures = {}
    if len(sides) == 1 or nobody_won:
        if won or nobody_won:
            measures["players_win"] = float(bool(won))
        if len(given := {score for score in scores if score is not None}) == 1:
            measures["players_score"] = given.pop()
        return measures
    if won:
        measures["draws"] = float(len(won) > 1)
        if first is not None:
            measures["first_mover"] = any(first in side for side in won) / len(won)
    if totals := side_scores(scores, sides):
        best, second, *_ = sorted(totals, reverse=not lowest_wins)
        # If a side was named the winner without the best score, the gap is not what it won by.
        if all(total == best for side, total in zip(sides, totals, strict=True) if side in won):
            measures["margin"] = abs(best - second)
    return measures


def measure_play(replay: Replay) -> Measures:
    """Everything that a finished game's actions tell, and that means something under its rules."""
    rules, end = replay.rules, replay.state
    absent = inapplicable(rules, len(end.seats))
    in_turns = [move for move in replay.moves if move.before.owner is not None]
    turns = {move.before.turn for move in in_turns}
    shares = win_shares(rules, end)
    measures: Measures = {"turns": len(turns)}
    if len(end.sides) == 1:
        measures |= {"players_win": shares[0], "players_score": sum(rules.scores(end))}
    else:
        measures["draws"] = float(max(shares) < 1)
        measures["mean_score"] = sum(rules.scores(end)) / len(end.sides)
    if "first_mover" not in absent:
        first = end.first if replay.first is None else replay.first  # A game can end before its first turn.
        measures["first_mover"] = next(share for side, share in zip(end.sides, shares, strict=True) if first in side)
    if "margin" not in absent:
        measures |= _measure_leads(replay, shares)
    if "shut_out" not in absent:
        measures["shut_out"] = float(bool(shut_outs(replay)))
    if open_cells := (end.grid.cells & ~end.barred).bit_count():
        measures["coverage"] = sum(end.pieces).bit_count() / open_cells
    if turns:
        placing = {move.before.turn for move in in_turns if _places(move)}
        measures["dead_turns"] = len(turns - placing) / len(turns)
    measures = {name: value for name, value in measures.items() if name not in absent}
    with rules.naming_faults():
        for metric in own_metrics(rules):
            value = measures[metric.name] = float(metric.measure(end) if metric.measure else 0)
            if not (isfinite(value) and value >= metric.least if metric.kind == "mean" else 0 <= value <= 1):
                raise PluginError(f'the metric "{metric.name}" is a {metric.kind}, so it cannot be {value}')
    return measures


def win_shares(rules: Rules, end: State) -> list[float]:
    """Each side's share of the win. Between sides, a game that nobody wins is a draw."""
    winners = rules.winners(end)
    won = [side[0] in winners for side in end.sides]
    if len(won) == 1:
        return [float(won[0])]
    return [it / sum(won) if winners else 1 / len(won) for it in won]


def _measure_leads(replay: Replay, shares: Sequence[float]) -> Measures:
    rounds = scores_by_round(replay)
    best, second, *_ = sorted(_scores_by_side(replay.rules, replay.state), reverse=True)
    leaders = [scores.index(max(scores)) for scores in rounds if scores.count(max(scores)) == 1]
    half_time = rounds[len(rounds) // 2 - 1] if len(rounds) > 1 else None
    winners = [side for side, share in enumerate(shares) if share]
    return {
        "margin": best - second,
        "lead_changes": sum(before != after for before, after in pairwise(leaders)),
        "comebacks": float(half_time is not None and all(half_time[side] < max(half_time) for side in winners)),
    }


def _places(move: Move) -> bool:
    """Whether a shape went down, or whoever's turn it is came by their first pieces in another way."""
    before, after, owner = move.before, move.after, move.before.owner
    is_first = owner is not None and move.seat == owner and not before.pieces[owner] and after.pieces[owner] != 0
    return is_first or len(after.placed) > len(before.placed)


def _scores_by_side(rules: Rules, state: State) -> list[int]:
    scores = rules.scores(state)
    return [sum(scores[seat] for seat in side) for side in state.sides]


def scores_by_round(replay: Replay) -> list[list[int]]:
    """Each side's score as each round ends. Within a round, whoever has just moved is nearly always ahead."""
    ends = {move.before.round: move.after for move in replay.moves}
    return [_scores_by_side(replay.rules, state) for round_, state in ends.items() if round_]
