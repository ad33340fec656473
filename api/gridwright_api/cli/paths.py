"""Paths as they are typed. No shell on Windows expands `~`, so that is done here, for paths alone."""

import os
from pathlib import Path
from typing import Any

import click


def typed_path(text: str) -> Path:
    """A leading `~` is a home folder if there is such a folder. `~20 turns.csv` is just a file."""
    path = Path(text)
    if not text.startswith("~"):
        return path
    home = Path(os.path.expanduser(path.parts[0]))  # noqa: PTH111 (pathlib's raises for an unknown user)
    return home.joinpath(*path.parts[1:]) if home.is_dir() else path


class TypedPath(click.Path):
    """Gives a `Path`, which is checked after `~` has been expanded."""

    def __init__(self, **checks: Any) -> None:
        super().__init__(path_type=Path, **checks)

    def convert(self, value: str | os.PathLike[str], param: click.Parameter | None, ctx: click.Context | None) -> Any:
        return super().convert(typed_path(value) if isinstance(value, str) else value, param, ctx)
