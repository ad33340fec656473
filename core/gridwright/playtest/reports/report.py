"""Everything that a colleague needs to read a comparison without the bench."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

from ...engine import Picture, make_bot, picture
from ...journal.records import SavedRuleSet, Session
from ...journal.summaries import ALL_DAYS, Days
from ...lab.comparison import Comparison
from ...lab.distributions import Distributions, distributions_of
from ...lab.sample import Arm
from ...lab.simulation.plan import Plan
from ...lab.simulation.simulator import Simulator
from ...lab.statistics import FEWEST_GAMES
from ...lab.stronger_play import StrongerPlay
from ...lab.versions import Column
from ..answers.exploit_columns import exploit_columns
from ..answers.simulate import Reporter, Simulation, check_stronger, kept_stronger_play, run, with_stronger_bot
from ..bench.bench import Bench
from ..rules.rulebook import rulebook
from ..sessions.remarks import RemarksAndRefusals, remarks_and_refusals
from .pins import ReportedPin
from .searches import ReportedSearch

_MOST_REMARKS = 500
_UNFINISHED = "The bots had not finished when this report was made, so there is no verdict."


@dataclass(frozen=True)
class Example:
    """The last board of one game, with each player's name and score."""

    kind: str
    board: Picture
    results: list[tuple[str, float | None]]
    first: int | None
    source: str


@dataclass(frozen=True)
class PlayedGame:
    session: Session
    board: Picture | None


@dataclass(frozen=True)
class Section:
    """The part of a report about people's games, or about a bot's."""

    comparison: Comparison
    distributions: list[Distributions]
    examples: list[list[Example]]
    stronger: StrongerPlay | None = None
    """In the section of the bot that checks another."""
    bots: Mapping[str, str] = field(default_factory=dict)
    """How each bot plays, by its name."""


@dataclass(frozen=True)
class Report:
    people: Comparison
    games: list[list[PlayedGame]]
    """While it is too early for verdicts, these stand in for the charts of people's games."""
    sections: list[Section]
    saved: list[SavedRuleSet | None]
    sheets: list[list[str]]
    said: list[RemarksAndRefusals]
    searches: Sequence[ReportedSearch]
    pins: Sequence[ReportedPin] | None
    """None unless they were asked for."""
    days: Days
    exploit_columns: Sequence[Column]
    """The last columns of its first table."""

    @property
    def answers(self) -> list[Comparison]:
        """What it opens with: people's games unless only bots have played, and then each bot's."""
        bots = [section.comparison for section in self.sections if section.bots]
        return [self.people, *bots] if not bots or any(arm.n for arm in self.people.arms) else bots


def latest_rule_sets(bench: Bench, most: int) -> list[str]:
    """The latest rule sets of the game that was played last. The oldest comes first, to be the baseline."""
    in_use = [snapshot for snapshot, _ in bench.journal.rules_in_use()]
    return oldest_first(bench, [snapshot.rules_id for snapshot in in_use if snapshot.game == in_use[0].game][:most])


def oldest_first(bench: Bench, references: Sequence[str]) -> list[str]:
    """An order to compare them in that does not depend on the order given. A preset is older than any edit of it."""
    saved = sorted(bench.journal.rule_sets(), key=lambda each: each.created_at, reverse=True)
    saved_at = {bench.pooled(each.snapshot).rules_id: each.created_at for each in saved}
    last_played = {snapshot.rules_id: -place for place, (snapshot, _) in enumerate(bench.journal.rules_in_use())}

    def age(reference: str) -> tuple[bool, str, int, int, str]:
        snapshot = bench.snapshot(reference)
        edits, rules_id = snapshot.short_spec.count(","), snapshot.rules_id
        return edits > 0, saved_at.get(rules_id, ""), edits, last_played.get(rules_id, 1), rules_id

    return sorted(references, key=age)


def first_games(bench: Bench, people: Comparison) -> list[list[PlayedGame]]:
    """Each rule set's games, oldest first, if there are some but too few for a verdict. Of many, only the latest."""
    if not (people.too_early and any(arm.n for arm in people.arms)):
        return []

    def played(number: int) -> PlayedGame:
        seen = bench.journal.scene(number)
        return PlayedGame(bench.session(number, deleted=True), seen["board"] if seen else None)

    return [[played(number) for number in sample.sessions[1 - FEWEST_GAMES :]] for sample in people.samples]


def bots_can_play(bench: Bench, rules: Sequence[str], players: int) -> bool:
    return all(bench.can_play(it) and players in it.player_counts for it in map(bench.snapshot, rules))


class _EnoughGames(Exception):
    def __init__(self, so_far: Comparison) -> None:
        self.so_far = so_far


