"""Who plays which version with whom.

The evening's seats are filled in laps, and everyone has one seat in each lap. So sitting out is fair by construction,
however early the evening ends. Simulated annealing then swaps people within a lap, and changes tables' versions. Its
costs are sums of squared counts, which are least when the counts are even.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import combinations
from math import log
from random import Random
from typing import NamedTuple, TypeAlias

from .games import Person, Planned, Played, Version

Tally: TypeAlias = list[int]
"""A count of games for each version."""

_STEPS_PER_SEAT, _MOST_STEPS = 1500, 90_000
_HOT, _COLD = 2.5, 0.6
_TOTALS_AT_FIRST, _TOTALS_AT_LAST = 2.0, 20.0
"""The weight of people's totals for each version. It starts low, so that the search can move."""
_SETS, _MEETINGS, _OWN_ORDER, _EVENING_ORDER, _FIRST_GAMES, _ALL_GAMES, _STARTS = 1.0, 1.5, 0.25, 1.0, 2.0, 3.0, 6.0
_REMATCHES = 2.0
"""The weights of all else. A rematch is the same people at the same version again."""


class _Tallies(NamedTuple):
    """What one game of one person's is counted in. Their games fall into sets, with one game for each version."""

    total: Tally
    set: Tally
    place: Tally
    """Their games at the same place in a set. If these are even, no version always comes first for them."""


@dataclass(eq=False)
class _Table:
    round: int
    version: int
    size: int
    seats: list[_Seat] = field(default_factory=list)
    tallies: list[tuple[float, Tally]] = field(default_factory=list)


@dataclass(eq=False)
class _Seat:
    lap: int
    person: Person
    table: _Table | None
    """None in the part of the last lap for which no games are left."""


