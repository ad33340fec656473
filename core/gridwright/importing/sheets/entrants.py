"""Who took part in one play of a sheet, and what they scored."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import TypeAlias

from ...engine import Side, counted, listed, quoted, sides_by_team, winners_by_score
from ...journal.records import LONGEST_NAME, MOST_PLAYERS, name_key
from .. import values
from ..plays import Column, PossibleAnswer, Unreadable
from .cells import ANONYMOUS, BETWEEN_NAMES, BETWEEN_SIDES, is_no_name, partners, scores_by_name, scores_in
from .headings import name_in, words_of
from .sheet import Sheet, cell, first_text
from .tables import Row


@dataclass
class Entrant:
    """A player, or a team that is written in one cell."""

    people: list[str]
    rows: list[Row] = field(default_factory=list)
    score: float | None = None
    score_text: str | None = None
    team: str | None = None
    result_column: Column | None = None
    """The column under their name, if it has their place or win."""

    @property
    def name(self) -> str:
        return " & ".join(self.people)


Entrants: TypeAlias = dict[int, Entrant]
"""By the number that the sheet gives them, or else by their order in it."""


def sides_of(entrants: Entrants) -> list[set[int]]:
    """The numbers of the entrants on each side."""
    numbers, sides = _seated(entrants)
    return [{numbers[seat] for seat in side} for side in sides]


def best_by_score(entrants: Entrants, *, lowest: bool) -> frozenset[int]:
    """The numbers of the entrants whom the scores make winners."""
    numbers, sides = _seated(entrants)
    scores = [entrants[number].score for number in numbers]
    return frozenset(numbers[seat] for seat in winners_by_score(scores, sides, lowest=lowest))


def _seated(entrants: Entrants) -> tuple[list[int], list[Side]]:
    """The entrant's number for each seat, and the sides. Each person has a seat, as in the session to be stored."""
    numbers = [number for number, entrant in entrants.items() for _ in entrant.people]
    teams = [entrants[number].team for number in numbers]
    return numbers, sides_by_team([name_key(team) if team else None for team in teams])


