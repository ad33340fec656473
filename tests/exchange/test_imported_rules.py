import json
from functools import partial

import pytest

from gridwright.exchange import imports, mappings
from gridwright.importing.plays import Hints
from gridwright.playtest.bench.rule_labels import Labels
from gridwright.playtest.rules import paper_games, rule_sets
from tests.support.laptops import opening, send
from tests.support.paths import LOGS
from tests.support.samples import import_log, stored, winners

VERSIONS = "Version,Player 1,Score 1,Player 2,Score 2\nv1,Red,22,Blue,19\nv2,Red,1,Blue,19\n"
NO_MATCH = "misread/no-game-matches.json"


@pytest.fixture
def bring(bench):
    return partial(import_log, bench)


def called(bench):
    return [Labels(bench).short(it.snapshot) for it in stored(bench)]


def additions(bench):
    return [*bench.journal.paper_games(), *bench.journal.tweaks(), *bench.journal.rule_sets(), *stored(bench)]


def changed(change):
    export = json.loads((LOGS / NO_MATCH).read_text())
    change(export)
    return json.dumps(export).encode()


def test_a_file_with_no_known_game_is_refused_and_its_games_are_named(bring):
    error = bring(NO_MATCH, rules="tape-worm").error
    assert (error.hint, '"Sticky Draft" and "Tile Race"' in str(error)) == ("labels", True)
    assert bring(NO_MATCH, labels={"Tile Race": "skip"}).error.hint == "labels"
    assert bring(NO_MATCH, labels={"Tile Race": "tape-worm"}).imported == 1


def test_games_are_added_on_paper_with_the_files_way_of_winning_and_are_then_known(bench, bring):
    def mark(export):
        export["games"][0]["highestWins"] = False

    assert bring(changed(mark), labels={"*": "new-game", "Tile Race": "new-game:together"}).imported == 3
    assert [(it.title, it.wins) for it in bench.journal.paper_games()] == [
        ("Sticky Draft", "lowest"),
        ("Tile Race", "together"),
    ]
    reading = bring(changed(lambda export: export["plays"].append(export["plays"][0] | {"uuid": "later"})))
    assert (reading.imported, sorted(called(bench))) == (1, [*["Sticky Draft"] * 3, "Tile Race"])


def test_a_new_games_boards_become_its_versions(bench, bring):
    def boards(export, uuid=""):
        for play in export["plays"]:
            play.update(board="v1", uuid=play["uuid"] + uuid)

    bring(changed(boards), labels={"*": "new-game"})
    assert bring(changed(partial(boards, uuid="later")), lookalikes="new").imported == 3
    assert called(bench) == ["v1"] * 6


def test_versions_become_rules_in_words_on_top_of_the_files_rules_in_one_step(bench, bring):
    assert bring(VERSIONS, rules="tape-worm").error.hint == "labels"
    without_a_base = bring(VERSIONS, labels={"*": "tweak"})
    assert (without_a_base.error.hint, [it.label for it in without_a_base.labels]) == ("rules", ["v1", "v2"])
    bring(VERSIONS, rules="tape-worm", labels={"*": "tweak"})
    assert [(it.snapshot.game, it.snapshot.tweaks[0].text) for it in stored(bench)] == [
        ("tape-worm", "v1"),
        ("tape-worm", "v2"),
    ]
    assert bring(VERSIONS + "V1,Red,3,Blue,4\n").imported == 1
    assert (called(bench), len(bench.journal.rule_sets())) == (["v1", "v2", "v1"], 2)


def test_one_games_v1_is_not_anothers(bench, bring):
    bring(VERSIONS, labels={"*": "tweak:tape-worm"})
    other = VERSIONS.replace("Red", "Gold")
    assert bring(other, rules="shape-wars").error.hint == "labels"
    bring(other, rules="shape-wars", labels={"*": "tweak"})
    (session,) = bring(other + "v1,Red,3,Blue,4\n", rules="shape-wars").sessions
    assert session.snapshot.rules_id == stored(bench)[2].snapshot.rules_id != stored(bench)[0].snapshot.rules_id


