import json
from datetime import date

import pytest

from gridwright.exchange import imports
from gridwright.exchange.merge.clashes import open_clashes, settle_listed
from gridwright.importing.plays import Hints
from gridwright.journal.records import Player
from gridwright.playtest.bench.errors import Stale
from gridwright.playtest.rules import diary, paper_games, rule_sets, tweaks
from gridwright.playtest.sessions import feedback, people, sessions
from gridwright.playtest.table import play
from tests.support.evening import fill, play_out
from tests.support.laptops import exported, send, shared
from tests.support.paths import RELEASED

FORMAT_1 = (RELEASED / "format-1.json").read_bytes()
SHEET = b"Date,Player 1,Score 1,Player 2,Score 2\n2026-03-01,Red,3,Blue,4\n"
PAIR = [Player("Red"), Player("Blue")]
ABOUT = "Session 1 (2026-03-01, Red and Blue)"


@pytest.fixture
def _one_game(bench, other):
    players = [Player("Red", score=10), Player("Blue", score=8)]
    sessions.log(bench, "shape-wars", players, played_on=date(2026, 3, 1))
    send(bench, other)


one_game = pytest.mark.usefixtures("_one_game")


def result(bench):
    return [(it.name, it.score, it.winner) for it in bench.session(1).players]


def move(bench, action):
    play.act(bench, 1, action, bench.session(1).version)


@one_game
def test_a_corrected_score_crosses_with_its_winner_and_spares_my_notes(bench, other):
    sessions.edit(other, 1, players=[{}, {"score": 12}])
    sessions.edit(bench, 1, notes="Close.")
    report = send(other, bench)
    assert (report.imported, report.updated, report.conflicts) == (0, 1, [])
    assert (result(bench), bench.session(1).notes) == ([("Red", 10, False), ("Blue", 12, True)], "Close.")
    assert bench.session(1).metrics["margin"] == 2


@one_game
def test_an_older_export_takes_no_correction_back(bench, other):
    sessions.edit(bench, 1, players=[{"score": 7}, {}])
    assert (send(other, bench).done, bench.session(1).players[0].score) == (None, 7)


@one_game
def test_a_deletion_crosses_and_so_does_a_restore(bench, other):
    sessions.delete(other, 1)
    send(other, bench)
    assert bench.journal.session(1).deleted_at
    sessions.restore(bench, 1)
    send(bench, other)
    assert not other.journal.session(1).deleted_at


@one_game
@pytest.mark.parametrize(("keep", "score"), [("mine", 11), ("theirs", 7)])
def test_a_clash_keeps_mine_and_is_listed_until_it_is_settled(keep, score, bench, other):
    sessions.edit(bench, 1, players=[{"score": 11}, {}])
    sessions.edit(other, 1, players=[{"score": 7}, {}])
    text = f"{ABOUT}, Red's score: yours has 11, and theirs has 7."
    assert [send(other, bench).conflicts for _ in range(2)] == [[text], [text]]
    assert send(bench, other).conflicts == [f"{ABOUT}, Red's score: yours has 7, and theirs has 11."]
    assert ([it.text for it in open_clashes(bench.journal)], len(bench.journal.imports())) == ([text], 1)
    assert send(other, bench, prefer=keep).conflicts == send(bench, other).conflicts == []
    assert (open_clashes(bench.journal), open_clashes(other.journal)) == ([], [])
    assert result(bench) == result(other) == [("Red", score, score > 8), ("Blue", 8, score < 8)]


@one_game
def test_a_clash_that_has_changed_since_it_was_listed_is_not_settled(bench, other):
    sessions.edit(bench, 1, notes="Mine.")
    sessions.edit(other, 1, notes="Theirs.")
    [clash] = send(other, bench).tally.clashes
    sessions.edit(bench, 1, notes="Mine, at length.")
    with pytest.raises(Stale):
        settle_listed(bench.journal, [clash.id], "theirs")


@one_game
def test_a_dry_run_says_what_would_happen_and_stores_nothing(bench, other):
    sessions.edit(bench, 1, notes="Mine.")
    sessions.edit(other, 1, notes="Theirs.", minutes=5)
    sessions.log(other, "shape-wars", PAIR)
    before = exported(bench)
    dry = send(other, bench, dry_run=True)
    assert (exported(bench), bench.journal.imports(), open_clashes(bench.journal)) == (before, [], [])
    real = send(other, bench)
    assert (dry.imported, dry.updated, dry.conflicts) == (1, 1, real.conflicts) != (1, 1, [])


@one_game
def test_a_score_from_each_side_gives_a_winner_that_is_pointed_out(bench, other):
    sessions.edit(bench, 1, players=[{"score": 8.5}, {}])
    sessions.edit(other, 1, players=[{}, {"score": 9}])
    assert "the winner is not the one that either had (session 1)" in send(other, bench).problems[0]
    assert (result(bench), bench.session(1).metrics["margin"]) == ([("Red", 8.5, False), ("Blue", 9, True)], 0.5)


