from contextlib import closing

import pytest

from gridwright import GridwrightError, Variant
from gridwright.journal.journal import Journal
from gridwright.journal.records import Player
from gridwright.lab.simulation.workers import Workers
from gridwright.lab.study.claims import read_study
from gridwright.playtest.answers import questions, simulate
from gridwright.playtest.answers.compare import compare_sessions
from gridwright.playtest.bench.bench import Bench
from gridwright.playtest.sessions import sessions
from gridwright.playtest.sessions.results import warnings
from gridwright.playtest.table import play
from tests.support.everything import plugin, variant, with_variants

TEAMS = "shape-wars:bare,size=4,more-players,teams,first-to.points=4"
NAMES = ["Red", "Blue", "Green", "Gold"]


def quietly(*_):
    pass


@pytest.fixture
def simulator(bench):
    return simulate.simulator(bench, Workers(bench.plugins))


@pytest.fixture
def cooperative(tmp_path):
    together = plugin(Variant("together", rule="Play together.", sides=[(0, 1)]))
    doom = variant("doom", replaces={"winners"}, winners=lambda seat: ())
    with closing(Bench(Journal(tmp_path / "together.db"), with_variants(together, doom))) as bench:
        yield bench


def on_screen(bench, rules, players, script):
    return play.start(bench, rules, [Player(it) for it in NAMES[:players]], "manual", actions=script.split("; "))


def test_a_game_on_the_screen_stores_the_teams_of_its_rules_and_keeps_them(bench):
    session = on_screen(bench, TEAMS, 4, "roll 4; place a1 a2 b1 b2")
    assert [(it.team, it.winner) for it in session.players] == [("Team 1", True), ("Team 2", False)] * 2
    assert warnings(session) == []
    (arm,) = compare_sessions(bench, [TEAMS]).arms
    assert (arm.sides, arm.metrics["draws"].value, arm.metrics["team:team 1"].value) == (2, 0, 1)
    assert sessions.edit(bench, session.id, players=[{"team": it} for it in ["Cats", "Dogs"] * 2])
    with pytest.raises(GridwrightError, match="keeps its rules, starter, sides and result"):
        sessions.edit(bench, session.id, players=[{"team": it} for it in ["Cats", "Cats", "Dogs", "Dogs"]])


def test_a_game_without_scores_stores_none(bench):
    session = on_screen(bench, "hex,size=2", 2, "place b1; place a1; place a2")
    assert [(it.score, it.winner) for it in session.players] == [(None, True), (None, False)]
    compared = compare_sessions(bench, ["hex,size=2", "hex"])
    assert {"margin", "shut_out", "comebacks"}.isdisjoint(compared.arms[0].metrics)


def test_playing_together_is_lost_only_where_a_rule_says_so(cooperative):
    spec, script = "shape-wars:bare,pieces=1,together", "roll 1; place a1; roll 1; place h8"
    scored, lost = (on_screen(cooperative, it, 2, script) for it in (spec, f"{spec},doom"))
    assert (scored.together, scored.nobody_won, scored.players[0].winner, warnings(scored)) == (True, False, False, [])
    assert (scored.metrics["players_score"], "players_win" in scored.metrics) == (2, False)
    assert (lost.nobody_won, lost.metrics["players_win"]) == (True, 0)
    assert sessions.edit(cooperative, lost.id, notes="Hard.").nobody_won
    with pytest.raises(GridwrightError, match="nobody in it has an opponent"):
        simulate.skill_plans(cooperative, [spec])
    asked = simulate.simulation(cooperative, "auto", rules=[spec, f"{spec},pieces=3"], bots=["random"])
    found = simulate.run(cooperative, simulate.simulator(cooperative, Workers(cooperative.plugins)), asked, quietly)
    assert {it.metric: it.value for it in found.differences}["players_score"] == 4
    assert "first_mover" not in found.arms[0].metrics


