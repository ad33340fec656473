"""Comparing rule sets on the sessions that people have played."""

import json
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import filterfalse

from ...engine import GridwrightError, Metric, listed, seating_of
from ...journal.records import PluginUsed, Snapshot, name_key
from ...journal.summaries import ALL_DAYS, Days, Outcome
from ...lab.applicability import inapplicable
from ...lab.best_version import with_best
from ...lab.comparison import Comparison, RuleDifference, compare, unmeasured
from ...lab.distributions import Trace
from ...lab.formatting import amount_in_one_game
from ...lab.metrics import METRICS, REVISION, Measures, own_metrics
from ...lab.probes import probe
from ...lab.sample import Record, Sample, Sitting
from ...lab.simulation.plan import usual_count
from ...lab.statistics import NumberField, fineness
from ..bench.bench import Bench
from ..bench.errors import invalid_field
from ..bench.rule_labels import Labels
from ..bench.uncoded import TWEAK_EDIT, is_uncoded
from ..sessions.feedback import add_ratings, questions_of
from ..sessions.results import settled
from ..table.play import measured, replay_of
from .recorded import RecordedMetrics, seats_by_side

_TYPED_IN = ("players_score", "margin", "minutes")
_NO_NAME = re.compile(r"(player [0-9]+)?")


def compare_sessions(
    bench: Bench,
    references: Sequence[str],
    players: int | None = None,
    choices: bool = False,
    traces: bool = False,
    days: Days = ALL_DAYS,
) -> Comparison:
    """Compare people's finished games at one player count: by default, the count with the most games to compare.

    The lead over time and where winners play double the work, so they are gathered only with `traces`.
    """
    with invalid_field("rules"):
        snapshots = [bench.snapshot(reference) for reference in references]
    outcomes = [bench.journal.outcomes(snapshot.rules_id, traces=traces, days=days) for snapshot in snapshots]
    played = _games_by_player_count(outcomes)
    usual = max(played, key=lambda it: (min(played[it]), sum(played[it])), default=None)
    common = [count for count in snapshots[0].player_counts if all(count in it.player_counts for it in snapshots)]
    players = players or usual or usual_count(common or snapshots[0].player_counts)
    recorded = RecordedMetrics()
    game, labels = Labels(bench).side_by_side(snapshots)
    arms = zip(snapshots, labels, outcomes, strict=True)
    samples = [_sample(bench, *arm, players, choices, recorded) for arm in arms]
    team_metrics = recorded.metrics([*METRICS.values(), *(metric for it in samples for metric in it.own)])
    for sample in samples:
        sample.own = [*sample.own, *team_metrics]
    _add_feedback(bench, snapshots[0].game, samples)
    warnings = [text for sample in samples for text in _likely_typos(sample)]
    warnings += [text for sample in samples for text in unmeasured(sample, [METRICS["choices"]] if choices else [])]
    if not common and not all(sample.n for sample in samples):
        reason = no_common_count(bench, snapshots)
        warnings.insert(0, f"{reason[0].upper()}{reason[1:]}.")
    if len({snapshot.rules_id for snapshot in snapshots}) < len(snapshots):
        warnings = ["Two of these are the same rule set, so they share their games.", *dict.fromkeys(warnings)]
    differing = list(rule_differences([bench.worded_by_plugins(snapshot) for snapshot in snapshots]))
    return replace(
        with_best(compare(samples)),
        rule_differences=differing,
        warnings=warnings,
        player_counts=list(played),
        game=game,
    )


def no_common_count(bench: Bench, snapshots: Sequence[Snapshot]) -> str:
    label = Labels(bench)
    each = "; ".join(f"{label(it)} is for {listed(it.player_counts, 'or')}" for it in snapshots)
    return f"these rule sets have no number of players in common, so they cannot be compared: {each}"


def _sample(
    bench: Bench,
    snapshot: Snapshot,
    label: str,
    games: Sequence[Outcome],
    players: int,
    choices: bool,
    recorded: RecordedMetrics,
) -> Sample:
    own, seat_results = _own_metrics(bench, snapshot), bench.journal.seat_results(snapshot.rules_id)
    has_code = not is_uncoded(snapshot)
    sample = Sample(snapshot.spec, snapshot.rules_id, label, players, own=own or (), has_code=has_code)
    by_the_rules = len(seating_of(players, tuple(map(tuple, snapshot.sides))).sides)
    at_once = False
    if own is not None and players in snapshot.player_counts:
        rules = bench.rules_of(snapshot)
        sample.inapplicable, at_once = inapplicable(rules, players), rules.at_once

    def records() -> Iterator[tuple[int, Record]]:
        for game in games:
            if reason := _left_out(game) or (game.players != players and "other player counts"):
                sample.leave_out(reason)
                continue
            record, sides = _record(bench, game, own, choices), by_the_rules
            if seats := seat_results.get(game.id):
                sample.first_timer_games += any(seat.first_time for seat in seats)
                teams = seats_by_side(seats, game.together)
                # On the screen only the rules make sides, whatever the teams are called.
                sides = by_the_rules if game.source == "screen" else len(teams)
                if game.winner_recorded or any(seat.winner for seat in seats):
                    record.measures.update(recorded.wins(teams))
            if game.numbers != "{}":
                record.measures.update(recorded.numbers(json.loads(game.numbers)))
            if at_once:  # A log may name someone all the same, such as whoever dealt.
                record.measures.pop("first_mover", None)
            if "first_mover" in record.measures:
                sample.sides.add(sides)
            yield game.id, record

    sample.add_sessions(records())
    sample.sittings = {
        session: Sitting(day, frozenset(filterfalse(_NO_NAME.fullmatch, names)))
        for session, day, names in bench.journal.days_and_names(snapshot.rules_id)
    }
    return sample


