"""The files in `libreoffice/` were saved by LibreOffice 7.4, each in three formats."""

import csv
import io
from datetime import date, datetime, time, timedelta

import pytest
from openpyxl import load_workbook

from gridwright.exchange import exports
from gridwright.importing.files import read_log, rows_unaided
from gridwright.importing.plays import Hints, Log
from gridwright.journal.records import Player
from gridwright.playtest.sessions import sessions
from tests.support.large_workbooks import TOO_LARGE, ods_with, xlsx_with
from tests.support.samples import gist, stored, winners, workbook

HEADINGS = ["Date", "Player 1", "Score 1", "Player 2", "Score 2"]
PLAY = ["2026-03-01", "Red", 21, "Blue", 18]
KINDS = ["xlsx", "xls", "ods"]


def merged(rows, *ranges):
    book = load_workbook(io.BytesIO(workbook(rows)))
    for cells in ranges:
        book.worksheets[1].merge_cells(cells)
    book.save(out := io.BytesIO())
    return out.getvalue()


@pytest.mark.parametrize("kind", KINDS)
def test_a_workbook_holds_the_plays_of_the_csv_that_it_was_made_from(kind, bring):
    assert gist(bring(f"libreoffice/wide.{kind}", dry_run=True)) == gist(bring("wide.csv"))
    assert bring(f"libreoffice/wide.{kind}").imported == 0


@pytest.mark.parametrize("kind", KINDS)
def test_a_title_merged_cells_formulas_and_a_hidden_sheet_are_read_as_they_look(kind, bring):
    reading = bring(f"libreoffice/club.{kind}", rules="tape-worm")
    assert [(day.day, players, minutes) for day, _, players, _, minutes, _ in gist(reading)] == [
        (1, [("Red", 21, True), ("Blue", 18, False)], 45),
        (1, [("Red", 11, False), ("Green", 24, True)], 30),
        (8, [("Blue", 7.5, True), ("Green", 7.5, True)], 80),
        (8, [("Red", 3, True), ("Blue", 2, False)], None),
    ]
    assert (reading.log.sheets, reading.log.sheet) == (["Log", "Old"], None)


@pytest.mark.parametrize("kind", ["xlsx", "ods"])
def test_an_error_is_no_blank(kind, bring):
    assert bring(f"libreoffice/club.{kind}", rules="tape-worm").sessions[1].extra == {"Margin": "#DIV/0!"}


@pytest.mark.parametrize(
    ("name", "won"),
    [
        ("merged-cells.xlsx", [["Red", "Blue"]]),
        ("empty-formula.xlsx", [["Red"], ["Red", "Blue"]]),
        ("uncalculated.xlsx", [["Red"], ["Blue"]]),
        ("hidden-sheet.xlsx", [["Gold"]]),
        ("libreoffice.ods", [["Red"], ["Blue"]]),
    ],
)
def test_who_won(name, won, bring):
    assert list(map(winners, bring(f"misread/{name}", rules="tape-worm").sessions)) == won


def test_cells_have_the_text_that_older_journals_hashed():
    texts = {
        date(2026, 3, 1): "2026-03-01",
        datetime(2026, 3, 1, 19, 30, 5, 700_000): "2026-03-01 19:30:05",
        time(0, 45): "00:45:00",
        timedelta(minutes=45): "0:45:00",
        timedelta(hours=26): "1 day, 2:00:00",
        True: "True",
        21: "21",
        -0.0: "0",
        1.234: "1.2340",
        0.1 + 0.2: "0.3",
        "#N/A": "#N/A",
        "=12+9": "=12+9",
    }
    rows = rows_unaided(workbook([[], [None, *HEADINGS], [None, *texts]]))
    assert (rows[1].number, rows[1].cells) == (3, ["", *texts.values()])


def test_a_row_under_a_merged_cell_keeps_the_hash_that_older_journals_gave_it():
    def hashes(data):
        read_log(data, Hints(), log := Log(wants_former_origins=True))
        return [play.former_origin for play in log.plays]

    rows = [HEADINGS, PLAY, [None, "Red", 3, "Blue", 4]]
    first, second = hashes(merged(rows, "A2:A3"))
    assert ([first, second], first != second) == (hashes(workbook(rows)), True)


