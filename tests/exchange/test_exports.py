import csv
import io
from contextlib import closing
from dataclasses import replace

import pytest
from openpyxl import load_workbook

from gridwright.exchange import exports, imports
from gridwright.importing.plays import Hints
from gridwright.journal.journal import Journal
from gridwright.playtest.bench.bench import Bench
from gridwright.playtest.rules import rule_sets
from tests.support.evening import fill


@pytest.fixture
def empty(tmp_path, plugins):
    with closing(Bench(Journal(tmp_path / "empty.db"), plugins)) as bench:
        yield bench


def exported(bench, kind):
    exports.export(bench, kind, out := io.BytesIO())
    return out.getvalue()


def everything(journal):
    return [
        [(replace(it, import_id=None), journal.scene(it.id)) for it in journal.every_session()],
        [replace(it, import_id=None) for it in journal.rule_sets()],
    ]


def test_json_imports_into_an_empty_journal_with_nothing_lost(bench, empty):
    fill(bench)
    data = exported(bench, "json")
    assert imports.import_file(empty, "all.json", data, Hints()).error is None
    assert everything(empty.journal) == everything(bench.journal)
    assert imports.import_file(empty, "all.json", data, Hints()).done is None
    imports.undo(empty)
    assert ({it.archived for it in empty.journal.rule_sets()}, empty.journal.rules_in_use()) == ({True}, [])


def test_a_slug_that_means_other_rules_here_is_not_overwritten(bench, empty):
    fill(bench)
    rule_sets.save(empty, "With coin", "tape-worm")
    imports.import_file(empty, "all.json", exported(bench, "json"), Hints())
    assert [(it.snapshot.game, it.parent) for it in empty.journal.rule_sets()] == [
        ("tape-worm", None),
        ("shape-wars", None),
        ("shape-wars", "shape-wars:with-coin"),
    ]


def test_text_never_becomes_a_formula(bench):
    fill(bench)
    texts = [it for row in csv.reader(io.StringIO(exported(bench, "csv").decode("utf-8-sig"))) for it in row]
    assert ("'=Red" in texts, [it for it in texts if it.startswith(tuple("=+-@"))]) == (True, [])
    cells = [it for sheet in load_workbook(io.BytesIO(exported(bench, "xlsx"))) for row in sheet for it in row]
    assert ("=Red" in [it.value for it in cells], [it for it in cells if it.data_type == "f"]) == (True, [])


@pytest.mark.parametrize("kind", ["csv", "xlsx"])
def test_a_spreadsheet_gives_the_results_back_and_adds_nothing_at_home(kind, bench, empty):
    def results(journal):
        found = [it for it in journal.every_session() if it.status == "finished" and not it.deleted_at]
        return [(it.snapshot.rules_id, it.first, [(p.name, p.score, p.winner) for p in it.players]) for it in found]

    fill(bench)
    data = exported(bench, kind)
    assert imports.import_file(empty, "log", data, Hints()).error is None
    assert results(empty.journal) == results(bench.journal)
    assert imports.import_file(bench, "log", data, Hints()).imported == 0
