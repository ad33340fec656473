"""`gridwright plugins`, `new-plugin` and `check`."""

import shlex
from itertools import groupby
from pathlib import Path

import click

from gridwright import Registry
from gridwright.checking import conformance
from gridwright.playtest.plugins import packages, plugin_list
from gridwright.playtest.plugins.scaffold import write_plugin

from .. import replies
from .paths import TypedPath
from .shell import json_option, plain, progress_bar, show, show_json, show_verbatim, table, tell, with_plugins


@click.command("plugins")
@json_option
@with_plugins
def plugins(plugins: Registry, as_json: bool) -> None:
    """List the installed games, variants and bots, and how to install more."""
    entries = plugin_list.entries(plugins)
    if as_json:
        return show_json(replies.PluginSchema(many=True), entries)
    entries.sort(key=lambda entry: (entry.package != "gridwright", entry.source))
    for source, found in groupby(entries, lambda entry: entry.source):
        rows = table("Plugin", "For", "What it does")
        for entry in found:
            about = plain(entry.error, "yellow" if entry.is_set_aside else "red") if entry.error else plain(entry.about)
            if entry.note:
                about.append(f"\n{entry.note}", "yellow")
            rows.add_row(plain(entry.name), plain(entry.fits), about)
        show(plain(source, "bold"), rows, "")
    for package in packages.to_install(plugins):
        show(plain(f"To add: {package.title}", "bold"), plain(package.about))
        if package.needs_clone:
            show("In a clone of Gridwright's repository, run:")
        show_verbatim(f"  {package.command}\n")  # Never wrapped, so that it can be pasted.
    return None


@click.command()
@click.argument("name")
@click.option("--game", required=True, help="The game that the variant is for.")
@click.option("--dir", "folder", type=TypedPath(file_okay=False), help="Where to write it. By default, NAME.")
@with_plugins
def new_plugin(plugins: Registry, name: str, game: str, folder: Path | None) -> None:
    """Write a package that holds a small working variant. Make your own from it."""
    folder = folder or Path(name)
    source = write_plugin(plugins, name, game, folder)
    path = shlex.quote(str(folder) if folder.is_absolute() else f"./{folder}")
    tell(f"Wrote {folder}. The rule is in {source}. Next:\n\n  pip install -e {path}\n  gridwright check {name}")


@click.command()
@click.argument("name")
@click.option(
    "--games",
    type=click.IntRange(1, 10_000),
    default=conformance.GAMES,
    show_default=True,
    help="Games for each rule set.",
)
@click.option("--seed", type=int, default=0, show_default=True, help="Another seed plays other games.")
@json_option
@with_plugins
def check(plugins: Registry, name: str, games: int, seed: int, as_json: bool) -> None:
    """Play seeded games with a plugin, and look for faults. It is tried alone, and beside each other variant."""
    with progress_bar("Playing") as advance:
        report = conformance.check(name, plugins, games, seed, advance)
    if as_json:
        show_json(replies.CheckSchema(), report)
    else:
        show(str(report))
    if report.faults:
        raise SystemExit(1)
