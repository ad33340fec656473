"""Combining two versions of a record. Fields that only make sense together cross together, or clash as one."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple, TypeAlias

from ...journal.record_fields import Ref, is_seated_alike, kind_of, seat_of, session_of, session_version
from ...journal.versions import Version, fingerprint, later
from ...playtest.bench.errors import Invalid
from ...playtest.sessions.results import settled, warnings

Groups: TypeAlias = Mapping[str, Sequence[str]]
"""Fields, in groups that cross as one. A field that stands alone gives its group its name."""

RESULT, PLAYERS, GAME = "result", "players", "game"
DECIDED_BY_THE_MOVES = ("score", "place", "winners", "together", "first", "status", "rules", "seats")


class Combined(NamedTuple):
    version: Version
    """It has my values wherever the two clash."""
    clashes: Groups
    taken: Groups
    """Where their values are the later."""


def are_comparable(one: Version, other: Version) -> bool:
    """Whether they can be versions of one record. A game on the screen stays one, and keeps its rules and seats."""
    if not (one.value(GAME) and other.value(GAME)):
        return not (one.value(GAME) or other.value(GAME))
    return all(one.value(name) == other.value(name) for name in ("rules", "seats"))


def combine(ref: Ref, mine: Version, theirs: Version) -> Combined:
    """Combine in the smallest groups that give a sound result, whichever way any clashes are then settled."""
    if (mine.values, mine.history) == (theirs.values, theirs.history):  # As nearly all are, and the rest is slow.
        return Combined(mine, {}, {})
    for groups in groupings(ref, mine, theirs):
        version, clashes, taken = mine, {}, {}
        for group, names in groups.items():
            side = later(mine, theirs, names)
            if all(mine.value(name) == theirs.value(name) for name in names):
                version = version.having_seen(theirs, names)
            elif side == "theirs":
                version, taken[group] = version.with_fields_of(theirs, names), names
            elif side is None:
                clashes[group] = names
        yielding = version.with_fields_of(theirs, [name for names in clashes.values() for name in names])
        if all(is_sound(it, mine, theirs) for it in (version, yielding)):
            break
    return Combined(version, clashes, taken)


def groupings(ref: Ref, mine: Version, theirs: Version) -> Iterator[Groups]:
    """Ways to group the fields, the finest first. The last has everything that decides a result in one group."""
    names = mine.fields(theirs)
    if ref.kind != "sessions":
        yield {name: [name] for name in names}
        return
    together = dict.fromkeys(["winners", "place", "together", "team"], RESULT)
    if mine.value(GAME) != theirs.value(GAME):
        together["minutes"] = GAME
    if is_seated_alike(mine, theirs) and mine.changes("seats") == theirs.changes("seats"):
        yield _with_people_together(_grouped(names, together), mine, theirs)
    together |= {kind_of(name): PLAYERS for name in names if is_about_seats(name)}
    yield _grouped(names, together)
    yield _grouped(names, together | {"rules": PLAYERS, "status": PLAYERS})


def is_about_seats(name: str) -> bool:
    """Whether a session's field would mean something else if the players changed places."""
    return name in ("seats", "winners", "together", "first") or seat_of(name) is not None


def _grouped(names: Sequence[str], together: Mapping[str, str]) -> Groups:
    groups = defaultdict(list)
    for name in names:
        groups[together.get(kind_of(name), name)].append(name)
    return groups


def _with_people_together(groups: Groups, mine: Version, theirs: Version) -> Groups:
    """Where one side has put another person in a seat, what the seat's player said crosses only with their name."""
    regrouped = defaultdict[str, list[str]](list)
    for group, names in groups.items():
        person = f"person:{seat_of(group)}"
        is_personal = kind_of(group) in ("person", "name", "answer", "first_time")
        regrouped[person if is_personal and mine.history.get(person) != theirs.history.get(person) else group] += names
    return regrouped


def with_unknown_history(theirs: Version, mine: Version, kinds: Collection[str]) -> Version:
    """A version whose changes were not recorded, made to clash with mine wherever these kinds of field differ."""
    if is_seated_alike(mine, theirs):
        theirs = theirs.with_fields_of(mine, [name for name in mine.fields(theirs) if kind_of(name) not in kinds])
    unrelated = {name: frozenset([fingerprint([1, theirs.value(name)])]) for name in mine.differences(theirs)}
    return replace(theirs, history={**mine.history, **unrelated})


def is_sound(mixed: Version, *sources: Version) -> bool:
    """Whether a mixture of versions is no odder than they were, as a winner without the best score would be."""
    if mixed.value("status") is None or any(not mixed.differences(it) for it in sources):
        return True  # Only a game on paper has a status of its own, and a result in several fields.
    try:
        session = settled(session_of(mixed))
    except Invalid:
        return False
    known = {warning for it in sources for warning in warnings(settled(session_of(it)))}
    return known.issuperset(warnings(session)) and not mixed.differences(session_version(session))
