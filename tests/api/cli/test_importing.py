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
    run("import", log, "--rules", "tape-worm", "--wins", "lowest")
    log.write_text("Red,Blue\n3,2\n4,2\n")
    run("import", log)
    log.write_text("Red,Blue\n3,2\n4,2\n5,2\n")
    assert "Blue wins on scores, and becomes" in run("import", log, "--rules", "tape-worm", "--fresh", ok=False).output
    assert winners(run) == ["Blue", "Blue"]
    run("import", log, "--rules", "tape-worm", "--fresh", "--lookalikes", "same")
    assert winners(run) == ["Red", "Red", "Red"]