def test_a_game_on_paper_gets_the_sides_of_its_rules_unless_teams_are_given(bench):
    players = [Player(name, score=score) for name, score in zip(NAMES, [8, 10, 8, 10], strict=True)]
    session = sessions.log(bench, TEAMS, players, first=2)
    assert [it.name for it in session.players if it.winner] == ["Blue", "Gold"]
    assert session.metrics == {"draws": 0, "first_mover": 0, "margin": 4}
    given = [Player(name, team=team, winner=name == "Red") for name, team in zip(NAMES, "AABB", strict=True)]
    assert [it.winner for it in sessions.log(bench, TEAMS, given).players] == [True, True, False, False]


def test_scores_decide_nothing_on_paper_where_the_rules_are_not_won_on_points(bench):
    session = sessions.log(bench, "hex", [Player("Red", score=9), Player("Blue", score=8, winner=True)])
    assert (session.metrics, warnings(session)) == ({"draws": 0}, [])


def test_the_player_count_is_one_that_every_rule_set_allows(bench):
    assert [it.players for it in simulate.plans(bench, ["shape-wars,more-players", TEAMS])] == [4, 4]
    with pytest.raises(GridwrightError, match="no number of players in common"):
        simulate.plans(bench, ["shape-wars", TEAMS])
    assert "no number of players in common" in compare_sessions(bench, ["shape-wars", TEAMS]).warnings[0]


def test_asking_for_a_metric_that_does_not_apply_says_why(bench, simulator):
    claim = '[[claim]]\nname = "a"\nsays = "b"\n[[claim.check]]\nrules = "hex"\nmetric = "margin"\nbelow = 2'
    for ask in [
        lambda: questions.hunt(bench, simulator, quietly, "hex"),
        lambda: questions.sweep(bench, "hex", ranges=["size=3..4"], targets=["margin=..2"]),
        lambda: questions.study(bench, read_study(claim)),
    ]:
        with pytest.raises(GridwrightError, match="does not apply to Hex: it has no scores"):
            ask()
    asked = simulate.simulation(bench, 2, rules=["amazons"], bots=["random"], choices=True)
    (warning,) = simulate.run(bench, simulator, asked, quietly).warnings
    assert warning == "Choices cannot be measured in Amazons bare: its turns do not place pieces."


def test_a_hunt_with_teams_sets_only_opponents_against_each_other(bench, simulator):
    found = questions.hunt(bench, simulator, quietly, "shape-wars:bare,size=5,more-players,teams", seconds=3, games=4)
    assert (found.players, (found.blocker - found.victim) % 2) == (4, 1)


def test_a_sweep_has_only_the_usual_targets_that_apply(bench, simulator):
    swept = questions.sweep(bench, "hex", ranges=["size=2..3"], bots=["random"], games=20).run(simulator, quietly)
    assert (swept.aim, swept.winners[0].hunt) == ("first mover wins about 50%", None)
    fair = questions.sweep(bench, TEAMS, toggles=["respin"]).targets[0]
    assert fair.above == 0.5
    with pytest.raises(GridwrightError, match="Not varied: Teams, since every combination has the same 2 players"):
        questions.sweep(bench, "shape-wars", toggles=["teams"])


def test_a_sweep_of_too_many_variants_tries_each_alone_and_combines_the_most_promising(bench, simulator):
    rules = "shape-wars,size=6,pieces=4"
    prepared = questions.sweep(bench, rules, targets=["margin=2"], bots=["random"], games=10)
    swept = prepared.run(simulator, quietly)
    varied = set(bench.plugins.variants(bench.plugins.games["shape-wars"])) - {"more-players", "teams"}
    assert {it.edit for it in swept.effects if it.n} == varied
    assert len(varied) < swept.combinations == len(swept.ranking) <= len(varied) + 1 + 2**6
    assert "each was tried alone" in swept.summary[-2]
    assert swept.summary[-1].startswith("Not varied: More players and Teams")


def test_teams_that_are_not_those_of_the_rules_are_kept_and_pointed_out(bench):
    players = [
        Player(name, score=score, team=team) for name, score, team in zip(NAMES, [10, 12, 9, 3], "AABB", strict=True)
    ]
    assert warnings(sessions.log(bench, TEAMS, players)) == [
        "By their seats, these rules have Red and Green against Blue and Gold. The teams are kept as given."
    ]
