import csv
import io
from contextlib import closing
from dataclasses import replace
from datetime import date
from random import Random

import pytest
from openpyxl import load_workbook

from gridwright.exchange import exports
from gridwright.journal.journal import Journal
from gridwright.journal.records import Player, Session
from gridwright.playtest.bench.bench import Bench
from gridwright.playtest.rules import paper_games, rule_sets
from gridwright.playtest.sessions import sessions
from gridwright.playtest.sessions.results import settled
from gridwright.playtest.table import play
from tests.support.evening import play_out
from tests.support.paths import LOGS
from tests.support.samples import import_log, stored, winners

NAMES = ["Red", "Blue, Jr.", "none", "7", "007", "=Gold", "'Tis", "-", "Player 2", "Player 1", "draw", "and", "Total"]
NAMES += ["Añil & Co", 'The "Ace"', "n/a", "Red, fun: 5", "_x0041_", "@home", "🎲"]
TEXTS = ["", " edges ", "=1+1", "'=x", 'a,"b";\tc', "one\r\ntwo\n\n  three", "Red, fun: 1\nRed, fun: 2", "\x1b_x001B_"]
TEXTS += ["🎲" * 20_000]


@pytest.fixture
def other(tmp_path, plugins):
    with closing(Bench(Journal(tmp_path / "other.db"), plugins)) as bench:
        yield bench


def exported(bench, kind="csv"):
    exports.export(bench, kind, out := io.BytesIO())
    return out.getvalue()


def edited(data, change, **dialect):
    """A CSV export as a spreadsheet saves it, after a change to its rows."""
    rows = list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"), newline="")))
    headings = list(rows[0])
    change(rows)
    writer = csv.DictWriter(out := io.StringIO(), headings, **dialect)
    writer.writeheader()
    writer.writerows(rows)
    return out.getvalue()


def some_rules(bench):
    paper_games.add(bench, "Golf, Café", "lowest")
    paper_games.add(bench, "Raft", "together")
    rule_sets.save(bench, "Words", "shape-wars,coin-toss", tweaks=["=No corners, ever.", "Draw 2"])
    rule_sets.save(bench, "Short", "golf-cafe", tweaks=["Nine holes"])
    found = [bench.written(it) for it in ("tape-worm", "golf-cafe", "raft", "@words", "@short")]
    gone = replace(found[0].plugins[0], name="gone")
    return [
        *found,
        replace(found[0], rules_id="123456e78901", plugins=(replace(found[0].plugins[0], revision=-3),)),
        replace(found[0], rules_id="0" * 12, spec="gone:bare", short_spec="gone:bare", plugins=(gone,)),
    ]


def random_session(rng, rules):
    def player():
        score, written = rng.choice([(None, None), (None, "20ish"), (21, "12+9"), (-3, None), (1.234, None), (0, None)])
        answers = {"fun": 4, "length": "too long", "worst": rng.choice(TEXTS[1:]), "change": "5"}
        bot = rng.choice([None] * 9 + ["mcts:40"])
        feedback = dict(rng.sample(sorted(answers.items()), 0 if bot else rng.choice([0, 0, 2, 4])))
        team, role = (rng.choice([None, None, *NAMES[:6]]) for _ in range(2))
        is_winner, is_new, place = rng.random() < 0.3, rng.random() < 0.2, rng.choice([None, None, None, 1, 2, 16])
        return Player(rng.choice(NAMES), bot, score, written, is_winner, feedback, team, role, is_new, place)

    players = [player() for _ in range(rng.choice([1, 2, 2, 3, 4, 16]))]
    status = rng.choice(["finished"] * 4 + ["abandoned"])
    session = Session(
        rng.choice(rules),
        players,
        "paper",
        status,
        played_on=date(rng.choice([1900, 2026, 2300]), rng.randint(1, 12), rng.randint(1, 28)),
        practice=rng.random() < 0.2,
        minutes=rng.choice([None, 0, 12.3456789, 1.5]),
        first=rng.choice([None, rng.randrange(len(players))]),
        notes=rng.choice(TEXTS),
        winner_recorded=status == "abandoned" or rng.random() < 0.6,
        together=rng.random() < 0.1,
        numbers={rng.choice(NAMES): rng.choice([0, -2.5, 1234]) for _ in range(rng.randrange(3))},
        extra={rng.choice([*NAMES, "Winner", "Actions"]): rng.choice(TEXTS[1:]) for _ in range(rng.randrange(3))},
    )
    return settled(session)


