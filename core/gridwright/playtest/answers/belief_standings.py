"""How each of a game's beliefs stands: whether the bots' verdict is still good, and what people's games say."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache

from ...bots import DEFAULT_BOT
from ...engine import GridwrightError, Metric, counted
from ...journal.records import Belief, Snapshot
from ...lab.expectation import Answer, Expectation
from ...lab.formatting import values_text
from ...lab.people.advice import remedies
from ...lab.people.evidence import Evidence, level_of_each_look
from ...lab.sample import Sample
from ...lab.statistics import ALPHA, FEWEST_GAMES, Figure
from ...lab.study.answers import measure
from ...lab.study.claims import Check
from ...lab.study.skill import is_at_best, is_by_quick_bots
from ..bench.bench import Bench
from ..bench.rule_labels import Labels
from .beliefs import check_of, is_stale, rules_now, why_untestable
from .compare import compare_sessions


@dataclass(frozen=True)
class PeoplesAnswer:
    sentence: str
    verdict: Answer | None = None
    """None while the games are too few."""
    figure: Figure | None = None
    values: Sequence[float] = ()
    """Each game's value, while the games are too few."""


@dataclass(frozen=True)
class BeliefStanding:
    belief: Belief
    rules: Sequence[Snapshot]
    """Its rules, and any that it compares them with."""
    check: Check
    """The belief as a check, with the bot of its last test."""
    statement: str
    why_untestable: str | None
    is_stale: bool
    people: PeoplesAnswer | None
    """None if people have finished no games of its rules."""
    has_stronger_play: bool
    """Whether it can be tested, and by stronger play than its last test's."""


def standings(bench: Bench, game: str) -> list[BeliefStanding]:
    """A game's beliefs, with the most recently written or tested first."""
    label = Labels(bench)

    @cache
    def peoples_games(rules_id: str, players: int) -> Sample:
        if not bench.journal.outcomes(rules_id, traces=False):
            return Sample("", rules_id, "", players)
        return compare_sessions(bench, [rules_id], players).samples[0]

    held = [belief for belief in bench.journal.beliefs() if not belief.removed and belief.snapshot.game == game]
    held.sort(key=lambda belief: belief.test.tested_at if belief.test else belief.created_at)
    return [_standing(bench, belief, label, peoples_games) for belief in reversed(held)]


def _standing(
    bench: Bench, belief: Belief, label: Callable[[Snapshot], str], peoples_games: Callable[[str, int], Sample]
) -> BeliefStanding:
    rules = rules_now(bench, belief)
    check = check_of(bench, belief, belief.test.figures[0].bot if belief.test else DEFAULT_BOT)
    labels = list(map(label, rules))
    players = f", with {counted(belief.players, 'player')}" if len(rules[0].player_counts) > 1 else ""
    statement = f"{check.expected.statement(labels)}{players}."
    samples = [peoples_games(snapshot.rules_id, belief.players) for snapshot in rules]
    people = _peoples_answer(check.expected, samples, labels)
    obstacle = why_untestable(bench, belief)
    has_stronger = not obstacle and _has_stronger_play(bench, check)
    return BeliefStanding(belief, rules, check, statement, obstacle, is_stale(bench, belief), people, has_stronger)


def _has_stronger_play(bench: Bench, check: Check) -> bool:
    try:
        return is_by_quick_bots(check) and not is_at_best(check, bench.rules(check.setting.rules))
    except GridwrightError:  # Testing it gives the reason.
        return False


def _peoples_answer(expected: Expectation, samples: Sequence[Sample], labels: Sequence[str]) -> PeoplesAnswer | None:
    if not (played := sum(sample.n for sample in samples)):
        return None
    metric = expected.metric
    tallies = [sample.tally(metric.name) for sample in samples]
    if not (counting := sum(tally.n for tally in tallies)):
        return PeoplesAnswer(f"Your {counted(played, 'game')} did not record this measure.")
    figure = measure(metric, tallies, level_of_each_look(ALPHA, tallies[0].n))
    games = f"your {counted(played, 'game')}" if counting == played else f"{counting:,} of your {played:,} games"
    if figure.n >= FEWEST_GAMES and expected.direction:
        own, than = (replace(sample, label=label) for sample, label in zip(samples, labels, strict=True))
        return _compared(expected, Evidence(metric, than, own, ALPHA), games)
    if figure.n >= FEWEST_GAMES:
        return PeoplesAnswer(f"This is from {games}.", expected.judge(figure), figure)
    if not expected.direction:
        sentence = f"No verdict from {games}: it takes at least {FEWEST_GAMES}."
        return PeoplesAnswer(sentence, None, figure, samples[0].few_values(metric.name))
    each = [f"{label}: {_so_far(metric, sample)}." for label, sample in zip(labels, samples, strict=True)]
    return PeoplesAnswer(" ".join([f"No verdict from {games}: it takes at least {FEWEST_GAMES} of each.", *each]))


def _compared(expected: Expectation, evidence: Evidence, games: str) -> PeoplesAnswer:
    """By the method of Compare, so that what it puts down to the people or to practice supports no belief."""
    figure = Figure(*evidence.finding.interval, evidence.n)
    if evidence.finding.caution:
        sentence = " ".join([f"This is from {games}.", evidence.doubt, *remedies([evidence])])
        return PeoplesAnswer(sentence, "unclear", figure)
    return PeoplesAnswer(f"This is from {games}.", expected.judge(figure), figure)


def _so_far(metric: Metric, sample: Sample) -> str:
    values = sample.few_values(metric.name)
    return values_text(metric, values) if values else counted(sample.tally(metric.name).n, "game")
