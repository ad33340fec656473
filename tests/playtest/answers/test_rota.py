from dataclasses import replace
from datetime import date

from gridwright.journal.records import Player
from gridwright.playtest.answers.rota import plan_evening
from gridwright.playtest.sessions import sessions
from gridwright.playtest.table import play

RULES, PEOPLE = ["shape-wars", "shape-wars,diagonal"], ["Red", "Blue", "Green"]


def log(bench, rules, names, **more):
    return sessions.log(bench, rules, [Player(name, score=score) for score, name in enumerate(names)], **more)


def test_games_that_end_later_tick_a_plan_off_and_do_not_change_it(bench):
    unfinished = play.start(bench, RULES[0], [Player("Red"), Player("Gold")])
    log(bench, RULES[0], ["Red", "Blue"])
    before = plan_evening(bench, RULES, PEOPLE, games=3)
    with bench.journal.writing():
        bench.journal.update(replace(unfinished, status="finished"))
    second = before.games[1]
    played = log(bench, second.rules, [name.upper() for name in reversed(second.players)])

    after = plan_evening(bench, RULES, PEOPLE, games=3, moment=before.moment)
    assert after.games == [before.games[0], replace(second, session=played.id), before.games[2]]
    assert after.unplanned == 1
    assert "1 game that" in after.remarks[0]
    assert "3 games that" in plan_evening(bench, RULES, PEOPLE, games=3).remarks[0]


def test_it_says_when_a_version_gets_no_game(bench):
    for _ in range(3):
        log(bench, RULES[1], ["Red", "Blue"])
    planned = plan_evening(bench, RULES, ["Red", "Blue"], games=2)
    assert {game.rules for game in planned.games} == {RULES[0]}
    assert planned.remarks[1].startswith("There is no game of Shape Wars session-3 + diagonal")


def test_by_default_it_plans_what_is_left_of_this_evening_and_then_a_whole_one(bench):
    log(bench, RULES[0], PEOPLE[:2], played_on=date(2020, 1, 1))
    assert len(plan_evening(bench, RULES, PEOPLE[:2]).games) == 4
    lengths = []
    for rules in RULES * 2:
        log(bench, rules, PEOPLE[:2])
        lengths.append(len(plan_evening(bench, RULES, PEOPLE[:2]).games))
    assert lengths == [3, 2, 1, 4]
