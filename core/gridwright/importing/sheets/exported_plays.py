"""The rows of Gridwright's own sheet of sessions as plays, with any that were added or changed by hand."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import date
from typing import NamedTuple, get_args

from ...engine import Value, listed, quoted
from ...journal import archive
from ...journal.older_formats import UNDO_MARK
from ...journal.records import (
    LONGEST_NAME,
    LONGEST_QUESTION,
    MOST_PLAYERS,
    QUESTION_NAME,
    OwnQuestion,
    Player,
    Snapshot,
    is_uid,
    name_key,
)
from .. import values
from ..apps.apps import in_teams, without_blanks
from ..plays import Column, DateOrder, Hints, Log, Play, Unreadable
from . import tables
from .origins import Origins

ID = "Gridwright id"

_KNOWN = {
    *("Number", "Date", "Rules", "Called", "Rules in words", "Winner", "Nobody won", "Together", "First", "Minutes"),
    *("Notes", "Status", "Practice", "With bots", "Source", "Feedback", ID, "Imported as", "Rules id", "Rules in full"),
}
_PER_SEAT = re.compile(r"(Player|Score|Score as written|Place|Team|Role|First time|Bot) ([0-9]{1,2})")
_NUMBER = re.compile(r"[+-]?[0-9]+([.,][0-9]+)?([eE][+-]?[0-9]{1,2})?")
_LARGEST_NUMBER = 1e9
_QUESTION = re.compile(
    rf"(?P<text>\S.{{0,{LONGEST_QUESTION - 1}}}?) \[(?P<own>{QUESTION_NAME})(?P<retired>, retired)?\]: "
    "|(?P<usual>[a-z_]+): "
)


@dataclass(frozen=True)
class ExportedPlay(Play):
    snapshot: Snapshot | None = None
    """Its rules, if the sheet holds them in full."""
    in_words: Sequence[str] = ()
    has_only_a_spec: bool = False
    """Whether a spec is all that the export said of its rules. No plugin had a maker when such sheets were written."""
    old_revisions: str = ""
    """Such a sheet's word that the plugins had changed since, such as `NAME revision 1`."""
    has_unmarked_bots: bool = False
    """Whether bots played, in seats that the sheet does not give."""
    imported_as: str = ""
    """Its `origin` in the journal that it comes from."""
    questions: Sequence[OwnQuestion] = ()
    """The team's own questions that its players answered. Their `game` is blank, since its rules decide that."""


class ExportedRow(NamedTuple):
    number: int
    cells: dict[str, str]
    """By heading, without the empty ones."""

    def text(self, heading: str) -> str:
        return self.cells.get(heading, "").strip()

    def error(self, heading: str, problem: str, hint: str | None = None) -> Unreadable:
        return Unreadable(f"row {self.number}, column {quoted(heading)}: {quoted(self.text(heading))} {problem}", hint)


def heading_of(cell: str) -> str:
    """A heading as the export spells it, whatever has happened to its case and spacing."""
    plain = " ".join(cell.split()).capitalize()
    return plain if plain in _KNOWN or _PER_SEAT.fullmatch(plain) else cell


def read_rows(rows: Sequence[ExportedRow], hints: Hints, log: Log) -> None:
    _Reader(rows, hints, log).read()


