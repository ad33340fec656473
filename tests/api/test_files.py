import re
from pathlib import Path

from tests.evening import MARKUP, fill

LOGS = Path(__file__).parents[1] / "logs"


def test_import_previews_stores_and_undoes(run):
    preview = run("import", LOGS / "form_responses.csv", "--rules", "shape-wars", "--dry-run")
    assert re.search(r"Who started the game\? +first", preview.stdout)
    assert run("sessions", "--json")["total"] == 0
    assert run("import", LOGS / "wide.csv", "--json")["imported"] == 5
    run("players", "--rename", "añil", "Indigo")
    assert {"name": "Indigo", "sessions": 2} in run("players", "--json")
    run("import", "--undo")
    assert run("sessions", "--json")["total"] == 2  # Those in which a name was corrected are spared.


def test_undoing_an_export_says_what_is_deleted_and_what_is_kept(run):
    run("import", LOGS.parent / "journal/released/format-1.json")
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
    assert [run("report").stderr.strip() for _ in range(2)] == ["Wrote report.html", "Wrote report-2.html"]


def test_a_mistyped_journal_does_not_replace_a_good_backup(run, tmp_path):
    (good := tmp_path / "good.db").write_text("Good")
    assert "there is no journal" in run("backup", good, "--force", "--db", tmp_path / "typo.db", ok=False).stderr
    assert good.read_text() == "Good"
