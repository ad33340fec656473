"""A journal that holds every kind of record."""

from random import Random

from gridwright.exchange import imports
from gridwright.importing.plays import Hints
from gridwright.journal.records import Player
from gridwright.playtest.rules import diary, rule_sets
from gridwright.playtest.sessions import feedback, sessions
from gridwright.playtest.table import links, notes, play, views
from tests.support.paths import LOGS

MARKUP = "<img src=x onerror=alert(1)>"


def play_out(bench, session):
    rng = Random(session.id)
    while session.status == "playing":
        game = play.replay_of(bench, session)
        action = str(game.rules.random_action(game.state, rng))
        session = play.act(bench, session.id, action, session.version, play.anyone)
    return session


def fill(bench):
    """Sample data: the games on the screen are random moves."""
    rule_sets.save(bench, "With coin", "shape-wars,coin-toss", note="More luck.")
    rule_sets.save(bench, MARKUP, "@with-coin,coin-toss.uses=1", note=f"=1+1 {MARKUP}")
    diary.write(bench, "with-coin", conclusion=f"Keep it. {MARKUP}")
    pair = [Player("Añil"), Player(MARKUP)]

    first = play.start(bench, "@with-coin", pair, seed=1)
    views.why_not(bench, first.id, "h1")
    links.links_to(bench, first.id)
    play_out(bench, first)
    notes.pin(bench, first.id, 2, f"@SUM(A1) {MARKUP}", "confusing", "Añil")
    feedback.give(bench, first.id, 0, {"fun": 4, "length": "too long", "again": "yes", "worst": f"-2+3 {MARKUP}"})
    play.branch(bench, first.id, 2)

    secret = play.start(bench, "tape-worm:digital", [*pair, Player("greedy", "greedy")], seed=2)
    play.act(bench, secret.id, "tear 4 5 6 7 37", secret.version)
    sessions.edit(bench, play.start(bench, "shape-wars", pair, "manual").id, status="abandoned")

    scored = [Player("=Red", score=21.5), Player("Añil", score=18)]
    sessions.log(bench, "shape-wars", scored, first=1, minutes=12.5, notes=f"+1; =2\n\x1b[2J{MARKUP}")
    sessions.delete(bench, sessions.log(bench, "shape-wars", scored, practice=True).id)
    for name, rules in [("form_responses.csv", "shape-wars"), ("bgg.xml", None), ("wide.csv", None)]:
        imports.import_file(bench, name, (LOGS / name).read_bytes(), Hints(rules))
    imports.undo(bench)
