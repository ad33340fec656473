"""Pairing the rows of two lists of plays: those that are equal, and those that look like edits of each other."""

from __future__ import annotations

from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from difflib import SequenceMatcher
from typing import TypeAlias, TypeVar

from .readings import Outline

T = TypeVar("T")
Pairs: TypeAlias = dict[int, int]
"""For some arriving plays, by their positions in the file, the id of the session that each is."""

_MOST_COMPARISONS = 4_000_000
"""difflib can take time in proportion to the product of the two lengths."""


def pair_by(
    arriving: Mapping[int, T], known: Mapping[int, T], keys: Callable[[T], Iterable[Hashable]] = lambda item: [item]
) -> Pairs:
    """Pair items that have a key in common, in their order, and each at most once."""
    waiting = defaultdict[Hashable, deque[int]](deque)
    for session_id, item in known.items():
        for key in keys(item):
            waiting[key].append(session_id)
    pairs, taken = {}, set[int]()
    for position, item in arriving.items():
        for queue in filter(None, map(waiting.get, keys(item))):
            while queue and queue[0] in taken:
                queue.popleft()
            if queue:
                pairs[position] = queue.popleft()
                taken.add(pairs[position])
                break
    return pairs


def stretches(arriving: Mapping[int, Outline], known: Mapping[int, Outline]) -> Iterator[tuple[list[int], list[int]]]:
    """Both lists cut into matching stretches, as a diff does. The two sides of each are equal, or differ."""
    positions, ids = list(arriving), list(known)
    if len(positions) * len(ids) > _MOST_COMPARISONS:
        yield positions, ids
        return
    diff = SequenceMatcher(None, list(arriving.values()), list(known.values()), autojunk=False)
    for _, start, end, known_start, known_end in diff.get_opcodes():
        yield positions[start:end], ids[known_start:known_end]


def parts_in_common(one: Outline, other: Outline) -> int:
    """How many of the day, the rules, the names and the result are the same."""
    has_same_result = (
        one.results == other.results if one.names == other.names else sorted(one.results) == sorted(other.results)
    )
    return (one.day == other.day) + (one.rules == other.rules) + (one.names == other.names) + has_same_result


def but_for_the_result(play: Outline) -> Iterator[Hashable]:
    yield play.day, play.rules, play.names


def but_for_one_part(play: Outline) -> Iterator[Hashable]:
    yield from but_for_the_result(play)
    yield "names", play.day, play.rules, *sorted(play.results)
    yield "day", play.rules, play.names, play.results
    yield "rules", play.day, play.names, play.results


def but_for_one_cell(play: Outline) -> Iterator[Hashable]:
    """Keys that plays of one day share if only a score, a name or the rules differ. Without scores, too many would."""
    if not (play.has_scores and len(play.names) > 1):
        return
    yield "rules", play.day, play.names, play.results
    for seat in range(len(play.names)):
        yield "score", play.day, play.rules, play.names, seat, _without(play.results, seat)
        yield "name", play.day, play.rules, _without(play.names, seat), _without(play.results, seat), play.results[seat]


def _without(items: Sequence[str], index: int) -> tuple[str, ...]:
    return (*items[:index], *items[index + 1 :])
