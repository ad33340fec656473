import csv
import io
import re
from datetime import datetime

import pytest

from tests.support.samples import WIDE, gist, resaved, stored, workbook


def typed(cell):
    return int(cell) if cell.isdigit() else datetime.fromisoformat(cell) if cell.startswith("2026") else cell or None


HEAD, BODY = WIDE.split("\n", 1)
SAVED_AS = {
    "semicolons": resaved(WIDE, delimiter=";"),
    "tabs": resaved(WIDE, delimiter="\t", quoting=csv.QUOTE_ALL),
    "a separator line": "sep=;\n" + resaved(WIDE, delimiter=";"),
    "decimal commas": resaved(WIDE, delimiter=";").replace(";30;", ";30,0;"),
    "a byte-order mark": WIDE.encode("utf-8-sig"),
    "Windows": WIDE.replace("\n", "\r\n").encode("cp1252"),
    "a late accent": (HEAD + "\n" + ",,,,,,,,,\n" * 20_000 + BODY).encode("cp1252"),
    "UTF-16": WIDE.encode("utf-16"),
    "a title": "Playtests, spring\nKept by Red,2026\n\n" + WIDE,
    "empty rows and totals": WIDE.replace("\n2026-03-02", "\n\n,,,\n2026-03-02") + "Total,,,137,,100\n",
    "capitals": HEAD.upper() + "\n" + BODY,
    "other headings": WIDE.replace("Player 1", "P1_name")
    .replace("Score 1", "p1Points")
    .replace("Minutes", "Length (min)"),
    "dates in words": WIDE.replace("2026-03-01", '"March 1st, 2026"').replace("2026-03-02", "2-Mar-26"),
    "dates with times": WIDE.replace("2026-03-01", "2026/3/1 11:30 PM").replace(
        "2026-03-02", "2026-03-02T23:30:00-08:00"
    ),
    "serial dates": WIDE.replace("2026-03-01", "46082"),
    "xlsx": workbook([["Read me"]], [[typed(it) for it in row] for row in csv.reader(io.StringIO(WIDE))]),
}


@pytest.mark.parametrize("form", SAVED_AS)
def test_a_file_as_people_save_it_gives_the_same_result(form, bring):
    assert gist(bring(SAVED_AS[form], dry_run=True)) == gist(bring("wide.csv", dry_run=True))


@pytest.mark.parametrize("end", ["", "\n", "\r", "\r\n"])
def test_text_after_a_closing_quote_is_kept(bring, end):
    text = 'Player 1,Player 2,Winner,Notes\nRed,Blue,Red,"Close" game\nRed,Blue,Blue,"Two\nlines"' + end
    assert [it.notes for it in bring(text, rules="shape-wars").sessions] == ["Close game", "Two\nlines"]


TWO = "Date,Player 1,Score 1,Player 2,Score 2,Winner\n2026-03-01,Red,3,Blue,2,\n"


@pytest.mark.parametrize(
    ("source", "message", "hint"),
    [
        ("bad_date.csv", 'row 3, column "Date": "0000-00-00" is not a date', None),
        ("ambiguous_dates.csv", "day and month could be either way round", "dates"),
        ("Date,Red,Blue\n25/03/01,3,2\n25/03/14,3,2\n", "day and year could be either way round", "dates"),
        (TWO + "14 March,Red,3,Blue,2\n", "a day, a month and a year", None),
        (TWO + "13/3/2026,Red,3,Blue,2\n3/14/2026,Red,3,Blue,2\n", "row 4.*not in the same order", "dates"),
        (TWO + "2026-03-01,Red,1.234,Blue,2\n", 'row 3, column "Score 1".*decimals or thousands', "decimal"),
        (TWO + "2026-03-01,Red,3,Blue,2,Rde\n", 'Row 3, column "Winner": "Rde" is not one of its players', "accept"),
        (TWO + "2026-03-01,Red,3,,2\n", 'row 3, column "Score 2".*no player', None),
        (TWO + '2026-03-01,"Red,3,Blue,2\n2026-03-01,Red,3,Blue,2\n', "row 3 has a quotation mark", None),
        (TWO + '2026-03-01,Red,3,Blue,2,"Red', "row 3 has a quotation mark", None),
        (TWO + '2026-03-01,"Red" A,3,Blue,2\n2026-03-01,Red,3,Blue,"2\n' + TWO, "row 4 has a quotation mark", None),
        pytest.param(TWO + "x" * 200_000 + "\n", "row 3 has .* too long a cell", None, id="too long a cell"),
        ("Date,Player,Score\n2026-03-01,Red,3\n2026-03-01,Red,4\n", "Row 3.*in one play twice", "accept"),
        ("Version,Red,Blue\nv1,3,2\nv2,3,2\n", 'meant by "v1" and "v2"', "labels"),
        ("Colour,Size\nred,big\n", "no column of players", "columns"),
        ("\n", "empty", None),
        ('{"plays": [{"playerScores": 3}]}\n', "play 1 is not as BG Stats", None),
        ('{"gridwright": 99}\n', "newer Gridwright", None),
        ('<!DOCTYPE x [<!ENTITY a "a">]>\n<plays>&a;</plays>', "not XML as BoardGameGeek", None),
        (b"PK\3\4 and no more", "damaged", None),
    ],
)
def test_what_cannot_be_read_names_its_cause_and_imports_nothing(source, message, hint, bench, bring):
    reading = bring(source, rules="shape-wars")
    assert re.search(message, " ".join([str(reading.error), *reading.error.details]))
    assert (reading.error.hint, stored(bench), bench.journal.imports()) == (hint, [], [])