def what_a_sheet_holds(session):
    fields = "snapshot players status played_on practice minutes first notes together nobody_won numbers extra metrics"
    return {name: getattr(session, name) for name in fields.split()} | {"players": list(session.players)}


@pytest.mark.parametrize("kind", ["csv", "xlsx"])
@pytest.mark.parametrize("seed", range(3))
def test_any_journal_comes_back_whole_and_adds_nothing_at_home(seed, kind, bench, other):
    rng, rules = Random(seed), some_rules(bench)
    with bench.journal.writing():
        for _ in range(40):
            bench.journal.add(random_session(rng, rules))
    data = exported(bench, kind)
    assert import_log(other, data).error is None
    for ours, theirs in zip(stored(bench), stored(other), strict=True):
        assert what_a_sheet_holds(theirs) == what_a_sheet_holds(ours)
    assert {it.name: it.wins for it in other.journal.paper_games()} == {"golf-cafe": "lowest", "raft": "together"}
    assert set(other.journal.tweaks()) == set(bench.journal.tweaks())
    again = [import_log(bench, data), import_log(other, data), import_log(bench, exported(other, kind))]
    assert [(it.error, it.imported) for it in again] == [(None, 0)] * 3


@pytest.mark.parametrize("kind", ["csv", "xlsx"])
def test_nothing_long_or_wide_is_cut(kind, bench, other):
    game = play.start(bench, "shape-wars", [Player("Red"), Player("Blue")])
    actions = [f"place {n} " for n in range(15_000)]
    bench.journal.update(replace(game, public_actions=actions, extra=(wide := {f"c{n}": "x" for n in range(300)})))
    reading = import_log(other, data := exported(bench, kind))
    (session,) = reading.sessions
    assert (session.status, session.extra) == ("abandoned", wide | {"Actions": "; ".join(actions)})
    assert all(words in " ".join(reading.problems) for words in ("still being played", "import the JSON export"))
    if kind == "xlsx":
        assert max(len(str(it.value)) for row in load_workbook(io.BytesIO(data)).active for it in row) < 32_767


@pytest.mark.parametrize("kind", ["csv", "xlsx"])
def test_an_empty_journals_sheet_imports(kind, bench):
    reading = import_log(bench, exported(bench, kind))
    assert (reading.error, reading.problems) == (None, ["The sheet has no sessions."])


@pytest.mark.parametrize("kind", ["csv", "xlsx"])
def test_the_json_export_brings_the_replays_that_a_sheet_lacked(kind, bench, other):
    game = play_out(bench, play.start(bench, "shape-wars", [Player("Red"), Player("Blue")], seed=1))
    import_log(other, exported(bench, kind))
    assert import_log(other, exported(bench, "json")).conflicts == []
    assert [(list(it.actions), it.extra) for it in stored(other)] == [(list(game.actions), {})]


def test_bots_games_never_come_back_as_peoples(bench, other):
    def as_format_1(rows):
        for row in rows:
            row.update({"Bot 2": "", "Rules id": "", "Rules in full": ""})

    for name in ("greedy", "Gold"):
        game = play_out(bench, play.start(bench, "shape-wars", [Player("Red"), Player(name)], seed=1))
        bench.journal.update(replace(game, players=[game.players[0], replace(game.players[1], bot="greedy")]))
    found = import_log(other, exported(bench), dry_run=True).sessions
    assert [(it.population, winners(it)) for it in found] == [("mixed", winners(it)) for it in stored(bench)]
    assert [it.population for it in import_log(other, edited(exported(bench), as_format_1)).sessions] == [
        "mixed",
        "bots",
    ]


