import json
import re
import shlex

import pytest

from tests.support.paths import LOGS


def winners(run):
    sessions = sorted(run("sessions", "--json")["items"], key=lambda it: it["id"])
    return [player["name"] for it in sessions for player in it["players"] if player["winner"]]


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("rank-over-winner.csv", ["Blue", "Red", "Blue"]),
        ("solo-row.csv", ["Blue", "Red"]),
        ("rounds.csv", ["Blue", "Red"]),
        ("no-headings.csv", ["Red", "Blue", "Green"]),
        ("sideways.csv", ["Red", "Blue", "Green"]),
    ],
)
def test_a_question_gives_the_flags_that_answer_it_and_they_are_remembered(run, name, expected):
    command = ["import", LOGS / "misread" / name, "--rules", "tape-worm"]
    flags = re.search(r"add: (.*)", run(*command, ok=False).stderr)[1]
    run(*command, *shlex.split(flags))
    assert winners(run) == expected
    again = run(*command, "--json")
    assert again["imported"] == 0
    assert any(f"Read as {name} was, with {flags}." in line for line in again["problems"])


def test_a_remembered_reading_can_be_ignored(run, tmp_path):
    (log := tmp_path / "log.csv").write_text("Red,Blue\n3,2\n")
    run("import", log, "--rules", "tape-worm", "--wins", "lowest", "--accept")
    log.write_text("Red,Blue\n3,2\n4,2\n")
    run("import", log)
    log.write_text("Red,Blue\n3,2\n4,2\n5,2\n")
    assert (
        "Blue wins on scores, and becomes"
        in run("import", log, "--rules", "tape-worm", "--fresh", "--accept", ok=False).output
    )
    assert winners(run) == ["Blue", "Blue"]
    run("import", log, "--rules", "tape-worm", "--fresh", "--accept", "--lookalikes", "same")
    assert winners(run) == ["Red", "Red", "Red"]


def question(run, *command):
    reply = json.loads(run(*command, "--json", ok=False).stdout)
    assert (reply["imported"], reply["skipped"], reply["updated"], reply["conflicts"]) == (0, 0, 0, [])
    assert reply["problems"]
    return reply["question"], {answer["label"]: answer["flags"] for answer in reply["answers"]}


def test_a_proposal_shows_its_plays_and_every_answer_imports(run):
    command = ["import", LOGS / "misread/running-totals.csv", "--rules", "tape-worm"]
    assert "Blue 5 (won)" in run(*command, ok=False).output
    text, answers = question(run, *command)
    assert ("Blue 5 (won)" in text, answers["That is right"], winners(run)) == (True, ["--accept"], [])
    for flags in answers.values():
        assert run(*command, *flags, "--dry-run", "--json")["imported"]


def test_each_question_has_flags_that_lead_to_the_next(run, tmp_path):
    (log := tmp_path / "log.csv").write_text("Date,Version,Red,Blue\n03/04/2026,v1,1.234,2\n")
    command = ["import", log]
    for label in ["It is 3 April 2026", "They are plays of Tape Worm", "A comma marks decimals", "That is right"]:
        command += question(run, *command)[1][label]
    run(*command)
    (session,) = run("sessions", "--json")["items"]
    assert (session["played_on"], session["players"][0]["score"]) == ("2026-04-03", 1234)


def test_lookalikes_are_asked_about_with_flags_each_time(run, tmp_path):
    run("import", LOGS / "again/typo.csv", "--rules", "shape-wars")
    command = ["import", LOGS / "again/typo-mended.csv", "--rules", "shape-wars"]
    same, new, some = question(run, *command)[1].values()
    assert some == ["--lookalikes", "same", "--but", "1"]
    assert (same, new) == (["--lookalikes", "same"], ["--lookalikes", "new"])
    assert run(*command, *same, "--json")["updated"] == 1
    (log := tmp_path / "typo-mended.csv").write_text(command[1].read_text().replace("Red,21", "Red,22"))
    assert same in question(run, "import", log, "--rules", "shape-wars")[1].values()


def test_an_acceptance_holds_for_a_longer_copy_but_not_for_a_new_guess_or_another_sheet(run, tmp_path):
    text, command = "Red,Blue,Gold\n3,2,\n4,9,\n", ["import", log := tmp_path / "log.csv", "--rules", "tape-worm"]
    log.write_text(text)
    run(*command, "--accept")
    log.write_text(text + "5,2,\n")
    assert run(*command, "--json")["imported"] == 1
    for other in (text + "5,2,\n1,2,8\n", "Red,Blue,Gold\n10,20,\n30,25,\n"):
        log.write_text(other)
        assert "That is right" in question(run, *command)[1]
    assert winners(run) == ["Red", "Blue", "Red"]


def test_a_preview_says_which_play_is_abandoned_and_how_many_rows_were_read(run, tmp_path):
    (log := tmp_path / "log.csv").write_text("Red,Blue\n3,2\nDNF,DNF\nTotal,3\n")
    said = run("import", log, "--rules", "tape-worm", ok=False).output
    assert "(abandoned)" in said
    assert "2 new plays, from 3 rows" in said


def test_deleted_and_corrected_sessions_are_counted_as_such(run, tmp_path):
    log, export, other = tmp_path / "log.csv", tmp_path / "all.json", tmp_path / "other.db"
    rows = "Date,Player 1,Score 1,Player 2,Score 2\n2026-03-02,Red,{},Blue,2\n2026-03-03,Red,1,Blue,4\n"
    for score in (30, 3):
        log.write_text(rows.format(score))
        said = run("import", log, "--rules", "tape-worm", "--lookalikes", "same").output
    assert "It updated 1 session." in said
    run("export", export)
    content = json.loads(export.read_text())
    content["sessions"][0]["deleted_at"] = "2026-03-04T12:00:00+00:00"
    export.write_text(json.dumps(content))
    assert "Imported 2, and skipped 0. That counts 1 deleted session." in run("import", export, "--db", other).output
