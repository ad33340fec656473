from dataclasses import replace

import pytest

from gridwright.engine import GridwrightError
from gridwright.exchange import imports
from gridwright.journal.records import Exploit, Player
from gridwright.playtest.answers import pins
from gridwright.playtest.bench.errors import Invalid, NotFound
from gridwright.playtest.rules import paper_games, rule_sets, tweaks
from gridwright.playtest.sessions import sessions
from gridwright.playtest.table import play
from tests.support.evening import play_out
from tests.support.laptops import opening, send

SECOND = "shape-wars:session-2"
BLOCK = ("roll 6", "place a1 b2 c3 d4 e5 f6", "roll 1", "place h8", "roll 4", "place g6 g7 h7 g8")


def played(bench, spec=SECOND, actions=BLOCK, bot=None):
    session = play.start(bench, spec, [Player("Red"), Player("Blue", bot)], "manual")
    for action in actions:
        session = play.act(bench, session.id, action, session.version)
    return session


def pin(bench, actions=BLOCK, title="Two-turn block", source="hunt"):
    return pins.pin_line(bench, SECOND, 2, actions, source, title)


def told(bench, rules):
    return [(it.status, it.text) for it in pins.standings(bench, rules)]


@pytest.mark.parametrize(
    ("edit", "status", "text"),
    [
        ("", "allowed", ""),
        ("two-dice", "allowed", "The dice steps differ, but every placement is legal."),
        (
            "die=4",
            "stopped",
            f"These rules forbid move 2 ({BLOCK[1]}) by Player 1: no roll of the dice lets a player place 6 cells "
            "here. That is the blocker's move.",
        ),
        (
            "coin-toss.uses=1",
            "escapable",
            'Player 2 can get out of the block at move 6, with "toss; coin heads; convert a1".',
        ),
        (
            "first-to.points=6",
            "changed",
            "No move is forbidden. The game would have ended after 2 moves: Player 1 wins.",
        ),
        ("size=9", "unknown", "Cannot tell, because those rules have another board: 9 × 9, not 8 × 8."),
    ],
)
def test_rules_allow_an_exploit_stop_it_or_say_why_they_cannot_tell(bench, edit, status, text):
    pin(bench)
    assert told(bench, f"{SECOND},{edit}") == [(status, text)]


def test_the_move_that_is_said_to_stop_it_is_the_one_that_a_real_game_refuses(bench):
    pin(bench)
    [standing] = pins.standings(bench, rules := f"{SECOND},corner-contact")
    session = played(bench, rules, BLOCK[: standing.step - 1])
    with pytest.raises(GridwrightError) as refusal:
        play.act(bench, session.id, BLOCK[standing.step - 1], session.version)
    assert str(refusal.value) in standing.text


def test_rules_in_words_are_not_guessed_at_until_they_have_code(bench):
    pin(bench)
    rule_sets.save(bench, "Words", f"{SECOND},die=4", tweaks=["You may place six on a 4"])
    assert told(bench, "@words") == [("unknown", "Cannot tell, because a rule in words has no code to try it on.")]
    tweaks.declare_same(bench, "@words", SECOND)
    assert told(bench, "@words") == [("allowed", "")]


def test_only_the_same_game_has_them(bench):
    exploit = pin(bench).exploit
    game, *variants = exploit.snapshot.plugins
    namesake = replace(exploit.snapshot, rules_id="0" * 12, plugins=(replace(game, maker="Another"), *variants))
    bench.journal.put_exploit(replace(exploit, snapshot=namesake))
    paper_games.add(bench, "Moles", "highest")
    assert [len(told(bench, it)) for it in (SECOND, "tape-worm", "moles")] == [1, 0, 0]


def test_one_that_its_own_rules_no_longer_play_cannot_be_told(bench):
    rules = bench.snapshot(SECOND)
    older = replace(rules, rules_id="0" * 12, plugins=tuple(replace(it, revision=-1) for it in rules.plugins))
    for snapshot, actions in [(older, BLOCK), (rules, ("roll 7",))]:
        bench.journal.put_exploit(Exploit("Old", snapshot, 2, actions, "link"))
    (_, revised), (_, illegal) = found = told(bench, SECOND)
    assert {status for status, _ in found} == {"unknown"}
    assert ("revision -1 of shape-wars" in revised, "no longer play it" in illegal) == (True, True)