@one_game
@pytest.mark.parametrize(
    ("mine", "theirs"),
    [
        ([{"name": "Blue", "score": 8}, {"name": "Red", "score": 10}], [{"score": 8}, {}]),
        ([{}, {}, {"name": "Green", "score": 9}], [{"score": 3}, {}]),
        ([{"name": "Green"}, {}], [{}, {"name": "Green"}]),
    ],
    ids=["seats swapped", "a seat added", "one name in two seats"],
)
def test_changed_seats_never_mix_with_the_other_sides_result(mine, theirs, bench, other):
    sessions.edit(bench, 1, players=mine)
    sessions.edit(other, 1, players=theirs)
    own = result(bench)
    [text] = send(other, bench).conflicts
    assert (result(bench), "the players and the result" in text) == (own, True)
    send(other, bench, prefer="theirs")
    assert result(bench) == result(other)


def test_a_named_winner_clashes_with_a_score_that_belies_it(bench, other):
    sessions.log(bench, "shape-wars", [Player("Red", score=8), Player("Blue", score=8)], played_on=date(2026, 3, 1))
    send(bench, other)
    sessions.edit(bench, 1, players=[{"winner": False}, {"winner": True}])
    sessions.edit(other, 1, players=[{"score": 12}, {}])
    assert send(other, bench).conflicts == [
        f"{ABOUT}, the players and the result: yours has Red 8 and Blue 8; Blue wins,"
        " and theirs has Red 12 and Blue 8; Red wins on scores."
    ]


def test_a_game_on_the_screen_crosses_whole_or_clashes_whole(bench, other):
    play.start(bench, "shape-wars", PAIR, "manual")
    send(bench, other)
    move(other, "roll 2")
    send(other, bench)
    assert (bench.session(1).actions, bench.journal.board(1)) == (("roll 2",), other.journal.board(1))
    move(bench, "place a1 a2")
    move(other, "place a1 b1")
    [text] = send(other, bench).conflicts
    assert 'the moves: yours has 2 moves up to "place a1 a2"' in text
    send(other, bench, prefer="theirs")
    assert (bench.session(1).actions[-1], bench.journal.board(1)) == ("place a1 b1", other.journal.board(1))


def test_rule_sets_that_share_a_name_neither_clash_nor_multiply_and_a_rename_crosses(bench, other):
    rule_sets.save(bench, "v2", "shape-wars,size=9")
    rule_sets.save(other, "v2", "shape-wars,size=10")
    rule_sets.save(other, "Child", "@v2,coin-toss")
    assert [send(*pair).conflicts for pair in [(bench, other), (other, bench)] * 3] == [[]] * 6
    assert [(it.slug, it.name, it.parent) for it in bench.journal.rule_sets()] == [
        ("v2", "v2", None),
        ("v2-2", "v2", None),
        ("child", "Child", "v2-2"),
    ]
    diary.write(other, "v2", name="Big", conclusion="Too long.")
    send(other, bench)
    assert (bench.saved("v2-2"), bench.saved("child").parent) == (bench.saved("big"), "big")
    assert (bench.saved("big").conclusion, shared(bench)) == ("Too long.", shared(other))


def test_rules_in_words_cross_with_their_mended_wording_and_what_they_are_the_same_as(bench, other):
    paper_games.add(bench, "Moles", "lowest")
    [tweak] = rule_sets.save(bench, "Twice", "shape-wars", tweaks=["Rol twice"]).snapshot.tweaks
    send(bench, other)
    rule_sets.mend(other, tweak.key, "Roll twice")
    tweaks.declare_same(other, "@twice", "shape-wars,size=9")
    assert send(other, bench).updated == 2
    assert (bench.journal.tweaks()[0].text, other.snapshot("moles").paper) == ("Roll twice", "lowest")
    assert bench.snapshot("@twice").rules_id == bench.snapshot("shape-wars,size=9").rules_id


def test_a_format_1_export_clashes_wherever_it_differs_in_what_it_could_say(bench):
    send(FORMAT_1, bench)
    sessions.edit(bench, 5, players=[{"score": 1}, {"role": "Digger"}], numbers={"Rounds": 3})
    diary.write(bench, "with-coin", conclusion="Drop it.", name="Coin")
    conclusion, score = send(FORMAT_1, bench).conflicts
    assert ('the conclusion: yours has "Drop it."' in conclusion, "yours has 1, and theirs has 21.5" in score) == (
        True,
        True,
    )
    send(FORMAT_1, bench, prefer="theirs")
    assert [(it.score, it.role) for it in bench.session(5).players] == [(21.5, None), (18, "Digger")]
    assert send(FORMAT_1, bench).done is None


