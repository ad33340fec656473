from contextlib import closing
from dataclasses import replace

import pytest

from gridwright import Decision, Place, PluginError, Registry, Variant, load_rules
from gridwright.lab.comparison import compare
from gridwright.lab.distributions import distributions_of
from gridwright.lab.sample import arm_of
from gridwright.lab.simulation import plan as planning
from gridwright.lab.simulation.plan import plan_for, play
from gridwright.lab.simulation.results import Results
from gridwright.lab.simulation.simulator import Simulator
from gridwright.lab.simulation.workers import Processes, Workers
from tests.support.everything import every_module, plugin, variant, with_variants

BONUS = 'from gridwright import *\nVARIANT = Variant("bonus", rule="")\n@hookimpl\ndef score(seat): return {} * seat\n'


class Counting(Workers):
    played = 0

    def submit(self, plan, task):
        future = super().submit(plan, task)
        self.played += len(getattr(future.result(), "records", ()))  # A hunt plays no games.
        return future


def plan(plugins, spec="shape-wars:session-1", games=30, bots=("random",), **changes):
    return replace(plan_for(load_rules(spec, plugins), bots, games), **changes)


def run(plugins, *plans):
    return Simulator(Workers(plugins), Results()).run(plans)


def figures(samples):
    return [(arm_of(sample), distributions_of(sample.counts)) for sample in samples]


def test_the_figures_do_not_depend_on_the_number_of_workers():
    plugins = Registry.installed()
    asked = plan(plugins, bots=["greedy", "random"])
    with closing(Processes(plugins, 3)) as workers:
        assert figures(Simulator(workers, Results()).run([asked])) == figures(run(plugins, asked))


def test_another_seed_plays_other_games(plugins):
    one, other = run(plugins, plan(plugins), plan(plugins, seed=1))
    assert one.tallies != other.tallies


def test_a_game_that_passes_the_cap_is_unfinished_and_no_draw(monkeypatch):
    class Dither(Decision):
        verb = "dither"

        def play(self, state, choice):
            return state.then(self)

    monkeypatch.setattr(planning, "MOST_ACTIONS", 50)
    plugins = Registry([*every_module(), plugin(Variant("endless", rule=""), turn_steps=lambda seat: [Dither(seat)])])
    arm = arm_of(run(plugins, plan(plugins, "shape-wars,endless", 3))[0])
    assert (arm.n, arm.left_out, arm.metrics["draws"].n) == (0, {"unfinished": 3}, 0)


def test_kept_games_are_not_played_again(plugins, tmp_path):
    simulator = Simulator(Counting(plugins), Results(tmp_path / "results"))
    simulator.run([plan(plugins, games=20)])
    assert figures(simulator.run([plan(plugins)])) == figures(run(plugins, plan(plugins)))
    assert simulator.workers.played == 30


def test_results_are_not_reused_once_a_plugins_code_has_changed(tmp_path):
    def margin(points):
        (tmp_path / "bonus.py").write_text(BONUS.format(points))
        plugins = Registry.installed(tmp_path)
        simulator = Simulator(Workers(plugins), Results(tmp_path / "results"))
        return simulator.run([plan(plugins, "shape-wars,bonus")])[0].tally("margin").mean

    assert margin(100) == pytest.approx(margin(200) - 100)


def test_a_worker_with_other_code_is_refused(tmp_path):
    (tmp_path / "bonus.py").write_text(BONUS.format(1))
    plugins = Registry.installed(tmp_path)
    (tmp_path / "bonus.py").write_text(BONUS.format(2))
    with closing(Processes(plugins, 1)) as workers, pytest.raises(PluginError, match="a worker has other code"):
        Simulator(workers, Results()).run([plan(plugins, "shape-wars,bonus")])


def test_a_damaged_results_file_only_costs_time(plugins, tmp_path):
    (tmp_path / "results").write_text("Not a database. " * 100)
    assert Simulator(Workers(plugins), Results(tmp_path / "results")).run([plan(plugins)])[0].n == 30


def test_a_planted_handicap_is_found(plugins):
    samples = run(plugins, *(plan(plugins, spec, 300) for spec in ("shape-wars", "shape-wars,handicap.points=6")))
    (found,) = (it for it in compare(samples).differences if it.metric == "first_mover")
    assert (found.verdict, found.high < 0) == ("differs", True)
    assert {it.verdict for it in compare(samples, final=False).differences} == {None}


def test_a_plugins_own_metric_is_measured(plugins):
    tosses = arm_of(run(plugins, plan(plugins, "shape-wars:session-1,coin-toss.uses=1"))[0]).metrics["tosses"]
    assert (tosses.n, 1 < tosses.value <= 2) == (30, True)


def test_the_distributions_agree_with_their_games(plugins):
    asked, rules = plan(plugins), load_rules("shape-wars:session-1", plugins)
    ends = [play(asked, rules, game).state for game in range(asked.games)]
    margins = [max(scores) - min(scores) for scores in map(rules.scores, ends)]
    won = [end.pieces[rules.winners(end)[0]] for end in ends if len(rules.winners(end)) == 1]
    drawn = distributions_of(run(plugins, asked)[0].counts)
    assert dict(drawn.margins) == {margin: margins.count(margin) for margin in margins}
    assert margins[drawn.examples["most lopsided"]] == max(margins)
    assert drawn.heat[1][2] == round(sum(bool(cells & ends[0].grid.named("c2")) for cells in won) / len(won), 3)
    assert drawn.lead[-1].value == pytest.approx(sum(margins) / len(won))


def test_bots_games_point_out_a_rule_that_never_came_into_play(tmp_path):
    plugins = with_variants(variant("fixed", {"roll"}, turn_steps=lambda seat: [Place(seat, 2)]))
    specs = ["shape-wars:session-3", "shape-wars:bare,fixed,respin"]
    plans = [plan_for(load_rules(spec, plugins), ["greedy"], 12) for spec in specs]
    simulator = Simulator(Workers(plugins), Results(tmp_path / "kept"))
    expected = ["Re-spin never came into play in 12 games of shape-wars:bare,fixed,respin."]
    assert [compare(simulator.run(plans)).warnings for _ in ("played", "kept")] == [expected] * 2


def test_bots_give_up_on_rules_whose_games_never_end(monkeypatch, plugins):
    monkeypatch.setattr("gridwright.lab.simulation.plan.MOST_ACTIONS", 4)
    plans = [plan_for(load_rules(spec, plugins), ["random"], 1000) for spec in ("shape-wars", "tape-worm,segments=1")]
    endless, sound = Simulator(Workers(plugins), Results()).run(plans)
    assert (endless.played, sound.played) == (5, 1000)
    assert compare([endless, sound]).warnings[0].startswith("None of the first 5 games of shape-wars:bare,")
