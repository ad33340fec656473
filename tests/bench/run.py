"""`tox -e bench` runs every benchmark, and `tox -e bench -- speed` runs one. It fails if a target is missed."""

import sys

from scale import scale
from speed import memory, second_worker, speed
from strength import strength

BENCHMARKS = {benchmark.__name__: benchmark for benchmark in (speed, second_worker, memory, scale, strength)}

if __name__ == "__main__":
    met = [result for name in sys.argv[1:] or BENCHMARKS for result in BENCHMARKS[name]()]
    sys.exit(not all(met))