def _add_feedback(bench: Bench, game: str, samples: Sequence[Sample]) -> None:
    """Each person gets one spelling in all the samples, so that their ratings can be paired."""
    spellings: dict[str, str] = {}
    given = [bench.journal.answers(sample.rules_id) for sample in samples]
    answered = {answer.question for answers in given for answer in answers}
    questions = questions_of(bench.journal, game).values()
    own = [question for question in questions if question.counts_as and question.name in answered]
    for sample, every in zip(samples, given, strict=True):
        counted = set(sample.sessions)
        answers = [answer for answer in every if answer.session in counted]
        answers.sort(key=lambda answer: answer.name)
        spelt = [answer._replace(name=spellings.setdefault(name_key(answer.name), answer.name)) for answer in answers]
        add_ratings(sample, spelt, own)


def _own_metrics(bench: Bench, snapshot: Snapshot) -> list[Metric] | None:
    """None if the rules cannot be played."""
    try:
        return own_metrics(bench.rules_of(snapshot))
    except GridwrightError:
        return None


def _likely_typos(sample: Sample) -> Iterator[str]:
    """One mistyped number can swamp a mean. It is still counted, but pointed out."""
    for metric in sample.metrics.values():
        if metric.name not in _TYPED_IN and not isinstance(metric, NumberField):
            continue
        values = sample.by_session.get(metric.name, {})
        sizes, small = sorted(map(abs, values.values())), 3 * fineness(metric)
        if len(sizes) >= 5 and sizes[-1] > 5 * max(sizes[len(sizes) * 3 // 4], small):
            session, worst = max(values.items(), key=lambda it: abs(it[1]))
            title = metric.title if isinstance(metric, NumberField) else f"a {metric.title.lower()}"
            what = f"{title} of {amount_in_one_game(metric, worst)}"
            yield f"Session {session} has {what}, far beyond the rest. Is that a typo?"


def rule_differences(snapshots: Sequence[Snapshot]) -> Iterator[RuleDifference]:
    """The lines of the rule sheets that are not the same in all of them. Between games, only those in words."""
    if is_between_games := len({snapshot.game for snapshot in snapshots}) > 1:
        yield RuleDifference("Game", [snapshot.title for snapshot in snapshots])
    lines = [[line for line in it.sheet if not is_between_games or TWEAK_EDIT.fullmatch(line.key)] for it in snapshots]
    sheets = [{line.key: line.text for line in sheet} for sheet in lines]
    for key, title in {line.key: line.title for sheet in lines for line in sheet}.items():
        texts = [sheet.get(key) for sheet in sheets]
        # A rule of the game's own is absent only where a variant stands in for it, and that variant is listed.
        if len(set(texts) if title else set(texts) - {None}) > 1:
            yield RuleDifference(title or key.capitalize(), texts)
    revisions = [{plugin.name: _edition(plugin) for plugin in it.plugins} for it in snapshots]
    for name in dict.fromkeys(name for used in revisions for name in used):
        if len({used[name] for used in revisions if name in used}) > 1:
            yield RuleDifference(name, [used.get(name) for used in revisions])


def _edition(plugin: PluginUsed) -> str:
    return f"Revision {plugin.revision}, by {plugin.maker}" if plugin.maker else f"Revision {plugin.revision}"


def _left_out(game: Outcome) -> str | None:
    if game.status != "finished":
        return "unfinished" if game.status == "playing" else "abandoned"
    if game.practice or game.population != "people":
        return "practice" if game.practice else "with bots"
    return "with one person in several seats" if game.has_person_in_several_seats else None


def _games_by_player_count(outcomes: Sequence[Sequence[Outcome]]) -> dict[int, list[int]]:
    """For each count, the games that each rule set has to compare."""
    arms = [Counter(game.players for game in games if not _left_out(game)) for games in outcomes]
    return {count: [arm[count] for arm in arms] for count in sorted({count for arm in arms for count in arm})}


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
