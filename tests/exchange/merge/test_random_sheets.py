"""Three laptops keep spreadsheets at random: importing, growing, editing, undoing, importing again and swapping.

Each real game has a serial number, which only the test knows. Every question is answered truthfully.
"""

import json
from collections import Counter
from dataclasses import dataclass, field
from datetime import date, timedelta
from itertools import count, permutations
from random import Random

import pytest

from gridwright.exchange import imports
from gridwright.exchange.merge.clashes import open_clashes
from gridwright.importing.plays import Hints
from gridwright.journal.records import Filter
from gridwright.playtest.sessions import feedback, sessions
from tests.support.laptops import exported, shared

PEOPLE = [("Red", "Blue"), ("Green", "Gold"), ("Pink", "Grey")]


@dataclass
class Sheet:
    """One group's log. Its games are so alike that many rows are identical."""

    name: str
    people: tuple
    is_dated: bool
    rows: list = field(default_factory=list)
    """Each is `[day, first player's score, second player's score]`."""

    @property
    def data(self):
        lines, above = ["Date,Player 1,Score 1,Player 2,Score 2"], None
        for day, one, other in self.rows:
            written = day if self.is_dated and day != above else ""
            lines.append(f"{written},{self.people[0]},{one},{self.people[1]},{other}")
            above = day
        return "\n".join(line if self.is_dated else line.partition(",")[2] for line in lines).encode()


class Team:
    def __init__(self, benches, rng):
        self.benches, self.rng, self.serials = benches, rng, count(100)
        self.sheets = [Sheet(f"{people[0]}.csv", people, is_dated=people != PEOPLE[2]) for people in PEOPLE]
        self.copies, self.exports = [], []
        self.written = []
        """Each note that a bench acknowledged."""
        for sheet in self.sheets:
            self.grow(sheet)

    def grow(self, sheet=None):
        sheet = sheet or self.rng.choice(self.sheets)
        day = date(2026, 1, 1) + timedelta(next(self.serials))
        night = [[day, self.rng.randint(1, 2), 1] for _ in range(self.rng.randint(1, 3))]
        sheet.rows = night + sheet.rows if sheet.is_dated and self.rng.random() < 0.5 else sheet.rows + night

    def mend_a_row(self):
        self.rng.choice(self.rng.choice(self.sheets).rows)[1] = next(self.serials)

    def bring(self, bench, name, data):
        """No two sheets have the same people, so plays that look alike are the same games."""
        report = imports.import_file(bench, name, data, Hints("shape-wars"))
        if report.error:
            assert report.error.hint == "lookalikes"
            report = imports.import_file(bench, name, data, Hints("shape-wars", lookalikes="same"))
        assert report.error is None
        return report

    def import_a_sheet(self):
        sheet = self.rng.choice(self.sheets)
        self.copies.append((sheet.name, sheet.data))
        self.bring(self.rng.choice(self.benches), *self.copies[-1])

    def import_an_old_copy(self):
        if self.copies:
            self.bring(self.rng.choice(self.benches), *self.rng.choice(self.copies))

    def swap(self):
        self.exports.append(exported(self.rng.choice(self.benches)))
        self.bring(self.rng.choice(self.benches), "theirs.json", self.rng.choice(self.exports[-2:]))

    def undo(self):
        bench = self.rng.choice(self.benches)
        if standing := [record for record in bench.journal.imports() if not record.undone_at]:
            imports.undo(bench, self.rng.choice(standing).id)

    def write_on_a_session(self):
        bench, text = self.rng.choice(self.benches), f"Remark {next(self.serials)}."
        if blank := [it for it in live(bench) if not (it.notes or it.players[0].feedback)]:
            session = self.rng.choice(blank)
            if self.rng.random() < 0.5:
                sessions.edit(bench, session.id, notes=text)
            else:
                feedback.give(bench, session.id, 0, {"worst": text})
            self.written.append(text)


STEPS = ["grow", "mend_a_row", "import_an_old_copy", "undo", *["import_a_sheet", "swap", "write_on_a_session"] * 2]


def live(bench):
    return bench.journal.sessions(Filter(), 1000)[1]


def contents(bench):
    """A session keeps its own `uid` where the colleague's belongs to an earlier reading that was undone."""
    return sorted(json.dumps(session | {"uid": ""}, sort_keys=True) for session in shared(bench)["sessions"].values())


def games_by_group(bench):
    return Counter(session.players[0].name for session in live(bench))


@pytest.mark.parametrize("seed", [*range(4), *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(4, 40))])
def test_every_edit_survives_or_is_in_a_clash_and_each_game_is_held_once(seed, laptop):
    team = Team(benches := [laptop(name) for name in "abc"], rng := Random(seed))
    for _ in range(50):
        getattr(team, rng.choice(STEPS))()
        real = Counter({sheet.people[0]: len(sheet.rows) for sheet in team.sheets})
        assert all(games_by_group(bench) <= real for bench in benches)

    for bench in benches:
        for sheet in team.sheets:
            team.bring(bench, sheet.name, sheet.data)
    for source, bench in [*permutations(benches, 2)] * 2:
        team.bring(bench, "theirs.json", exported(source))
    for bench in benches:
        said = exported(bench).decode() + " ".join(clash.text for clash in open_clashes(bench.journal))
        assert (games_by_group(bench), [text for text in team.written if text not in said]) == (real, [])

    hub, *rest = benches
    while clashes := open_clashes(hub.journal):
        imports.settle(hub, [clashes[0].id], rng.choice(["mine", "theirs"]))
    for bench in rest:
        assert team.bring(bench, "theirs.json", exported(hub)).conflicts == []
        assert contents(bench) == contents(hub)
