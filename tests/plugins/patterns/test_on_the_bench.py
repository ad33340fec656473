"""Whatever works for a variant works for a pattern."""

import json
from functools import cache
from random import Random

import pytest
from click.testing import CliRunner

from gridwright import load_rules, make_bot, play_game
from gridwright.bots.exact import WIN, Solver
from gridwright.checking.audit import audit
from gridwright.checking.conformance import check
from gridwright.lab.applicability import inapplicable
from gridwright.lab.shut_outs import shut_outs
from gridwright.lab.simulation.workers import Workers
from gridwright.playtest.answers import beliefs, simulate
from gridwright.playtest.answers.belief_standings import standings
from gridwright.playtest.reports.printing import blank_board
from gridwright.playtest.rules import diary, rule_sets
from gridwright_api.cli import main
from tests.support.everything import played

NAMES = "keep-out reach-for worth head-start sized leave-a-move fresh-start go-again goal last-round"
SPEC = "shape-wars:bare,size=4,worth.where=a1+c3-d4,worth:2.where=edge,worth:2.points=-1"
SWAPPED = "shape-wars:bare,size=4,worth:2.where=a1+c3-d4,worth.where=edge,worth.points=-1"
WALLED_IN = "roll 1; place a1; roll 5; place d1 c1 b1 b2 a2"
PEOPLE = [{"name": "Red"}, {"name": "Blue"}]


def run(*words):
    result = CliRunner().invoke(main, [*map(str, words), "--json"])
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout)


@pytest.mark.slow
@pytest.mark.parametrize("name", NAMES.split())
def test_each_passes_the_check(plugins, name):
    report = check(name, plugins, games=1)
    assert (report.faults, report.skipped) == ([], [])


@pytest.mark.parametrize(
    ("spec", "players"),
    [
        ("shape-wars,size=6,wrap,two-dice,coin-toss,reach-for,sized.until=3,go-again.where=edge,fresh-start", 2),
        ("shape-wars,size=6,more-players,teams,territory,keep-out.who=leader,leave-a-move,goal,last-round", 4),
        ("shape-wars:bare,size=5,bent-shapes,pie,reach-for.where=theirs,reach-for.within=1,sized.most=4", 2),
        ("tape-worm,width=12,height=12,tape=1,segments=3,keep-out.until=1,reach-for.within=2,sized.least=4", 3),
        ("tape-worm,width=12,height=12,tape=1,segments=3,leave-a-move,go-again.within=2,worth,goal", 2),
        ("duo,sized.most=3,reach-for,last-round.round=2,leave-a-move", 2),
        ("reversi,size=4,worth.where=corners,go-again.where=edge,leave-a-move,head-start", 2),
        ("hex,size=4,keep-out.until=2,go-again.where=corners,goal", 2),
        ("domineering,width=4,height=4,reach-for,leave-a-move,go-again", 2),
        ("amazons,goal.cells=1,goal.within=2", 2),
    ],
)
def test_mixes_keep_the_engines_contract_and_bots_finish_them(plugins, spec, players):
    rules = load_rules(spec, plugins)
    assert audit(rules, players, "0") is None
    assert play_game(rules, players=players).winners


def test_the_numbers_of_copies_change_no_game(plugins):
    one, other = "reach-for,reach-for:2.where=edge,fresh-start", "reach-for.where=edge,reach-for:5,fresh-start:3"
    games = [play_game(load_rules(f"shape-wars,{edits}", plugins), seed=3).actions for edits in (one, other)]
    assert games[0] == games[1]


@pytest.mark.parametrize(
    ("edits", "wanted"),
    [("worth.where=a4-a6,worth.points=9", "a4 a5"), ("goal.where=a4-a6", "a4 a5 a6"), ("go-again.where=e2", "e2")],
)
def test_the_default_bot_goes_for_what_a_pattern_rewards(plugins, edits, wanted):
    def times_covered(spec):
        game, bot = played(spec, "roll 6"), make_bot("steady", plugins)
        cells = game.state.grid.named(wanted)
        return sum(bot.choose(game.rules, game.state, Random(seed)).choice & cells == cells for seed in range(20))

    assert times_covered(f"shape-wars,{edits}") >= times_covered("shape-wars") + 5


def test_the_default_bot_does_not_stall_where_cells_score_less(plugins):
    def passes(spec):
        return sum(play_game(load_rules(spec, plugins), seed=seed).actions.count("pass") for seed in range(10))

    assert passes("shape-wars,worth.where=edge,worth.points=-1") < 2 * passes("shape-wars")


def test_a_fresh_start_is_a_way_out_and_a_goal_leaves_shut_outs_in_force(plugins):
    assert len(shut_outs(played("shape-wars:bare,size=4,goal", WALLED_IN))) == 1
    assert shut_outs(played("shape-wars:bare,size=4,fresh-start", WALLED_IN)) == []
    assert {"hunt", "shut_out"}.isdisjoint(inapplicable(load_rules("shape-wars,goal", plugins), 2))
    assert "hunt" in inapplicable(load_rules("hex,goal.cells=1", plugins), 2)


def test_states_that_differ_only_in_fresh_starts_left_have_different_keys():
    game = played("shape-wars:bare,size=4,fresh-start.times=2", f"{WALLED_IN}; restart d4")
    other = game.state.put("fresh-start.anywhere.0.2", 2, seat=0)
    assert game.rules.key(game.state) != game.rules.key(other)


