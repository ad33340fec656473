import re
import time

import pytest

from gridwright.playtest.answers import pins
from tests.api.test_comparisons import play_moles
from tests.playtest.reports.test_searches import SMALL
from tests.support.evening import MARKUP


def ended(client, job):
    while job["status"] == "running":
        time.sleep(0.02)
        job = client.get(f"/_/jobs/{job['id']}").json
    return job


def test_the_command_adds_a_hunt_and_says_why_a_paper_game_has_none(run, bench, tmp_path):
    play_moles(bench, 1)
    run("report", SMALL, "moles", "--with", "hunt", "--seconds", 0.2, "--jobs", 1, "-o", tmp_path / "r.html")
    text = (tmp_path / "r.html").read_text("utf-8").partition("<main>")[2]
    words = ["bots' games, not people's", "can shut out Player", "Player 1: roll ", 'class="board"', "only on paper"]
    assert [it for it in words if it not in text] == []
    assert not re.search(r"<script|href=|Solve", text)


def test_each_pin_is_shown_once_with_the_move_that_stops_it(run, bench, tmp_path):
    def reported(*rules):
        run("report", *rules, "--with", "pins", "--force", "-o", tmp_path / "r.html")
        return (
            (tmp_path / "r.html").read_text("utf-8").partition("Pinned exploits")[2].partition("The rules in full")[0]
        )

    play_moles(bench, 0)
    pins.pin_line(bench, SMALL, 2, ["roll 1", "place a1", "roll 1", "place d1"], "hunt", MARKUP)
    text = reported(SMALL, f"{SMALL},opposite-corners", f"{SMALL},tweak=0123456789ab", "moles")
    assert re.findall(r'<span class="tag[^>]*>(.*?)<', text) == ["Still allowed", "Stopped", "Cannot tell"]
    assert ("move 4 (place d1) by Player 2" in text, "3–4" in text, "from a hunt" in text) == (True, True, True)
    assert (text.count('class="board"'), MARKUP in text) == (1, False)
    assert "No exploit has been pinned" in reported("moles")


@pytest.mark.parametrize(
    ("flags", "said"), [(["--seconds", 5], "add --with hunt"), (["--with", "solve", "--seconds", 3601], "3,?600")]
)
def test_seconds_that_cannot_be_used_are_refused_and_nothing_is_written(run, tmp_path, flags, said):
    assert re.search(said, run("report", SMALL, *flags, "-o", tmp_path / "r.html", ok=False).stderr)
    assert not (tmp_path / "r.html").exists()


def test_the_page_has_a_report_made_as_a_job(client):
    asked = {"rules": ["hex,size=2", "hex,size=3"], "parts": ["solve"], "bot": "random", "games": 2}
    text = ended(client, client.post("/_/jobs/report", json=asked).json)["result"]["text"]
    assert (text.count(">Exact<"), text.count("One game of best play"), "The random bot" in text) == (2, 2, True)
    for wrong in ({"seconds": 3601}, {"parts": ["sweep"]}, {"rules": ["hex", "nothing"]}):
        assert client.post("/_/jobs/report", json=asked | wrong).status_code == 422


def test_a_report_has_the_games_so_far_of_bots_that_have_not_finished(client):
    asked = {"rules": ["hex,size=2", "hex,size=3"], "bot": "random", "games": "auto", "so_far": 5}
    in_a_job = ended(client, client.post("/_/jobs/report", json=asked).json)["result"]["text"]
    for text in (in_a_job, client.get("/_/report", query_string=asked).text):
        assert ("The random bot" in text, "The bots had not finished" in text) == (True, True)
        assert "The verdict comes" not in text
    finished = client.get("/_/report", query_string=asked | {"games": 2}).text
    assert ("The random bot" in finished, "had not finished" in finished) == (True, False)
