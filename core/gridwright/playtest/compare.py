"""Comparing rule sets on the sessions that people have played."""

import json
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from ..engine import GridwrightError, Metric
from ..journal.records import Snapshot
from ..journal.summaries import Outcome
from ..lab.comparison import Comparison, RuleDifference, compare
from ..lab.distributions import Trace
from ..lab.formatting import amount_in_one_game
from ..lab.metrics import METRICS, REVISION, Measures, own_metrics
from ..lab.probes import probe
from ..lab.sample import Record, Sample
from .bench import Bench, Labels
from .errors import invalid_field
from .feedback import add_ratings
from .play import measured, replay_of
from .sessions import settled

_TYPED_IN = ("margin", "minutes")


def compare_sessions(
    bench: Bench, references: Sequence[str], players: int | None = None, choices: bool = False, traces: bool = False
) -> Comparison:
    """Compare people's finished games at one player count: by default, the count with the most games to compare.

    The lead over time and where winners play double the work, so they are gathered only with `traces`.
    """
    with invalid_field("rules"):
        snapshots = [bench.snapshot(reference) for reference in references]
    outcomes = [bench.journal.outcomes(snapshot.rules_id, traces=traces) for snapshot in snapshots]
    players = players or _usual_count(outcomes) or snapshots[0].player_counts[0]
    label, samples = Labels(bench), []
    warnings: list[str] = []
    for snapshot, games in zip(snapshots, outcomes, strict=True):
        own, counted = _own_metrics(bench, snapshot), {}
        sample = Sample(snapshot.spec, snapshot.rules_id, label(snapshot), players, own=own or ())
        for game in games:
            if reason := _left_out(game) or (game.players != players and "other player counts"):
                sample.leave_out(reason)
            else:
                record = _record(bench, game, own, choices)
                sample.add(record, game.id)
                counted[game.id] = tuple(map(record.measures.get, _TYPED_IN))
        add_ratings(sample, (it for it in bench.journal.answers(snapshot.rules_id) if it.session in counted))
        samples.append(sample)
        warnings += _likely_typos(counted)
    if len({snapshot.rules_id for snapshot in snapshots}) < len(snapshots):
        warnings = ["Two of these are the same rule set, so they share their games.", *dict.fromkeys(warnings)]
    return replace(compare(samples), rule_differences=list(rule_differences(snapshots)), warnings=warnings)


def _own_metrics(bench: Bench, snapshot: Snapshot) -> list[Metric] | None:
    """None if the rules can no longer be played."""
    try:
        return own_metrics(bench.rules_of(snapshot))
    except GridwrightError:
        return None


def _likely_typos(games: dict[int, tuple[float | None, ...]]) -> Iterator[str]:
    """One mistyped score or time can swamp a mean. It is still counted, but pointed out."""
    for at, metric in enumerate(METRICS[name] for name in _TYPED_IN):
        values = sorted((value, key) for key, typed in games.items() if (value := typed[at]) is not None)
        if len(values) >= 5 and (worst := values[-1][0]) > 5 * max(values[len(values) * 3 // 4][0], 3 * metric.margin):
            what = f"{metric.title.lower()} of {amount_in_one_game(metric, worst)}"
            yield f"Session {values[-1][1]} has a {what}, far beyond the rest. Is that a typo?"


def rule_differences(snapshots: Sequence[Snapshot]) -> Iterator[RuleDifference]:
    """The lines of the rule sheets that are not the same in all of them."""
    if len({snapshot.game for snapshot in snapshots}) > 1:
        yield RuleDifference("Game", [snapshot.title for snapshot in snapshots])
        return
    sheets = [{line.key: line.text for line in snapshot.sheet} for snapshot in snapshots]
    for key, title in {line.key: line.title for snapshot in snapshots for line in snapshot.sheet}.items():
        texts = [sheet.get(key) for sheet in sheets]
        # A rule of the game's own is absent only where a variant stands in for it, and that variant is listed.
        if len(set(texts) if title else set(texts) - {None}) > 1:
            yield RuleDifference(title or key.capitalize(), texts)
    revisions = [{plugin.name: f"Revision {plugin.revision}" for plugin in it.plugins} for it in snapshots]
    for name in dict.fromkeys(name for used in revisions for name in used):
        if len({used[name] for used in revisions if name in used}) > 1:
            yield RuleDifference(name, [used.get(name) for used in revisions])


def _left_out(game: Outcome) -> str | None:
    if game.status != "finished":
        return "unfinished" if game.status == "playing" else "abandoned"
    return "practice" if game.practice else "with bots" if game.population != "people" else None


def _usual_count(outcomes: Sequence[Sequence[Outcome]]) -> int | None:
    arms = [Counter(game.players for game in games if not _left_out(game)) for games in outcomes]
    counts = sorted({count for arm in arms for count in arm})
    return max(counts, key=lambda it: (min(arm[it] for arm in arms), sum(arm[it] for arm in arms)), default=None)


def _record(bench: Bench, game: Outcome, own: Sequence[Metric] | None, choices: bool) -> Record:
    """A game's stored metrics. Missing ones are filled in, unless its plugins have changed."""
    measures: Measures = json.loads(game.metrics)
    trace = json.loads(game.trace) if game.trace else None
    replayable, outdated = game.source == "screen" and own is not None, game.metrics_revision < REVISION
    if game.source == "paper" and outdated:
        bench.journal.set_metrics(session := settled(bench.session(game.id, deleted=True)))
        measures = dict(session.metrics)
    elif replayable and (outdated or choices or any(metric.name not in measures for metric in own or ())):
        with suppress(GridwrightError):
            replay = replay_of(bench, session := bench.session(game.id, deleted=True))
            bench.journal.set_metrics(session := measured(session, replay))
            measures, trace = {**session.metrics, **probe(replay, ["choices"] if choices else [])}, session.trace
    return Record(measures | {"minutes": game.minutes} if game.minutes else measures, Trace(*trace) if trace else None)
