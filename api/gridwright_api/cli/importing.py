"""`gridwright import`."""

import re
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any, Literal, get_args

import click

from gridwright.engine import counted, listed, quoted
from gridwright.exchange import imports, mappings
from gridwright.importing.files import is_archive
from gridwright.importing.limits import LARGEST_LOG
from gridwright.importing.plays import DateOrder, Hints, Log, Lookalikes, PossibleAnswer, Split, Unreadable, WinsBy
from gridwright.journal.records import Session, name_key
from gridwright.playtest.bench.bench import Bench
from gridwright.playtest.bench.rule_labels import Labels
from gridwright.playtest.plugins.pasting import shell_word
from gridwright.playtest.sessions.result_words import date_of, score_line

from .. import replies
from ..requests.imports import HintsSchema
from .paths import TypedPath
from .shell import given, json_option, plain, printable, show, show_json, table, tell, with_bench

_ADVICE = {
    "rules": "Name any rules with --rules SPEC. Add a game that is not here yet with: gridwright new-game TITLE",
    "labels": 'Give each its rules with --label "LABEL=SPEC", or put one of these for SPEC: new-game adds it as a paper'
    " game, tweak as a rule in words on top of --rules, and skip leaves it out. The LABEL * stands for all that are"
    " unknown.",
    "columns": 'Give a column its role with --column "HEADING=ROLE", such as --column "Who=player-1".'
    " --dry-run shows how each is read. If the headings are in another row, name it with --header N.",
    "accept": 'Or give any column its role with --column "HEADING=ROLE", such as --column "Who=player-1".',
    "dates": "Say which with --dates day-first, --dates month-first or --dates year-first.",
    "decimal": "Say which marks decimals with --decimal point or --decimal comma.",
    "encoding": "Name its encoding with --encoding, such as cp1250.",
    "header": "Name their row with --header N.",
}
_ROWS_IN_A_PREVIEW = 10


