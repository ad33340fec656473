"""Whether rules that spoil a pinned shut-out still allow one like it."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache

from ...lab.hunt.similar import SimilarLine, similar_line
from ...lab.shut_outs import Block
from ...lab.simulation.workers import Workers
from ..bench.bench import Bench
from .pins import PinStanding, standings


def hunted_standings(
    bench: Bench, workers: Workers, while_waiting: Callable[[], None], reference: str
) -> list[PinStanding]:
    """The exploits' standings, after a hunt of a few seconds for each shut-out that these rules spoil."""

    @cache
    def hunt(players: int, block: Block) -> SimilarLine:
        return similar_line(workers, bench.rules_of(bench.snapshot(reference)), players, block, while_waiting)

    def hunted(standing: PinStanding) -> PinStanding:
        if standing.to_hunt is None:
            return standing
        # Blocks between the same seats in as many turns share a hunt.
        found = hunt(standing.exploit.player_count, standing.to_hunt._replace(actions=0))
        return replace(standing, status="similar" if found.actions else standing.status, to_hunt=None, similar=found)

    return [hunted(standing) for standing in standings(bench, reference)]
