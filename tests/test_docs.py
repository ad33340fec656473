"""The manual is held to the product."""

import doctest
import json
import re
import shlex
import shutil
import tomllib
from dataclasses import dataclass
from inspect import signature
from types import ModuleType

import pytest
from click.testing import CliRunner

import gridwright
from gridwright.checking.audit import audit
from gridwright.engine.loading import hookspecs
from gridwright.engine.loading.finding_hooks import HOOKS
from gridwright.engine.loading.wiring import CORE_KEYS
from gridwright.lab.simulation.plan import plan_for, record_of
from gridwright_api.cli import main
from gridwright_house_rules.walls import BuildWalls
from gridwright_shape_wars import game as shape_wars
from tests.support.everything import every_module, legal, played
from tests.support.paths import LOGS, ROOT

PAGES = [
    ROOT / "README.md",
    ROOT / "CHANGELOG.md",
    *sorted(ROOT.glob("docs/*.md")),
    *sorted(ROOT.glob("plugins/*/README.md")),
]
# plugins.md installs packages, so tests/test_install.py follows it in an environment of its own.
WITH_COMMANDS = [it for it in PAGES[1:] if "```console" in it.read_text(encoding="utf-8") and it.name != "plugins.md"]
SCRIPTS = ".\\.venv\\Scripts\\"


def text(name):
    return (ROOT / name).read_text(encoding="utf-8")


def test_ci_runs_the_readmes_test_command():
    (command,) = (line for line in text("README.md").splitlines() if line.endswith(".venv/bin/tox"))
    assert command in text(".ci/run").splitlines()


def test_the_readme_gives_the_same_commands_for_windows_powershell():
    """Version 5.1 has no `&&`, and by default runs no script, not even the one that activates an environment."""
    posix, windows = (re.findall(rf"```{kind}\n(.*)\n```", text("README.md")) for kind in ("sh", "powershell"))
    translated = [it.replace("python3", "py").replace(" &&", ";").replace(".venv/bin/", SCRIPTS) for it in posix]
    assert (windows, len(windows)) == (translated, 2)


def test_no_command_in_the_manual_has_a_word_that_powershell_would_drop():
    commands = [it for page in PAGES for it in re.findall(r"^\$ .*", page.read_text(encoding="utf-8"), re.MULTILINE)]
    assert [it for it in commands if re.search(r" [@#{(]|;", re.sub(r""" "[^"]*"| '[^']*'""", "", it))] == []


def test_the_readmes_commands_work():
    commands = re.findall(r"^\$ gridwright (.*)", text("README.md"), re.MULTILINE)
    results = [CliRunner().invoke(main, shlex.split(command)) for command in commands]
    assert {result.exit_code for result in results} == {0}, [result.output for result in results]


@pytest.mark.slow
@pytest.mark.parametrize("page", WITH_COMMANDS, ids=lambda page: page.name)
def test_a_pages_commands_work(page, bench, tmp_path, monkeypatch):
    """With only a few games, and no time to search."""
    monkeypatch.chdir(tmp_path)
    source = page.read_text(encoding="utf-8")
    shutil.copy(LOGS / "form_responses.csv", "playtests.csv")
    (tmp_path / "beliefs.toml").write_text("".join(re.findall(r"```toml\n(.*?)```", source, re.DOTALL)))
    for program, name, *rest in map(shlex.split, re.findall(r"^\$ (.*)", source, re.MULTILINE)):
        assert program == "gridwright"
        quick = {"--games": "1", "--jobs": "1", "--seconds": "0.1"}
        rest += [f"{flag}={quick[flag]}" for it in main.commands[name].params if (flag := it.opts[0]) in quick]
        result = CliRunner().invoke(main, [name, *rest])
        assert result.exit_code == 0, result.output


def test_the_python_example_gives_what_it_shows():
    failed, attempted = doctest.testfile(str(ROOT / "docs/api.md"), module_relative=False, encoding="utf-8")
    assert (failed, attempted > 5) == (0, True)


def test_every_command_and_route_is_in_the_reference(client):
    routes = client.get("/api/openapi.json").json["paths"]
    missing = [name for name in [*(f"| `{it}" for it in main.commands), *routes] if name not in text("docs/api.md")]
    assert missing == []


@pytest.mark.parametrize("name", main.commands)
def test_the_reference_gives_each_commands_flags_and_no_others(name):
    rows = "".join(re.findall(rf"^\| `{name}[ `].*", text("docs/api.md"), re.MULTILINE))
    flags = {flag for it in main.commands[name].params for flag in (*it.opts, *it.secondary_opts) if flag[:2] == "--"}
    shared = {"--json", "--db", "--plugins-dir", "--scheduler"}
    assert set(re.findall(r"--[a-z-]+", rows)) - shared == flags - shared
    assert [flag for flag in shared if f"`{flag}" not in text("docs/api.md")] == []


def test_the_reference_names_every_part_of_the_export():
    exported = json.loads(CliRunner().invoke(main, ["export"]).stdout)
    section = text("docs/api.md").partition("### The export")[2].partition("\n## ")[0]
    assert [key for key in exported if f"`{key}`" not in section] == []


@pytest.mark.parametrize("name", ["shape-wars", "tape-worm"])
def test_the_manual_names_every_preset_variant_and_option(name, plugins):
    game = plugins.game(name)
    variants = [it for it in plugins.variants(game).values() if it.games]
    named = [*game.presets, *game.options, *variants, *(option for it in variants for option in it.options)]
    pages = text("docs/games.md") + text("docs/rule-sets.md") + text("plugins/house-rules/README.md")
    assert [it.name for it in named if f"`{it.name}`" not in pages] == []


