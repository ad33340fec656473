"""The product as pip delivers it: a wheel built from a git URL, in a clean environment."""

import shutil
from zipfile import ZipFile

import pytest

from tests.installing import ROOT, Environment, git_copy

pytestmark = [pytest.mark.xdist_group("install"), pytest.mark.skipif(not shutil.which("git"), reason="needs git")]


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
    }


def test_it_serves_the_whole_page_and_both_games(installed):
    static = ROOT / "web" / "gridwright_web" / "static"
    with installed.serving() as fetch:
        assert "/static/js/main.js" in fetch("/")
        assert "Plotly" in fetch("/_/plotly.js")
        for file in static.rglob("*.*"):
            assert fetch(f"/static/{file.relative_to(static).as_posix()}") == file.read_bytes().decode()
        assert [game["name"] for game in fetch("/api/games")] == ["shape-wars", "tape-worm"]


def test_a_game_resumes_after_the_server_is_killed(installed):
    with installed.serving() as fetch:
        fetch("/api/sessions", {"rules": "tape-worm,segments=1", "players": [{"name": "Red"}, {"name": "Blue"}]})
        fetch("/api/sessions/1/actions", {"action": "tear 9", "version": 0})
    with installed.serving() as fetch:
        assert fetch("/api/sessions/1/actions", {"action": "tear 8", "version": 1})["actions"] == ["tear 9", "tear 8"]