class _Reader:
    def __init__(self, rows: Sequence[ExportedRow], hints: Hints, log: Log) -> None:
        self.hints, self.log = hints, log
        self.rows = [row for row in rows if any(row.text(f"Player {n}") for n in range(1, MOST_PLAYERS + 1))]
        for number in sorted({row.number for row in rows} - {row.number for row in self.rows}):
            log.skip("it has no players", f"row {number}")
        self.date_order = self._date_order()
        self.snapshots = defaultdict[tuple[str, ...], dict[str, Snapshot]](dict)
        for row in rows:
            if row.text("Rules in full"):
                snapshot = self._snapshot_in(row)
                self.snapshots[(snapshot.spec, *_lines(rules_in_words(snapshot)))][rules_id(snapshot)] = snapshot
        self.first_rows: dict[str, ExportedRow] = {}
        self.headings = list(dict.fromkeys(heading for row in rows for heading in row.cells))
        days = {row.text("Date"): day for row in self.rows if (day := self._day(row))}
        self.origins = Origins([Column(at, it, "keep", ()) for at, it in enumerate(self.headings)], days, None)

    def read(self) -> None:
        self.log.plays += map(self._play, self.rows)
        if not self.rows:
            self.log.remark("The sheet has no sessions")
        if any(row.text("Source") == "screen" for row in self.rows):
            self.log.remark(
                "Games from the screen come in as results, with their moves and turn notes as text."
                " For replays and the figures measured from them, import the JSON export"
            )
        if self.rows:
            self.log.remark("Saved rule sets, with their names and conclusions, come only with the JSON export")

    def _snapshot_in(self, row: ExportedRow) -> Snapshot:
        try:
            return archive.read_snapshot(row.text("Rules in full"))
        except archive.BadArchive:
            raise row.error("Rules in full", "is not as Gridwright wrote it; empty that cell") from None

    def _date_order(self) -> DateOrder:
        """A spreadsheet that saves the file may write the dates in its own way."""
        dated = [(row, _readings(row.text("Date"))) for row in self.rows if row.text("Date")]
        orders: list[DateOrder] = [self.hints.dates] if self.hints.dates else list(get_args(DateOrder))
        for row, days in dated:
            if not days:
                raise row.error("Date", "is not a date with a day, a month and a year")
            if not (orders := [it for it in orders if it in days]):
                raise row.error("Date", "does not have its day, month and year in the order of the others", "dates")
        orders = values.likely_orders(orders, [days for _, days in dated])
        for row, days in dated:
            if len({days[it] for it in orders}) > 1:
                raise row.error("Date", "is ambiguous: day and month could be either way round", "dates")
        return orders[0]

    def _play(self, row: ExportedRow) -> ExportedPlay:
        where, seats = f"row {row.number}", self._seats(row)
        winners, starters = _seats_named(row, "Winner", seats), _seats_named(row, "First", seats)
        if len(starters) > 1:
            raise row.error("First", "names more than one starter")
        if winners and _ticked(row, "Nobody won"):
            raise row.error("Winner", 'is given as well as "Nobody won"; empty one of them')
        if (status := row.text("Status").casefold()) not in ("", "finished", "playing", "abandoned"):
            raise row.error("Status", "is not finished, playing or abandoned")
        if status == "playing":
            self.log.remark("A game that was still being played comes in as abandoned", where)
        answers, questions, other_feedback = _feedback(row, seats)
        players = [replace(it, winner=seat in winners, feedback=answers[seat]) for seat, it in seats.items()]
        teams, as_text = [it.team or "" for it in players], {"Feedback": other_feedback}
        if row.text("Source") == "screen" and not in_teams(players, teams):
            self.log.remark("Each seat won or lost alone on the screen, so the teams are kept as text", where)
            players, as_text["Teams"] = [replace(it, team=None) for it in players], ", ".join(teams)
        in_words = _lines(row.text("Rules in words"))
        revisions = self.snapshots.get(rules := (*_lines(row.text("Rules")), *in_words), {})
        # The visible cells name the rules, so that a correction counts. The id only tells revisions apart.
        snapshot = revisions.get(row.text("Rules id")) or next(reversed(revisions.values()), None)
        old = "" if snapshot else "".join(re.findall(r"\(([^()]* revision -?[0-9]+)\)$", row.text("Called")))
        origin = self._origin(row)
        return ExportedPlay(
            where,
            origin if is_uid(origin) else "",
            players,
            labels=list(filter(None, [*rules, snapshot.rules_id if snapshot and len(revisions) > 1 else old])),
            played_on=self._day(row),
            first=list(seats).index(starters[0]) if starters else None,
            minutes=self._minutes(row),
            notes=row.cells.get("Notes", ""),
            practice=_ticked(row, "Practice"),
            abandoned=status in ("playing", "abandoned"),
            together=_ticked(row, "Together"),
            nobody_won=_ticked(row, "Nobody won"),
            numbers={it.removeprefix("Number: "): self._own_number(row, it) for it in row.cells if _is_number(it)},
            extra=_kept(row) | without_blanks(as_text),
            former_origin="" if is_uid(origin) else origin,
            snapshot=snapshot,
            in_words=in_words,
            questions=questions,
            has_only_a_spec=bool(row.text(ID) and not row.text("Rules id")),
            old_revisions=old,
            has_unmarked_bots=_ticked(row, "With bots") and not any(it.bot for it in seats.values()),
            imported_as=row.text("Imported as") if self.first_rows.get(row.text(ID)) is row else "",
        )

    def _origin(self, row: ExportedRow) -> str:
        """The row's id. One that was added by hand, or copied and changed, has a hash of its cells."""
        if uid := row.text(ID):
            if self.first_rows.setdefault(uid, row).cells == row.cells:
                return uid.partition(UNDO_MARK)[0]
            self.log.remark("A row has the id of one above it but differs, so it is another play", f"row {row.number}")
        return self.origins.of([tables.Row(row.number, [tables.cleaned(row.text(it)) for it in self.headings])])

    def _day(self, row: ExportedRow) -> date | None:
        return _readings(row.text("Date")).get(self.date_order)

    def _seats(self, row: ExportedRow) -> dict[int, Player]:
        seats = {}
        for seat in sorted({int(found[2]) for it in row.cells if (found := _PER_SEAT.fullmatch(it))}):
            name, score = row.text(f"Player {seat}"), row.text(f"Score {seat}")
            if score and not name:
                raise row.error(f"Score {seat}", "is a score with no player")
            if len(name) > LONGEST_NAME:
                raise row.error(f"Player {seat}", f"is longer than {LONGEST_NAME} characters")
            if name:
                number, written = self._score(row, f"Score {seat}")
                if sum_text := row.text(f"Score as written {seat}"):
                    written = sum_text if values.score(sum_text, ".", arithmetic=True)[0] == number else written
                seats[seat] = Player(
                    name,
                    row.text(f"Bot {seat}") or None,
                    number,
                    written,
                    team=row.text(f"Team {seat}") or None,
                    role=row.text(f"Role {seat}") or None,
                    first_time=_ticked(row, f"First time {seat}"),
                    place=_place(row, f"Place {seat}"),
                )
        if len(seats) > MOST_PLAYERS:
            raise Unreadable(f"row {row.number} has more than {MOST_PLAYERS} players")
        return seats

    def _score(self, row: ExportedRow, heading: str) -> tuple[float | None, str | None]:
        text = row.text(heading)
        # The export marks no thousands, so in its rows a point or a comma can only mark decimals.
        if row.text(ID) and not self.hints.decimal and _NUMBER.fullmatch(text):
            number = float(text.replace(",", "."))
            return (number, None) if abs(number) <= _LARGEST_NUMBER else (None, text)
        try:
            return values.score(text, {"point": ".", "comma": ",", None: None}[self.hints.decimal])
        except values.Ambiguous as doubt:
            raise row.error(heading, f"is ambiguous: {doubt}", "decimal") from None

    def _own_number(self, row: ExportedRow, heading: str) -> float:
        if (number := self._score(row, heading)[0]) is None:
            raise row.error(heading, "is not a number")
        return number

    def _minutes(self, row: ExportedRow) -> float | None:
        if (number := self._score(row, "Minutes")[0]) is not None and number >= 0:
            return number
        try:
            return values.minutes(row.text("Minutes"))
        except ValueError:
            raise row.error("Minutes", "is not a number of minutes") from None