def test_paper_games_and_tweaks_are_matched_by_title_name_or_words(bench, bring):
    paper_games.add(bench, "Golf Cards", "lowest")
    rule_sets.save(bench, "Short", "golf-cards", tweaks=["Nine holes."])
    rows = [f"golf  cards,{version},Red,1,Blue,2\n" for version in ("", "SHORT", "nine holes")]
    assert bring("Game,Version,Player 1,Score 1,Player 2,Score 2\n" + "".join(rows[::-1])).error is None
    assert (called(bench)[:2], winners(stored(bench)[0])) == (["Short", "Short"], ["Red"])


def test_a_dry_run_or_a_refused_import_adds_no_game_and_no_rule(bench, bring):
    assert bring(NO_MATCH, labels={"*": "new-game"}, dry_run=True).imported == 3
    assert bring(VERSIONS, rules="tape-worm", labels={"*": "tweak"}, dry_run=True).imported == 2
    assert bring(VERSIONS, rules="tape-worm", labels={"v1": "tweak"}).error
    assert bring(changed(lambda it: it["plays"][2].update(playDate="1111-01-01")), labels={"*": "new-game"}).error
    assert "highest, lowest or together" in str(bring(NO_MATCH, labels={"*": "new-game:most"}).error)
    assert additions(bench) == []


FIRST, SECOND = ((LOGS / f"again/prototype-{number}.csv").read_text() for number in (1, 2))


@pytest.fixture
def take(bench):
    """Imports as the command does, with what is remembered."""

    def take(text, name="sheet.csv", **given):
        data, hints = text.encode(), Hints(**given)
        hints = recalled.hints if (recalled := mappings.recall(bench, data, hints)) else hints
        report = imports.import_file(bench, name, data, hints)
        mappings.remember(bench, data, hints, report)
        return report

    return take


def answer(report, words):
    (chosen,) = [answer for answer in report.error.answers if words in answer.meaning]
    return chosen.settings


def filed(sessions):
    return [(session.snapshot.game, *winners(session)) for session in sessions]


@pytest.mark.parametrize(
    "first_flags",
    [
        {"rules": "golf", "labels": {"*": "tweak"}},
        {"labels": {"*": "tweak:golf"}},
        {"labels": {"v1": "tweak:golf", "v2": "tweak:golf"}, "wins": "lowest"},
        {"labels": {"v1": "shape-wars:session-1", "v2": "shape-wars:session-2"}, "wins": "lowest"},
        {"rules": "shape-wars", "labels": {"*": "tweak"}, "wins": "lowest"},
    ],
)
@pytest.mark.parametrize(("title", "game"), [("Tile Race", "tile-race"), ("Tape Worm", "tape-worm")])
def test_a_second_prototypes_sheet_is_asked_about_and_one_answer_files_it(bench, take, first_flags, title, game):
    paper_games.add(bench, "Golf", "lowest")
    first_game = take(FIRST, **first_flags).sessions[0].snapshot.game
    paper_games.add(bench, "Tile Race", "highest")
    asked = take(SECOND)
    assert ("Which game" in str(asked.error), len(stored(bench))) == (True, 2)
    assert filed(take(SECOND, **answer(asked, title)).sessions) == [(game, "Green"), (game, "Gold")]
    assert [saved.name for saved in bench.journal.rule_sets() if saved.game == game] == ["v1", "v2"]

    assert filed(take(FIRST + "2026-11-15,v1,Red,1,Blue,9\n", "a.csv").sessions) == [(first_game, "Red")]
    assert filed(take(SECOND + "2026-12-19,v3,Green,1,Gold,9\n", "b.csv").sessions) == [(game, "Gold")]
    assert len(stored(bench)) == 6


def test_a_second_sheet_is_asked_about_even_before_its_game_is_added_and_may_be_of_the_first(bench, take):
    paper_games.add(bench, "Golf", "lowest")
    take(FIRST, rules="golf", labels={"*": "tweak"})
    asked = take(SECOND)
    assert asked.error.answers[0].meaning == "they are plays of Golf"
    assert filed(take(SECOND, **answer(asked, "Golf")).sessions) == [("golf", "Gold"), ("golf", "Green")]
    assert len(bench.journal.rule_sets()) == 2


