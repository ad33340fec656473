"""Who played two rule sets, and when. Either can explain a difference as well as the rules can."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Container, Mapping
from functools import cached_property
from typing import TypeAlias

from ..sample import Sample, Sitting

Sittings: TypeAlias = Mapping[int, Sitting]

_SAME_PEOPLE = 0.75
"""The share of the seats that the same people must fill under both rule sets."""
_UNKNOWN = Sitting("", frozenset())


class Tables:
    """The games that gave a metric a value, under the baseline and under one other rule set."""

    def __init__(self, metric: str, base: Sample, other: Sample) -> None:
        self.arms: list[Sittings] = [
            {session: sample.sittings.get(session, _UNKNOWN) for session in sample.by_session.get(metric, {})}
            for sample in (base, other)
        ]
        self._samples = (base, other)
        self._seats = [Counter(name for sitting in arm.values() for name in sitting.people) for arm in self.arms]

    @cached_property
    def have_different_people(self) -> bool:
        """Whether the seats went to different people, or most games had someone who never played the other rule set.

        False if either rule set's seats have no names.
        """
        ours, theirs = self._seats
        if not (ours and theirs):
            return False
        for arm, played_the_other in zip(self.arms, (theirs, ours), strict=True):
            if 2 * sum(not sitting.people <= played_the_other.keys() for sitting in arm.values()) > len(arm):
                return True
        our_total, their_total = ours.total(), theirs.total()
        shared = sum(min(seats * their_total, theirs[name] * our_total) for name, seats in ours.items())
        return shared < _SAME_PEOPLE * our_total * their_total

    @cached_property
    def are_one_group(self) -> bool:
        """Whether nearly everyone played both rule sets, in any of their games, however unevenly."""
        ours, theirs = (
            {name for session in sample.sessions for name in sample.sittings.get(session, _UNKNOWN).people}
            for sample in self._samples
        )
        return len(ours & theirs) >= _SAME_PEOPLE * len(ours | theirs)

    @cached_property
    def groups(self) -> list[list[list[int]]]:
        """Each rule set's sessions, grouped by table."""
        ours, theirs = self._seats
        return [_by_table(self.arms[0], theirs), _by_table(self.arms[1], ours)]

    @cached_property
    def practice(self) -> float:
        """How much later the other rule set was played, by people who had played the first.

        It is 1 if all of its games came on later days, -1 if all came on earlier ones, and 0 if they were evenly mixed
        or the later games were mostly played by other people.
        """
        ours, theirs = (Counter(sitting.day for sitting in arm.values() if sitting.day) for arm in self.arms)
        lead = earlier = 0
        for day in sorted(ours | theirs):
            later = ours.total() - earlier - ours[day]
            lead += theirs[day] * (earlier - later)
            earlier += ours[day]
        first, second = self._seats if lead > 0 else reversed(self._seats)
        practised = sum(seats for name, seats in second.items() if name in first)
        return lead / (ours.total() * theirs.total()) if lead and 2 * practised >= max(second.total(), 1) else 0

    def places(self) -> list[float]:
        """For each game, the baseline's first, its place among them all. Games of one day share the middle place."""
        days = [sitting.day for arm in self.arms for sitting in arm.values()]
        places, played = {}, 0
        for day, games in sorted(Counter(days).items()):
            places[day] = played + (games + 1) / 2
            played += games
        return [places[day] for day in days]


def _by_table(sittings: Sittings, played_the_other: Container[str]) -> list[list[int]]:
    """A game with no names is a table of its own. Tables are one if they share someone who never played the other."""
    links: dict[int, list[str | frozenset[str]]] = {
        session: [people, *(name for name in people if name not in played_the_other)] if people else []
        for session, (_, people) in sittings.items()
    }
    linked: defaultdict[str | frozenset[str], list[int]] = defaultdict(list)
    for session, own in links.items():
        for link in own:
            linked[link].append(session)
    tables = []
    for first in sittings:
        table, waiting = [], [first]
        while waiting:
            if (session := waiting.pop()) in links:
                table.append(session)
                waiting += [other for link in links.pop(session) for other in linked.pop(link, [])]
        if table:
            tables.append(table)
    return tables