@click.command("import")
@click.argument("file", type=TypedPath(exists=True, dir_okay=False), required=False)
@click.option("--rules", metavar="SPEC", help="The rules of plays that do not name their own.")
@click.option("--dry-run", is_flag=True, help="Show how the file is read, and store nothing.")
@click.option("--accept", is_flag=True, default=None, help="Take the reading that was proposed.")
@click.option(
    "--label",
    "labels",
    multiple=True,
    metavar="LABEL=SPEC",
    help="What a game or version means: a spec, new-game, tweak or skip.",
)
@click.option("--column", "columns", multiple=True, metavar="HEADING=ROLE", help="Correct a column's role.")
@click.option("--dates", type=click.Choice(get_args(DateOrder)), help="How to read 03/04/26.")
@click.option("--decimal", type=click.Choice(["point", "comma"]), help="How to read 1,234.")
@click.option("--encoding", help="If it is neither Unicode nor Western European.")
@click.option("--sheet", metavar="NAME", help="Which sheet of a workbook to read.")
@click.option("--header", type=int, metavar="N", help="Which row holds the headings; 0 if none does.")
@click.option("--sideways", is_flag=True, default=None, help="Each column is a play.")
@click.option("--wins", type=click.Choice(get_args(WinsBy)), help="Which score or name wins, or that all win together.")
@click.option("--seats", type=click.Choice(["one-person", "people"]), help="Who played, if seats outnumber names.")
@click.option("--joined", type=click.Choice(["teams", "names"]), help='What a cell such as "Red, Blue" is.')
@click.option("--split", type=click.Choice(get_args(Split)), help="Which rows make up a play.")
@click.option("--name", "names", multiple=True, metavar="TEXT=PLAYER", help="Who a winner's or starter's cell means.")
@click.option(
    "--lookalikes",
    type=click.Choice(get_args(Lookalikes)),
    help="Whether plays that resemble the journal's are the same games, or new ones.",
)
@click.option("--but", metavar="N,N", help="With --lookalikes same: sessions whose lookalikes are other games.")
@click.option("--fresh", is_flag=True, help="Ignore how this sheet was read last time.")
@click.option("--prefer", type=click.Choice(["mine", "theirs"]), help="Which to keep, where an export clashes.")
@click.option("--undo", is_flag=True, help="Take back the latest import instead.")
@json_option
@with_bench
def import_(
    bench: Bench,
    file: Path | None,
    dry_run: bool,
    undo: bool,
    fresh: bool,
    prefer: Literal["mine", "theirs"] | None,
    as_json: bool,
    **options: Any,
) -> None:
    """Import a spreadsheet, a BG Stats or BoardGameGeek file, or an export."""
    if undo == bool(file):
        raise click.UsageError("name a FILE to import, or give --undo")
    if file is None:
        tell(imports.undo(bench, dry_run=True).summary)
        return None if dry_run else tell(imports.undo(bench).summary)
    pairs = {name: _pairs(options[name], str.rpartition) for name in ("columns", "names")}
    pairs["labels"] = _pairs(options["labels"], str.partition)
    hints = Hints(**given(HintsSchema(), **options | pairs))
    with file.open("rb") as source:
        data = source.read(LARGEST_LOG + 1)
        data += source.read() if is_archive(data) else b""
    name, recalled = click.format_filename(file.name), None if fresh else mappings.recall(bench, data, hints)
    report = imports.import_file(
        bench, name, data, recalled.hints if recalled else hints, dry_run=dry_run, prefer=prefer
    )
    mappings.remember(bench, data, recalled.hints if recalled else hints, report)
    reminder = _reminder(recalled, hints) if recalled else ""
    is_proposal = report.error and report.error.hint == "accept"
    if (dry_run or is_proposal) and not as_json:
        _preview(bench, report)
    if error := report.error:
        question = f"{error}{'' if str(error).endswith(('.', '?')) else '.'}"
        question += "".join(f"\n  - {detail}" for detail in error.details)
        answers = [(answer.meaning, _flags_of(answer, report.log)) for answer in error.answers]
        message = f"Nothing was imported from {name}: {question}{_advice(error, answers)}"
        message += f"\n{reminder}." if reminder else ""
        if as_json:
            reply = {"imported": 0, "skipped": 0, "updated": 0, "conflicts": [], "problems": [message]}
            if answers:
                plays = _plays_in_words(report) if is_proposal else []
                reply["question"] = "\n".join([question[0].upper() + question[1:], *plays])
                reply["answers"] = [{"label": label[0].upper() + label[1:], "flags": flags} for label, flags in answers]
            show_json(replies.ImportSchema(), reply)
        raise click.ClickException(printable(message))
    if reminder:
        report.log.remark(reminder)
    if as_json:
        return show_json(replies.ImportSchema(), report)
    return tell("\n".join([*report.changes, *report.problems, *report.conflicts, _outcome(report, dry_run)]))


def _outcome(report: imports.ImportReport, dry_run: bool) -> str:
    outcome = "Would import {:,}, and skip {:,}." if dry_run else "Imported {:,}, and skipped {:,}."
    outcome = outcome.format(report.imported, report.skipped)
    if report.deleted:
        outcome += f" That counts {counted(report.deleted, 'deleted session')}."
    kinds = {
        "saved rule set": report.rule_sets,
        "pinned exploit": report.tally.exploits,
        "belief": report.tally.beliefs,
        "feedback question": report.tally.questions,
    }
    if added := [counted(number, kind) for kind, number in kinds.items() if number]:
        outcome += f" It {'would also add' if dry_run else 'also added'} {listed(added)}."
    if report.updated:
        outcome += f" It {'would update' if dry_run else 'updated'} {report.updated_in_words}."
    if report.conflicts:
        outcome += (
            " Where the two clash, yours is kept. Settle that on the page, under Import and export,"
            " or import again with --prefer mine or --prefer theirs."
        )
    if report.done:
        outcome += " To take it back: gridwright import --undo"
    return outcome


