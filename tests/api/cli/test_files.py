import re

import pytest

from tests.playtest.answers.test_recorded import PLAIN, log
from tests.support.evening import MARKUP, fill
from tests.support.paths import LOGS, RELEASED


def test_import_previews_stores_and_undoes(run):
    preview = run("import", LOGS / "form_responses.csv", "--rules", "shape-wars", "--dry-run")
    assert re.search(r"Who started the game\? +first", preview.stdout)
    assert run("sessions", "--json")["total"] == 0
    assert run("import", LOGS / "wide.csv", "--json")["imported"] == 5
    run("players", "--rename", "añil", "Indigo")
    assert {"name": "Indigo", "sessions": 2, "wins": 1} in run("players", "--json")
    run("import", "--undo")
    assert run("sessions", "--json")["total"] == 2  # Those in which a name was corrected are spared.


def test_undoing_an_export_says_what_is_deleted_and_what_is_kept(run):
    run("import", RELEASED / "format-1.json")
    said = run("import", "--undo").stderr
    assert "moved 9 sessions to Deleted sessions and archived @with-coin and" in said
    run("rules", "@with-coin")


def test_an_ambiguous_file_says_which_flag_settles_it(run):
    asked = ["import", LOGS / "ambiguous_dates.csv", "--rules", "shape-wars"]
    assert "--dates day-first" in run(*asked, ok=False).stderr
    run(*asked, "--dates", "month-first")
    assert [it["played_on"] for it in run("sessions", "--json")["items"]] == ["2026-05-04", "2026-03-04"]


def test_export_overwrites_only_when_told_and_never_the_journal(run, tmp_path):
    run("log", "shape-wars", "Red=1", "Blue=2")
    (old := tmp_path / "old.csv").write_text("Mine")
    assert ("--force" in run("export", old, ok=False).stderr, old.read_text()) == (True, "Mine")
    run("export", old, "--force")
    assert '"Red",1,"Blue",2' in old.read_text(encoding="utf-8")
    run("export", tmp_path / "journal.db", "--format", "json", "--force", ok=False)
    assert len(run("export", "--json")["sessions"]) == 1


def test_a_report_stands_alone_and_keeps_markup_as_text(run, bench, tmp_path):
    fill(bench)
    run("report", "shape-wars", "@with-coin", "--bot", "random", "--games", 12, "--jobs", 1, "-o", tmp_path / "r.html")
    text = (tmp_path / "r.html").read_text(encoding="utf-8")
    for words in (
        "Coin toss",
        "The random bot",
        "Keep it.",
        "@SUM(A1)",
        "-2+3",
        "home corner",
        "session 1",
        "<svg",
        "Fun",
    ):
        assert words in text
    assert MARKUP not in text
    assert not re.search(r"<script|<link|<img|href=|url\(|@import", text)


def test_a_report_needs_no_arguments(run, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    run("log", "shape-wars", "Red=1", "Blue=2")
    hint = "For the bots' view of these rules, add --bot steady."
    assert run("report").stderr.splitlines() == ["Wrote report.html", hint]
    assert run("report").stderr.splitlines() == ["Wrote report-2.html", hint]


def test_a_mistyped_journal_does_not_replace_a_good_backup(run, tmp_path):
    (good := tmp_path / "good.db").write_text("Good")
    assert "there is no journal" in run("backup", good, "--force", "--db", tmp_path / "typo.db", ok=False).stderr
    assert good.read_text() == "Good"


@pytest.mark.parametrize("ending", ["", "-wal", "-shm", ".simulations"])
def test_no_command_replaces_one_of_the_journals_files_under_another_name(run, bench, tmp_path, ending):
    log(bench, PLAIN, {"score": 1}, {"score": 2})
    if ending == ".simulations":
        run("simulate", "shape-wars:bare,pieces=8", "--games", 1, "--jobs", 1)
    # A second name for one file is what a file system that ignores case gives.
    (other_name := tmp_path / "Other").hardlink_to(own := tmp_path / f"journal.db{ending}")
    for command in (["backup"], ["export", "--format", "json"], ["report", "-o"]):
        assert "is the journal itself" in run(*command, other_name, "--force", ok=False).stderr
    assert other_name.samefile(own)


@pytest.mark.parametrize("name", ["journal.db.simulations", "Other.db.SIMULATIONS", "Other.db-journal"])
def test_a_name_that_the_journal_will_need_is_refused_before_it_exists(run, bench, tmp_path, name):
    (tmp_path / "Other.db").hardlink_to(bench.journal.path)
    assert "is the journal itself" in run("backup", tmp_path / name, ok=False).stderr
    run("backup", tmp_path / "journal.db.copy")
