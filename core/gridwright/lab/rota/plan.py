"""The planner. The same question always gets the same plan."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from math import ceil

from .games import Planned, Played, Version
from .seats import seated
from .tables import plan_tables

MOST_GAMES = 200


def usual_games(people: int, versions: Sequence[Version], so_far: Sequence[Played] = ()) -> int:
    """Enough for everyone to play each version twice or, with more than two versions, once.

    The evening's games `so_far` count towards that. Once they have reached it, it starts afresh.
    """
    times = 2 if len(versions) <= 2 else 1
    played = Counter((person, game.version) for game in so_far for person in game.present)
    games = 0
    for index, version in enumerate(versions):
        owed = [max(0, times - played[person, index]) for person in range(people)]
        games += max(ceil(sum(owed) / version.players), *owed)
    return games or usual_games(people, versions)


def plan(people: int, versions: Sequence[Version], games: int, history: Sequence[Played] = ()) -> list[Planned]:
    """The next `games` games, in order. `history` is oldest first, and no version may need more than `people`."""
    return list(_cached_plan(people, tuple(versions), games, tuple(history)))


@lru_cache(maxsize=8)  # The page asks again after every game.
def _cached_plan(people: int, versions: Sequence[Version], games: int, history: Sequence[Played]) -> list[Planned]:
    return seated(plan_tables(people, versions, games, history), versions, history)
