from contextlib import closing

import pytest

from gridwright import Registry, RulesError
from gridwright.journal.journal import Journal
from gridwright.journal.records import Filter, Player
from gridwright.playtest.bench.bench import Bench
from gridwright.playtest.bench.errors import Invalid
from gridwright.playtest.bench.rule_labels import Labels
from gridwright.playtest.rules import paper_games, rule_sets, tweaks
from gridwright.playtest.sessions import sessions
from tests.support.laptops import send, shared

PLAYERS = [Player("Red", score=3), Player("Blue", score=1)]


def test_a_paper_game_is_named_by_its_slug_its_spec_or_its_id(bench):
    assert paper_games.add(bench, " Harbour  Lights ", "lowest").name == "harbour-lights"
    game = bench.snapshot("Harbour-Lights")
    assert (game.title, game.paper, list(game.player_counts)) == ("Harbour Lights", "lowest", list(range(1, 17)))
    assert bench.snapshot(game.spec) == bench.snapshot(game.rules_id) == game
    (item,) = (it for it in rule_sets.known(bench) if it.game == "harbour-lights")
    assert (item.label, item.wins, item.playable) == ("Harbour Lights", "lowest", False)


@pytest.mark.parametrize("title", ["harbour", "Shape Wars", "?!"])
def test_a_title_that_is_taken_or_has_no_letters_is_refused(bench, title):
    paper_games.add(bench, "Harbour")
    with pytest.raises(Invalid) as refusal:
        paper_games.add(bench, title, "lowest")
    assert refusal.value.field == "title"
    assert [(it.title, it.wins) for it in bench.journal.paper_games()] == [("Harbour", "highest")]


@pytest.mark.parametrize(
    ("reference", "words"),
    [("harbor", 'did you mean "harbour"'), ("harbour,respin", "no variant"), ("harbour:v2", "no preset")],
)
def test_what_a_paper_game_lacks_is_refused(bench, reference, words):
    paper_games.add(bench, "Harbour")
    with pytest.raises(RulesError, match=words):
        bench.snapshot(reference)


def test_paper_history_outlives_a_plugin_of_the_same_name_and_can_join_it(tmp_path, plugins):
    with closing(Bench(Journal(tmp_path / "early.db"), Registry())) as early:
        paper_games.add(early, "Shape Wars")
        paper = sessions.log(early, "shape-wars", PLAYERS).snapshot
    with closing(Bench(Journal(tmp_path / "early.db"), plugins)) as bench:

        def played(rules):
            return sessions.find(bench, Filter(), rules, 10)[0]

        assert (played("shape-wars"), played(paper.spec)) == (0, 1)
        assert Labels(bench)(paper) == "Shape Wars on paper"
        tweaks.declare_same(bench, paper.spec, "shape-wars")
        assert (played("shape-wars"), played(paper.spec)) == (1, 1)


def test_correcting_who_wins_settles_every_version_again_but_spares_a_named_winner(bench):
    paper_games.add(bench, "Harbour")
    rule_sets.save(bench, "v2", "harbour", tweaks=["No fog"])
    named = [Player("Red", score=3, winner=True), Player("Blue", score=1)]
    for rules, players in [("harbour", PLAYERS), ("@v2", PLAYERS), ("harbour", named), ("shape-wars", PLAYERS)]:
        sessions.log(bench, rules, players)
    assert paper_games.correct_wins(bench, "harbour", "lowest") == 2
    sessions.log(bench, "@v2", PLAYERS)
    winners = [player.name for it in range(1, 6) for player in bench.session(it).players if player.winner]
    assert winners == ["Blue", "Blue", "Red", "Red", "Blue"]
    with pytest.raises(Invalid, match="has sessions"):
        paper_games.correct_wins(bench, "harbour", "together")


def test_a_correction_of_who_wins_reaches_the_games_on_another_laptop(bench, tmp_path, plugins):
    def swap():
        return send(bench, other).changes_anything | send(other, bench).changes_anything

    with closing(Bench(Journal(tmp_path / "other.db"), plugins)) as other:
        paper_games.add(bench, "Harbour")
        sessions.log(bench, "harbour", PLAYERS)
        swap()
        paper_games.correct_wins(bench, "harbour", "lowest")
        sessions.log(other, "harbour", PLAYERS)
        swap()
        for it in (bench, other):
            assert [[player.winner for player in it.session(n).players] for n in (1, 2)] == [[False, True]] * 2
        assert not swap()
        assert shared(bench) == shared(other)
