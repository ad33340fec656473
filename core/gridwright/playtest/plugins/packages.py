"""The packages of plugins in Gridwright's repository that are installed separately, and how to install each."""

import json
import sys
import tomllib
from dataclasses import dataclass
from importlib.metadata import distribution
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

from ...engine import Registry
from .pasting import shell_command

_LIST = Path("plugins", "packages.toml")


@dataclass(frozen=True)
class Package:
    title: str
    about: str
    command: str
    needs_clone: bool
    """Whether the command must be run in a clone of the repository, since none was found."""


def to_install(plugins: Registry) -> list[Package]:
    """Those with a plugin that is not here, which includes an older release that lacks one."""
    clone, here = _clone(), {it.name for it in (*plugins.plugins, *plugins.set_aside)}
    text = (clone / _LIST).read_text("utf-8") if clone else _metadata(f"extra_metadata/{_LIST.name}")
    return [
        Package(it["title"], it["about"], _command(f"{clone or '.'}/plugins/{folder}"), needs_clone=not clone)
        for folder, it in tomllib.loads(text).items()
        if not here.issuperset(it["plugins"])
    ]


def _clone() -> Path | None:
    """The folder that pip installed Gridwright from, if it is still there."""
    url = urlsplit(json.loads(_metadata("direct_url.json") or "{}").get("url", ""))
    folder = Path(url2pathname(url.path))
    return folder if url.scheme == "file" and (folder / _LIST).is_file() else None


def _metadata(name: str) -> str:
    return distribution("gridwright").read_text(name) or ""


def _command(folder: str) -> str:
    """It names this Python, since a plain `pip` may belong to another environment."""
    return shell_command(sys.executable, "-m", "pip", "install", folder)
