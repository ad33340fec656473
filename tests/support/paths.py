"""Where the repository and the tests' files are."""

from pathlib import Path

ROOT = Path(__file__).parents[2]
DATA = ROOT / "tests" / "data"
LOGS = DATA / "logs"
RELEASED = DATA / "released"
VECTORS = DATA / "vectors"
