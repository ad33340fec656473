"""`gridwright export` and `backup`, and how any command writes a file."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from gridwright.exchange import exports
from gridwright.journal.replacing import replacing
from gridwright.playtest.bench.bench import Bench

from .paths import TypedPath
from .shell import tell, with_bench_to_read, with_existing_bench
from .streams import data_stream

force_option = click.option("--force", is_flag=True, help="Replace the file if it exists.")
NEW_FILE = TypedPath(dir_okay=False)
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
@click.argument("file", type=NEW_FILE)
@force_option
@with_existing_bench  # After a typo, an empty backup could take the place of a good one.
def backup(bench: Bench, file: Path, force: bool) -> None:
    """Copy the journal to FILE. It is safe while the bench is running."""
    with creating(bench, file, force) as partial:
        bench.journal.copy_to(partial)
    if warning := exports.secrets_warning(bench, is_backup=True):
        tell(warning)


@click.command()
@click.argument("file", type=NEW_FILE, required=False)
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
        exports.export(bench, kind, data_stream().buffer)
    else:
        with creating(bench, file, force) as partial, partial.open("wb") as out:
            exports.export(bench, kind, out)
    if kind == "json" and (warning := exports.secrets_warning(bench)):
        tell(warning)