def _advice(error: Unreadable, answers: Sequence[tuple[str, list[str]]]) -> str:
    """What to add to the command: a line for each possible answer, and the flag that could help otherwise."""
    advice = _ADVICE.get(error.hint or "")
    if not answers:
        return f" {advice}" if advice else ""
    lines = [f"\n  If {meaning}, add: {_typed(flags)}" for meaning, flags in answers]
    return "".join(lines) + (f"\n{advice}" if advice else "")


def _flags_of(answer: PossibleAnswer, log: Log) -> list[str]:
    headings = Counter(name_key(column.heading) for column in log.columns)
    # A heading that a shell would act on, or that two columns have, is given by its number.
    names = {
        column.position: column.heading
        for column in log.columns
        if headings[name_key(column.heading)] == 1 and re.fullmatch(r"\w[\w .,:?()'/-]{0,59}", column.heading)
    }
    columns = {names.get(at, f"#{at + 1}"): role for at, role in answer.columns.items()}
    return _flags({"columns": columns, **answer.settings})


def _reminder(recalled: mappings.Recalled, own: Hints) -> str:
    added = {name: value for name, value in asdict(recalled.hints).items() if value != getattr(own, name)}
    flags = _typed(_flags(added))
    return f"Read as {recalled.file} was, with {flags}. A flag of your own overrides that, and --fresh ignores it"


def _flags(hints: Mapping[str, Any]) -> list[str]:
    """Some fields of `Hints`, as the words of a command."""
    words = []
    for name, value in hints.items():
        if isinstance(value, Mapping):
            words += [word for key, part in value.items() for word in (f"--{name.removesuffix('s')}", f"{key}={part}")]
        elif isinstance(value, bool):
            words += [f"--{name}"] if value else []
        else:
            words += [f"--{name}", str(value)]
    return words


def _typed(words: Sequence[str]) -> str:
    return " ".join(map(shell_word, words))


def _pairs(texts: Sequence[str], split: Callable[[str, str], tuple[str, str, str]]) -> dict[str, str]:
    for text in texts:
        if "=" not in text:
            raise click.UsageError(f"{quoted(text)} needs an equals sign between the two parts")
    return {name.strip(): value.strip() for name, _, value in (split(text, "=") for text in texts)}


def _plays_in_words(report: imports.ImportReport) -> list[str]:
    shown = [f"  {_result(session)}" for session in report.sessions[:_ROWS_IN_A_PREVIEW]]
    return [_how_many(report), *shown]


def _result(session: Session) -> str:
    return score_line(session) + (" (abandoned)" if session.status == "abandoned" else "")


def _how_many(report: imports.ImportReport) -> str:
    part = f" The first {_ROWS_IN_A_PREVIEW} are shown." if report.imported > _ROWS_IN_A_PREVIEW else ""
    rows = f", from {len(report.log.rows):,} rows" if len(report.log.rows) > len(report.log.plays) else ""
    return f"That gives {counted(report.imported, 'new play')}{rows}.{part}"


def _preview(bench: Bench, report: imports.ImportReport) -> None:
    columns = table("Column", "Read as", "For example")
    for column in report.log.columns:
        columns.add_row(*map(plain, (column.heading, column.role, ", ".join(column.examples)[:50])))
    sessions, label = table("Played", "Rules", "Result", "Started"), Labels(bench)
    for it in report.sessions[:_ROWS_IN_A_PREVIEW]:
        starter = "" if it.first is None else it.players[it.first].name
        sessions.add_row(*map(plain, (date_of(it), label(it.snapshot), _result(it), starter)))
    for rows in (columns, sessions):
        if rows.row_count:
            show(rows, "")
    if report.error and report.sessions:
        tell(_how_many(report))
