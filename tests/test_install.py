"""The product as pip delivers it: a wheel built from a git URL, in a clean environment."""

import shutil
from zipfile import ZipFile

import pytest

from tests.support.everything import vectors
from tests.support.installing import Environment, follow, git_copy
from tests.support.paths import ROOT

pytestmark = [
    pytest.mark.slow,
    pytest.mark.xdist_group("install"),
    pytest.mark.skipif(not shutil.which("git"), reason="needs git"),
]


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    environment = Environment(tmp_path_factory.mktemp("installed"))
    environment.pip("wheel", "--no-deps", git_copy(environment.folder / "clone"))
    environment.pip("install", "--no-compile", *environment.folder.glob("*.whl"))
    return environment


def test_the_wheel_holds_only_its_own_packages(installed):
    with ZipFile(next(installed.folder.glob("*.whl"))) as wheel:
        packages = {name.split("/")[0] for name in wheel.namelist() if ".dist-info" not in name}
    assert packages == {
        "gridwright",
        "gridwright_api",
        "gridwright_web",
        "gridwright_shape_wars",
        "gridwright_tape_worm",
        "gridwright_patterns",
    }


def test_it_serves_the_whole_page_and_both_games(installed):
    static = ROOT / "web" / "gridwright_web" / "static"
    with installed.serving() as fetch:
        assert "/static/js/main.js" in fetch("/")
        for file in static.rglob("*.*"):
            assert fetch(f"/static/{file.relative_to(static).as_posix()}") == file.read_bytes().decode()
        assert [game["name"] for game in fetch("/api/games")] == ["shape-wars", "tape-worm"]


def test_a_game_resumes_after_the_server_is_killed(installed):
    with installed.serving() as fetch:
        fetch("/api/sessions", {"rules": "tape-worm,segments=1", "players": [{"name": "Red"}, {"name": "Blue"}]})
        fetch("/api/sessions/1/actions", {"action": "tear 9", "version": 0})
    with installed.serving() as fetch:
        assert fetch("/api/sessions/1/actions", {"action": "tear 8", "version": 1})["actions"] == ["tear 9", "tear 8"]


def test_the_tutorial_works_as_written(installed):
    printed = "".join(follow("Write a variant", installed))
    installed.pip("uninstall", "-y", "gridwright-late-centre")
    assert all(
        words in printed
        for words in ("Late centre: Covering", "3 passed", "late-centre passed", "Corner bonus", "some of the river")
    )


def test_the_guide_to_writing_a_game_works_as_written(installed):
    printed = "".join(follow("Write a whole game", installed))
    assert ("dominoes passed" in printed, "patches passed" in printed) == (True, True)


def test_plugins_are_installed_played_with_and_uninstalled(installed):
    installed.run("gridwright", "new-plugin", "my-rule", "--game", "tape-worm")
    packages = ["house-rules", "duo", "classics", "puzzles"]
    installed.pip("install", "pytest", "./my-rule", *(f"./clone/plugins/{name}" for name in packages))
    assert "2 passed" in installed.run("pytest", "my-rule")
    listed = installed.run("gridwright", "plugins", "--json")
    assert (len(listed), {plugin["error"] for plugin in listed}) == (24 + 1 + 14 + 1 + 4 + 2, {None})
    assert "domineering passed" in installed.run("gridwright", "check", "domineering", "--games", 1)

    players = [{"name": "Red"}, {"name": "Blue"}]
    duo = next(game for game in vectors() if game["rules"].startswith("duo"))
    worm = ["tear 19", "torn 20", "tear 5", "torn 4", "tape a22 E 20", "stop"]
    games = {"duo": [step[2] for step in duo["steps"]], "tape-worm:bare,segments=1,my-rule,rough-tear,handicap": worm}
    with installed.serving() as fetch:
        variants = {it["name"]: it for game in fetch("/api/games") for it in game["variants"]}
        assert (variants["my-rule"]["options"][0]["name"], "centre" in variants["my-rule"]["rule"]) == ("points", True)
        for rules, actions in games.items():
            session = fetch("/api/sessions", {"rules": rules, "players": players, "chance": "manual"})
            for version, action in enumerate(actions):
                fetch(f"/api/sessions/{session['id']}/actions", {"action": action, "version": version})
    before = installed.run("gridwright", "sessions", "--json")
    assert [[it["score"] for it in session["players"]] for session in before["items"]] == [[12 + 3, 2], duo["scores"]]

    installed.pip("uninstall", "-y", *(f"gridwright-{name}" for name in ["my-rule", *packages]))
    assert len(installed.run("gridwright", "plugins", "--json")) == 24
    assert installed.run("gridwright", "sessions", "--json") == before
    assert [arm["n"] for arm in installed.run("gridwright", "compare", *games, "--json")["arms"]] == [1, 1]
    with installed.serving() as fetch:
        assert fetch("/api/sessions/1/view")["scores"] == duo["scores"]
