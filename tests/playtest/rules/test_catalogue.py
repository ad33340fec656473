import tomllib

from gridwright import Registry
from gridwright.journal import archive, rows
from gridwright.playtest.plugins import packages, plugin_list
from gridwright.playtest.rules import catalogue
from gridwright.playtest.rules.switchboard import switchboard
from tests.support.everything import PLUGINS, every_module


def test_each_variant_is_grouped_where_a_designer_would_look(bench):
    groups = {}
    for game in catalogue.games(bench):
        for variant in game.variants:
            groups.setdefault(variant.group, set()).add(variant.name)
    assert groups == {
        "Set-up": {"more-players", "teams", "walls", "wrap", "random-grid", "rough-tear", "shortest-longest"},
        "Turn": {"coin-toss", "free-fill", "pie", "respin", "trailer-first", "two-dice"},
        "Placing": {
            *("bent-shapes", "corner-contact", "diagonal", "diagonal-contact"),
            *("opposite-corners", "pass-if-short", "safe-home"),
        },
        "Scoring and ending": {"bonus-cells", "first-to", "handicap", "pennies", "territory"},
    }


def test_a_switch_says_what_it_needs_or_why_it_does_not_apply(bench):
    def switch(spec, name):
        found = next(it for it in switchboard(bench, spec).game.variants if it.name == name)
        return found.needs, found.unfit

    assert switch("shape-wars", "teams") == (["more-players"], None)
    assert switch("shape-wars:bare", "safe-home") == (["opposite-corners"], None)
    assert switch("hex", "handicap") == ([], "handicap gives points, but Hex is not won on points")
    assert "no number of players fits" in switch("shape-wars,more-players,teams", "pie")[1]
    assert switch("shape-wars,teams", "walls") == switch("reversi", "handicap") == ([], None)


def test_menus_give_a_rule_sets_own_players_and_sides(client):
    rules = client.get("/_/rules?spec=shape-wars,more-players,teams").json
    assert (rules["players"], rules["sides"], rules["on_points"]) == ([4], [[0, 2], [1, 3]], True)
    assert [it["on_points"] for it in client.get("/_/menus").json["rule_sets"] if it["game"] == "hex"] == [False]


def test_sides_scoring_and_makers_are_stored_and_exported(bench):
    for snapshot in map(bench.snapshot, ["tape-worm,teams", "hex"]):
        assert rows.read_snapshot(rows.snapshot_content(snapshot)) == snapshot
        assert archive.read_snapshot(archive.snapshot_text(snapshot)) == snapshot
    assert (snapshot.has_scores, snapshot.is_won_on_points) == (False, False)


def test_a_plugin_says_which_games_it_fits(plugins):
    fits = {it.name: it.fits for it in plugin_list.entries(plugins)}
    assert (fits["teams"], fits["walls"], fits["hex"]) == (
        "Shape Wars, Tape Worm, Bazaar, Fill-up",
        "Shape Wars",
        "2 players",
    )


def test_the_list_of_packages_matches_the_repository():
    listed = tomllib.loads((PLUGINS / "packages.toml").read_text())
    projects = {it.parent.name: tomllib.loads(it.read_text())["project"] for it in PLUGINS.glob("*/pyproject.toml")}
    assert {folder: set(it["plugins"]) for folder, it in listed.items()} == {
        folder: set(it["entry-points"]["gridwright"]) for folder, it in projects.items()
    }


def test_a_package_is_offered_while_any_of_its_plugins_is_missing(plugins):
    assert packages.to_install(plugins) == []
    [offered] = packages.to_install(Registry(it for it in every_module() if not it.__name__.endswith(".wrap")))
    assert (offered.title, offered.command.rstrip("'\"").endswith("plugins/house-rules")) == ("House rules", True)