@pytest.mark.parametrize("kind", ["csv", "xlsx"])
def test_the_sheets_of_format_1_import_even_without_their_plugins(kind, bench):
    reading = import_log(bench, (LOGS / f"format-1.{kind}").read_bytes())
    paper, bots, gone = reading.sessions
    assert (winners(paper), paper.first, paper.players[0].feedback) == (["=Red, Jr."], 1, {"fun": 4, "worst": "A\nB"})
    assert (paper.snapshot.rules_id, bots.population) == (bench.snapshot("shape-wars").rules_id, "mixed")
    assert (gone.snapshot.spec, bench.can_play(gone.snapshot)) == ("gone:bare,extra", False)
    assert "not installed" in " ".join(reading.problems)


@pytest.fixture
def sheet(bench):
    rule_sets.save(bench, "Words", "shape-wars", tweaks=["No corners"])
    for day in (3, 4):
        players = [Player("Red", score=1.234), Player("Blue", score=9)]
        sessions.log(bench, "@words", players, played_on=date(2026, 4, day))
    return exported(bench)


def test_a_sheet_that_a_spreadsheet_has_saved_is_read_alike_or_asks(sheet, bench, other):
    def in_german(rows):
        for row in rows:
            row.update({"Score 1": "1,234", "Date": f"{date.fromisoformat(row['Date']):%d.%m.%Y}"})
        rows.reverse()

    saved = edited(sheet, in_german, delimiter=";").encode("cp1252")
    assert import_log(other, saved).error.hint == "dates"
    found = import_log(other, saved, dates="day-first").sessions
    assert list(map(what_a_sheet_holds, found[::-1])) == list(map(what_a_sheet_holds, stored(bench)))


def test_rules_in_words_outlive_the_row_that_had_them_in_full(sheet, bench, other):
    (session,) = import_log(other, edited(sheet, lambda rows: rows.pop(0))).sessions
    assert session.snapshot.rules_id == bench.snapshot("@words").rules_id


def test_rows_that_were_typed_or_copied_are_added_once(sheet, bench):
    def add(rows):
        typed = {"Date": "2026-04-05", "Rules": "Words", "Player 1": "Red", "Score 1": "12+9", "Player 2": "Gold"}
        rows += [rows[0] | {"Winner": "red"}, typed | {"Score 2": "20"}, typed | {"Winner": "Player 2"}]

    assert [winners(it) for it in import_log(bench, edited(sheet, add)).sessions] == [["Red"], ["Red"], ["Gold"]]
    assert (import_log(bench, edited(sheet, add, delimiter="\t")).imported, len(stored(bench))) == (0, 5)
    assert len({it.snapshot.rules_id for it in stored(bench)}) == 1


@pytest.mark.parametrize(
    "cells",
    [{"Winner": "Green"}, {"Date": "April 2026"}, {"Status": "won"}, {"Practice": "maybe"}, {"First": "Red, Blue"}],
)
def test_a_cell_that_cannot_be_read_is_named(cells, sheet, other):
    error = import_log(other, edited(sheet, lambda rows: rows[1].update(cells))).error
    assert f'row 3, column "{next(iter(cells))}"' in str(error)


def test_a_file_that_ends_in_the_middle_of_a_cell_is_refused(sheet, other):
    assert "cut short" in str(import_log(other, sheet[: sheet.rindex(b"finished") + 3]).error)


def test_spaces_after_the_separators_change_nothing(bench, other):
    sessions.log(bench, "shape-wars", [Player("=Red", winner=True), Player("Blue")])
    assert winners(import_log(other, exported(bench).replace(b',"', b', "')).sessions[0]) == ["=Red"]
