"""`gridwright export`, `backup` and `report`: the commands that write a file."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from typing import Any

import click

from gridwright.journal.database import replacing
from gridwright.playtest import exports
from gridwright.playtest import report as reports
from gridwright.playtest.bench import Bench
from gridwright.playtest.compare import compare_sessions

from ..requests.fields import MOST_ARMS
from ..requests.simulations import SkillSchema
from .shell import given, tell, with_bench, with_bench_to_read, with_existing_bench
from .simulate import asked_of_bots, comparison_options, reporting, simulator

force_option = click.option("--force", is_flag=True, help="Replace the file if it exists.")
_new_file = click.Path(dir_okay=False, path_type=Path)


@contextmanager
def creating(bench: Bench, path: Path, force: bool) -> Iterator[Path]:
    """Where to write a file. It never takes the place of the journal, or of the files that SQLite keeps beside it."""
    try:
        if str(path.resolve()).removesuffix("-wal").removesuffix("-shm") == str(bench.journal.path):
            raise click.ClickException(f"{path} is the journal itself; choose another name")
        if path.exists() and not force:
            raise click.ClickException(f"{path} exists already; choose another name, or add --force")
        if not path.parent.is_dir():
            raise click.ClickException(f"there is no folder {path.parent}")
        with replacing(path) as partial:
            yield partial
    except OSError as error:
        raise click.ClickException(f"cannot write {path}: {error.strerror}") from error
    tell(f"Wrote {path}")


@click.command()
@click.argument("file", type=_new_file)
@force_option
@with_existing_bench  # After a typo, an empty backup could take the place of a good one.
def backup(bench: Bench, file: Path, force: bool) -> None:
    """Copy the journal to FILE. It is safe while the bench is running."""
    with creating(bench, file, force) as partial:
        bench.journal.copy_to(partial)


@click.command()
@click.argument("file", type=_new_file, required=False)
@click.option("--format", "kind", type=click.Choice(exports.FORMATS), help="By default, FILE's ending, or json.")
@click.option("--json", "kind", flag_value="json", default=None, help="The same as --format json.")
@force_option
@with_bench_to_read
def export(bench: Bench, file: Path | None, kind: str | None, force: bool) -> None:
    """Write the journal as JSON, which holds everything, or as a spreadsheet. With no FILE, print it."""
    kind = kind or (file.suffix.lower().lstrip(".") if file else "json")
    if kind not in exports.FORMATS or (kind == "xlsx" and not file and sys.stdout.isatty()):
        raise click.UsageError("name a FILE that ends in .json, .csv or .xlsx")
    if file is None:
        return exports.export(bench, kind, sys.stdout.buffer)
    with creating(bench, file, force) as partial, partial.open("wb") as out:
        return exports.export(bench, kind, out)


@click.command()
@click.argument("specs", nargs=-1, metavar="[SPEC]...")
@click.option("--output", "-o", type=_new_file, help="The file to write. By default, report.html.")
@click.option("--players", type=int, help="The player count. By default, the one with the most games.")
@click.option("--bot", "bots", multiple=True, help="Set this bot's games beside people's.")
@comparison_options
@force_option
@with_bench
def report(
    bench: Bench, specs: tuple[str, ...], output: Path | None, players: int | None, force: bool, **options: Any
) -> None:
    """Write a comparison as one HTML file to send. By default, of the game that was played last."""
    from ..report import render

    asked = given(
        SkillSchema(),
        rules=list(specs) or reports.latest_rule_sets(bench, MOST_ARMS),
        players=players,
    )
    people = compare_sessions(bench, asked["rules"], players)
    simulation, where = asked_of_bots(bench, asked["rules"], people.arms[0].players, **options)
    names = (Path("report.html" if number == 1 else f"report-{number}.html") for number in count(1))
    with creating(bench, output or next(it for it in names if force or not it.exists()), force) as partial:
        sections, stronger = [], where.pop("stronger")
        if simulation:
            with reporting("Playing") as progress:
                sections = reports.bot_sections(bench, simulator(bench, **where), simulation, stronger, progress)
        partial.write_text(render(reports.report(bench, people, sections)), encoding="utf-8")
