"""Answering in any order while all decide at once."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import dataclass
from io import BytesIO
from itertools import permutations
from random import Random

import pytest

from gridwright import Board, Chance, Decision, Game, Grown, OneOf, Place, Registry
from gridwright.exchange import exports
from gridwright.journal.early_answers import early_answers
from gridwright.journal.journal import Journal
from gridwright.journal.records import Player
from gridwright.playtest.bench.bench import Bench
from gridwright.playtest.bench.errors import Forbidden, Invalid, Stale
from gridwright.playtest.sessions import sessions
from gridwright.playtest.table import at_once, links, play, views
from gridwright.playtest.table.at_once import Answerer
from gridwright.playtest.table.bot_turns import BotTurns
from tests.support.everything import plugin
from tests.support.laptops import opening, send
from tests.support.waiting import until

PEOPLE = [Player(name) for name in ("Red", "Blue", "Green")]
WORM, ROUGH, FILL_UP = "tape-worm:bare,segments=1", "tape-worm:bare,segments=1,rough-tear", "fill-up,size=5"


def seen(bench, seat, number=1):
    return views.view(bench, number, seat, in_any_order=True)


def progress(bench, seat=None, number=1):
    return seen(bench, seat, number)["at_once"]


def answer(bench, seat, action, number=1):
    """The version is stale, as it is on a phone when another has just answered."""
    return play.act(bench, number, action, 999, by=Answerer(seat, progress(bench, seat, number)["ticket"]))


def take_back(bench, seat):
    return play.undo(bench, 1, 999, by=Answerer(seat, progress(bench)["take_back"][seat]))


def some_action(bench, seat, number=1):
    """It depends on the question alone."""
    session = bench.session(number)
    game = at_once.Part(session, play.replay_of(bench, session), early_answers(bench.journal, number), seat).game
    return min(map(str, game.rules.legal_actions(game.state)), key=lambda action: Random(f"{seat} {action}").random())


@dataclass(frozen=True)
class Roll(Chance):
    verb, look = "roll", "die"

    def choices(self, state):
        return OneOf(range(1, 7))

    def play(self, state, choice):
        return state


@dataclass(frozen=True)
class Wait(Decision):
    verb = "wait"

    def choices(self, state):
        return OneOf([1, 2])

    def play(self, state, choice):
        return state


def use_game(bench, *, per_seat=True, steps=lambda seat: [Place(seat)]):
    module = plugin(
        Game("own", sheet={}, players=(2, 3), at_once=True),
        setup=lambda: [Board(2, 2, per_seat=per_seat)],
        turn_steps=steps,
        placement_rules=lambda: [Grown(range(1, 2), 99)],
    )
    bench.plugins = Registry([module])


@pytest.mark.parametrize(("spec", "chance"), [(WORM, "auto"), (ROUGH, "auto"), (ROUGH, "manual")])
def test_every_order_of_tearing_stores_the_same_actions(bench, spec, chance):
    games = set()
    for order in permutations(range(3)):
        number = play.start(bench, spec, PEOPLE, chance, seed=1).id
        for seat in order:
            answer(bench, seat, f"tear {10 + seat}", number)
            if chance == "manual":
                play.draw(bench, number, 999, by=Answerer(seat, progress(bench, seat, number)["ticket"]))
        games.add(bench.session(number).actions)
    (actions,) = games
    assert [action for action in actions if "tear" in action] == ["tear 10", "tear 11", "tear 12"]


@pytest.mark.parametrize("spec", [FILL_UP, "own"])
def test_whole_games_store_the_same_actions_in_any_order_and_with_answers_taken_back(bench, spec):
    if spec == "own":
        use_game(bench, steps=lambda seat: [Roll(), Place(seat), Place(seat)])
    games = set()
    for order_seed in range(2):
        rng, session = Random(order_seed), play.start(bench, spec, PEOPLE, seed=1)
        while session.status == "playing":
            now = progress(bench, None, session.id)
            if now is None:  # Only one seat can place in this round.
                seat = seen(bench, None, session.id)["decision"]["seat"]
                session = play.act(bench, session.id, some_action(bench, seat, session.id), session.version)
            elif (ticket := now["take_back"][seat := rng.randrange(3)]) and rng.random() < 0.3:
                session = play.undo(bench, session.id, 999, by=Answerer(seat, ticket))
            else:
                seat = rng.choice(now["awaited"]) if order_seed else now["awaited"][0]
                session = answer(bench, seat, some_action(bench, seat, session.id), session.id)
        games.add(session.actions)
        assert (session.first, early_answers(bench.journal, session.id)) == (None, {})
    assert len(games) == 1


def test_an_early_answer_is_checked_at_once_makes_no_version_and_outlasts_a_restart(bench, plugins, tmp_path):
    play.start(bench, WORM, PEOPLE[:2])
    with pytest.raises(Invalid, match="length"):
        answer(bench, 1, "tear 999")
    assert answer(bench, 1, "tear 11").version == 0
    with closing(Bench(Journal(tmp_path / "journal.db"), plugins)) as again:
        assert progress(again)["awaited"] == [0]
        assert play.act(again, 1, "tear 10", 0).actions == ("tear 10", "tear 11")


def test_a_request_that_is_sent_again_is_never_the_next_answer(bench):
    use_game(bench, steps=lambda seat: [Place(seat), Place(seat)])
    play.start(bench, "own", PEOPLE[:2])
    first = Answerer(1, progress(bench, 1)["ticket"])
    for seat, cell in [(1, "a1"), (1, "a2"), (0, "a1"), (0, "a2")]:
        answer(bench, seat, f"place {cell}")
        with pytest.raises(Stale):
            play.act(bench, 1, "place b2", bench.session(1).version, by=first)
    assert progress(bench)["awaited"] == [0, 1]


def test_simultaneous_answers_are_all_played_once(bench):
    play.start(bench, "fill-up", [Player(f"Player {seat + 1}") for seat in range(6)], seed=1)

    def send_one(request):
        try:
            return bool(play.act(bench, 1, request[0], 0, by=request[1]))
        except Stale:
            return False

    for _ in range(2):
        since = progress(bench)["since"]
        requests = [(some_action(bench, seat), Answerer(seat, progress(bench, seat)["ticket"])) for seat in range(6)]
        with ThreadPoolExecutor(12) as threads:
            assert sum(threads.map(send_one, requests[::-1] * 2)) == 6
        assert bench.session(1).actions[since:-2] == tuple(action for action, _ in requests)


def test_an_answer_given_while_a_move_is_worked_out_is_played_after_it(bench):
    play.start(bench, WORM, PEOPLE[:2])

    def meanwhile(session, replay):
        if 1 in progress(bench)["awaited"]:
            answer(bench, 1, "tear 11")

    assert play.act(bench, 1, "tear 10", 0, meanwhile).actions == ("tear 10", "tear 11")


def test_people_need_not_wait_for_a_bot_and_cannot_answer_for_it(bench):
    play.start(bench, WORM, [Player("Bot", "random"), *PEOPLE[1:]])
    answer(bench, 2, "tear 12")
    answer(bench, 1, "tear 11")
    with pytest.raises(Forbidden):
        answer(bench, 0, "tear 10")
    BotTurns(bench)
    until(lambda: bench.session(1).actions[1:3] == ("tear 11", "tear 12"))


def test_taking_back_a_played_answer_keeps_the_later_ones_and_their_typed_chance(bench):
    play.start(bench, ROUGH, PEOPLE, "manual")
    for seat, action in [(0, "tear 10"), (0, "torn 10"), (1, "tear 11"), (1, "torn 12"), (2, "tear 20")]:
        answer(bench, seat, action)
    take_back(bench, 0)
    assert (take_back(bench, 0).actions, progress(bench)["awaited"]) == ((), [0, 2])
    for seat, action in [(2, "torn 21"), (0, "tear 15"), (0, "torn 14")]:
        answer(bench, seat, action)
    assert bench.session(1).actions == ("tear 15", "torn 14", "tear 11", "torn 12", "tear 20", "torn 21")


def test_an_answer_cannot_be_taken_back_twice_or_once_all_are_shown(bench):
    play.start(bench, WORM, PEOPLE[:2])
    answer(bench, 1, "tear 11")
    late = Answerer(1, progress(bench)["take_back"][1])
    take_back(bench, 1)
    for seat in (1, 0):
        answer(bench, seat, "tear 9")
        with pytest.raises(Stale):
            play.undo(bench, 1, bench.session(1).version, by=late)


def test_a_round_that_changed_nothing_is_over_all_the_same(bench):
    use_game(bench, steps=lambda seat: [Wait(seat)])
    play.start(bench, "own", PEOPLE[:2], actions=["wait 1", "wait 2"])
    assert (progress(bench)["take_back"], bench.session(1).public_actions) == ([None, None], ("wait 1", "wait 2"))


def test_an_undo_to_before_the_round_drops_its_early_answers(bench):
    session = play.start(bench, "fill-up,size=5,blots=0", PEOPLE, "manual", actions=["draw I2", "draw I3"])
    answer(bench, 1, "place a1 a2")
    session = links.host_undo(bench, 1, session.version)
    play.act(bench, 1, "draw I3", session.version)
    assert progress(bench)["awaited"] == [0, 1, 2]


def test_early_answers_wait_through_a_pause_and_stay_out_of_other_games(bench):
    play.start(bench, WORM, PEOPLE[:2])
    answer(bench, 1, "tear 11")
    asked = Answerer(0, progress(bench, 0)["ticket"])
    sessions.edit(bench, 1, status="abandoned")
    with pytest.raises(Invalid, match="abandoned"):
        play.act(bench, 1, "tear 10", 0, by=asked)
    for other in (play.branch(bench, 1, 0), links.rematch(bench, 1)):
        with pytest.raises(Stale):
            play.act(bench, other.id, "tear 10", 0, by=asked)
        assert answer(bench, 0, "tear 10", other.id).actions == ("tear 10",)
    sessions.delete(bench, 1)
    sessions.restore(bench, 1)
    sessions.edit(bench, 1, status="playing")
    assert play.act(bench, 1, "tear 10", 0, by=asked).actions == ("tear 10", "tear 11")


@pytest.mark.parametrize("moves_on", [False, True])
def test_a_merge_keeps_an_early_answer_only_for_its_own_round(tmp_path, plugins, moves_on):
    with opening(tmp_path, plugins) as laptop:
        mine, theirs = laptop("mine"), laptop("theirs")
        play.start(mine, "fill-up", PEOPLE[:2], seed=1)
        send(mine, theirs)
        answer(mine, 1, some_action(mine, 1))
        sessions.edit(theirs, 1, notes="Theirs")
        for seat in (0, 1) if moves_on else ():
            answer(theirs, seat, some_action(theirs, seat))
        send(theirs, mine)
        assert (mine.session(1).notes, progress(mine)["awaited"]) == ("Theirs", [0, 1] if moves_on else [0])
        answer(mine, 0, some_action(mine, 0))
        assert progress(mine)["awaited"] == ([1] if moves_on else [0, 1])


def test_an_early_answer_that_a_plugin_fails_on_is_asked_for_again_and_spoils_no_other(bench):
    use_game(bench, per_seat=False)
    play.start(bench, "own", PEOPLE)
    for seat, cell in [(2, "b2"), (1, "a1"), (0, "a1")]:
        answer(bench, seat, f"place {cell}")
    assert progress(bench)["awaited"] == [1]
    assert answer(bench, 1, "place a2").actions == ("place a1", "place a2", "place b2")


def test_a_seat_sees_its_own_early_answer_and_nothing_that_others_are_shown_depends_on_it(bench):
    play.start(bench, "fill-up,blots=0", PEOPLE, "manual", actions=["draw I2", "draw I3"])

    def shown_to_others(action):
        answer(bench, 2, action)
        assert seen(bench, 2)["history"][-1]["action"] == action
        assert seen(bench, 2)["scores"] == [0, 0, len(action.split()) - 1]
        phones = [links.view(bench, link) for link in links.links_to(bench, 1) if link.seat != 2]
        exports.export(bench, "csv", sheet := BytesIO())
        shown = phones, seen(bench, None) | {"at_once": None}, views.view(bench, 1, 0), bench.journal.scene(1)
        shown = *shown, bench.session(1), sheet.getvalue()
        assert (exports.secrets_warning(bench), "secret" in exports.secrets_warning(bench, is_backup=True)) == (
            None,
            True,
        )
        take_back(bench, 2)
        return shown

    assert shown_to_others("place a1 a2") == shown_to_others("place c1 c2 c3")


def test_a_refusal_is_counted_without_the_piece_that_it_names(bench):
    play.start(bench, FILL_UP, PEOPLE)
    play.count_refusal(bench, 1, "you cannot afford L4")
    assert bench.session(1).refusals == {"you cannot afford …": 1}
