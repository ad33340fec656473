"""Installs Gridwright with each dependency at the floor that pyproject.toml gives it. `tox -e lowest` runs this."""

import subprocess
import sys
import tomllib
from pathlib import Path

if __name__ == "__main__":
    root = Path(__file__).parents[2]
    project = tomllib.loads((root / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    floors = [*project["dependencies"], *project["optional-dependencies"]["cluster"]]
    pins = [floor.replace(">=", "==") for floor in floors]
    subprocess.run([sys.executable, "-m", "pip", "install", "--quiet", root, *pins], check=True)
