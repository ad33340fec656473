"""Many games, added up as they come, so that memory does not grow with their number."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, TypeAlias

from ..engine import Metric, Seat, listed
from .distributions import DistributionCounts, Trace
from .metrics import METRICS, Measures
from .statistics import FEWEST_GAMES, Figure, ListedTally, Tally, figure

Population: TypeAlias = Literal["people", "bots", "mixed"]

_GAMES_TO_GIVE_UP = 5

WINS = Metric("wins", "Wins", "A bot's share of the wins.", "rate")

KNOWN_ON_PAPER = ("players_win", "players_score", "first_mover", "draws", "margin", "minutes")


class Record(NamedTuple):
    """What is kept of a finished game."""

    measures: Measures
    trace: Trace | None = None
    wins: Sequence[float] = ()
    """Each bot's share of the win, in the order in which the bots were named."""
    scores: Sequence[int] = ()
    """By seat, in a game between bots that has scores."""
    winners: Sequence[Seat] = ()


class Sitting(NamedTuple):
    """When people played a game, and who they were."""

    day: str
    people: frozenset[str]
    """It leaves out seats with no names."""


@dataclass
class Sample:
    """The games of one rule set, player count and population."""

    rules: str
    rules_id: str
    label: str
    players: int
    population: Population = "people"
    own: Sequence[Metric] = ()
    """Its metrics beyond the usual ones: its plugins', the team's own, and ratings."""
    bots: Sequence[str] = ()
    has_code: bool = True
    inapplicable: Mapping[str, str] = field(default_factory=dict)
    """The metrics that mean nothing under these rules, each with the reason."""

    n: int = 0
    tallies: defaultdict[str, Tally] = field(default_factory=lambda: defaultdict(Tally))
    wins: defaultdict[int, Tally] = field(default_factory=lambda: defaultdict(Tally))
    counts: DistributionCounts = field(default_factory=DistributionCounts)
    left_out: dict[str, int] = field(default_factory=dict)
    """Games that are counted apart, by the reason."""
    raters: int = 0
    """How many different people gave feedback."""
    first_timer_games: int = 0
    sides: set[int] = field(default_factory=set)
    """How many players or teams were set against each other, in the games that have a known first mover."""
    sessions: list[int] = field(default_factory=list)
    """The ids of people's games, oldest first."""
    by_session: dict[str, dict[int, float]] = field(default_factory=dict)
    """In people's games, each metric's value in each session that has one."""
    by_person: dict[str, dict[str, float]] = field(default_factory=dict)
    """For each rating, each person's mean. A person's name is spelt alike in all the samples of a comparison."""
    sittings: Mapping[int, Sitting] = field(default_factory=dict)
    """By session."""
    idle: dict[str, str] = field(default_factory=dict)
    """In bots' games, the title of each rule that has not come into play so far, by its key."""

    def add(self, record: Record, game: int = 0) -> None:
        self.n += 1
        for name, value in record.measures.items():
            self.tallies[name].add(value)
        for bot, share in enumerate(record.wins):
            self.wins[bot].add(share)
        self.counts.add(game, record.measures, record.trace)

    def add_sessions(self, records: Iterable[tuple[int, Record]]) -> None:
        """Fill an empty sample with people's games. No figure depends on their order."""
        values: defaultdict[str, dict[int, float]] = defaultdict(dict)
        for session, record in records:
            self.sessions.append(session)
            for name, value in record.measures.items():
                values[name][session] = value
            self.counts.add(session, record.measures, record.trace)
        self.n, self.by_session = len(self.sessions), dict(sorted(values.items()))
        tallies = {name: ListedTally.of(it.values()) for name, it in self.by_session.items()}
        self.tallies = defaultdict(ListedTally, tallies)

    def leave_out(self, reason: str) -> None:
        self.left_out[reason] = self.left_out.get(reason, 0) + 1

    @property
    def is_logged(self) -> bool:
        """Whether its games are sessions that people played."""
        return self.population == "people" and self.n == len(self.sessions)

    @property
    def played(self) -> int:
        return self.n + sum(self.left_out.values())

    @property
    def fair_share(self) -> float:
        """Of the wins, for each side in bots' games."""
        return 1 / min(self.sides, default=self.players)

    @property
    def played_by(self) -> str:
        """`greedy`, or `greedy and random`. Empty for people's games."""
        return listed(list(dict.fromkeys(self.bots))) if self.bots else ""

    @property
    def never_ends(self) -> bool:
        """Whether bots have played enough games, with none of them ending, that more would be a waste."""
        return self.population == "bots" and not self.n and self.played >= _GAMES_TO_GIVE_UP

    @property
    def never_starts(self) -> bool:
        """Whether every one of the bots' games ended before its first turn, or with nothing placed."""
        turns, dead, covered = map(self.tally, ("turns", "dead_turns", "coverage"))
        if self.population != "bots" or not turns.n:
            return False
        return not turns.total or (covered.n >= _GAMES_TO_GIVE_UP and not covered.total and dead.total == dead.n)

    @property
    def metrics(self) -> dict[str, Metric]:
        """With a plain mean for any stored figure whose plugin has gone."""
        usual = {name: it for name, it in METRICS.items() if self.has_code or name in KNOWN_ON_PAPER}
        known = usual | {metric.name: metric for metric in self.own}
        # People may have played otherwise than the rules say, such as together.
        known = {name: it for name, it in known.items() if name not in self.inapplicable or name in self.tallies}
        return known | {name: Metric(name, name) for name in self.tallies if name not in known}

    def tally(self, name: str) -> Tally:
        """`wins` are those of the bot that was named first."""
        return self.wins.get(0, Tally()) if name == WINS.name else self.tallies.get(name, Tally())

    def few_values(self, name: str) -> list[float]:
        """Each game's value, where people have played too few for a verdict. Otherwise empty."""
        tally = self.tally(name)
        return sorted(tally.values) if isinstance(tally, ListedTally) and tally.n < FEWEST_GAMES else []


@dataclass(frozen=True)
class BotWins:
    name: str
    wins: Figure


@dataclass(frozen=True)
class Arm:
    """A sample's figures."""

    rules: str
    rules_id: str
    label: str
    players: int
    population: Population
    n: int
    metrics: dict[str, Figure]
    left_out: dict[str, int]
    bots: list[BotWins]
    raters: int
    first_timer_games: int
    sides: int | None
    """How many players or teams are set against each other, if that is the same in every game."""


def arm_of(sample: Sample) -> Arm:
    figures = {name: figure(metric, sample.tally(name)) for name, metric in sample.metrics.items()}
    bots = [BotWins(name, figure(WINS, sample.wins.get(index, Tally()))) for index, name in enumerate(sample.bots)]
    about = (sample.rules, sample.rules_id, sample.label, sample.players, sample.population, sample.n)
    sides = None if len(sample.sides) > 1 else min(sample.sides, default=sample.players)
    left_out = dict(sorted(sample.left_out.items()))
    return Arm(*about, figures, left_out, bots, sample.raters, sample.first_timer_games, sides)
