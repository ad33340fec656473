"""Importing again what release 7e36e83 had imported.

That release wrote the journal in `imported/`, and its export. Never change or remake them. It imported each file of
`IMPORTED` in turn, and lost two of April's games and four of the second undated sheet's. By hand, the second play of
`typo.csv` got another date and score, and Blue was renamed Navy. `long.csv` was undone, after feedback on one play.
"""

import shutil

import pytest

from gridwright.exchange import imports
from gridwright.importing.plays import Hints
from tests.support.laptops import exported, send
from tests.support.paths import DATA, LOGS
from tests.support.samples import stored, winners

IMPORTED = {
    "again/typo.csv": "shape-wars",
    "again/march.csv": "shape-wars",
    "again/april.csv": "shape-wars",
    "again/undated-1.csv": "shape-wars:session-1",
    "again/undated-2.csv": "shape-wars:session-3",
    "bgstats.json": None,
    "long.csv": "tape-worm",
}


@pytest.fixture
def old(tmp_path, laptop):
    shutil.copyfile(DATA / "imported/format-2.sqlite", tmp_path / "old.db")
    return laptop("old")


def read(bench, name, data=None, **hints):
    data = data or (LOGS / name).read_bytes()
    return imports.import_file(bench, name.split("/")[-1], data, Hints(IMPORTED.get(name, "shape-wars"), **hints))


def test_importing_again_adds_only_what_was_lost_or_undone(old):
    before = stored(old)
    reports = [read(old, name) for name in IMPORTED]
    assert [(it.error, it.imported, it.updated) for it in reports] == [(None, n, 0) for n in (0, 0, 2, 0, 4, 0, 1)]
    assert [old.session(session.id) for session in before] == before
    assert "Blue" not in old.journal.people()
    assert [(report := read(old, name)).error or report.done for name in IMPORTED] == [None] * len(IMPORTED)


def test_a_night_added_at_the_top_is_not_taken_for_the_one_below(old):
    assert read(old, "again/newest-first.csv").imported == 2
    days = [str(session.played_on) for session in stored(old) if session.players[0].score is None]
    assert (days.count("2026-03-01"), days.count("2026-04-15")) == (3, 3)


def test_an_edited_row_is_offered_as_a_correction(old):
    count = len(stored(old))
    assert read(old, "again/typo-mended.csv").error.hint == "lookalikes"
    read(old, "again/typo-mended.csv", lookalikes="same")
    assert [[(it.name, it.score) for it in old.session(number).players] for number in (1, 2)] == [
        [("Red", 21), ("Navy", 18)],
        [("Red", 16), ("Navy", 20)],
    ]
    assert len(stored(old)) == count


def test_an_edited_row_of_an_undated_sheet_is_offered_as_a_correction(old):
    edited = (LOGS / "again/undated-1.csv").read_bytes().replace(b"Red,Red", b"Red,Blue", 1)
    assert read(old, "again/undated-1.csv", edited).error.hint == "lookalikes"
    assert read(old, "again/undated-1.csv", edited, lookalikes="same").imported == 0
    assert sorted(winners(old.session(number))[0] for number in (7, 8, 9, 10)) == ["Navy", "Navy", "Navy", "Red"]


def test_a_laptop_that_took_the_old_export_knows_its_sheets_too(old, bench):
    send((DATA / "imported/format-2.json").read_bytes(), bench)
    assert (send(old, bench).done, send(bench, old).done) == (None, None)
    for name in ("again/typo.csv", "again/march.csv", "bgstats.json"):
        assert ((report := read(bench, name)).error, report.imported) == (None, 0)
    assert b"/undone-" not in exported(bench)


def test_a_colleague_who_imports_the_sheet_afresh_is_asked_in_the_swap(old, bench):
    read(bench, "again/undated-1.csv")
    assert imports.import_file(old, "theirs.json", exported(bench), Hints()).error.hint == "lookalikes"
    assert imports.import_file(old, "theirs.json", exported(bench), Hints(lookalikes="same")).imported == 0