@pytest.mark.parametrize("label", ["with coin", "session-1"])
def test_a_saved_name_or_a_preset_settles_the_game_only_while_the_team_uses_no_other(bench, bring, label):
    sheet = f"Version,Player 1,Score 1,Player 2,Score 2\n{label},Red,22,Blue,19\n"
    rule_sets.save(bench, "With coin", "shape-wars,size=9")
    assert filed(bring(sheet, dry_run=True).sessions) == [("shape-wars", "Red")]
    paper_games.add(bench, "Golf", "lowest")
    asked = bring(sheet)
    assert filed(bring(sheet, dry_run=True, **answer(asked, "Shape Wars")).sessions) == [("shape-wars", "Red")]
    for flags in (answer(asked, "Golf"), {"rules": "golf"}, {"labels": {"*": "tweak:golf"}}):
        assert filed(bring(sheet, dry_run=True, **flags).sessions) == [("golf", "Blue")]


def test_a_sheet_of_two_games_versions_has_an_answer_that_keeps_them_apart(bench, bring):
    rule_sets.save(bench, "v1", "shape-wars,size=9")
    rule_sets.save(bench, "v2", "tape-worm")
    settings = answer(bring(VERSIONS), "the only game")
    assert filed(bring(VERSIONS, **settings).sessions) == [("shape-wars", "Red"), ("tape-worm", "Blue")]


def test_a_longer_copy_asks_nothing_on_a_laptop_that_has_its_plays_from_a_swap(bench, take, tmp_path, plugins):
    with opening(tmp_path, plugins) as laptop:
        paper_games.add(other := laptop("other"), "Golf", "lowest")
        paper_games.add(other, "Tile Race", "highest")
        import_log(other, FIRST, labels={"*": "tweak:golf"})
        import_log(other, SECOND, labels={"*": "tweak:tile-race"})
        send(other, bench)
    assert filed(take(FIRST + "2026-11-15,v1,Red,1,Blue,9\n").sessions) == [("golf", "Red")]


def test_a_sheet_that_was_filed_wrongly_and_undone_is_asked_about_again(bench, take):
    paper_games.add(bench, "Golf", "lowest")
    paper_games.add(bench, "Tile Race", "highest")
    take(SECOND, **answer(take(SECOND), "Golf"))
    imports.undo(bench)
    take(SECOND, **answer(take(SECOND), "Tile Race"))
    assert filed(stored(bench)) == [("tile-race", "Green"), ("tile-race", "Gold")]


@pytest.mark.parametrize(
    ("sheet", "given", "words", "games"),
    [
        ("Player 1,Score 1,Player 2,Score 2\nRed,2,Blue,1\n", {}, "Tape Worm", ["tape-worm"]),
        (VERSIONS, {"rules": "tape-worm"}, "new versions of Tape Worm", ["tape-worm"] * 2),
        (VERSIONS.replace("v1", "tape-worm"), {"rules": "tape-worm"}, "left out", ["tape-worm"]),
        (VERSIONS.replace("Version", "Game").replace("v1", "Golf").replace("v2", "Go"), {}, "new", ["golf", "go"]),
        (NO_MATCH, {"rules": None}, "new games", ["sticky-draft", "tile-race", "sticky-draft"]),
    ],
)
def test_each_question_about_rules_has_an_answer_that_settles_it(bring, sheet, given, words, games):
    settings = answer(bring(sheet, **given), words)
    assert [session.snapshot.game for session in bring(sheet, **given | settings).sessions] == games


def test_plays_that_were_left_out_with_a_star_stay_out_of_a_longer_copy_but_new_labels_are_asked_about(take):
    sheet = VERSIONS.replace("v1", "tape-worm")
    take(sheet, labels={"*": "skip"})
    assert take(sheet + "tape-worm,Red,5,Blue,1\nv2,Red,6,Blue,1\n").imported == 1
    assert '"v3"' in str(take(sheet + "v3,Red,6,Blue,1\n").error)
