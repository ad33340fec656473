"""`gridwright export`, `backup` and `report`: the commands that write a file."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from typing import Any

import click

from gridwright.bots import DEFAULT_BOT
from gridwright.journal.replacing import replacing
from gridwright.lab.hunt import run as hunting
from gridwright.lab.solving import run as solving
from gridwright.playtest import exports
from gridwright.playtest import report as reports
from gridwright.playtest.bench import Bench
from gridwright.playtest.compare import compare_sessions
from gridwright.playtest.report_pins import reported_pins
from gridwright.playtest.report_searches import searches

from ..requests.fields import MOST_ARMS
from ..requests.reports import PARTS, ReportPartsSchema
from ..requests.simulations import SkillSchema
from .paths import TypedPath
from .shell import given, progress_bar, tell, with_bench, with_bench_to_read, with_existing_bench
from .simulate import asked_of_bots, comparison_options, reporting, simulator
from .streams import data_stream

force_option = click.option("--force", is_flag=True, help="Replace the file if it exists.")
_new_file = TypedPath(dir_okay=False)
_JOURNAL_ENDINGS = ("", "-wal", "-shm", "-journal", ".simulations")
"""After the journal's name, these give its own file and those that are kept beside it."""


def _is_same_file(one: Path, other: Path) -> bool:
    return one.exists() and other.exists() and one.samefile(other)


def _belongs_to_journal(path: Path, journal: Path) -> bool:
    """Names cannot tell, since a file system may ignore case. A file that is not there yet is known by its stem."""
    name = str(path.resolve())
    return any(
        _is_same_file(path, Path(f"{journal}{ending}"))
        or (name.lower().endswith(ending) and _is_same_file(Path(name[: len(name) - len(ending)]), journal))
        for ending in _JOURNAL_ENDINGS
    )


@contextmanager
def creating(bench: Bench, path: Path, force: bool) -> Iterator[Path]:
    """Where to write a file. It never takes the place of the journal, or of the files that are kept beside it."""
    try:
        if _belongs_to_journal(path, bench.journal.path):
            raise click.ClickException(f"{path} is the journal itself, or one of its files; choose another name")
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
    if kind not in exports.FORMATS or (kind == "xlsx" and not file and data_stream().isatty()):
        raise click.UsageError("name a FILE that ends in .json, .csv or .xlsx")
    if file is None:
        return exports.export(bench, kind, data_stream().buffer)
    with creating(bench, file, force) as partial, partial.open("wb") as out:
        return exports.export(bench, kind, out)


@click.command()
@click.argument("specs", nargs=-1, metavar="[SPEC]...")
@click.option("--output", "-o", type=_new_file, help="The file to write. By default, report.html.")
@click.option("--players", type=int, help="The player count. By default, the one with the most games.")
@click.option("--bot", "bots", multiple=True, help="Set this bot's games beside people's.")
@click.option(
    "--with",
    "parts",
    multiple=True,
    type=click.Choice(PARTS),
    help="Add the pinned exploits, a hunt or a solve. It can be repeated.",
)
@click.option(
    "--seconds",
    type=float,
    help=f"For each hunt or solve of a rule set. By default, {hunting.SECONDS} to hunt and {solving.SECONDS} to solve.",
)
@comparison_options
@force_option
@with_bench
def report(
    bench: Bench,
    specs: tuple[str, ...],
    output: Path | None,
    players: int | None,
    parts: tuple[str, ...],
    seconds: float | None,
    force: bool,
    **options: Any,
) -> None:
    """Write a comparison as one HTML file to send. By default, of the game that was played last."""
    from ..report import render

    named = list(specs) or reports.latest_rule_sets(bench, MOST_ARMS)
    rules = given(SkillSchema(), rules=named, players=players)["rules"]
    given(ReportPartsSchema(), seconds=seconds)
    is_searching = "hunt" in parts or "solve" in parts
    if seconds and not is_searching:
        raise click.UsageError("--seconds is for a hunt or a solve; add --with hunt or --with solve")
    people = compare_sessions(bench, rules, players)
    players = people.arms[0].players
    # A search has workers even where no bot is named.
    jobs = {"jobs": options.pop("jobs")} if is_searching else {}
    simulation, where = asked_of_bots(bench, rules, players, **options)
    names = (Path("report.html" if number == 1 else f"report-{number}.html") for number in count(1))
    with creating(bench, output or next(it for it in names if force or not it.exists()), force) as partial:
        sections, stronger = [], where.pop("stronger")
        playing = simulator(bench, **where, **jobs)
        if simulation:
            with reporting("Playing") as progress:
                sections = reports.bot_sections(bench, playing, simulation, stronger, progress)
        with progress_bar("Searching") as advance:
            found = searches(bench, playing, advance, rules, players, parts, seconds)
        pins = reported_pins(bench, rules) if "pins" in parts else None
        partial.write_text(render(reports.report(bench, people, sections, found, pins)), encoding="utf-8")
    if not simulation and people.too_early and reports.bots_can_play(bench, rules, players):
        tell(f"For the bots' view of these rules, add --bot {DEFAULT_BOT}.")
