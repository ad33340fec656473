"""Three journals make random edits and swap exports, some of them stale, in any order."""

from collections import Counter
from contextlib import suppress
from copy import deepcopy
from dataclasses import replace
from datetime import date
from hashlib import sha256
from random import Random

import pytest

from gridwright.engine import GridwrightError
from gridwright.exchange import imports
from gridwright.exchange.merge.clashes import open_clashes
from gridwright.importing.plays import Hints
from gridwright.journal.records import Player
from gridwright.playtest.rules import diary, paper_games, rule_sets, tweaks
from gridwright.playtest.sessions import feedback, own_questions, people, sessions
from gridwright.playtest.sessions.results import settled
from gridwright.playtest.table import notes, play
from tests.support.laptops import a_belief, a_test, an_exploit, exported, send, shared

SEEDS = [0, 1, 4, 10, 15]
NAMES = ["Red", "Blue", "Green", "Gold"]
WORDS = ["", "Slow.", "Close.", "Too lucky."]
QUESTIONS = ["Was it tense?", "was it tense", "Too lucky?", "Did you plan?", "Any waiting?"]
SHEET = b"Date,Player 1,Score 1,Player 2,Score 2\n2026-03-01,Red,3,Blue,4\n"


class Designer:
    """Each public method is one kind of edit."""

    def __init__(self, bench, rng):
        self.bench, self.rng, self.pick = bench, rng, rng.choice

    def _session(self, source=None):
        return self.pick([it for it in self.bench.journal.every_session() if source in (None, it.source)])

    def _rules(self):
        saved, games = self.bench.journal.rule_sets(), self.bench.journal.paper_games()
        return self.pick(["shape-wars", *(f"@{it.slug}" for it in saved), *(it.name for it in games)])

    def _edit_seat(self, **changes):
        session = self._session("paper")
        players = [{} for _ in session.players]
        players[self.rng.randrange(len(players))] = changes
        sessions.edit(self.bench, session.id, players=players)

    def log(self):
        players = [Player(name, score=self.pick(range(4))) for name in self.rng.sample(NAMES, self.pick([1, 2, 2, 3]))]
        sessions.log(self.bench, self._rules(), players)

    def import_the_sheet(self):
        imports.import_file(self.bench, "log.csv", SHEET, Hints("shape-wars"))

    def score(self):
        self._edit_seat(score=self.pick([None, 0, 1, 2, 3.5]))

    def describe_a_seat(self):
        choices = {"name": NAMES, "winner": [True, False], "team": [None, "A"], "role": [None, "Digger"]}
        name, values = self.pick([*choices.items(), ("first_time", [True, False])])
        self._edit_seat(**{name: self.pick(values)})

    def reseat(self):
        session = self._session("paper")
        seats = [{"name": it.name, "score": it.score} for it in (*session.players, Player("Late"))]
        sessions.edit(self.bench, session.id, players=self.rng.sample(seats, self.rng.randint(1, len(seats))))

    def describe(self):
        choices = {
            "notes": WORDS,
            "minutes": [None, 5, 7.5],
            "practice": [True, False],
            "played_on": [date(2026, 1, 1), date(2026, 1, 2)],
            "first": [None, 0, 1],
            "status": ["abandoned", "finished", "playing"],
            "rules": [self._rules()],
            "together": [True, False],
            "nobody_won": [True, False],
            "players": [[{"place": 1}, {"place": 2}], [{"place": 2}, {"place": 1}], [{"place": None}, {}]],
            "numbers": [{"Rounds": 3}, {"Rounds": 4.0}, {"Rounds": None}],
        }
        name = self.pick(list(choices))
        sessions.edit(self.bench, self._session().id, **{name: self.pick(choices[name])})

    def answer(self):
        feedback.give(self.bench, self._session().id, self.pick([0, 1]), {"fun": self.pick([None, 2, 5])})

    def add_a_question(self):
        game = self.pick(["shape-wars", "shape-wars", "moles"])
        own_questions.add(self.bench, game, self.pick(QUESTIONS), self.pick(["scale", "yes_no"]))

    def change_a_question(self):
        question = self.pick(self.bench.journal.questions())
        change = self.pick([{"text": self.pick(QUESTIONS)}, {"retired": True}, {"retired": False}])
        own_questions.change(self.bench, question.game, question.name, **change)

    def answer_a_question(self):
        question = self.pick(self.bench.journal.questions())
        answer = self.pick([None, *feedback.as_feedback_question(question).choices])
        feedback.give(self.bench, self._session().id, self.pick([0, 1]), {question.name: answer})

    def delete_or_restore(self):
        session = self._session()
        (sessions.restore if session.deleted_at else sessions.delete)(self.bench, session.id)

    def rename_a_person(self):
        people.rename(self.bench, *self.rng.sample([*NAMES, "Rose"], 2))

    def move(self):
        session = self._session("screen")
        game = play.replay_of(self.bench, session)
        play.act(self.bench, session.id, str(game.rules.random_action(game.state, self.rng)), session.version)

    def take_a_move_back(self):
        play.undo(self.bench, (session := self._session("screen")).id, session.version)

    def be_refused(self):
        play.count_refusal(self.bench, self._session("screen").id, self.pick(["No room", "Not touching"]))

    def pin(self):
        notes.pin(self.bench, self._session("screen").id, 1, self.pick(WORDS), "slow", self.pick(NAMES))

    def unpin(self):
        session = self._session("screen")
        notes.unpin(self.bench, session.id, self.pick(session.turn_notes).created_at)

    def save(self):
        words = self.pick([[], ["Roll twice"], ["Swap hands"]])
        rule_sets.save(self.bench, self.pick(["v2", "v3", "v4"]), self._rules(), tweaks=words)

    def write_in_the_diary(self):
        choices = {"name": ["v2", "v3", "Final"], "note": WORDS, "conclusion": WORDS, "archived": [True, False]}
        name, values = self.pick(list(choices.items()))
        diary.write(self.bench, self.pick(self.bench.journal.rule_sets()).slug, **{name: self.pick(values)})

    def mend_a_tweak(self):
        rule_sets.mend(self.bench, self.pick(self.bench.journal.tweaks()).key, f"Roll {self.pick(range(3, 6))} times")

    def add_a_game(self):
        paper_games.add(self.bench, "Moles", self.pick(["highest", "lowest", "together"]))

    def correct_a_game(self):
        paper_games.correct_wins(self.bench, "moles", self.pick(["highest", "lowest"]))

    def retitle_or_remove_a_game(self):
        change = self.pick([{"title": self.pick(["Moles", "Voles"])}, {"removed": True}, {"removed": False}])
        paper_games.change(self.bench, "moles", **change)

    def declare(self):
        tweaks.declare_same(self.bench, self._rules(), self.pick([None, "shape-wars:bare", "shape-wars,size=9"]))

    def pin_an_exploit(self):
        actions = (f"roll {self.pick([1, 2])}",)
        self.bench.journal.put_exploit(an_exploit(self.bench, self.pick(NAMES), actions))

    def change_an_exploit(self):
        change = self.pick([{"title": self.pick(NAMES)}, {"removed": True}, {"removed": False}])
        self.bench.journal.put_exploit(replace(self.pick(self.bench.journal.exploits()), **change))

    def believe(self):
        belief = a_belief(self.bench, above=self.pick([0.5, 0.6]))
        self.bench.journal.put_belief(replace(self.bench.journal.belief(belief.uid) or belief, note=self.pick(WORDS)))

    def change_a_belief(self):
        test = a_test(self.pick(["supported", "refuted"]), tested_at=f"2026-01-0{self.pick([1, 2])}T12:00:00Z")
        change = self.pick([{"test": test}] * 2 + [{"removed": True}, {"removed": False}])
        self.bench.journal.put_belief(replace(self.pick(self.bench.journal.beliefs()), **change))

    def settle_one(self):
        imports.settle(self.bench, [self.pick(open_clashes(self.bench.journal)).id], self.pick(["mine", "theirs"]))

    def undo_an_import(self):
        imports.undo(self.bench)