def anchors(page):
    """As GitHub makes them from the headings."""
    prose = re.sub(r"```.*?```", "", page.read_text(encoding="utf-8"), flags=re.DOTALL)
    return [re.sub(r"[^\w -]", "", it.lower()).replace(" ", "-") for it in re.findall(r"^#+ (.*)", prose, re.MULTILINE)]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_no_link_is_broken(page):
    def is_there(path, anchor):
        target = page.parent / path if path else page
        return target.exists() and (not anchor or anchors(target).count(anchor) == 1)

    links = re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8"))
    assert [link for link in links if not is_there(*link)] == []


def test_the_readme_lists_every_page():
    listed = re.findall(r"^\| \[.*?\]\(docs/(.*?)\)", text("README.md"), re.MULTILINE)
    assert sorted(listed) == sorted(it.name for it in ROOT.glob("docs/*.md"))


def test_the_readme_links_to_a_changelog_that_starts_with_this_version():
    assert "](CHANGELOG.md)" in text("README.md")
    versions = re.findall(r"^## (.*)", text("CHANGELOG.md"), re.MULTILINE)
    assert versions[0] == tomllib.loads(text("pyproject.toml"))["project"]["version"]


def test_every_page_that_the_source_names_is_there():
    sources = [
        it for folder in ("core", "api", "web") for it in (ROOT / folder).rglob("*") if it.suffix in (".py", ".js")
    ]
    named = {page for it in sources for page in re.findall(r"docs/[\w-]+\.md", it.read_text(encoding="utf-8"))}
    assert named
    assert [page for page in named if not (ROOT / page).exists()] == []


def test_every_file_that_the_architecture_names_is_there():
    folders = ("core", "api", "plugins", "tests")
    paths = [it.as_posix() for folder in folders for it in (ROOT / folder).rglob("*")]
    named = re.findall(r"`(\w[\w/]*(?:\.py|/))`", text("docs/architecture.md"))
    assert named
    assert [name for name in named if not any(f"/{name}" in path for path in paths)] == []


def test_the_manual_shows_every_picture():
    shown = {name for page in PAGES for name in re.findall(r"images/(.*?)\)", page.read_text(encoding="utf-8"))}
    assert shown == {it.name for it in ROOT.glob("docs/images/*.png")}


def test_the_hook_reference_has_each_hooks_real_signature_and_an_example():
    sections = dict(re.findall(r"^### (\w+\(.*?\))\n(.*?)(?=^#)", text("docs/hooks.md"), re.MULTILINE | re.DOTALL))
    specs = {name: getattr(hookspecs, name) for name in HOOKS}
    assert list(sections) == [f"{name}({', '.join(signature(spec).parameters)})" for name, spec in specs.items()]
    for (name, spec), section in zip(specs.items(), sections.values(), strict=True):
        assert " ".join(section.split()).startswith(spec.__doc__.split(".")[0])
        assert f"def {name}(" in section


@pytest.mark.parametrize("hook", HOOKS)
def test_each_hooks_example_plays(hook):
    examples = re.findall(r"```python\n(.*?)```", text("docs/hooks.md"), re.DOTALL)
    module = ModuleType("__main__")
    vars(module).update({name: getattr(gridwright, name) for name in gridwright.__all__}, dataclass=dataclass)
    module.BuildWalls = BuildWalls
    module.VARIANT = gridwright.Variant("example", rule="", options=[gridwright.Number("pairs", "", 1, 1, 1)])
    for example in examples:
        if f"def {hook}(" in example or "class Steal" in example:
            exec(example, vars(module))
    rules = gridwright.load_rules("shape-wars:bare,example", gridwright.Registry([*every_module(), module]))
    assert [name for name, _ in rules.registry.plugin("example").hooks] == [hook]
    assert [audit(rules, 2, str(seed), longest=150) for seed in range(3)] == [None] * 3
    assert record_of(plan_for(rules, [list(rules.registry.bots)[-1], "greedy"], 1), rules, 0)


def test_the_example_of_another_roll_is_spun_again_as_the_manual_says():
    assert "gridwright_house_rules/two_dice.py" in text("docs/hooks.md")
    rules, spun = "shape-wars:bare,two-dice,respin", "roll 5; roll 2; pick 2; respin"
    assert played(rules, f"{spun}; roll 2").state.owner == 1
    assert "place a1 a2 a3 a4 a5" in legal(played(rules, f"{spun}; roll 5"))


def test_the_names_that_shape_wars_offers_are_there():
    section = text("docs/hooks.md").partition("### What Shape Wars offers")[2].partition("\n## ")[0]
    rows = re.findall(r"^\| (`.*?) \|", section, re.MULTILINE)
    names = re.findall(r"`(\w+)\(", "".join(rows))
    assert (len(names), [name for name in names if not hasattr(shape_wars, name)]) == (8, [])


def test_the_keys_in_the_hook_reference_are_the_real_ones(plugins):
    assert f"| any | {', '.join(f'`{key}`' for key in CORE_KEYS)} |" in text("docs/hooks.md")
    for game in ("shape-wars", "tape-worm"):
        (row,) = re.findall(rf"^\| `{game}` \| (.*) \|", text("docs/hooks.md"), re.MULTILINE)
        keys = {impl.function.__name__ for _, impl in plugins.plugin(game).hooks} - set(HOOKS)
        assert set(re.findall(r"`(\w+)`", row)) == keys


def test_every_public_name_is_in_the_manual():
    manual = "".join(page.read_text(encoding="utf-8") for page in PAGES)
    assert [name for name in gridwright.__all__ if not re.search(rf"\b{name}\b", manual)] == []