@pytest.mark.parametrize(
    "spec",
    [
        "domineering,width=3,height=4,go-again",
        "domineering,width=4,height=3,keep-out.until=1,leave-a-move.until=2",
        "hex,size=3,go-again.where=corners,go-again.until=1,keep-out.where=a1+b2+c3",
        "hex,size=3,goal.where=edge,goal.cells=2,reach-for.who=others",
        "reversi,size=4,last-round.round=3,worth.where=corners,go-again.where=corners",
    ],
)
def test_the_solver_agrees_with_trying_everything(spec):
    game = played(spec)
    rules = game.rules

    @cache
    def first_players_share(state):
        if rules.is_over(state):
            return (1 + (0 in rules.winners(state)) - (1 in rules.winners(state))) / 2
        best = min if rules.to_move(state) else max
        return best(first_players_share(rules.apply(state, action)) for action in rules.legal_actions(state))

    assert Solver(rules).solve(game.state).result / WIN == first_players_share(game.state)


def test_a_printed_board_is_shaded(bench):
    shades = blank_board(bench, "shape-wars,keep-out.until=2", 0).picture["shades"]
    assert [(shade["label"], shade["cells"]) for shade in shades] == [("Keep out in rounds 1 to 2", [(3, 3, 2, 2)])]


def test_the_diary_and_a_belief_speak_of_saved_patterns(bench):
    rule_sets.save(bench, "Unfair", "shape-wars:bare,size=4,head-start:2.points=50")
    (entry,) = diary.entries(bench)
    assert entry.changes[-1].text == "Everyone but the first mover scores 50 extra points."
    belief = beliefs.keep(bench, "@unfair", "first_mover", below=0.3)
    simulator = simulate.simulator(bench, Workers(bench.plugins))
    beliefs.BeliefTester(bench, belief, games=20).run(simulator, lambda *_: None)
    (standing,) = standings(bench, "shape-wars")
    assert (standing.belief.test.verdict, standing.is_stale) == ("supported", False)
    assert standing.statement == "First mover wins: below 30% in Unfair (Shape Wars)."


@pytest.mark.slow
def test_workers_sweep_the_blank_of_a_copy_and_hunt_the_winners():
    swept = run("sweep", SPEC, "--range", "worth:2.points=-1..1", "--games", 4, "--jobs", 2)
    assert sorted(winner["rules"].count("worth:2.points=-1") for winner in swept["winners"]) == [0, 1]
    assert all(winner["hunt"]["turns"] == 1 for winner in swept["winners"])


def test_the_list_of_names_has_the_patterns():
    assert ",keep-out" in CliRunner().invoke(main, ["rules"]).output


def test_a_pattern_is_no_switch_but_stays_on_the_sheet_when_one_is_flipped(client):
    board = client.get("/_/switchboard", query_string={"spec": f"{SPEC},respin"}).json
    assert set(NAMES.split()).isdisjoint(variant["name"] for variant in board["game"]["variants"])
    flipped = ",".join([board["base"], *board["edits"], "no-respin"])
    sheet = client.get("/api/rules", query_string={"spec": flipped}).json["sheet"]
    assert sheet[-3:-1] == [
        "Each cell of a1 and c3 to d4 that you hold scores 1 point more.",
        "Each cell of the edge that you hold scores 1 point less.",
    ]


def test_a_link_works_whether_or_not_its_plus_is_escaped(client):
    ids = {client.get(f"/api/rules?spec={spec}").json["rules_id"] for spec in (SPEC, SPEC.replace("+", "%2B"))}
    assert len(ids) == 1


def test_a_game_is_played_over_the_rest_api(client):
    session = client.post(
        "/api/sessions", json={"rules": f"{SPEC},keep-out", "players": PEOPLE, "chance": "manual"}
    ).json
    path = f"/api/sessions/{session['id']}/actions"
    client.post(path, json={"action": "roll 3", "version": 0})
    refused = client.post(path, json={"action": "place a1 b1 b2", "version": 1})
    assert "may not cover the centre" in refused.text
    assert client.post(path, json={"action": "place a1 b1 c1", "version": 1}).json["actions"][-1] == "place a1 b1 c1"


@pytest.mark.slow
def test_saved_patterns_keep_their_name_through_a_swap(tmp_path):
    run("log", SWAPPED, "Red=3", "Blue=2")
    run("rules", SPEC, "--save", "Corners")
    run("log", "corners", "Red=1", "Blue=2")
    assert run("rules", SWAPPED)["label"].startswith("Corners")
    assert (
        run("rules", "corners,worth:2.points=-2")["rules_id"] == run("rules", f"{SPEC},worth:2.points=-2")["rules_id"]
    )
    assert CliRunner().invoke(main, ["export", str(tmp_path / "out.json")]).exit_code == 0
    other = ("--db", tmp_path / "other.db")
    run("import", tmp_path / "out.json", *other)
    assert [arm["n"] for arm in run("compare", "corners", "shape-wars", *other)["arms"]] == [2, 0]
    assert run("rules", "corners", *other)["sheet"] == run("rules", SPEC)["sheet"]