EDITS = [name for name in vars(Designer) if not name.startswith("_")]
MIXES = {
    "everything": [*EDITS, *["score", "describe", "describe_a_seat"] * 2],
    "questions": [*[name for name in EDITS if "question" in name] * 3, "log", "delete_or_restore", "undo_an_import"],
}


def assert_consistent(bench):
    counted = (session for session in list(bench.journal.every_session()) if not session.deleted_at)
    in_use = {rules.rules_id: count for rules, count in bench.journal.rules_in_use()}
    assert in_use == Counter(bench.pooled(session.snapshot).rules_id for session in counted)
    known = {*feedback.QUESTIONS, *(question.name for question in bench.journal.questions() if not question.undone)}
    for session in bench.journal.every_session():
        assert session.deleted_at or all(known.issuperset(player.feedback) for player in session.players)
        if session.source == "paper":
            assert settled(session) == session
        else:
            game, board = play.replay_of(bench, session), bench.journal.board(session.id)
            assert (session.status == "finished") == game.rules.is_over(game.state) == board["over"]
            assert (board["steps"], board["scores"]) == (len(session.actions), [it.score for it in session.players])


@pytest.mark.slow
@pytest.mark.parametrize("mix", MIXES)
@pytest.mark.parametrize("seed", SEEDS)
def test_once_clashes_are_settled_all_are_the_same_and_another_swap_changes_nothing(seed, mix, laptop):
    rng, benches = Random(seed), [laptop(name) for name in "abc"]
    first = Designer(benches[0], rng)
    play.start(first.bench, "shape-wars,size=4", [Player("Red"), Player("Blue")], seed=seed)
    rule_sets.save(first.bench, "v1", "shape-wars", tweaks=["Roll twice"])
    first.log()
    first.pin_an_exploit()
    first.believe()
    own_questions.add(first.bench, "shape-wars", "Too lucky?", "scale")
    files = [exported(first.bench)]
    for bench in benches[1:]:
        send(files[0], bench)
    for _ in range(150):
        bench = rng.choice(benches)
        if rng.random() < 0.2:
            files.append(exported(rng.choice(benches)))
            send(rng.choice(files[-2:]), bench, prefer=rng.choice([None, None, "mine", "theirs"]))
            assert_consistent(bench)
        else:
            edit = getattr(Designer(bench, rng), rng.choice(MIXES[mix]))
            with suppress(GridwrightError, IndexError):  # The edit was refused, or there was nothing to pick.
                edit()

    for bench in benches:  # What an undo took back stays out of later swaps, until its file is imported again.
        undone = {record.digest for record in bench.journal.imports() if record.undone_at}
        for data in [*files, SHEET]:
            if sha256(data).hexdigest() in undone:
                assert imports.import_file(bench, "again", data, Hints("shape-wars")).error is None
    hub, *rest = rng.sample(benches, 3)
    for bench in rest:
        send(bench, hub)
    while clashes := open_clashes(hub.journal):
        imports.settle(hub, [rng.choice(clashes).id], rng.choice(["mine", "theirs"]))
    for bench in rest:
        assert send(hub, bench).conflicts == []
    agreed = shared(hub)
    for bench in benches:
        assert (shared(bench), open_clashes(bench.journal)) == (agreed, [])
        assert_consistent(bench)
    for source, bench in zip(benches, [*benches[1:], benches[0]], strict=True):
        before = exported(bench)
        report = send(source, bench)
        assert (report.done, report.updated, report.conflicts, exported(bench)) == (None, 0, [], before)


