import json
from functools import partial

import pytest

from gridwright.playtest.bench.rule_labels import Labels
from gridwright.playtest.rules import paper_games, rule_sets
from tests.support.paths import LOGS
from tests.support.samples import import_log, stored, winners

VERSIONS = "Version,Player 1,Score 1,Player 2,Score 2\nv1,Red,22,Blue,19\nv2,Red,1,Blue,19\n"
NO_MATCH = "misread/no-game-matches.json"


@pytest.fixture
def bring(bench):
    return partial(import_log, bench)


def called(bench):
    return [Labels(bench)(it.snapshot) for it in stored(bench)]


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

    assert bring(changed(mark), labels={"*": "new-game", "Tile Race": "new-game:together"}).imported == 2
    assert [(it.title, it.wins) for it in bench.journal.paper_games()] == [
        ("Sticky Draft", "lowest"),
        ("Tile Race", "together"),
    ]
    reading = bring(changed(lambda export: export["plays"].append(export["plays"][0] | {"uuid": "later"})))
    assert (reading.imported, called(bench)) == (1, ["Sticky Draft"] * 3)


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
