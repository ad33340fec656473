"""`gridwright import`."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, get_args

import click

from gridwright.engine import counted, quoted
from gridwright.importing.files import LARGEST_LOG, is_archive
from gridwright.importing.plays import DateOrder, Hints
from gridwright.playtest import imports
from gridwright.playtest.bench import Bench, Labels

from .. import replies
from ..requests.imports import HintsSchema
from .sessions import result
from .shell import given, json_option, plain, printable, show, show_json, table, tell, with_bench

_ADVICE = {
    "rules": "Say which with --rules SPEC.",
    "labels": 'Give each its rules with --label "LABEL=SPEC", or leave it out with --label "LABEL=skip".',
    "columns": 'Give a column its role with --column "HEADING=ROLE", such as --column "Who=player-1".',
    "dates": "Say which with --dates day-first, --dates month-first or --dates year-first.",
    "decimal": "Say which marks decimals with --decimal point or --decimal comma.",
    "encoding": "Name its encoding with --encoding, such as cp1250.",
    "header": "Name their row with --header N.",
}
_ROWS_IN_A_PREVIEW = 10


@click.command("import")
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path), required=False)
@click.option("--rules", metavar="SPEC", help="The rules of plays that do not name their own.")
@click.option("--dry-run", is_flag=True, help="Show how the file is read, and store nothing.")
@click.option("--label", "labels", multiple=True, metavar="LABEL=SPEC", help="What a game or version label means.")
@click.option("--column", "columns", multiple=True, metavar="HEADING=ROLE", help="Correct a column's role.")
@click.option("--dates", type=click.Choice(get_args(DateOrder)), help="How to read 03/04/26.")
@click.option("--decimal", type=click.Choice(["point", "comma"]), help="How to read 1,234.")
@click.option("--encoding", help="If it is neither Unicode nor Western European.")
@click.option("--sheet", metavar="NAME", help="Which sheet of a workbook to read.")
@click.option("--header", type=int, metavar="N", help="Which row holds the headings.")
@click.option("--undo", is_flag=True, help="Take back the latest import instead.")
@json_option
@with_bench
def import_(bench: Bench, file: Path | None, dry_run: bool, undo: bool, as_json: bool, **options: Any) -> None:
    """Import a spreadsheet, a BG Stats or BoardGameGeek file, or an export."""
    if undo == bool(file) or (undo and dry_run):
        raise click.UsageError("name a FILE to import, or give --undo alone")
    if file is None:
        return tell(imports.undo(bench).summary)
    pairs = {"labels": _pairs(options["labels"], str.partition), "columns": _pairs(options["columns"], str.rpartition)}
    hints = Hints(**given(HintsSchema(), **options | pairs))
    with file.open("rb") as source:
        data = source.read(LARGEST_LOG + 1)
        data += source.read() if is_archive(data) else b""
    name = click.format_filename(file.name)
    report = imports.import_file(bench, name, data, hints, dry_run=dry_run)
    if dry_run and not as_json:
        _preview(bench, report)
    if error := report.error:
        advice = _ADVICE.get(error.hint or "", "")
        message = f"Nothing was imported from {name}: {str(error).removesuffix('.')}. {advice}".strip()
        if as_json:
            show_json(replies.ImportSchema(), {"imported": 0, "skipped": 0, "problems": [message]})
        raise click.ClickException(printable(message))
    if as_json:
        return show_json(replies.ImportSchema(), report)
    outcome = "Would import {:,}, and skip {:,}." if dry_run else "Imported {:,}, and skipped {:,}."
    outcome = outcome.format(report.imported, report.skipped)
    if report.rule_sets:
        outcome += f" It {'would also add' if dry_run else 'also added'} {counted(report.rule_sets, 'saved rule set')}."
    if report.done:
        outcome += " To take it back: gridwright import --undo"
    return tell("\n".join([*report.problems, outcome]))


def _pairs(texts: Sequence[str], split: Callable[[str, str], tuple[str, str, str]]) -> dict[str, str]:
    for text in texts:
        if "=" not in text:
            raise click.UsageError(f"{quoted(text)} needs an equals sign between the two parts")
    return {name.strip(): value.strip() for name, _, value in (split(text, "=") for text in texts)}


def _preview(bench: Bench, report: imports.ImportReport) -> None:
    columns = table("Column", "Read as", "For example")
    for column in report.log.columns:
        columns.add_row(*map(plain, (column.heading, column.role, ", ".join(column.examples)[:50])))
    sessions, label = table("Played", "Rules", "Result", "Started"), Labels(bench)
    for it in report.sessions[:_ROWS_IN_A_PREVIEW]:
        starter = "" if it.first is None else it.players[it.first].name
        sessions.add_row(*map(plain, (it.played_on, label(it.snapshot), result(it), starter)))
    for rows in (columns, sessions):
        if rows.row_count:
            show(rows, "")