def test_merging_that_is_only_layout_adds_no_play_or_player(bring):
    rows = [["Spring"], [*HEADINGS, "Notes"], [*PLAY, "Close"], [], ["Total"]]
    data = merged(rows, "A1:F1", *(f"{column}3:{column}4" for column in "ABCDE"), "F3:H4", "A5:F5")
    (session,) = bring(data, rules="tape-worm").sessions
    assert (winners(session), session.notes, session.extra) == (["Red"], "Close", {})


@pytest.mark.parametrize("formula", ["=SUM(F2:G2)", "=F2", "=3*7"])
def test_a_formula_that_was_never_calculated_is_refused(formula, bring):
    error = bring(workbook([HEADINGS, ["2026-03-01", "Red", formula, "Blue", 18]]), rules="tape-worm").error
    assert f'row 2 has a formula that was never calculated, "{formula}"' in str(error)


def test_a_refusal_names_the_sheet_that_was_read_and_the_others(bench, bring):
    error = bring("misread/wrong-sheet.xlsx", rules="tape-worm").error
    assert (str(error).startswith('reading the sheet "Deck" (not "Playtests"): '), stored(bench)) == (True, [])
    assert 'no sheet "Dek"' in str(bring("misread/wrong-sheet.xlsx", sheet="Dek").error)


def test_each_sheet_is_a_log_of_its_own_however_it_was_chosen(bring):
    data = workbook([HEADINGS[1:], PLAY[1:]], [HEADINGS[1:], ["Gold", 1, "Green", 2]])
    readings = [bring(data, rules="tape-worm", sheet=sheet) for sheet in (None, "Sheet1", "Sheet2", None)]
    assert [(reading.log.sheet, reading.imported, reading.error) for reading in readings] == [
        ("Sheet1", 1, None),
        ("Sheet1", 0, None),
        ("Sheet2", 1, None),
        ("Sheet1", 0, None),
    ]


def test_a_hidden_sheet_is_read_if_it_is_named(bring):
    reading = bring("misread/hidden-sheet.xlsx", rules="tape-worm", sheet="Log")
    assert (reading.log.sheet, list(map(winners, reading.sessions))) == ("Log", [["Red"]])


def test_another_sheet_that_is_too_large_does_no_harm(bring):
    book = load_workbook(io.BytesIO(workbook([HEADINGS, PLAY], [["Stray"]])))
    book["Sheet2"]["XFD1048576"] = "x"
    book.save(out := io.BytesIO())
    assert bring(out.getvalue(), rules="tape-worm").imported == 1


PADDED = {
    "rows": lambda: xlsx_with(b"".join(b'<row r="%d" s="1" customFormat="1"/>' % row for row in range(7, 250_000))),
    "cells": lambda: xlsx_with(b'<row r="1048576"><c r="A1048576" s="1"/><c r="XFD1048576" s="1"/></row>'),
    "a merged range": lambda: xlsx_with(merged=b'<mergeCell ref="A7:XFD1048576"/>'),
    "ods": lambda: ods_with((1_048_000, 16_384, b"")),
}


@pytest.mark.parametrize("padding", PADDED)
def test_a_sheet_that_is_padded_with_empty_formatting_imports(padding, bring):
    assert bring(PADDED[padding]()).imported == 5


@pytest.mark.parametrize("name", ["a long string in 190,000 cells", "a repeated cell of an ods"])
def test_a_vast_workbook_is_refused_with_the_limits(name, bring):
    assert "4,000,000 cells, or needs over 180 MB" in str(bring(TOO_LARGE[name]()).error)


def test_gridwrights_csv_saved_as_a_workbook_loses_only_its_guards(bench):
    notes = ["=1+1", "-3 for Red", "'Tis", "'=x"]
    for note in notes:
        sessions.log(bench, "shape-wars", [Player("@Red", score=1), Player("Blue", score=2)], notes=note)
    exports.export(bench, "csv", text := io.BytesIO())
    exports.export(bench, "xlsx", own := io.BytesIO())
    for data in (workbook(csv.reader(io.StringIO(text.getvalue().decode("utf-8-sig")))), own.getvalue()):
        read_log(data, Hints(), log := Log())
        assert [(play.players[0].name, play.notes) for play in log.plays] == [("@Red", note) for note in notes]