class EntrantReader:
    def __init__(self, sheet: Sheet) -> None:
        self.sheet = sheet
        self._people_by_text: dict[tuple[str, int], list[str]] = {}

    def read(self, rows: Sequence[Row]) -> Entrants:
        sheet = self.sheet
        entrants = self._by_row(rows) if sheet.has_row_per_player else self._over_rounds(rows)
        self._fill_seats(rows, entrants)
        for number, entrant in entrants.items():
            if "partner" in sheet.kinds:
                beside = (first_text(entrant.rows, column) for column in sheet.all(sheet.role_for("partner", number)))
                entrant.people += [name for text in beside for name in _listed_names(text)]
            if "team" in sheet.kinds:
                entrant.team = first_text(entrant.rows, sheet.column(sheet.role_for("team", number))) or None
            if len(entrant.people) > 1 and not entrant.team:
                entrant.team = " & ".join(sorted(entrant.people, key=name_key))[:LONGEST_NAME]
        self._tell_apart(entrants)
        return entrants

    def awaits_players(self, rows: Sequence[Row], entrants: Entrants) -> bool:
        """Whether a play has a placeholder where an opponent should be, and no score."""
        if len(entrants) > 1 or any(entrant.score is not None for entrant in entrants.values()):
            return False
        sheet = self.sheet
        roles = ["player", "players", *(["winner", "loser"] if sheet.column("loser") else [])]
        columns = [*sheet.by_seat("player").values(), *(it for role in roles for it in sheet.all(role))]
        names = (name for row in rows for it in columns for name in BETWEEN_NAMES.split(cell(row, it)))
        return any(map(is_no_name, names))

    def _by_row(self, rows: Sequence[Row]) -> Entrants:
        sheet, found = self.sheet, dict[object, Entrant]()
        player, score = sheet.all("player")[0], sheet.column("score")
        for row in rows:
            if _is_name(name := cell(row, player)):
                name = f"Player {values.whole(name)}" if self.has_numbered_players else name
                entrant = self._scored(Entrant(self._people(name, row, player), [row]), "score", "part")
                if entrant.people:
                    self._add(found, name_key(name) if sheet.has_rounds else row.number, entrant)
            elif score and not values.is_blank(cell(row, score)):
                raise sheet.fault(row, score, "is a score with no player")
        if self.has_numbered_players:
            by_number = {values.whole(cell(it.rows[0], player)) or 0: it for it in found.values()}
            if len(by_number) == len(found):
                return dict(sorted(by_number.items()))
        return dict(enumerate(found.values(), 1))

    @cached_property
    def has_numbered_players(self) -> bool:
        """Whether a row a player gives seats' numbers for names."""
        names = (cell(row, self.sheet.column("player")) for row in self.sheet.rows)
        return self.sheet.has_row_per_player and all(
            values.whole(it) is not None or values.is_blank(it) for it in names
        )

    def _over_rounds(self, rows: Sequence[Row]) -> Entrants:
        """The entrants of a play's only row, or those of its rounds with their scores added up by name."""
        if len(rows) == 1:
            return self._in_row(rows[0])
        found, entrants = dict[object, Entrant](), Entrants()
        for row in rows:
            for number, entrant in self._in_row(row).items():
                if self._add(found, frozenset(map(name_key, entrant.people)), entrant):
                    entrants[max(entrants) + 1 if number in entrants else number] = entrant
        return entrants

    def _add(self, found: dict[object, Entrant], key: object, entrant: Entrant) -> bool:
        """Add an entrant, or another round to one who is there. Returns whether they are new."""
        if (known := found.setdefault(key, entrant)) is entrant:
            if len(found) > MOST_PLAYERS:
                where = self.sheet.where(next(iter(found.values())).rows[0])
                raise Unreadable(f"{where}: a game needs 1 to {MOST_PLAYERS} players, and this has more")
            return True
        known.rows += entrant.rows
        if self.sheet.hints.split == "running-totals" and (entrant.score is not None or entrant.score_text):
            known.score, known.score_text = None, None
        _add_score(known, entrant.score, entrant.score_text)
        return False

    def _in_row(self, row: Row) -> Entrants:
        sheet, entrants = self.sheet, Entrants()
        named = self._names_in_row(row)
        for number in sorted({*named, *sheet.by_seat("score"), *sheet.by_seat("part")}):
            entrant = self._scored(Entrant(named.get(number, []), [row]), f"score-{number}", f"part-{number}")
            if not entrant.people and (entrant.score is not None or entrant.score_text):
                if number in sheet.by_seat("player"):
                    column = sheet.column(f"score-{number}") or sheet.all(f"part-{number}")[0]
                    raise sheet.fault(row, column, "is a score with no player")
                entrant.people = [f"Player {number}"]
            if entrant.people:
                entrants[number] = entrant
        after = max([0, *named, *sheet.by_seat("player"), *sheet.by_seat("score")])
        for number, column in enumerate(sheet.named, after + 1):
            if values.is_blank(cell(row, column)):
                continue
            people = partners(name_in(column.heading))
            if column.role == "named":
                entrants[number] = Entrant(people, [row], *sheet.score(row, column))
            else:
                entrants[number] = Entrant(people, [row], result_column=column)
        if (scores := sheet.column("scores")) and not values.is_blank(cell(row, scores)):
            self._share_out(row, scores, entrants)
        return entrants

    def _names_in_row(self, row: Row) -> dict[int, list[str]]:
        sheet = self.sheet
        columns = sheet.by_seat("player")
        if not columns and (loser := sheet.column("loser")):
            columns = {number: it for number, it in enumerate([sheet.column("winner"), loser], 1) if it}
        if columns:
            texts = {number: cell(row, it) for number, it in columns.items()}
            return {n: self._people(text, row, columns[n]) for n, text in texts.items() if _is_name(text)}
        if values.is_blank(text := cell(row, sheet.column("players"))):
            return {}
        if len(sides := BETWEEN_SIDES.split(text)) > 1:
            return {number: names for number, side in enumerate(sides, 1) if (names := _listed_names(side))}
        return {number: [name] for number, name in enumerate(_listed_names(text), 1)}

    def _people(self, text: str, row: Row, column: Column) -> list[str]:
        """The person or the team in a player's cell."""
        if (key := (text, column.position)) not in self._people_by_text:
            self._people_by_text[key] = self._read_people(text, row, column)
        return list(self._people_by_text[key])

    def _read_people(self, text: str, row: Row, column: Column) -> list[str]:
        text, joined = " ".join(text.split()), self.sheet.hints.joined
        if joined == "names":
            return [text]
        if len(people := partners(text)) > 1 or ", " not in text:
            return [name for name in people if not is_no_name(name)]
        if joined or {"team", "winners", "losers"} & {*words_of(column.heading)}:
            return _listed_names(text)
        answers = [
            PossibleAnswer("such a cell is a team", settings={"joined": "teams"}),
            PossibleAnswer("such a cell is one name", settings={"joined": "names"}),
        ]
        raise self.sheet.doubt(row, column, "could be one person or a team", answers)

    def _scored(self, entrant: Entrant, score_role: str, part_role: str) -> Entrant:
        sheet, (row,) = self.sheet, entrant.rows
        for column in sheet.all(score_role) or sheet.all(part_role):
            _add_score(entrant, *sheet.score(row, column))
        return entrant

    def _share_out(self, row: Row, column: Column, entrants: Entrants) -> None:
        """Give each entrant their score from a cell that has them all: by name if it has names, or else in order."""
        sheet, text = self.sheet, cell(row, column)
        pairs = scores_by_name(text, (entrant.name for entrant in entrants.values()))
        if self._is_shared(text, pairs, entrants):
            reason = sheet.about(row, column, "is not a score for each player")
            sheet.log.guess(f"a single entry under {quoted(column.heading)} is everyone's", reason=reason)
            for entrant in entrants.values():
                entrant.score, entrant.score_text = sheet.score(row, column)
            return
        if pairs:
            if len(pairs) > 1 and len(re.findall(r"[^\W\d]-[0-9]", text)) == len(pairs):
                raise sheet.fault(row, column, "has dashes that could be minus signs. Write it like Red 31, Blue -2")
            if not entrants:
                entrants.update({n: Entrant(partners(name), [row]) for n, (name, _) in enumerate(pairs, 1)})
            waiting = list(entrants.values())
            for name, score in pairs:
                people = {*map(name_key, partners(name))}
                if not (it := next((it for it in waiting if {*map(name_key, it.people)} == people), None)):
                    players = listed(it.name for it in entrants.values())
                    raise sheet.fault(row, column, f"does not have one score for each of its players, {players}")
                waiting = [other for other in waiting if other is not it]
                it.score, it.score_text = sheet.score(row, column, score)
            return
        scores = [text] if len(entrants) == 1 and values.is_score(text) else scores_in(text)
        if len(entrants) == 1 and 1 < len(scores) <= MOST_PLAYERS:
            self._add_seats(row, column, entrants, len(scores))
        if len(scores) != len(entrants):
            raise sheet.fault(row, column, f"is not a score for each of {counted(len(entrants), 'player')}")
        for entrant, score in zip(entrants.values(), scores, strict=True):
            entrant.score, entrant.score_text = sheet.score(row, column, score)

    @staticmethod
    def _is_shared(text: str, pairs: Sequence[tuple[str, str]], entrants: Entrants) -> bool:
        """Whether a cell of scores holds one number or a remark, such as `45` or `Chapter 2`, for several players."""
        names = {name_key(entrant.name) for entrant in entrants.values()}
        if len(entrants) < 2 or any(name_key(name) in names for name, _ in pairs):
            return False
        return len(pairs) == 1 or (not pairs and sum(bool(re.match(r"\W*[0-9]", one)) for one in scores_in(text)) < 2)

    def _fill_seats(self, rows: Sequence[Row], entrants: Entrants) -> None:
        """Check the names against a column that counts the seats."""
        if not (column := self.sheet.column("seats")):
            return
        people = sum(len(entrant.people) for entrant in entrants.values())
        seats = values.whole(first_text(rows, column)) or 0
        if not people or not 1 < seats <= MOST_PLAYERS or seats in (people, len(entrants)):
            return
        if people == 1:
            self._add_seats(rows[0], column, entrants, seats)
        else:
            self.sheet.log.remark("The number of seats is not the number of players", self.sheet.where(rows[0]))

    def _add_seats(self, row: Row, column: Column, entrants: Entrants, seats: int) -> None:
        """Bring a play that has one name up to this many seats."""
        ((first, only),) = entrants.items()
        if not (who := self.sheet.hints.seats):
            answers = [
                PossibleAnswer(f"{only.name} ran every seat", settings={"seats": "one-person"}),
                PossibleAnswer("other people played, who are not named", settings={"seats": "people"}),
            ]
            raise self.sheet.doubt(row, column, f"means {seats} seats, but only {only.name} is named", answers)
        for number in range(first + 1, first + seats):
            entrants[number] = Entrant(list(only.people) if who == "one-person" else [f"Player {number}"])

    def _tell_apart(self, entrants: Entrants) -> None:
        """Number the repeats of a name that are different people. Any other is one person in several seats."""
        everyone = [name_key(name) for entrant in entrants.values() for name in entrant.people]
        taken, seen = set(everyone), set()
        if len(taken) == len(everyone):
            return
        for it in entrants.values():
            for at, name in enumerate(it.people):
                if name_key(name) in seen and (self.sheet.hints.seats == "people" or ANONYMOUS.fullmatch(name)):
                    numbered = (f"{name[: LONGEST_NAME - 4]} {number}" for number in range(2, len(taken) + 3))
                    it.people[at] = next(other for other in numbered if name_key(other) not in taken)
                    taken.add(name_key(it.people[at]))
                seen.add(name_key(name))


def _is_name(text: str) -> bool:
    return not (values.is_blank(text) or is_no_name(text))


def _listed_names(text: str) -> list[str]:
    return [" ".join(name.split()) for name in BETWEEN_NAMES.split(text) if _is_name(name)]


def _add_score(entrant: Entrant, score: float | None, text: str | None) -> None:
    """A blank adds nothing, and a text that is no number makes the sum unknown."""
    if entrant.score is None and not entrant.score_text:
        entrant.score, entrant.score_text = score, text
    elif score is not None or text:
        terms = [entrant.score_text or f"{entrant.score:.10g}", text or f"{score:.10g}"]
        entrant.score = None if entrant.score is None or score is None else round(entrant.score + score, 9)
        entrant.score_text = "+".join(terms).replace("+-", "-")[:200]
