import pytest

RULE = "The loser spins first."


@pytest.fixture
def uncoded(run):
    run("new-game", "Harbour Lights", "--wins", "lowest")
    run("rules", "shape-wars:bare", "--tweak", RULE, "--save", "v2")


def test_a_paper_game_and_its_version_are_logged_compared_and_reported(run, tmp_path):
    game = run("new-game", "Harbour Lights", "--json")
    assert run("rules", "--json")[-1] == game
    assert (game["name"], game["paper"], game["wins"]) == ("harbour-lights", True, "highest")
    sheet = run("rules", "harbour-lights", "--tweak", "Two boats", "--tweak", "No fog", "--save", "v2", "--json")
    assert sorted(sheet["sheet"]) == ["No fog", "The highest score wins.", "Two boats"]
    run("log", "harbour-lights", "Red=1", "Blue=2")
    logged = run("log", "@v2", "Red=1", "Blue=2", "--json")
    assert (logged["rules_id"], logged["label"]) == (sheet["rules_id"], "v2")
    run("log", logged["rules"], "Red=3", "Blue=2")
    run("rules", "@v2", "--reword", "boats", "Three boats")
    assert [arm["n"] for arm in run("compare", "harbour-lights", "@v2", "--json")["arms"]] == [1, 2]
    run("report", "harbour-lights", "@v2", "-o", tmp_path / "report.html")
    report = (tmp_path / "report.html").read_text(encoding="utf-8")
    assert ("Three boats" in report, "Two boats" in report) == (True, False)


@pytest.mark.parametrize(("rules", "named"), [("@v2", RULE), ("harbour-lights", "Harbour Lights")])
@pytest.mark.parametrize(
    "command",
    [
        "simulate {}",
        "skill {}",
        "compare shape-wars {} --bot greedy",
        "hunt {}",
        "solve {}",
        "sweep {} --toggle respin",
    ],
)
def test_bots_refuse_rules_with_no_code_by_name(run, uncoded, command, rules, named):
    said = run(*command.format(rules).split(), ok=False).stderr
    assert (named in said, "new-plugin" in said) == (True, True)


def test_a_study_and_the_screen_refuse_rules_with_no_code_by_name(run, uncoded, client, tmp_path):
    (claims := tmp_path / "claims.toml").write_text(
        '[[claim]]\nname = "Fair"\nsays = "Fair"\nrules = "@v2"\nmetric = "first_mover"\nbelow = 0.6'
    )
    assert RULE in run("study", claims, ok=False).stderr
    reply = client.post("/api/sessions", json={"rules": "@v2", "players": [{"name": "Red"}, {"name": "Blue"}]})
    assert (reply.status_code, RULE in reply.json["errors"]["json"]["rules"][0]) == (422, True)


def test_words_are_declared_the_same_as_code_and_parted_again(run, uncoded):
    def games():
        return [arm["n"] for arm in run("compare", "@v2", "shape-wars:bare,respin", "--json")["arms"]]

    run("log", "@v2", "Red=1", "Blue=2")
    assert run("rules", "@v2", "--same-as", "shape-wars:bare,respin", "--json")["no_code"] is None
    run("log", "@v2", "Red=1", "Blue=2")
    assert games() == [2, 2]
    run("rules", "@v2", "--not-same")
    assert games() == [2, 0]


def test_a_rule_set_is_renamed_and_archived_and_keeps_its_old_slug(run, uncoded):
    assert run("rules", "@v2", "--rename", "Catch up", "--archive", "--json")["label"] == "Catch up"
    assert "(archived)" in run("rules").stdout
    run("rules", "@v2", "--unarchive")
    assert "(archived)" not in run("rules").stdout


@pytest.mark.parametrize(
    "arguments",
    [
        ["shape-wars", "--tweak", "No passing"],
        ["shape-wars", "--tweak", " ", "--save", "v3"],
        ["shape-wars", "--rename", "v3"],
        ["@v2,size=9", "--archive"],
        ["--archive"],
        ["@v2", "--reword", "winner", "No passing"],
        ["@v2", "--reword", "loser", "No passing", "--rename", "?"],
        ["@v2", "--same-as", "shape-wars", "--not-same"],
    ],
)
def test_a_change_that_is_refused_changes_nothing(run, uncoded, bench, arguments):
    before = bench.journal.rule_sets(), bench.journal.tweaks(), bench.journal.same_rules()
    run("rules", *arguments, ok=False)
    assert (bench.journal.rule_sets(), bench.journal.tweaks(), bench.journal.same_rules()) == before


def test_the_api_adds_a_game_and_a_version_and_patches_only_what_is_sent(client):
    game = client.post("/api/games", json={"title": "Harbour", "wins": "together"})
    assert (game.status_code, client.get("/api/games").json[-1]) == (201, game.json)
    made = client.post("/api/rule-sets", json={"rules": "harbour", "tweaks": ["No fog"], "note": "Too hard."}).json
    assert client.get("/api/rules", query_string={"spec": made["rules"]}).json["sheet"][-1] == "No fog"
    changed = client.patch(f"/api/rule-sets/{made['slug']}", json={"name": "Clear", "archived": True}).json
    assert changed == made | {"name": "Clear", "slug": "clear", "archived": True}
    assert client.patch("/api/rule-sets/nothing", json={}).status_code == 404


@pytest.mark.parametrize(
    ("path", "body", "field"),
    [
        ("/api/games", {"title": "Harbour", "wins": "most"}, "wins"),
        ("/api/games", {"title": "Shape Wars"}, "title"),
        ("/api/rule-sets", {"rules": "shape-wars", "tweaks": []}, "name"),
        ("/api/rule-sets", {"rules": "shape-wars", "tweaks": "No fog"}, "tweaks"),
        ("/api/rule-sets", {"rules": "shape-wars", "tweaks": ["?"]}, "tweaks"),
    ],
)
def test_the_api_names_the_field_at_fault(client, path, body, field):
    reply = client.post(path, json=body)
    assert (reply.status_code, list(reply.json["errors"]["json"])) == (422, [field])