def rules_in_words(snapshot: Snapshot) -> str:
    return "\n".join(tweak.text for tweak in snapshot.tweaks)


def rules_id(snapshot: Snapshot) -> str:
    """With a word in front, so that no spreadsheet takes `123456e78901` for a number."""
    return f"id-{snapshot.rules_id}"


def question_heading(name: str, text: str, retired: bool) -> str:
    """What stands for a team's own question in a line of feedback. It says enough to make the question again."""
    return f"{text} [{name}{', retired' if retired else ''}]"


def _lines(text: str) -> list[str]:
    return [" ".join(line.split()) for line in text.splitlines() if line.strip()]


def _readings(text: str) -> dict[DateOrder, date]:
    with suppress(ValueError):
        if (day := date.fromisoformat(text)).year >= 1900:
            return dict.fromkeys(get_args(DateOrder), day)
    return values.readings(text)


def _ticked(row: ExportedRow, heading: str) -> bool:
    if (ticked := values.tick(row.text(heading))) is None:
        raise row.error(heading, "is not yes or no")
    return ticked


def _place(row: ExportedRow, heading: str) -> int | None:
    if not (text := row.text(heading)):
        return None
    found = re.fullmatch(r"([0-9]{1,2})(?:[.,]0+|st|nd|rd|th)?", text.casefold())
    if not (found and 1 <= int(found[1]) <= MOST_PLAYERS):
        raise row.error(heading, f"is not a place from 1 to {MOST_PLAYERS}")
    return int(found[1])


