import pytest

from gridwright.playtest.answers import pins
from tests.playtest.answers.test_pins import BLOCK, SECOND, pin, played

LINE = {"title": "Ring", "rules": SECOND, "players": 2, "actions": BLOCK, "source": "solve"}


def test_the_rules_command_lists_them_only_if_there_are_any(bench, run):
    assert "exploit" not in run("rules", SECOND).stdout
    pin(bench, title="[red]Ring")
    shown = " ".join(run("rules", f"{SECOND},corner-contact").stdout.split())
    assert "A similar line works [red]Ring (A bot's line, from a hunt). These rules forbid move 6 (place g6" in shown
    assert 'A line like "[red]Ring"' in shown
    assert "/watch?rules=" in shown


def test_a_sweeps_line_is_a_bots(client):
    client.post("/_/exploits", json=LINE | {"source": "sweep"})
    assert [row["origin"] for row in client.get(f"/_/exploits?rules={SECOND}").json] == ["A bot's line, from a sweep"]


def test_a_hunt_pins_its_line_as_a_bots(bench, run):
    assert "give it a title" in run("hunt", SECOND, "--pin", " ", ok=False).output
    found = run("hunt", f"{SECOND},size=4", "--seconds", 1, "--games", 2, "--jobs", 1, "--pin", "Ring", "--json")
    assert [(it.title, list(it.actions), it.source) for it in pins.pinned(bench)] == [
        ("Ring", found["actions"], "hunt")
    ]


def test_part_of_a_session_is_pinned_and_watched(bench, client):
    uid = client.post(f"/_/sessions/{played(bench).id}/exploits", json={"title": "Diagonal", "step": 2}).json["uid"]
    watched = client.get(f"/_/exploits/{uid}?rules=shape-wars").json
    assert (watched["actions"], watched["origin"]) == (list(BLOCK[:2]), "From session 1")
    assert (watched["standing"]["status"], watched["standing"]["step"]) == ("stopped", 2)
    client.delete(f"/_/exploits/{uid}")
    assert [client.get(f"/_/exploits/{it}").status_code for it in (uid, "nothing")] == [404, 404]


@pytest.mark.parametrize(
    "change",
    [{"source": "session"}, {"players": 9}, {"actions": []}, {"actions": ["pass"] * 10_001}, {"rules": "chess"}],
    ids=lambda it: next(iter(it)),
)
def test_a_bad_line_is_refused(client, change):
    assert client.post("/_/exploits", json=LINE | change).status_code == 422
    assert client.get(f"/_/exploits?rules={SECOND}").json == []
