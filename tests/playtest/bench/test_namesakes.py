"""A team's own plugin, bot or paper game that has the name of one of Gridwright's."""

import io
import re
from contextlib import closing
from types import ModuleType

import pytest

from gridwright import Bot, Registry, RulesError, Variant, hookimpl, load_rules, make_bot
from gridwright.bots.expert import Expert
from gridwright.engine import Plugin
from gridwright.exchange import exports, imports
from gridwright.importing.plays import Hints
from gridwright.journal.journal import Journal
from gridwright.journal.records import Player
from gridwright.playtest.answers import simulate
from gridwright.playtest.bench.bench import Bench
from gridwright.playtest.bench.rule_labels import Labels
from gridwright.playtest.plugins import plugin_list
from gridwright.playtest.rules import paper_games, rule_sets
from gridwright.playtest.rules.switchboard import switchboard
from gridwright.playtest.sessions import sessions
from tests.support.everything import every_module, every_plugin, plugin, variant
from tests.support.paths import LOGS

SPEC = "shape-wars:bare,pie"
TWO = [Player("Red", score=2), Player("Blue", score=1)]
UNRELEASED = {
    *("two-dice", "pie", "territory", "bonus-cells", "safe-home", "first-to", "more-players", "teams", "wrap"),
    *("hex", "reversi", "domineering", "amazons", "fill-up", "bazaar"),
    *("keep-out", "reach-for", "worth", "head-start", "sized", "leave-a-move", "fresh-start", "go-again", "goal"),
    "last-round",
}


def own_pie():
    return variant("pie", score=lambda seat: seat)


@pytest.fixture
def theirs(bench):
    """The same journal, while the team's own `pie` is installed."""
    return Bench(bench.journal, Registry([*every_module(), own_pie()]))


def test_only_plugins_that_no_release_had_name_a_maker(plugins):
    assert {it.name for it in plugins.plugins if it.maker} == UNRELEASED


@pytest.mark.parametrize("is_first", [True, False])
def test_a_teams_plugin_keeps_its_name_and_id_whichever_loads_first(is_first):
    own, bundled = own_pie(), every_module()
    plugins = Registry([own, *bundled] if is_first else [*bundled, own])
    without_ours = Registry([*(it for it in bundled if "house" not in it.__name__), own])
    assert load_rules(SPEC, plugins).rules_id == load_rules(SPEC, without_ours).rules_id
    assert load_rules(SPEC, plugins).rules_id != load_rules(SPEC, every_plugin()).rules_id
    in_use, aside = (it for it in plugin_list.entries(plugins) if it.name == "pie")
    assert (in_use.about, in_use.error, aside.is_set_aside) == ("The rule of pie.", None, True)
    assert 'has the name "pie" and keeps it' in aside.error


def test_a_broken_plugin_keeps_its_name(tmp_path, monkeypatch):
    ours = plugin(Variant("pie", rule="Ours.", maker="Gridwright"))
    monkeypatch.setattr("gridwright.engine.loading.discovery.in_packages", lambda: [(Plugin("pie", "a"), lambda: ours)])
    (tmp_path / "pie.py").write_text("import nowhere")
    with pytest.raises(RulesError, match="pie could not be loaded"):
        Registry.installed(tmp_path).plugin("pie")


def test_once_it_is_uninstalled_its_sessions_and_saved_rules_do_not_come_to_mean_ours(theirs, bench):
    rule_sets.save(theirs, "Mine", SPEC)
    old, new = sessions.log(theirs, SPEC, TWO).snapshot, sessions.log(bench, SPEC, TWO).snapshot
    assert bench.snapshot("@mine") == old != new
    for attempt in (bench.rules, lambda it: bench.snapshot(f"{it},size=9"), lambda it: switchboard(bench, it)):
        for reference in ("@mine", old.rules_id):
            with pytest.raises(RulesError, match="the team's own pie, and Gridwright's pie is a different plugin"):
                attempt(reference)
    assert bench.rules("@mine,no-pie").spec == "shape-wars:bare"
    assert (bench.can_play(old), theirs.can_play(new)) == (False, False)
    assert [Labels(bench)(it) for it in (old, new)] == [
        "Mine (Shape Wars) (the team's own pie)",
        "Shape Wars bare + pie",
    ]
    assert [Labels(theirs)(it) for it in (old, new)] == [
        "Mine (Shape Wars)",
        "Shape Wars bare + pie (Gridwright's pie)",
    ]
    assert [(it.sessions, it.playable) for it in rule_sets.known(bench) if it.sessions] == [(1, False), (1, True)]


def test_a_spec_that_ours_refuses_does_not_fall_back_on_theirs(bench):
    theirs = Bench(bench.journal, Registry([*every_module(), variant("teams", score=lambda seat: seat)]))
    sessions.log(theirs, "shape-wars:bare,teams", TWO)
    with pytest.raises(RulesError, match="turn on more-players too"):
        bench.snapshot("shape-wars:bare,teams")


@pytest.mark.parametrize("kind", ["json", "csv"])
def test_they_stay_apart_on_another_laptop(theirs, bench, tmp_path, kind):
    logged = {sessions.log(it, SPEC, TWO).snapshot for it in (theirs, bench)}
    with closing(Bench(Journal(tmp_path / "other.db"), bench.plugins)) as other:
        exports.export(bench, kind, file := io.BytesIO())
        imports.import_file(other, f"export.{kind}", file.getvalue(), Hints())
        assert dict(other.journal.rules_in_use()) == dict.fromkeys(logged, 1)


def test_a_released_sheet_cannot_mean_a_plugin_that_came_later(bench):
    sheet = (LOGS / "format-1.csv").read_text("utf-8")
    imports.import_file(bench, "old.csv", re.sub('"[a-z-]+:bare[^"]*"', f'"{SPEC}"', sheet).encode(), Hints())
    [(imported, _)] = bench.journal.rules_in_use()
    assert imported.spec == SPEC
    assert imported.rules_id != bench.snapshot(SPEC).rules_id


def test_a_teams_expert_keeps_its_name_and_checks_against_stronger_play_still_use_ours(bench):
    class Theirs(Bot):
        name = "expert"

        def choose(self, rules, seen, rng):
            return rules.random_action(seen, rng)

    module = ModuleType("mine")
    module.bots = hookimpl(specname="bots")(lambda: [Theirs])
    plugins = Registry([*every_module(), module])
    assert type(make_bot("expert", plugins)) is Theirs
    assert set(plugins.bots) == {*bench.plugins.bots, "gridwright-expert"}
    assert 'the one here is "gridwright-expert"' in next(it.note for it in plugin_list.entries(plugins) if it.note)
    here = Bench(bench.journal, plugins)
    [plan] = simulate.with_stronger_bot(here, simulate.simulation(here, 10, rules=["shape-wars"])).plans
    assert {type(make_bot(name, it)) for name in plan.bots for it in (plugins, bench.plugins)} == {Expert}


def test_a_paper_game_keeps_its_name_when_a_namesake_is_installed(bench):
    before = Bench(bench.journal, Registry(it for it in every_module() if "classics" not in it.__name__))
    paper_games.add(before, "Hex")
    first, second = (sessions.log(it, "hex", TWO).snapshot for it in (before, bench))
    assert first == second
    assert [Labels(bench)(bench.snapshot(it)) for it in ("hex", "hex:bare")] == ["Hex on paper", "Hex bare"]
    with pytest.raises(RulesError, match='write "hex:bare" for the one with code'):
        bench.rules("hex,size=5")
