"""How each of a game's beliefs stands: whether the bots' verdict is still good, and what people's games say."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache

from ...bots import DEFAULT_BOT
from ...engine import GridwrightError, Metric, counted
from ...journal.records import Belief, Snapshot
from ...lab.formatting import values_text
from ...lab.metrics import METRICS
from ...lab.sample import Sample
from ...lab.statistics import ALPHA, FEWEST_GAMES, Figure
from ...lab.study.answers import Answer, judged
from ...lab.study.claims import Check
from ...lab.study.wording import belief_text
from ..bench.bench import Bench
from ..bench.rule_labels import Labels
from .beliefs import check_of, code_behind, measures, rules_now, why_untestable
from .compare import compare_sessions


@dataclass(frozen=True)
class PeoplesAnswer:
    sentence: str
    verdict: Answer | None = None
    """None while the games are too few."""
    figure: Figure | None = None
    values: Sequence[float] = ()
    """Each game's own, while they are too few."""


@dataclass(frozen=True)
class BeliefStanding:
    belief: Belief
    rules: Sequence[Snapshot]
    """Its own, and any that they are set against."""
    check: Check
    """As the bot of its last test would play it."""
    metric: Metric
    statement: str
    why_untestable: str | None
    is_stale: bool
    people: PeoplesAnswer | None
    """None if people have finished no games of its rules."""


def standings(bench: Bench, game: str) -> list[BeliefStanding]:
    """The most recently written or tested comes first."""
    label = Labels(bench)

    @cache
    def peoples_games(rules_id: str, players: int) -> Sample:
        if not bench.journal.outcomes(rules_id, traces=False):
            return Sample("", rules_id, "", players)
        return compare_sessions(bench, [rules_id], players).samples[0]

    held = [it for it in bench.journal.beliefs() if not it.removed and it.snapshot.game == game]
    held.sort(key=lambda it: it.test.tested_at if it.test else it.created_at)
    return [_standing(bench, it, label, peoples_games) for it in reversed(held)]


def _standing(
    bench: Bench, belief: Belief, label: Callable[[Snapshot], str], peoples_games: Callable[[str, int], Sample]
) -> BeliefStanding:
    rules = rules_now(bench, belief)
    check = check_of(bench, belief, belief.test.figures[0].bot if belief.test else DEFAULT_BOT)
    metric, labels = _metric(bench, belief, rules[0]), list(map(label, rules))
    statement = belief_text(check, metric, labels, with_players=len(rules[0].player_counts) > 1)
    people = _peoples_answer(check, metric, [peoples_games(it.rules_id, belief.players) for it in rules], labels)
    obstacle, is_stale = why_untestable(bench, belief), _is_stale(bench, belief)
    return BeliefStanding(belief, rules, check, metric, statement, obstacle, is_stale, people)


def _metric(bench: Bench, belief: Belief, rules: Snapshot) -> Metric:
    """If its plugin has gone, it is as the last test recorded it."""
    known = METRICS
    with suppress(GridwrightError):
        known = known | measures(bench, rules)
    if belief.metric in known or not (test := belief.test):
        return known.get(belief.metric, Metric(belief.metric, belief.metric))
    is_mean = test.metric_kind not in ("rate", "share")
    return Metric(belief.metric, test.metric_title, kind="mean" if is_mean else "share", unit=test.metric_unit)


def _is_stale(bench: Bench, belief: Belief) -> bool:
    if not belief.test:
        return False
    try:
        return code_behind(bench, belief, (it.bot for it in belief.test.figures)) != belief.test.code
    except GridwrightError:
        return True


def _peoples_answer(
    check: Check, metric: Metric, samples: Sequence[Sample], labels: Sequence[str]
) -> PeoplesAnswer | None:
    if not (played := sum(it.n for it in samples)):
        return None
    own, *others = tallies = [it.tally(metric.name) for it in samples]
    if not (counting := sum(it.n for it in tallies)):
        return PeoplesAnswer(f"Your {counted(played, 'game')} did not record this measure.")
    figure, answer = judged(check, metric, own, others[0] if others else None, ALPHA)
    games = f"your {counted(played, 'game')}" if counting == played else f"{counting:,} of your {played:,} games"
    if min(it.n for it in tallies) >= FEWEST_GAMES:
        return PeoplesAnswer(f"This is from {games}.", answer, figure)
    if not others:
        sentence = f"No verdict from {games}: it takes at least {FEWEST_GAMES}."
        return PeoplesAnswer(sentence, None, figure, samples[0].few_values(metric.name))
    each = [f"{label}: {_so_far(metric, it)}." for label, it in zip(labels, samples, strict=True)]
    return PeoplesAnswer(" ".join([f"No verdict from {games}: it takes at least {FEWEST_GAMES} of each.", *each]))


def _so_far(metric: Metric, sample: Sample) -> str:
    values = sample.few_values(metric.name)
    return values_text(metric, values) if values else counted(sample.tally(metric.name).n, "game")
