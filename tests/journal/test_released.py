"""What users stored with a release opens, whole, in every later one.

Each pair of files in `released/` is a journal in that format, and its export. Never change or remake one that has been
released. A new format adds a pair, with `python -m tests.support.remake`.
"""

import io
import json
import re
import shutil
from contextlib import closing, nullcontext
from typing import get_args

import pytest

from gridwright.exchange import exports, imports
from gridwright.importing.plays import Hints
from gridwright.journal.archive import FORMAT
from gridwright.journal.database import JournalError
from gridwright.journal.export_formats import Format3
from gridwright.journal.journal import Journal
from gridwright.journal.migrations import migrations
from gridwright.journal.record_fields import Kind
from gridwright.playtest.answers.compare import compare_sessions
from gridwright.playtest.bench.bench import Bench
from gridwright.playtest.table import links, play
from tests.support.paths import DATA
from tests.support.remake import write_pair

RELEASED = sorted((DATA / "released").glob("*.sqlite"))
each_format = pytest.mark.parametrize("stored", RELEASED, ids=lambda path: path.stem)


def as_far_as(now, then):
    """A later export may have more keys."""
    if isinstance(then, dict):
        return {key: as_far_as(now[key], value) for key, value in then.items()}
    return [as_far_as(*pair) for pair in zip(now, then, strict=True)] if isinstance(then, list) else now


def assert_whole(bench, stored):
    exports.export(bench, "json", out := io.BytesIO())
    text = stored.with_suffix(".json").read_text(encoding="utf-8")
    then = json.loads(re.sub("/undone-[0-9a-f]+", "", text))  # An undo was once marked in a `uid`.
    for kind in ("sessions", "rule_sets") if then.pop("gridwright") < 3 else ():
        for record, written in zip(then[kind], json.loads(text)[kind], strict=True):
            record["undone"] = "/undone-" in written.get("uid", "")
    assert as_far_as(json.loads(out.getvalue()), then) == then


@each_format
def test_a_released_journal_opens_whole_and_plays_on(stored, tmp_path, plugins):
    with closing(Bench(Journal(shutil.copyfile(stored, tmp_path / "old.db")), plugins)) as bench:
        assert_whole(bench, stored)
        assert [bool(it.undone_at) for it in bench.journal.imports()[:3]] == [False, False, True]
        assert [links.follow(bench, it.token).seat for it in bench.journal.links(1)] == [0, 1, None]
        assert [arm.n for arm in compare_sessions(bench, ["shape-wars", "@with-coin"]).arms] == [3, 1]
        assert play.replay_of(bench, bench.session(1)).actions == list(bench.session(1).actions)
        assert play.act(bench, 3, "tear 5 5 5 5 5", bench.session(3).version).version == 2


@each_format
def test_a_released_export_imports_whole(stored, bench):
    assert imports.import_file(bench, "old.json", stored.with_suffix(".json").read_bytes(), Hints()).error is None
    assert_whole(bench, stored)


@pytest.fixture(scope="module")
def latest(tmp_path_factory):
    """The latest format's journal. Until that format is released, it is made afresh."""
    stored = DATA / "released" / f"format-{FORMAT}.sqlite"
    return stored if stored.exists() else write_pair(tmp_path_factory.mktemp("latest") / stored.name)


def test_the_latest_format_imports_whole(latest, bench):
    test_a_released_export_imports_whole(latest, bench)


def test_every_game_in_the_latest_format_replays(latest, tmp_path, plugins):
    with closing(Bench(Journal(shutil.copyfile(latest, tmp_path / "old.db")), plugins)) as bench:
        games = [bench.session(row[0]) for row in screen_games(bench.journal)]
        assert {"bazaar", "fill-up", "shape-wars", "tape-worm"} <= {game.snapshot.game for game in games}
        assert [play.replay_of(bench, game).actions for game in games] == [list(game.actions) for game in games]


def screen_games(journal):
    with journal.reading() as db:
        return db.execute("SELECT id FROM sessions WHERE source = 'screen' AND deleted_at IS NULL").fetchall()


def test_the_latest_format_has_a_journal_with_a_row_in_every_table(latest, tmp_path):
    with closing(Journal(shutil.copyfile(latest, tmp_path / "old.db"))) as journal, journal.reading() as db:
        assert [table.name for table in db.tables if not table.count] == []
    assert list(tmp_path.glob("*.before-*")) == []


def test_the_latest_format_has_an_export_with_every_kind_of_record(latest):
    content = json.loads(latest.with_suffix(".json").read_bytes())
    assert [name for name in Format3().fields if not content.get(name)] == []
    assert {key.partition("/")[0] for key in content["histories"]} == set(get_args(Kind))


@pytest.mark.parametrize("fails", [False, True])
def test_a_backup_comes_before_a_migration_which_is_all_or_nothing(fails, latest, tmp_path, plugins, monkeypatch):
    def m999_next(db):
        db.execute("DELETE FROM answers")
        db.execute("SELECT * FROM nowhere" if fails else "SELECT 1")

    path = shutil.copyfile(latest, tmp_path / "old.db")
    with monkeypatch.context() as later_release:
        later_release.setattr(migrations, "_migrations", list(migrations._migrations))  # noqa: SLF001
        migrations()(m999_next)
        with pytest.raises(JournalError) if fails else nullcontext():
            Journal(path).close()
    for whole in [tmp_path / "old.db.before-m999_next", *[path] * fails]:
        with closing(Bench(Journal(whole), plugins)) as bench:
            assert_whole(bench, latest)
