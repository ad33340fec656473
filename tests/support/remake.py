"""Writes the latest format's pair of files in `released/`. Run it only while that format has not been released."""

from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from gridwright import Registry
from gridwright.exchange import imports, mappings
from gridwright.importing.plays import Hints
from gridwright.journal.archive import FORMAT
from gridwright.journal.records import Exploit, Player
from gridwright.journal.replacing import replacing
from gridwright.journal.request_keys import RequestKey
from gridwright.playtest.rules import diary, paper_games, rule_sets, tweaks
from gridwright.playtest.sessions import feedback, own_questions, sessions
from gridwright.playtest.table import play
from gridwright.playtest.table.at_once import Answerer
from gridwright_puzzles import bazaar, fill_up
from tests.support.evening import MARKUP, fill
from tests.support.everything import bundled_modules
from tests.support.laptops import a_belief, a_test, an_exploit, exported, opening, send
from tests.support.paths import RELEASED


def add_every_other_kind_of_record(bench, other):
    paper_games.add(bench, "Moles")
    paper_games.correct_wins(bench, "moles", "lowest")
    paper_games.add(bench, "Flood", "together")
    paper_games.add(bench, "Draft")
    paper_games.change(bench, "draft", title="Dead end", removed=True)
    [tweak] = rule_sets.save(bench, "Twice", "shape-wars:bare", tweaks=["Rol twice"]).snapshot.tweaks
    rule_sets.mend(bench, tweak.key, "Roll twice")
    sessions.log(bench, "@twice", [Player("Red", score=2), Player("Red", score=1)])
    tweaks.declare_same(bench, "@twice", "shape-wars,size=9")
    diary.write(bench, "twice", name="Two rolls", archived=True)
    rule_sets.save(bench, "Two rolls", "moles", tweaks=["Dig twice"])
    teams = [Player("Red", score=3, team="A", role="Digger", first_time=True), Player("Blue", score=4, team="A")]
    game = sessions.log(bench, "moles", [*teams, Player("Green", score=9)], numbers={"Rounds": 6.5})
    sessions.log(bench, "flood", [Player("Red"), Player("Blue")], nobody_won=True)
    sessions.log(bench, "moles", [Player("Red", score=5)], key=RequestKey("solo", "digest"))
    sessions.log(bench, "moles", [Player("Red", score=5), Player("Blue", score=2)], status="abandoned")
    sessions.log(bench, "moles", [Player("Red", place=2), Player("Blue", place=1), Player("Green")])
    sessions.log(
        bench, "flood", [Player("Red", winner=True), Player("Blue", team="Crew"), Player("Green", team="Crew")]
    )
    sheet, hints = (
        b"Host,Guest,Winner\nRed,Blue,Red\n",
        Hints("moles", columns={"Host": "player-1", "Guest": "player-2"}),
    )
    mappings.remember(bench, sheet, hints, imports.import_file(bench, "moles.csv", sheet, hints))
    rule_sets.save(other, "Two digs", "shape-wars:bare", tweaks=["Dig twise"])
    rule_sets.mend(other, other.journal.tweaks()[0].key, "Dig twice")
    tearing = play.start(bench, "tape-worm:bare,segments=2", [Player("Red"), Player("Blue")], seed=3)
    play.act(bench, tearing.id, "tear 5 6", tearing.version, by=Answerer(1))
    add_games_on_boards_of_ones_own(bench)
    add_exploits_and_beliefs(bench)
    add_questions(bench, game)
    send(bench, other)
    sessions.edit(bench, game.id, notes="Mine.")
    sessions.edit(other, game.id, notes="Theirs.", minutes=20)
    sessions.edit(other, sessions.log(other, "moles", [Player("Gold", score=1)]).id, minutes=5)
    send(other, bench)


def add_games_on_boards_of_ones_own(bench):
    players, cards = [Player("Red"), Player("Blue")], ["draw I2", "draw I3", "draw I2", "draw O4"]
    play.start(bench, "bazaar", players, seed=4, actions=[*cards, "place a1 a2 #3"])
    play.start(bench, "fill-up,blots=0", players, seed=5, actions=[*cards[:2], "place a1 a2"])
    sessions.log(bench, "fill-up", [Player("Red", score=40), Player("Blue", score=44)])


def add_questions(bench, game):
    tense = own_questions.add(bench, "moles", "How tens was it?", "scale")
    lost = own_questions.add(bench, "moles", "Did you get lost?", "yes_no")
    best = own_questions.add(bench, "moles", "What was best?", "text")
    feedback.give(bench, game.id, 0, {tense.name: 4, lost.name: "no", best.name: MARKUP})
    own_questions.change(bench, "moles", tense.name, text="How tense was it?")
    own_questions.change(bench, "moles", lost.name, retired=True)


def add_exploits_and_beliefs(bench):
    journal, game = bench.journal, bench.session(1)
    journal.put_exploit(Exploit(MARKUP, game.snapshot, 2, game.actions[:4], "session", "people", game.uid))
    journal.put_exploit(hunted := an_exploit(bench))
    journal.put_exploit(replace(hunted, removed=True))
    journal.put_exploit(Exploit("From a sweep", game.snapshot, 2, game.actions[:2], "sweep"))
    journal.put_belief(a_belief(bench, note=MARKUP, test=a_test(notes=("Sample data.",))))
    journal.put_belief(
        a_belief(bench, "@with-coin", None, expect="lower", than=bench.snapshot("shape-wars"), removed=True)
    )


def write_pair(stored):
    """Write a journal with every kind of record, and its export beside it."""
    with (
        TemporaryDirectory() as folder,
        opening(Path(folder), Registry([*bundled_modules(), bazaar, fill_up])) as laptop,
    ):
        fill(bench := laptop("mine"))
        add_every_other_kind_of_record(bench, laptop("theirs"))
        with replacing(stored) as partial:
            bench.journal.copy_to(partial)
        stored.with_suffix(".json").write_bytes(exported(bench))
    return stored


if __name__ == "__main__":
    write_pair(RELEASED / f"format-{FORMAT}.sqlite")
