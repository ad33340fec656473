from contextlib import closing

import pytest

from gridwright import Registry
from gridwright.journal.journal import Journal
from gridwright.playtest.answers.jobs import MOST_RUNNING
from gridwright.playtest.bench.bench import Bench
from gridwright_api.rest import create_app
from tests.support.waiting import until

ASKED = {"rules": ["shape-wars", "shape-wars,coin-toss"], "bot": "random"}
ENDLESS = ASKED | {"games": 1_000_000}


def started(client, body):
    reply = client.post("/api/simulations", json=body)
    assert reply.status_code == 202, reply.json
    return f"/api/simulations/{reply.json['id']}"


def ended(client, path):
    return until(lambda: (it := client.get(path).json)["status"] != "running" and it)


def test_a_simulation_gives_its_verdicts_only_at_the_end_and_can_be_cancelled(client):
    path = started(client, ENDLESS)
    early = until(lambda: (it := client.get(path).json)["done"] > 20 and it["comparison"])
    assert {it["verdict"] for it in early["differences"]} == {None}
    assert [client.delete(path).json["status"], client.get(path).json["status"]] == ["cancelled"] * 2

    result = ended(client, started(client, ASKED | {"games": 20}))["comparison"]
    assert [(arm["population"], arm["n"]) for arm in result["arms"]] == [("bots", 20)] * 2
    assert all(it["verdict"] for it in result["differences"])


def test_a_simulation_gives_the_commands_figures_and_the_page_alone_gets_pictures(client, run, tmp_path):
    path = started(client, ASKED | {"games": 12, "seed": 5})
    reply = ended(client, path)
    options = ["--bot", "random", "--games", 12, "--seed", 5, "--jobs", 1, "--db", tmp_path / "other.db", "--json"]
    assert reply["comparison"] == run("compare", *ASKED["rules"], *options)
    for_the_page = client.post("/_/jobs/compare", json=ASKED | {"games": 12, "seed": 5}).json
    assert "<svg" in str(ended(client, f"/_/jobs/{for_the_page['id']}")["result"])
    assert client.delete(path).json == reply


def test_a_storm_of_flips_and_cancels_never_fails_another_simulation_even_of_the_same_games(tmp_path):
    with closing(Bench(Journal(tmp_path / "journal.db"), Registry.installed())) as bench:  # So workers are processes.
        client = create_app(bench).test_client()
        ours, twin = (started(client, ASKED | {"games": 150}) for _ in range(2))
        for path in (twin, started(client, ASKED | {"bot": "expert"})):
            assert client.delete(path).json["status"] == "cancelled"
        for size in range(4, 16):  # As the Rules screen does at each flip.
            flip = client.post("/_/jobs/effect", json={"rules": ["shape-wars", f"shape-wars,size={size}"]}).json
            client.post(f"/_/jobs/{flip['id']}/drop")
            client.delete(started(client, ASKED | {"bot": "expert", "seed": size}))
        reply = ended(client, ours)
        assert (reply["status"], [arm["n"] for arm in reply["comparison"]["arms"]]) == ("done", [150, 150])
        assert client.get(twin).json["status"] == "cancelled"


@pytest.mark.parametrize(
    ("change", "field"),
    [
        ({"rules": []}, "rules"),
        ({"rules": ["chess"]}, "rules"),
        ({"rules": ["shape-wars"] * 9}, "rules"),
        ({"bot": "gredy"}, "bot"),
        ({"bot": "mcts:many"}, "bot"),
        ({"games": 0}, "games"),
        ({"games": 10_000_001}, "games"),
        ({"games": "20"}, "games"),
        ({"players": 7}, "players"),
    ],
)
def test_a_bad_simulation_is_refused_by_field(client, change, field):
    reply = client.post("/api/simulations", json=ASKED | change)
    assert (reply.status_code, list(reply.json["errors"]["json"])) == (422, [field])


def test_bots_and_the_screen_refuse_a_rule_in_words_by_name(client):
    client.post("/api/rule-sets", json={"name": "v2", "rules": "shape-wars", "tweaks": ["Ties go to the youngest."]})
    game = {"rules": "@v2", "players": [{"name": "Red"}, {"name": "Blue"}], "actions": ["roll 2"]}
    for reply in (client.post("/api/simulations", json={"rules": ["@v2"]}), client.post("/api/sessions", json=game)):
        assert "Ties go to the youngest" in reply.json["errors"]["json"]["rules"][0]


def test_a_ninth_simulation_is_refused_at_once(client):
    for seed in range(MOST_RUNNING):
        started(client, ENDLESS | {"seed": seed})
    assert client.post("/api/simulations", json=ENDLESS | {"seed": -1}).status_code == 429


def test_a_programs_simulation_is_listed_under_ask_and_can_be_cancelled_there(client):
    path = started(client, ENDLESS)
    until(lambda: client.get(path).json["done"] > 20 and client.get(path).json["comparison"])
    (listed,) = client.get("/_/jobs").json
    assert len(client.get(f"/_/jobs/{listed['id']}").json["result"]["arms"]) == 2
    reply = client.delete(f"/_/jobs/{listed['id']}")
    assert (reply.status_code, client.get(path).json["status"]) == (200, "cancelled")


def test_only_a_simulations_id_is_found(client):
    other = client.post("/_/jobs/skill", json={"rules": ["shape-wars"], "games": 1}).json["id"]
    for path in ("/api/simulations/nothing", f"/api/simulations/{other}"):
        assert [client.get(path).status_code, client.delete(path).status_code] == [404, 404]