def test_a_finished_game_without_a_winner_in_format_1_stays_unknown(bench):
    content = json.loads(FORMAT_1)
    game = content["sessions"][4]
    game.update(winner_recorded=True, players=[it | {"winner": False, "score": None} for it in game["players"]])
    send(json.dumps(content).encode(), bench)
    assert not bench.session(5).nobody_won


def test_a_sheet_that_both_laptops_imported_is_counted_once(bench, other):
    for each in (bench, other):
        imports.import_file(each, "log.csv", SHEET, Hints("shape-wars"))
    sessions.edit(other, 1, players=[{"score": 5}, {}])
    report = send(other, bench)
    assert (report.imported, report.conflicts, result(bench)[0]) == (0, [], ("Red", 5, True))


@pytest.mark.parametrize("kind", ["csv", "xlsx"])
def test_a_spreadsheet_followed_by_the_json_loses_no_replay_and_raises_no_clash(kind, bench, other):
    fill(bench)
    send(exported(bench, kind), other)
    assert send(other, bench).conflicts == send(bench, other).conflicts == []
    assert shared(other)["sessions"] == shared(bench)["sessions"]
    assert other.journal.scene(1) == bench.journal.scene(1) is not None


def test_feedback_on_a_spreadsheets_row_joins_its_replay_and_an_undo_gives_the_row_back(bench, other):
    game = play_out(bench, play.start(bench, "shape-wars,size=4", PAIR, seed=1))
    send(exported(bench, "csv"), other)
    feedback.give(other, 1, 1, {"fun": 4})
    row = shared(other)
    for source, to in [(bench, other), (other, bench)]:
        assert send(source, to).conflicts == []
        assert (to.session(1).actions, to.session(1).players[1].feedback) == (game.actions, {"fun": 4})
    imports.undo(other)
    assert shared(other) == row


@pytest.mark.parametrize(
    "spoil",
    [
        lambda it: it.update(histories={"sessions/x": {"notes": 3}}),
        lambda it: it["same_rules"].append({"words": 99, "coded": None}),
        lambda it: it["sessions"][0].update(players=[]),
        lambda it: it.pop("tweaks"),
    ],
)
def test_a_spoilt_export_is_refused_whole(spoil, bench, other):
    sessions.log(other, "shape-wars", PAIR)
    spoil(content := json.loads(exported(other)))
    report = imports.import_file(bench, "bad.json", json.dumps(content).encode(), Hints())
    assert ("not as Gridwright writes it" in str(report.error), bench.journal.is_empty()) == (True, True)


@one_game
@pytest.mark.parametrize("keep", ["mine", "theirs"])
def test_feedback_never_passes_to_a_person_whom_a_colleague_put_in_that_seat(keep, bench, other):
    sessions.edit(bench, 1, players=[{"name": "Green"}, {}])
    feedback.give(other, 1, 0, {"fun": 1})
    feedback.give(other, 1, 1, {"fun": 5})
    [text] = send(other, bench).conflicts
    assert text.endswith("who had Green's seat: yours has Green 10, and theirs has Red 10 (fun: 1).")
    send(other, bench, prefer=keep)
    assert send(bench, other).conflicts == []
    first = ("Green", {}) if keep == "mine" else ("Red", {"fun": 1})
    for laptop in (bench, other):
        assert [(it.name, it.feedback) for it in laptop.session(1).players] == [first, ("Blue", {"fun": 5})]


@one_game
def test_feedback_follows_a_person_whom_a_colleague_renamed(bench, other):
    people.rename(bench, "Red", "Rose")
    feedback.give(other, 1, 0, {"fun": 1})
    assert send(other, bench).conflicts == []
    assert (bench.session(1).players[0].name, bench.session(1).players[0].feedback) == ("Rose", {"fun": 1})


@one_game
def test_places_cross_in_a_swap_and_clash_as_the_result(bench, other):
    sessions.edit(other, 1, players=[{"place": 1}, {"place": 2}])
    assert (send(other, bench).conflicts, [player.place for player in bench.session(1).players]) == ([], [1, 2])
    sessions.edit(other, 1, players=[{"place": 2}, {"place": 1}])
    sessions.edit(bench, 1, players=[{}, {"place": 1}])
    (clash,) = send(other, bench).conflicts
    assert "Red 10 (2nd) and Blue 8 (1st); Blue wins by place" in clash


@one_game
def test_abandoning_a_game_clashes_with_naming_its_winner(bench, other):
    sessions.edit(other, 1, status="abandoned")
    sessions.edit(bench, 1, players=[{"winner": False}, {"winner": True}])
    assert (len(send(other, bench).conflicts), result(bench)) == (1, [("Red", 10, False), ("Blue", 8, True)])
