"""Sample logs, and short ways to import them and to look at the result."""

import csv
import io

from openpyxl import Workbook

from gridwright.exchange import imports
from gridwright.importing.plays import Hints
from gridwright.journal.records import Filter
from tests.support.paths import LOGS

WIDE = (LOGS / "wide.csv").read_text(encoding="utf-8")
SAMPLES = {
    "wide.csv": None,
    "names_as_columns.csv": "tape-worm",
    "long.csv": "tape-worm",
    "form_responses.csv": "shape-wars",
    "bgstats.json": None,
    "bgg.xml": None,
}


def import_log(bench, source, dry_run=False, **hints):
    """Import bytes, some lines of text, or the sample with this name."""
    is_sample = isinstance(source, str) and "\n" not in source
    data = (LOGS / source).read_bytes() if is_sample else source.encode() if isinstance(source, str) else source
    if is_sample:
        hints = {"rules": SAMPLES.get(source), "accept": source == "names_as_columns.csv", **hints}
    return imports.import_file(bench, "log", data, Hints(**hints), dry_run=dry_run)


def hints_of(answer):
    return {"columns": {f"#{at + 1}": role for at, role in answer.columns.items()}, **answer.settings}


def stored(bench):
    return sorted(bench.journal.sessions(Filter(), 1000)[1], key=lambda it: it.id)


def winners(session):
    return [player.name for player in session.players if player.winner]


def starter(session):
    return None if session.first is None else session.players[session.first].name


def gist(reading):
    assert reading.error is None
    return [
        (
            it.played_on,
            it.snapshot.spec,
            [(p.name, p.score, p.winner) for p in it.players],
            it.first,
            it.minutes,
            it.notes,
        )
        for it in reading.sessions
    ]


def resaved(text, **dialect):
    out = io.StringIO()
    csv.writer(out, **dialect).writerows(csv.reader(io.StringIO(text)))
    return out.getvalue()


def workbook(*sheets):
    book, out = Workbook(), io.BytesIO()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    book.save(out)
    return out.getvalue()