def _is_number(heading: str) -> bool:
    return heading.startswith("Number: ")


def _kept(row: ExportedRow) -> dict[str, str]:
    """What has no other place. Metrics are left out, since they are measured again."""
    return {
        heading.removeprefix("Kept: "): text
        for heading, text in row.cells.items()
        if not (heading in _KNOWN or _PER_SEAT.fullmatch(heading) or heading.startswith(("Metric: ", "Number: ")))
    }


def _seat_called(text: str, seats: dict[int, Player]) -> int | None:
    """The seat that a name, or `Player N`, stands for. Where names repeat, only `Player N` does."""
    names, key = {seat: name_key(player.name) for seat, player in seats.items()}, name_key(text)
    by_name = [seat for seat, name in names.items() if name == key]
    by_number = next((seat for seat in seats if key == f"player {seat}"), None)
    has_repeats = len({player.name for player in seats.values()}) < len(seats)
    by_name = [seat for seat in by_name if seats[seat].name == text.strip()] or by_name
    return by_name[0] if len(by_name) == 1 and not (has_repeats and by_number) else by_number


def _seats_named(row: ExportedRow, heading: str, seats: dict[int, Player]) -> list[int]:
    if not (text := row.text(heading)):
        return []
    # Several are listed by name only if each name is one word, and otherwise by seat.
    numbers = re.findall(r"Player ([0-9]+)", text) if re.fullmatch(r"Player [0-9]+(, Player [0-9]+)+", text) else []
    if numbers and set(map(int, numbers)) <= seats.keys():
        return list(map(int, numbers))
    for parts in ([text], text.split(", "), re.split(r"\s*(?:[,;&]|\band\b)\s*", text)):
        if None not in (found := [_seat_called(part, seats) for part in parts]):
            return list(filter(None, found))
    names = listed((it.name for it in seats.values()), "or")
    raise row.error(heading, f"is not clearly one of its players, {names}; write a name, or a seat such as Player 1")


def _feedback(row: ExportedRow, seats: dict[int, Player]) -> tuple[dict[int, dict[str, Value]], list[OwnQuestion], str]:
    """Each seat's answers, from lines such as `Red, fun: 4`; the team's own questions; and text that is nobody's."""
    answers = defaultdict[int, dict[str, Value]](dict)
    questions, rest, last = [], [], None
    for line in row.cells.get("Feedback", "").split("\n"):
        if found := _start_of_answer(line, seats):
            seat, heading = found
            last = seat, heading["usual"] or heading["own"]
            answers[seat][last[1]] = line[heading.end() :]
            if heading["own"]:
                questions.append(OwnQuestion("", heading["own"], heading["text"], bool(heading["retired"])))
        elif last and not any(line.startswith(f"{it.name}, ") and ": " in line for it in seats.values()):
            answers[last[0]][last[1]] = f"{answers[last[0]][last[1]]}\n{line.removeprefix('  ')}"
        else:
            rest.append(line)
    return answers, questions, "\n".join(rest)


def _start_of_answer(line: str, seats: dict[int, Player]) -> tuple[int, re.Match[str]] | None:
    """Whose answer a line starts, and to which question. Both a name and a question may hold commas."""
    for comma in () if line.startswith(" ") else reversed([*re.finditer(", ", line[:200])]):
        if (seat := _seat_called(line[: comma.start()], seats)) and (heading := _QUESTION.match(line, comma.end())):
            return seat, heading
    return None
