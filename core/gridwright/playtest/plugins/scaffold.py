"""Writing a new plugin's package from the files in `template/`."""

from importlib.metadata import version
from importlib.resources import files
from importlib.util import find_spec
from pathlib import Path
from string import Template

from ...engine import PluginError, Registry, Variant


def write_plugin(plugins: Registry, name: str, game: str, folder: Path) -> Path:
    """Write a working variant called `name` into `folder`, and give the file that holds its rule."""
    Variant(name, rule="")  # Refuses a name that no variant could have.
    module = f"gridwright_{name.replace('-', '_')}"
    if any(plugin.name == name for plugin in plugins.plugins) or find_spec(module):
        raise PluginError(f'the name "{name}" is already taken; choose another')
    players = plugins.game(game).players[0]
    blanks = {"name": name, "module": module, "game": game, "players": players, "version": version("gridwright")}
    targets = {
        "pyproject.toml": folder / "pyproject.toml",
        "README.md": folder / "README.md",
        "variant.py": folder / f"{module}.py",
        "test_variant.py": folder / "tests" / f"test_{name.replace('-', '_')}.py",
    }
    try:
        if existing := next(filter(Path.exists, targets.values()), None):
            raise PluginError(f"{existing} already exists, so nothing was written; choose another folder with --dir")
        for source, target in targets.items():
            template = files(__package__).joinpath("template", f"{source}.in").read_text(encoding="utf-8")
            target.parent.mkdir(parents=True, exist_ok=True)
            target.write_text(Template(template).substitute(blanks), encoding="utf-8")
    except OSError as error:
        raise PluginError(f"cannot write to {folder}: {error.strerror}") from error
    return targets["variant.py"]