class Model:
    """A laptop as a vector clock, which the journal does not use. A cell is its value and the writes that gave it."""

    def __init__(self, name, cells):
        self.name, self.clock, self.cells = name, Counter(), dict.fromkeys(cells, (None, frozenset()))

    def write(self, cell, value):
        self.clock[self.name] += 1
        self.cells[cell] = value, frozenset([(self.name, self.clock[self.name])])

    def has_heard_of(self, writes):
        return all(self.clock[who] >= count for who, count in writes)

    def merge(self, other, prefer):
        """Returns how many cells clashed."""
        clashing = {}
        for cell, (theirs, their_writes) in other.cells.items():
            mine, my_writes = self.cells[cell]
            if mine == theirs:
                self.cells[cell] = mine, my_writes | their_writes
            elif not self.has_heard_of(their_writes):
                if other.has_heard_of(my_writes):
                    self.cells[cell] = theirs, their_writes
                else:
                    clashing[cell] = mine if prefer == "mine" else theirs
        self.clock |= other.clock
        for cell, value in clashing.items():
            self.write(cell, value)
        return len(clashing)


@pytest.mark.parametrize("seed", SEEDS)
def test_each_swap_gives_the_values_and_clashes_that_vector_clocks_predict(seed, laptop):
    def cells(bench):
        session = bench.session(1)
        scores = {seat: it.score for seat, it in enumerate(session.players)}
        return {"minutes": session.minutes, "Rounds": session.numbers.get("Rounds"), **scores}

    rng, benches = Random(seed), [laptop(name) for name in "abc"]
    session = sessions.log(benches[0], "shape-wars", [Player("Red"), Player("Blue")])
    for bench in benches[1:]:
        bench.journal.add(replace(session, id=0))
    models, files = [Model(name, cells(benches[0])) for name in "abc"], []
    for _ in range(60):
        bench, model = rng.choice(list(zip(benches, models, strict=True)))
        if rng.random() < 0.5:
            cell, value = rng.choice(list(model.cells)), rng.randint(1, 3)
            players = [{"score": value} if seat == cell else {} for seat in (0, 1)]
            change = {"minutes": {"minutes": value}, "Rounds": {"numbers": {cell: value}}}.get(
                cell, {"players": players}
            )
            if model.cells[cell][0] != value:
                sessions.edit(bench, 1, **change)
                model.write(cell, value)
        else:
            source, prefer = rng.randrange(3), rng.choice(["mine", "theirs"])
            files.append((exported(benches[source]), deepcopy(models[source])))
            data, their_model = rng.choice(files[-3:])
            assert len(send(data, bench, prefer=prefer).tally.settled) == model.merge(their_model, prefer)
        assert cells(bench) == {cell: value for cell, (value, _) in model.cells.items()}
