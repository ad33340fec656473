"""The manual is held to the product."""

import doctest
import re
import shlex

import pytest
from click.testing import CliRunner

from gridwright_api.cli import main
from tests.installing import ROOT

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md")), *sorted(ROOT.glob("plugins/*/README.md"))]


def text(name):
    return (ROOT / name).read_text(encoding="utf-8")


def test_ci_runs_the_readmes_test_command():
    assert text(".ci/run").splitlines()[-1] in text("README.md").splitlines()


def test_the_readmes_commands_work():
    commands = re.findall(r"^\$ gridwright (.*)", text("README.md"), re.MULTILINE)
    results = [CliRunner().invoke(main, shlex.split(command)) for command in commands]
    assert {result.exit_code for result in results} == {0}, [result.output for result in results]


def test_the_python_example_gives_what_it_shows():
    failed, attempted = doctest.testfile(str(ROOT / "docs/api.md"), module_relative=False, encoding="utf-8")
    assert (failed, attempted > 5) == (0, True)


def test_every_command_and_route_is_in_the_reference(client):
    routes = client.get("/api/openapi.json").json["paths"]
    missing = [name for name in [*(f"| `{it}" for it in main.commands), *routes] if name not in text("docs/api.md")]
    assert missing == []


@pytest.mark.parametrize("name", ["shape-wars", "tape-worm"])
def test_a_games_page_names_every_preset_variant_and_option(name, plugins):
    game = plugins.game(name)
    variants = [it for it in plugins.variants(game).values() if it.games]
    named = [*game.presets, *game.options, *variants, *(option for it in variants for option in it.options)]
    pages = text(f"docs/{name}.md") + text("docs/rule-sets.md") + text("plugins/house-rules/README.md")
    assert [it.name for it in named if f"`{it.name}`" not in pages] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_no_link_is_broken(page):
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