def test_a_line_is_pinned_once_however_it_is_spelled_or_found(bench):
    first = pin(bench)
    again = pins.pin_session(bench, played(bench).id, "Another title")
    respelled = pin(bench, [*BLOCK[:-1], "place g8 h7 g7 g6"], source="solve")
    assert (first.summary, again.summary) == (
        'Pinned as "Two-turn block".',
        'That is pinned already, as "Two-turn block".',
    )
    assert pins.pinned(bench) == [first.exploit] == [respelled.exploit]


def test_part_of_a_session_outlasts_it_and_says_who_played(bench):
    session = played(bench, bot="greedy", actions=BLOCK[:3])
    exploit = pins.pin_session(bench, session.id, "Diagonal", step=2).exploit
    assert (exploit.actions, pins.origin(bench, exploit)) == (BLOCK[:2], "From session 1, with a bot")
    sessions.delete(bench, session.id)
    assert [it.origin for it in pins.standings(bench, SECOND)] == ["From a session that is gone, with a bot"]
    assert pins.origin(bench, pin(bench).exploit) == "A bot's line, from a hunt"


def test_a_secret_is_not_pinned_or_shown_while_its_game_is_in_play(bench):
    session = played(bench, "tape-worm:bare,segments=1", ["tear 20"])
    for status in ("playing", "abandoned"):
        sessions.edit(bench, session.id, status=status)
        with pytest.raises(Invalid, match="still a player's secret"):
            pins.pin_session(bench, session.id, "Peek")
    over = play_out(bench, sessions.edit(bench, session.id, status="playing"))
    exploit = pins.pin_session(bench, session.id, "Long strip", step=1).exploit
    bench.journal.update(replace(session, version=over.version))  # As if it had been undone that far.
    assert (pins.pinned(bench), told(bench, "tape-worm")) == ([], [])
    with pytest.raises(NotFound, match="in play again"):
        pins.shown(bench, exploit.uid)


def test_removing_can_be_undone_and_never_doubles_a_line(bench):
    uid = pin(bench).exploit.uid
    pins.rename(bench, uid, "  The  ring ")
    pins.remove(bench, uid)
    assert pins.pinned(bench) == []
    pins.restore(bench, uid)
    assert [it.title for it in pins.pinned(bench)] == ["The ring"]
    pins.remove(bench, uid)
    pin(bench, title="Again", source="link")
    pins.restore(bench, uid)
    assert [it.title for it in pins.pinned(bench)] == ["Again"]


def test_one_that_was_pinned_here_too_outlasts_the_import_that_brought_it(bench, tmp_path, plugins):
    with opening(tmp_path, plugins) as laptop:
        pin(other := laptop("other"))
        send(other, bench)
    pin(bench)
    imports.undo(bench)
    assert len(pins.pinned(bench)) == 1


def test_a_game_has_a_limit_even_when_merging_passes_it(bench, monkeypatch):
    monkeypatch.setattr(pins, "MOST_PINS", 1)
    exploit = pin(bench).exploit
    with pytest.raises(Invalid, match="remove one"):
        pin(bench, BLOCK[:2])
    bench.journal.put_exploit(replace(exploit, actions=BLOCK[:2]))
    assert [status for status, _ in told(bench, SECOND)] == ["allowed", "unknown"]


@pytest.mark.parametrize(
    ("attempt", "field"),
    [
        (lambda bench: pin(bench, title=" "), "title"),
        (lambda bench: pin(bench, title="x" * 81), "title"),
        (lambda bench: pin(bench, ["roll 7"]), "actions"),
        (lambda bench: pins.pin_session(bench, played(bench).id, "Nothing", step=0), "step"),
        (lambda bench: pins.pin_session(bench, played(bench).id, "Too far", step=7), "step"),
        (lambda bench: pins.pin_session(bench, sessions.log(bench, SECOND, [Player("Red")] * 2).id, "Paper"), "id"),
    ],
)
def test_what_is_no_line_of_play_is_refused(bench, attempt, field):
    with pytest.raises(Invalid) as refusal:
        attempt(bench)
    assert (refusal.value.field, bench.journal.exploits()) == (field, [])
