"""`tox -e bench` runs every benchmark, and `tox -e bench -- speed` runs one. It fails if a target is missed."""

import sys

from .flips import first_answer, flip_starts, flips
from .importing import importing, sheet_speed
from .phones import phones
from .release import release
from .scale import scale
from .solving import keeping_wins, solver_memory, solving
from .speed import memory, pattern_speed, puzzle_speed, reversi, second_worker, speed, steady_speed
from .strength import first_movers, strength
from .suggesting import suggesting
from .workbooks import workbooks

BENCHMARKS = {
    it.__name__: it
    for it in (
        *(
            speed,
            steady_speed,
            pattern_speed,
            puzzle_speed,
            reversi,
            first_answer,
            flips,
            flip_starts,
            release,
            second_worker,
            memory,
        ),
        *(scale, importing, sheet_speed, workbooks, phones),
        *(strength, first_movers, solving, solver_memory, keeping_wins, suggesting),
    )
}

if __name__ == "__main__":
    met = [result for name in sys.argv[1:] or BENCHMARKS for result in BENCHMARKS[name]()]
    sys.exit(not all(met))
