"""A made-up evening: five people play three versions, and all like the last one best."""

from datetime import date

from gridwright.journal.records import Player
from gridwright.playtest.rules import rule_sets
from gridwright.playtest.sessions import feedback, sessions

NAMES = ["Crimson", "Indigo", "Saffron", "Violet", "Olive"]
VERSIONS = ["shape-wars:session-3", "@small-board", "@with-coin"]
FUN = [[2, 1, 2, 2, 1], [3, 3, 4, 2, 3], [5, 5, 5, 5, 5]]


def log_evening(bench, fun=FUN):
    """Under each version, each person starts one game against the next, and rates it."""
    rule_sets.save(bench, "Small board", "shape-wars:session-3,size=7")
    rule_sets.save(bench, "With coin", "shape-wars:session-3,coin-toss")
    for at, name in enumerate(NAMES):
        for arm, rules in enumerate(VERSIONS):
            players = [Player(name, score=18 + (3 * at + 2 * arm) % 7), Player(NAMES[at - 1], score=20.5)]
            minutes = 14 + 2 * arm + at
            session = sessions.log(bench, rules, players, first=0, minutes=minutes, played_on=date(2026, 3, 1))
            feedback.give(bench, session.id, 0, {"fun": fun[arm][at], "again": "yes" if fun[arm][at] == 5 else "no"})