def plan_tables(people: int, versions: Sequence[Version], games: int, history: Sequence[Played]) -> list[Planned]:
    """The games in order. The seats at each table are in no order yet."""
    # Tables of different sizes cannot trade versions. If mixing them ends up uneven, try a lap of each in turn.
    turns = (1, people) if len({version.players for version in versions}) > 1 else (1,)
    searches = [
        _Search(people, versions, list(_empty_tables(people, versions, games, history, turn)), history)
        for turn in turns
    ]
    plans = [search.run(_MOST_STEPS // len(searches)) for search in searches]
    return min(plans, key=lambda plan: _gaps(people, len(versions), plan, history))


def _gaps(people: int, versions: int, plan: Sequence[Planned], history: Sequence[Played]) -> int:
    """By how many games people's most and least played versions are more than one apart, added up."""
    games: list[Planned | Played] = [*history, *plan]
    counts = Counter((person, game.version) for game in games for person in game.seats)
    totals = [[counts[person, version] for version in range(versions)] for person in range(people)]
    return sum(max(0, max(total) - min(total) - 1) for total in totals)


def _empty_tables(
    people: int, versions: Sequence[Version], games: int, history: Sequence[Played], turn: int
) -> Iterator[_Table]:
    """The least played version gets tables until it has `turn` more seats. That settles their sizes and rounds."""
    seated = [sum(len(game.present) for game in history if game.version == index) for index in range(len(versions))]
    round_, free = 1, people
    for _ in range(games):
        *_, version = min(
            (seated[index] // turn, option.players > free, index) for index, option in enumerate(versions)
        )
        size = versions[version].players
        if size > free:
            round_, free = round_ + 1, people
        free -= size
        seated[version] += size
        yield _Table(round_, version, size)


def _rise(tally: list[int], old: int | None, new: int | None) -> int:
    """How much a tally's sum of squares rises if one is moved from `old` to `new`. None is outside the tally."""
    if old == new:
        return 0
    return (0 if old is None else 1 - 2 * tally[old]) + (0 if new is None else 1 + 2 * tally[new])


class _Search:
    def __init__(
        self, people: int, versions: Sequence[Version], tables: list[_Table], history: Sequence[Played]
    ) -> None:
        self.rng = Random(0)
        self.versions = len(versions)
        self.met = [[0] * people for _ in range(people)]
        self.all_games, self.first_games, *self.places = ([0] * self.versions for _ in range(self.versions + 2))
        self.past: list[list[int]] = [[] for _ in range(people)]
        self.extra_starts = [[0.0] * people for _ in versions]
        """By version and person, in their past games."""
        self.line_ups: Counter[tuple[int, frozenset[Person | None]]] = Counter()
        """How often each table of people plays each version."""
        self.tables = tables
        self.rivals = {
            size: [index for index, version in enumerate(versions) if version.players == size]
            for size in {version.players for version in versions}
        }
        """The versions that fit a table of each size."""
        self.playing: defaultdict[int, set[Person]] = defaultdict(set)
        """By round."""
        self.meeting_weight = _MEETINGS / max(1, max(self.rivals) - 1)
        self.totals_cost, self.other_cost = 0, 0.0
        for game in history:
            self._remember(game)
        self.laps = self._fill_laps(people)
        self.tallies = [self._tallies_by_lap(played) for played in self.past]
        for table in self.tables:
            table.tallies = self._count_table(
                table.version, [len(self.past[seat.person]) + seat.lap for seat in table.seats]
            )
            self._meet([seat.person for seat in table.seats], 1)
            self._count_line_up(table.version, [seat.person for seat in table.seats], 1)
            self.playing[table.round].update(seat.person for seat in table.seats)
            for seat in table.seats:
                self._move(seat, None, table.version)

    def _remember(self, game: Played) -> None:
        if present := game.present:
            self._count_table(game.version, [len(self.past[person]) for person in present])
            self._meet(present, 1)
            self._count_line_up(game.version, game.seats, 1)
            for person in present:
                self.past[person].append(game.version)
            for person, extra in game.extra_starts():
                self.extra_starts[game.version][person] += extra

    def _starts_cost(self, version: int, people: Sequence[Person]) -> float:
        """Only one person starts, so a table should mix those who are due to start with those who are not."""
        extra = self.extra_starts[version]
        if not any(extra):
            return 0.0
        return _STARTS * sum([max(-0.5, min(0.5, extra[person])) for person in people]) ** 2

    def _count_table(self, version: int, games_before: Sequence[int]) -> list[tuple[float, Tally]]:
        """Add a table to the evening's tallies, and return those with their weights.

        If the tables at each place in a set are even, no version always comes first. People learn most in their very
        first game, so tables of newcomers are counted once more. `games_before` is for each person at the table.
        """
        tallies = [(_ALL_GAMES, self.all_games), (_EVENING_ORDER, self.places[min(games_before) % self.versions])]
        if not any(games_before):
            tallies.append((_FIRST_GAMES * max(self.rivals), self.first_games))
        for _, tally in tallies:
            tally[version] += 1
        return tallies

    def _count_line_up(self, version: int, people: Sequence[Person | None], change: int) -> float:
        """Count one game more or fewer, and return what that adds to the cost of rematches."""
        line_up = version, frozenset(people)
        self.line_ups[line_up] += change
        return _REMATCHES * (2 * change * self.line_ups[line_up] - 1 - change)

    def _meet(self, people: Sequence[Person], change: int) -> None:
        for person, other in combinations(people, 2):
            self.met[person][other] += change
            self.met[other][person] += change

    def _fill_laps(self, people: int) -> list[list[_Seat]]:
        """To begin with, every lap has the same order: whoever has played least goes first."""
        queue = sorted(range(people), key=lambda person: len(self.past[person]))
        tables: list[_Table | None] = [table for table in self.tables for _ in range(table.size)]
        tables += [None] * (-len(tables) % people)
        seats = [_Seat(index // people, queue[index % people], table) for index, table in enumerate(tables)]
        for seat in seats:
            if seat.table:
                seat.table.seats.append(seat)
        return [seats[start : start + people] for start in range(0, len(seats), people)]

    def _tallies_by_lap(self, played: Sequence[int]) -> list[_Tallies]:
        """One person's. Their first set runs on until it has made up for whatever is uneven in their past."""
        size = self.versions
        total = [played.count(version) for version in range(size)]
        sets = [list(total), *([0] * size for _ in self.laps)]
        places = [[played[place::size].count(version) for version in range(size)] for place in range(size)]
        return [
            _Tallies(total, sets[max(0, number // size + 1 - max(*total, 1))], places[number % size])
            for number in range(len(played), len(played) + len(self.laps))
        ]

    def run(self, most_steps: int) -> list[Planned]:
        """The best plan that was met: first by people's totals, and then by all else."""
        seated = [(table, seat) for table in self.tables for seat in table.seats]
        steps = min(_STEPS_PER_SEAT * len(seated), most_steps)
        best, plan = (self.totals_cost, self.other_cost), self._plan()
        for step in range(steps):
            progress = step / steps
            weight = _TOTALS_AT_FIRST * (_TOTALS_AT_LAST / _TOTALS_AT_FIRST) ** progress**2
            allowance = -_HOT * (_COLD / _HOT) ** progress * log(1 - self.rng.random())
            table, seat = self.rng.choice(seated)
            if step % (3 * table.size):
                self._try_swap(table, seat, self.rng.choice(self.laps[seat.lap]), weight, allowance)
            else:
                self._try_versions(table, weight, allowance * table.size)
            if (self.totals_cost, self.other_cost) < best:
                best, plan = (self.totals_cost, self.other_cost), self._plan()
        return plan

    def _plan(self) -> list[Planned]:
        return [
            Planned(table.round, table.version, tuple(seat.person for seat in table.seats)) for table in self.tables
        ]

    def _move(self, seat: _Seat, old: int | None, new: int | None) -> None:
        """Count this person's game in this lap under another version."""
        for tally in self.tallies[seat.person][seat.lap]:
            if old is not None:
                tally[old] -= 1
            if new is not None:
                tally[new] += 1

    def _move_cost(self, seat: _Seat, old: int | None, new: int | None) -> tuple[int, float]:
        total, set_, place = self.tallies[seat.person][seat.lap]
        return _rise(total, old, new), _SETS * _rise(set_, old, new) + _OWN_ORDER * _rise(place, old, new)

    def _may_swap(self, table: _Table, seat: _Seat, other: _Seat) -> bool:
        if other.table and other.table.round == table.round:
            return other.table is not table
        # Whoever has played less keeps the right to start the evening, and to have the odd game at its end.
        if (seat.lap == 0 or not other.table) and len(self.past[seat.person]) != len(self.past[other.person]):
            return False
        is_busy_then = other.table is not None and seat.person in self.playing[other.table.round]
        return not is_busy_then and other.person not in self.playing[table.round]

    def _try_swap(self, table: _Table, seat: _Seat, other: _Seat, weight: float, allowance: float) -> None:
        """Swap the people in two seats of a lap, unless that costs more than the allowance."""
        if not self._may_swap(table, seat, other):
            return
        here, there = table.version, other.table.version if other.table else None
        (totals, rest), (their_totals, their_rest) = (
            self._move_cost(seat, here, there),
            self._move_cost(other, there, here),
        )
        near = [neighbour.person for neighbour in table.seats if neighbour is not seat]
        far = [neighbour.person for neighbour in other.table.seats if neighbour is not other] if other.table else []
        # Someone who is at both tables, in different laps, meets the same people either way.
        changes = [(person, 1) for person in far if person not in near]
        changes += [(person, -1) for person in near if person not in far]
        mine, theirs = self.met[seat.person], self.met[other.person]
        meetings = sum([2 + 2 * change * (mine[person] - theirs[person]) for person, change in changes])
        totals, rest = totals + their_totals, rest + their_rest + self.meeting_weight * meetings
        rest += self._starts_cost(here, [*near, other.person]) - self._starts_cost(here, [*near, seat.person])
        if there is not None:
            rest += self._starts_cost(there, [*far, seat.person]) - self._starts_cost(there, [*far, other.person])
        recounts = [(here, [*near, seat.person], -1), (here, [*near, other.person], 1)]
        if there is not None:
            recounts += [(there, [*far, other.person], -1), (there, [*far, seat.person], 1)]
        rest += sum([self._count_line_up(*recount) for recount in recounts])
        if weight * totals + rest > allowance:
            for version, people, change in recounts:
                self._count_line_up(version, people, -change)
            return
        self.totals_cost += totals
        self.other_cost += rest
        self._move(seat, here, there)
        self._move(other, there, here)
        for person, change in changes:
            self._meet((seat.person, person), change)
            self._meet((other.person, person), -change)
        for moved in (table, other.table):
            if moved:
                self.playing[moved.round] ^= {seat.person, other.person}
        seat.person, other.person = other.person, seat.person

    def _try_versions(self, table: _Table, weight: float, allowance: float) -> None:
        """Give a table another version, or trade with another table, unless that costs more than the allowance."""
        other = self.rng.choice(self.tables)
        changes = [(table, self.rng.choice(self.rivals[table.size]))]
        if other.size == table.size and other.version != table.version and self.rng.random() < 0.75:
            changes = [(table, other.version), (other, table.version)]
        undoing = [(changed, changed.version) for changed, _ in changes]
        totals, rest = self.totals_cost, self.other_cost
        for changed, version in changes:
            self._set_version(changed, version)
        if weight * (self.totals_cost - totals) + self.other_cost - rest > allowance:
            for changed, version in undoing:
                self._set_version(changed, version)

    def _set_version(self, table: _Table, version: int) -> None:
        for seat in table.seats:
            totals, rest = self._move_cost(seat, table.version, version)
            self.totals_cost += totals
            self.other_cost += rest
            self._move(seat, table.version, version)
        people = [seat.person for seat in table.seats]
        self.other_cost += self._starts_cost(version, people) - self._starts_cost(table.version, people)
        self.other_cost += self._count_line_up(table.version, people, -1) + self._count_line_up(version, people, 1)
        for weight, tally in table.tallies:
            self.other_cost += weight * _rise(tally, table.version, version)
            tally[table.version] -= 1
            tally[version] += 1
        table.version = version
