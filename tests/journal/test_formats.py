"""What is stored and exported does not follow the types that hold it in memory."""

import io
import json
import shutil
from contextlib import closing
from dataclasses import replace
from typing import NamedTuple

import pytest

from gridwright.engine import Picture, Scene
from gridwright.exchange import exports, imports
from gridwright.importing.plays import Hints
from gridwright.journal.journal import Journal
from gridwright.journal.rows import read_snapshot, snapshot_id
from tests.support.paths import RELEASED

EXPORT = (RELEASED / "format-1.json").read_bytes()
BOARDS = json.loads(EXPORT)["boards"]


@pytest.fixture
def released(tmp_path):
    with closing(Journal(shutil.copyfile(RELEASED / "format-1.sqlite", tmp_path / "old.db"))) as journal:
        yield journal


@pytest.fixture
def _types_gain_a_field(monkeypatch):
    for kind in (Scene, Picture):
        monkeypatch.setitem(kind.__annotations__, "added", int)


def with_added_field(value):
    """The value with one more field in every dict, however deep."""
    if isinstance(value, dict):
        return {name: with_added_field(it) for name, it in value.items()} | {"added": 1}
    return [with_added_field(it) for it in value] if isinstance(value, list) else value


def exported_boards(bench):
    exports.export(bench, "json", out := io.BytesIO())
    return json.loads(out.getvalue())["boards"]


def scene_rows(journal):
    with journal.reading() as db:
        return db.execute("SELECT session, content FROM scenes ORDER BY session").fetchall()


@pytest.mark.usefixtures("_types_gain_a_field")
def test_format_1_is_read_after_a_scene_gains_a_field(bench, released):
    assert imports.import_file(bench, "old.json", EXPORT, Hints()).error is None
    for journal in (bench.journal, released):
        for uid, board in BOARDS.items():
            scene = journal.scene(journal.id_of(uid))
            holdings = [holding | {"labels": []} for holding in board["board"]["holdings"]]
            assert {name: scene["board"][name] for name in board["board"]} == board["board"] | {"holdings": holdings}
            assert (scene["scores"], len(scene["history"])) == (board["scores"], board["steps"])


@pytest.mark.usefixtures("_types_gain_a_field")
def test_a_field_that_a_scene_gains_is_neither_stored_nor_exported(bench, released):
    imports.import_file(bench, "old.json", EXPORT, Hints())
    for number, _ in scene_rows(released):
        bench.journal.set_scene(number, with_added_field(released.scene(number)))
        released.set_scene(number, released.scene(number))
    assert scene_rows(bench.journal) == scene_rows(released)
    assert list(exported_boards(bench).values()) == [json.loads(content) for _, content in scene_rows(released)]


def test_a_board_in_format_1_is_kept_and_exported_as_it_was(bench, released):
    imports.import_file(bench, "old.json", EXPORT, Hints())
    number, _ = scene_rows(released)[0]
    scene = bench.journal.scene(number)
    assert (scene["sides"], scene["has_scores"], scene["board"]["shape"]) == ([[0], [1]], True, "square")
    assert scene_rows(bench.journal) == scene_rows(released)
    assert exported_boards(bench) == BOARDS


@pytest.mark.parametrize(
    "change",
    [
        lambda board: board.update(sides=[[0], [5]]),
        lambda board: board.pop("sides"),
        lambda board: board["board"].update(shape="round"),
        lambda board: board["board"].update(shades=[{"cells": [[0, 0]], "seat": None, "label": ""}]),
        lambda board: board["board"].update(numerals=[{"cells": [], "number": "2", "label": ""}]),
        lambda board: board["board"].update(borders=[{"edge": "top"}]),
    ],
    ids=["a seat too many", "half of each format", "an unknown shape", "a short box", "text for a number", "no seat"],
)
def test_a_board_that_is_not_in_format_2_is_refused(bench, change):
    content = json.loads((RELEASED / "format-2.json").read_bytes())
    change(next(iter(content["boards"].values())))
    assert "Not a board" in str(imports.import_file(bench, "new.json", json.dumps(content).encode(), Hints()).error)


@pytest.mark.parametrize(
    "change",
    [
        lambda board: board.pop("scores"),
        lambda board: board.update(added=1),
        lambda board: board["board"].update(width="8"),
        lambda board: board["board"].update(barred=[[0, 0, 1]]),
    ],
    ids=["a missing field", "an unknown field", "text for a number", "a short box"],
)
def test_a_board_that_is_not_in_format_1_is_refused(bench, change):
    content = json.loads(EXPORT)
    change(next(iter(content["boards"].values())))
    assert "Not a board" in str(imports.import_file(bench, "old.json", json.dumps(content).encode(), Hints()).error)


def test_a_field_that_a_line_of_the_sheet_gains_changes_no_stored_snapshot(released):
    class LongerLine(NamedTuple):
        key: str
        text: str
        title: str
        added: int = 1

    with released.writing() as db:
        stored = dict(db.execute("SELECT id, content FROM snapshots").fetchall())
        for key, content in stored.items():
            snapshot = read_snapshot(content)
            sheet = tuple(LongerLine(line.key, line.text, line.title) for line in snapshot.sheet)
            assert snapshot_id(db, replace(snapshot, sheet=sheet)) == key
