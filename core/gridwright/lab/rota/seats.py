"""Who starts each game, and where the others sit."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace
from itertools import combinations
from random import Random

from .games import Person, Planned, Played, Version

_STEPS_PER_SEAT, _MOST_STEPS = 300, 30_000
_ORDERS_TRIED = 24


def seated(plan: Sequence[Planned], versions: Sequence[Version], history: Sequence[Played]) -> list[Planned]:
    """The same tables, with the starter first. The others take turns at each seat, and with each partner."""
    rng, seen = Random(0), Counter[Hashable]()
    for played in history:
        seen.update(_seatings(played.seats, versions[played.version]))
    games = []
    for game, starter in zip(plan, _starters(plan, versions, history), strict=True):
        version, others = versions[game.version], [person for person in game.seats if person != starter]
        orders = [(starter, *rng.sample(others, len(others))) for _ in range(_ORDERS_TRIED)]
        _, order = min((sum(seen[seating] for seating in _seatings(order, version)), order) for order in orders)
        seen.update(_seatings(order, version))
        games.append(replace(game, seats=order))
    return games


def _seatings(seats: Sequence[Person | None], version: Version) -> Iterator[Hashable]:
    """Each person's seat, and each pair of partners. Partners matter more, so they are counted several times."""
    yield from enumerate(seats)
    for side in version.sides:
        for pair in combinations([seats[seat] for seat in side if seat < len(seats)], 2):
            yield from [frozenset(pair)] * 2


def _starters(plan: Sequence[Planned], versions: Sequence[Version], history: Sequence[Played]) -> list[Person]:
    """A person's fair share is one start in N games at tables of N. This keeps them near it, by version and in all.

    It is a random walk that hands starts to other people at the table, and only now and then makes things worse.
    """
    surplus: defaultdict[tuple[Person, int | None], float] = defaultdict(float)

    def add(person: Person, version: int, starts: float) -> float:
        """Returns the rise in the sum of squared surpluses. Each version's counts for more than the total."""
        if versions[version].at_once:
            return 0
        rise = 2 * starts * (2 * surplus[person, version] + starts) + starts * (2 * surplus[person, None] + starts)
        surplus[person, version] += starts
        surplus[person, None] += starts
        return rise

    for played in [*history, *(Played(game.version, game.seats) for game in plan)]:
        for person, extra in played.extra_starts():
            add(person, played.version, extra)
    rng, starters = Random(0), [game.seats[0] for game in plan]
    cost, least, best = 0.0, 0.0, list(starters)
    steps = min(_STEPS_PER_SEAT * sum(len(game.seats) for game in plan), _MOST_STEPS)
    for step in range(steps):
        game = plan[index := rng.randrange(len(plan))]
        old, new = starters[index], rng.choice(game.seats)
        rise = add(old, game.version, -1) + add(new, game.version, 1)
        if rise > rng.expovariate(1) * 0.8 * (1 - step / steps) + 1e-9:
            add(new, game.version, -1)
            add(old, game.version, 1)
            continue
        starters[index], cost = new, cost + rise
        if cost < least - 1e-9:
            least, best = cost, list(starters)
    return best
