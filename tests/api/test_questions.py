import time

import pytest

from gridwright.playtest.answers import beliefs


@pytest.mark.slow
def test_all_three_run_on_a_variant_made_by_new_plugin(run, tmp_path, monkeypatch):
    run("new-plugin", "my-rule", "--game", "tape-worm", "--dir", tmp_path / "mine")
    monkeypatch.setenv("GRIDWRIGHT_PLUGINS_DIR", str(tmp_path / "mine"))
    spec, quick = "tape-worm:bare,width=12,height=12,segments=2,my-rule", ["--games", 20, "--jobs", 1]
    found = run("hunt", spec, *quick, "--json")
    assert (found["turns"], found["in_play"]["shuts_out"]["n"]) == (1, 20)

    claims = tmp_path / "claims.toml"
    claims.write_text(
        f'[[claim]]\nsays = "Añil"\nrules = "{spec}"\nmetric = "turns"\nabove = 50\n', encoding="utf-8-sig"
    )
    verdict, note = run("study", claims, *quick).stdout.split("Your note, which is not tested: ")
    assert verdict.startswith("claim 1: refuted. ")
    assert "played by" in " ".join(verdict.split())
    assert "Añil" not in verdict
    assert note.startswith("Añil")
    assert "refuted" in run("study", claims, *quick, "--fail-on", "refuted", ok=False).stdout

    sweep = ["sweep", spec, "--toggle", "my-rule", "--range", "my-rule.points=1,20", "--target", "margin=5..", *quick]
    assert "3 combinations were played by random" in run(*sweep, "--bot", "random", "--save", "Best").stdout
    assert "my-rule.points=20" in run("rules", "@best", "--json")["spec"]
    assert "@best is taken" in run(*sweep, "--save", "Best", ok=False).stderr


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("study none.toml", "shape-wars and tape-worm"),
        ("study --claim W7", "no claim"),
        ("hunt shape-wars --seconds 0", "seconds"),
    ],
)
def test_a_mistake_is_explained(run, arguments, message):
    assert message in run(*arguments.split(), ok=False).stderr


def test_a_study_gives_both_figures_where_the_answer_depends_on_skill(run, tmp_path):
    claims = tmp_path / "claims.toml"
    claims.write_text(
        "[[claim]]\nrules = 'tape-worm:bare'\nmetric = 'coverage'\nabove = 0.27\n"
        "games = 50\ncheck = [{ bots = 'random' }, { bots = 'greedy' }]"
    )
    shown = run("study", claims, "--jobs", 1).stdout
    assert "claim 1: depends on skill." in shown
    assert "50 games of random, but" in " ".join(shown.split())
    assert run("study", claims, "--jobs", 1, "--json")[0]["verdict"] == "depends-on-skill"
    run("study", claims, "--jobs", 1, "--fail-on", "refuted", ok=False)


def test_saving_a_winner_that_fell_says_so(run):
    done = run("sweep", "shape-wars:session-2", "--range", "size=7,8", "--games", 1, "--jobs", 1, "--save", "Best")
    assert {line[3:] for line in done.stdout.splitlines() if line[:3] in ("1. ", "2. ")} == {
        "Board size: 7",
        "No change",
    }
    assert "/watch?rules=shape-wars" in done.stdout
    assert "Saved as @best. In commands, write best\nIt falls to a shut-out in 2 turns" in done.stderr


def test_kept_beliefs_are_tested_from_the_terminal_and_keep_their_verdicts(run, bench):
    assert "has no beliefs" in run("study", "--kept", ok=False).stderr
    assert "neither a FILE" in run("study", "tape-worm", "--kept", ok=False).stderr
    beliefs.keep(bench, "shape-wars:bare,size=4", "turns", above=50)
    beliefs.keep(bench, "shape-wars", "minutes", below=20)
    done = run("study", "--kept", "--games", 10, "--jobs", 1, "--fail-on", "refuted", ok=False)
    assert "Skipped: 1 belief" in done.stderr
    assert [it.test and it.test.verdict for it in bench.journal.beliefs()] == ["refuted", None]


def test_a_job_stores_its_beliefs_verdict_though_nobody_is_watching(client):
    belief = {"rules": "shape-wars:bare,size=4", "metric": "turns", "below": 50}
    uid = client.post("/_/beliefs", json=belief).json["uid"]
    for refused in ({}, {"belief": uid, "text": ""}, {"belief": uid, "bot": "nobody"}):
        assert client.post("/_/jobs/study", json=refused).status_code == 422
    assert client.post("/_/beliefs", json=belief | {"note": "x" * 501}).status_code == 422
    assert client.post("/_/jobs/study", json={"belief": "0"}).status_code == 404
    client.post("/_/jobs/study", json={"belief": uid, "games": 10})
    for _ in range(600):
        if test := client.get("/_/beliefs?rules=shape-wars").json[0]["test"]:
            break
        time.sleep(0.1)
    assert (test["verdict"], test["played"], test["more_games"]) == ("supported", "10 games by steady", None)


@pytest.mark.slow
def test_a_suggestion_is_a_spec_that_can_be_saved(run):
    asked = ["sweep", "shape-wars:bare,size=4,pieces=6,die=2,head-start.points=9", "--suggest", "--bot", "random"]
    asked += ["--games", 20, "--jobs", 1]
    nothing = run(*asked, "--target", "turns=1..50", "--save", "Fix")
    assert "meet every target already" in nothing.stdout
    assert "nothing was saved" in nothing.stderr
    asked += ["--target", "margin=0"]
    best = run(*asked, "--json")["winners"][0]
    assert best["cures"].startswith("It takes winning margin from")
    shown = run(*asked, "--save", "Fix").stdout
    assert best["rules"] in shown
    assert run("rules", "@fix", "--json")["rules_id"] == run("rules", best["rules"], "--json")["rules_id"]
    assert "give no toggles" in run(*asked, "--toggle", "respin", ok=False).stderr


@pytest.mark.parametrize(
    ("asked", "reason"),
    [
        ({"line": {"rules": "shape-wars", "actions": ["roll 1"]}}, "only with suggest"),
        ({"suggest": True, "line": {"rules": "shape-wars", "actions": []}}, "at least one move"),
        ({"suggest": True, "line": {"rules": "shape-wars", "actions": ["roll 99"]}}, "line"),
        ({"suggest": True, "line": {"rules": "hex", "actions": ["place a1"]}}, "cannot be tried on these rules"),
    ],
)
def test_a_line_that_cannot_be_stopped_is_refused_at_once(client, asked, reason):
    reply = client.post("/_/jobs/sweep", json={"rules": "shape-wars"} | asked)
    assert (reply.status_code // 100, reason in reply.text) == (4, True), reply.text