def bot_sections(
    bench: Bench,
    simulator: Simulator,
    asked: Simulation,
    stronger: bool,
    progress: Reporter[object],
    is_enough: Callable[[float], bool] = lambda _: False,
) -> list[Section]:
    """The bots' section, and one for any games of the strong bot. With `stronger`, it plays a check first.

    Once the number of games played `is_enough`, the bots stop. Their section then has the figures so far, and says so.
    """

    def watch(done: float, planned: float, known: Callable[[], Comparison | None]) -> None:
        if is_enough(done) and (so_far := known()):
            raise _EnoughGames(so_far)
        progress(done, planned, known)

    if stronger:
        with_stronger_bot(bench, asked)  # Any refusal comes before the wait.
    try:
        usual = run(bench, simulator, asked, watch)
        sections = [_bot_section(bench, simulator, asked.plans, usual)]
    except _EnoughGames as stopped:
        usual, stronger = replace(stopped.so_far, summary=_UNFINISHED), False
        sections = [Section(usual, [], [], bots=_about_bots(bench, asked.plans))]
    checked = (
        check_stronger(bench, simulator, asked, usual, progress)
        if stronger
        else kept_stronger_play(bench, simulator, asked, usual)
    )
    if checked:
        strong_plans = with_stronger_bot(bench, asked).plans
        sections.append(_bot_section(bench, simulator, strong_plans, checked.comparison, checked))
    return sections


def report(
    bench: Bench,
    simulator: Simulator,
    people: Comparison,
    bots: Sequence[Section] = (),
    searches: Sequence[ReportedSearch] = (),
    pins: Sequence[ReportedPin] | None = None,
    days: Days = ALL_DAYS,
) -> Report:
    """A report on people's games, and on any that bots played."""
    games, sections = first_games(bench, people), list(bots)
    if not games and (any(arm.n for arm in people.arms) or not bots):
        distributions = [distributions_of(sample.counts) for sample in people.samples]
        examples = [list(_session_examples(bench, it)) for it in distributions]
        sections.insert(0, Section(people, distributions, examples))
    saved = {bench.pooled(it.snapshot).rules_id: it for it in sorted(bench.journal.rule_sets(), key=_precedence)}
    snapshots = [bench.reworded(bench.journal.snapshot(it.rules_id) or bench.snapshot(it.rules)) for it in people.arms]
    return Report(
        people,
        games,
        sections,
        [saved.get(arm.rules_id) for arm in people.arms],
        [[line.text for line in rulebook(bench, snapshot)] for snapshot in snapshots],
        [remarks_and_refusals(bench, arm.rules_id, _MOST_REMARKS, days) for arm in people.arms],
        searches,
        pins,
        days,
        exploit_columns(bench, simulator, [_reference(bench, arm) for arm in people.arms], people.arms[0].players),
    )


def _reference(bench: Bench, arm: Arm) -> str:
    """Its id if it is stored, since its spec may now stand for a later revision."""
    return arm.rules_id if bench.journal.snapshot(arm.rules_id) else arm.rules


def _precedence(saved: SavedRuleSet) -> tuple[bool, str]:
    """A sort key for several names of the same rules. The greatest is the latest that is not archived."""
    return not saved.archived, saved.created_at


def _distinct_examples(distributions: Distributions) -> list[tuple[str, int]]:
    """The examples, without any game twice."""
    games = list(distributions.examples.values())
    return [(kind, game) for at, (kind, game) in enumerate(distributions.examples.items()) if game not in games[:at]]


def _session_examples(bench: Bench, distributions: Distributions) -> Iterator[Example]:
    for kind, number in _distinct_examples(distributions):
        if seen := bench.journal.scene(number):
            session = bench.session(number, deleted=True)
            results = [(player.name, player.score) for player in session.players]
            yield Example(kind, seen["board"], results, session.first, f"session {number}")


def _bot_section(
    bench: Bench,
    simulator: Simulator,
    plans: Sequence[Plan],
    comparison: Comparison,
    stronger: StrongerPlay | None = None,
) -> Section:
    distributions = [distributions_of(sample.counts) for sample in comparison.samples]
    examples = [list(_bot_examples(simulator, plan, it)) for plan, it in zip(plans, distributions, strict=True)]
    return Section(comparison, distributions, examples, stronger, _about_bots(bench, plans))


def _about_bots(bench: Bench, plans: Sequence[Plan]) -> dict[str, str]:
    return {name: make_bot(name.partition(",")[0], bench.plugins).about for name in plans[0].bots}


def _bot_examples(simulator: Simulator, plan: Plan, distributions: Distributions) -> Iterator[Example]:
    for kind, game in _distinct_examples(distributions):
        replay, names = simulator.replay(plan, game), plan.names(game)
        rules, end = replay.rules, replay.state
        with rules.naming_faults():
            scores = rules.scores(end)
            results: list[tuple[str, float | None]] = [
                (name, scores[seat] if rules.has_scores else None) for seat, name in enumerate(names)
            ]
            yield Example(kind, picture(rules, end), results, end.first, "a game between bots")
