"""Who won a play of a sheet and who started it, from every column that says so."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from difflib import get_close_matches
from functools import cached_property
from typing import NamedTuple

from ...engine import listed, quoted
from ...journal.records import name_key
from .. import values
from ..plays import Column, Doubt, PossibleAnswer
from .abandoned import ABANDONED
from .cells import BETWEEN_NAMES, DRAW, EVERYONE, NOBODY, TIEBREAK, UNPLACED, place_in, says_draw
from .entrants import Entrants, best_by_score, sides_of
from .headings import seat_number, side_of
from .sheet import Sheet, cell, first_text
from .tables import Row

LOWEST = PossibleAnswer("the lowest score wins", settings={"wins": "lowest"})
_MOST_CELLS_TO_ASK_ABOUT = 3


class StatedWinners(NamedTuple):
    """What some columns say of who won."""

    columns: Sequence[Column]
    winners: frozenset[int]
    """Empty if nobody did."""
    is_firm: bool = True
    """Whether it beats the scores. Places could be turn order, and a row of noughts could be a tally."""
    is_draw: bool = False


class OutcomeReader:
    def __init__(self, sheet: Sheet, *, has_numbered_players: bool) -> None:
        self.sheet, self.has_numbered_players = sheet, has_numbered_players
        self.lowest = sheet.hints.wins == "lowest"
        self.given_names = {name_key(text): name for text, name in sheet.hints.names.items()}
        self.guessed_names: set[str] = set()
        self.seats_by_side = {side_of(it.heading): number for number, it in sheet.by_seat("player").items()}

    def verdict(self, rows: Sequence[Row], entrants: Entrants) -> StatedWinners | None:
        """The result as it is recorded, if it is. Raises `Doubt` if columns disagree on it."""
        if not (found := list(self._verdicts(rows, entrants))):
            return None
        if any(entrant.team for entrant in entrants.values()):
            sides = sides_of(entrants)
            found = [
                stated._replace(winners=frozenset(n for side in sides if stated.winners & side for n in side))
                for stated in found
            ]
        first = found[0]
        for other in found[1:]:
            if other.winners != first.winners and not all(it.is_given for it in [*first.columns, *other.columns]):
                answers = [*self._ways_to_drop(other), *self._ways_to_drop(first)]
                raise self._disagreement(rows, [_claim(first, entrants), _claim(other, entrants)], answers)
        if any(stated.is_firm for stated in found):
            return first
        if (best := best_by_score(entrants, lowest=self.lowest)) and not (first.winners and first.winners <= best):
            claim = f"the {'lowest' if self.lowest else 'highest'} score is {_names(best, entrants)}'s"
            trust = PossibleAnswer(f"{_headings(first)} is right", {it.position: it.role for it in first.columns})
            is_lowest = first.winners == best_by_score(entrants, lowest=True)
            answers = [trust, *([LOWEST] if is_lowest else []), *self._ways_to_drop(first)]
            raise self._disagreement(rows, [_claim(first, entrants), claim], answers)
        return first

    def _disagreement(self, rows: Sequence[Row], claims: Sequence[str], answers: Sequence[PossibleAnswer]) -> Doubt:
        return Doubt(f"{self.sheet.where(rows[0])}: {', but '.join(claims)}", "columns", answers)

    def _ways_to_drop(self, verdict: StatedWinners) -> Iterator[PossibleAnswer]:
        headings = _headings(verdict)
        if verdict.columns[0].role == "named-result":
            yield PossibleAnswer(f"{headings} hold scores", {it.position: "named" for it in self.sheet.named})
            return
        if verdict.columns[0].role.startswith("place"):
            roles = {it.position: it.role.replace("place", "started") for it in verdict.columns}
            yield PossibleAnswer(f"{headings} is the turn order", roles)
        yield PossibleAnswer(f"{headings} is not the result", {it.position: "keep" for it in verdict.columns})

    def _verdicts(self, rows: Sequence[Row], entrants: Entrants) -> Iterator[StatedWinners]:
        sheet = self.sheet
        if (column := sheet.column("together")) and (text := first_text(rows, column)):
            won = True if EVERYONE.fullmatch(text) else False if NOBODY.fullmatch(text) else values.tick(text)
            if won is None:
                raise sheet.fault(
                    next(it for it in rows if cell(it, column) == text), column, "is neither a win nor a loss"
                )
            yield StatedWinners([column], frozenset(entrants if won else ()))
        for column in sheet.all("winner"):
            if sheet.has_rounds and len({cell(row, column) for row in rows if cell(row, column)}) > 1:
                raise Doubt(
                    f"{sheet.where(rows[0])}: {quoted(column.heading)} changes from round to round",
                    "columns",
                    [PossibleAnswer("the sums of the scores decide", {column.position: "keep"})],
                )
            if verdict := self._named_winners(rows, column, entrants):
                yield verdict
        for kind in ("won", "place"):
            if kind in sheet.kinds and (
                verdict := self._marked_winners(self._own_cells(kind, entrants), entrants, kind)
            ):
                yield verdict
        if "named-result" in sheet.kinds and (verdict := self._results_under_names(entrants)):
            yield verdict

    def _results_under_names(self, entrants: Entrants) -> StatedWinners | None:
        sheet, texts, winners = self.sheet, [], set()
        columns = {number: it.result_column for number, it in entrants.items() if it.result_column}
        for number, column in columns.items():
            row, *later_rounds = entrants[number].rows
            if later_rounds:
                apart = PossibleAnswer("each row is a whole play", {it.position: "keep" for it in sheet.all("round")})
                raise sheet.doubt(row, column, "is a result, which cannot be added up over rounds", [apart])
            texts.append(text := cell(row, column))
            if place_in(text) == 1 or says_draw(text) or values.tick(text):
                winners.add(number)
            elif not (place_in(text) or values.tick(text) is False or UNPLACED.fullmatch(text)):
                raise sheet.fault(row, column, "is not a place, a win or a loss. Write it like 2nd, W or L")
        if not winners and not (texts and all(text.casefold() in values.LOST for text in texts)):
            return None
        return StatedWinners(list(columns.values()), frozenset(winners), is_draw=any(map(says_draw, texts)))

    def _named_winners(self, rows: Sequence[Row], column: Column, entrants: Entrants) -> StatedWinners | None:
        if self._holds_ticks(column, rows, entrants):
            cells = {number: (it.rows[0], column) for number, it in entrants.items() if it.rows}
            return self._marked_winners(cells, entrants, "won")
        winners, is_draw = set[int](), False
        for row in rows:
            if values.is_blank(text := cell(row, column)):
                continue
            if called := self._called(text, entrants):
                winners |= self._one_of(row, column, called, entrants)
            elif NOBODY.fullmatch(text):
                return StatedWinners([column], frozenset())
            elif EVERYONE.fullmatch(text):
                winners |= {*entrants}
            elif DRAW.fullmatch(text):
                tied = best_by_score(entrants, lowest=self.lowest)
                is_tie = sum(bool(tied & side) for side in sides_of(entrants)) > 1
                winners, is_draw = winners | (tied if is_tie else {*entrants}), True
            else:
                winners |= self._listed(row, column, entrants)
        return StatedWinners([column], frozenset(winners), is_draw=is_draw) if winners else None

    def _holds_ticks(self, column: Column, rows: Sequence[Row], entrants: Entrants) -> bool:
        """Whether a column marks each player's own row, as opposed to naming a player."""
        if not self.sheet.has_row_per_player:
            return False
        texts = [text for row in rows if not values.is_blank(text := cell(row, column))]
        if any(self._called(text, entrants) for text in texts):
            return False
        if self.has_numbered_players and column.position in self._columns_of_seat_numbers:
            return False
        return all(_is_mark(text) for text in texts)

    @cached_property
    def _columns_of_seat_numbers(self) -> set[int]:
        """Those with numbers above 1 that do not rank a play's rows, as `1, 2, 3` would."""
        sheet, found = self.sheet, set()
        for column in [*sheet.all("winner"), *sheet.all("first")]:
            by_play, play = defaultdict(set), ""
            for row in sheet.rows:
                play = cell(row, sheet.column("play") or sheet.column("date")) or play
                by_play[play].add(values.whole(cell(row, column)))
            numbers = [it - {None} for it in by_play.values()]
            if all(len(it) <= 1 for it in numbers) and any(it - {0, 1} for it in numbers):
                found.add(column.position)
        return found

    def _own_cells(self, kind: str, entrants: Entrants) -> dict[int, tuple[Row, Column]]:
        columns = {number: self.sheet.column(self.sheet.role_for(kind, number)) for number in entrants}
        return {n: (entrants[n].rows[0], column) for n, column in columns.items() if column and entrants[n].rows}

    def _ticks(self, cells: dict[int, tuple[Row, Column]]) -> dict[int, bool]:
        """Yes or no for each cell that is not blank. A draw is a yes."""
        ticks = {}
        for number, (row, column) in cells.items():
            if not values.is_blank(text := cell(row, column)):
                place = place_in(text)
                tick = place == 1 if place is not None else bool(DRAW.fullmatch(text)) or values.tick(text)
                if not _is_mark(text) and place is None:
                    raise self.sheet.fault(row, column, "is not a yes, a no or a place")
                ticks[number] = bool(tick)
        return ticks

    def _marked_winners(
        self, cells: dict[int, tuple[Row, Column]], entrants: Entrants, kind: str
    ) -> StatedWinners | None:
        if kind == "place":  # Whoever has a remark such as DNF for a place did not win.
            cells = {n: own for n, own in cells.items() if place_in(cell(*own)) or values.tick(cell(*own)) is not None}
        if not (ticks := self._ticks(cells)):
            return None
        columns = list({column.position: column for _, column in cells.values()}.values())
        texts = [cell(*cells[number]).casefold() for number in ticks]
        is_given, is_draw = any(it.is_given for it in columns), any(map(DRAW.fullmatch, texts))
        winners = {number for number, tick in ticks.items() if tick}
        if kind == "won" and len(cells) == 1 and len(entrants) == 2 and (is_draw or not winners):
            winners |= entrants.keys() - cells.keys()
        if winners:
            are_counts = not self.sheet.has_row_per_player and any(text.isdigit() for text in texts)
            is_ranked = kind == "place" or any((values.whole(text) or 0) > 1 for text in texts)
            return StatedWinners(columns, frozenset(winners), is_given or not (is_ranked or are_counts), is_draw)
        if kind == "place" or len(ticks) < len(entrants) or any((values.whole(text) or 0) > 1 for text in texts):
            return None
        has_lost = all(text in values.LOST for text in texts)
        if not has_lost and best_by_score(entrants, lowest=self.lowest) == entrants.keys():
            return None  # Neither won, because it was a draw.
        return StatedWinners(columns, frozenset(), is_given or has_lost)

    def _called(self, text: str, entrants: Entrants) -> list[int]:
        """The entrants that have this name, or a member who has."""
        key = name_key(text)
        return [n for n, it in entrants.items() if key in map(name_key, [it.name, *it.people])]

    def _one_of(self, row: Row, column: Column, numbers: Sequence[int], entrants: Entrants) -> set[int]:
        """Of the seats that share a name, the one that a cell means, if that can be told."""
        if len(numbers) == 1:
            return {*numbers}
        if column.role == "winner" and (best := best_by_score({n: entrants[n] for n in numbers}, lowest=self.lowest)):
            return {*best}
        if column.role == "winner" and len(numbers) < len(entrants):
            raise self.sheet.fault(row, column, f"is in several seats. Write which, such as Player {numbers[0]}")
        self.sheet.log.remark(
            f"{quoted(column.heading)} names someone who is in several seats, so it is not used", self.sheet.where(row)
        )
        return set()

    def _listed(self, row: Row, column: Column, entrants: Entrants) -> set[int]:
        """The entrants that a cell lists: by name, team, side or number."""
        written, meant = cell(row, column), set[int]()
        if (given := self.given_names.get(name_key(written))) is not None and values.is_blank(given):
            return meant
        if given and (called := self._called(given, entrants)):
            return self._one_of(row, column, called, entrants)
        text = re.sub(r"(?i) (wins?|won)!?$", "", given or TIEBREAK.sub("", written) or written)
        for part in [text] if self._team(text, entrants) else filter(None, BETWEEN_NAMES.split(text)):
            if called := self._called(part, entrants) or self._called(f"Player {part}", entrants):
                meant |= self._one_of(row, column, called, entrants)
            elif team := self._team(part, entrants):
                meant |= team
            elif (number := self._seat(part)) is not None and number in entrants:
                meant.add(number)
            else:
                return self._guess_who_is_meant(row, column, entrants)
        return meant

    def _guess_who_is_meant(self, row: Row, column: Column, entrants: Entrants) -> set[int]:
        """For a cell that names no player: the one whose name is spelt nearly so, or else nobody."""
        text, names = cell(row, column), {name_key(entrant.name): entrant.name for entrant in entrants.values()}
        problem = f"is not one of its players, {listed(names.values(), 'or')}"
        if name_key(text) in self.given_names:  # Another answer would undo the one that other rows need.
            raise self.sheet.fault(row, column, f"{problem}, and nor is the name given for it. Correct the cell")
        meanings = {name: f"means {name}" for name in names.values()}
        if column.role == "first":
            meanings["?"] = "names no starter"
        else:
            meanings |= {"?": "names no winner", ABANDONED: "means that the game was abandoned"}
        meant = next((names[key] for key in get_close_matches(name_key(text)[:200], names)), "?")
        others = [
            PossibleAnswer(f"{quoted(text)} {meaning}", settings={"names": {text: name}})
            for name, meaning in meanings.items()
            if name != meant and len(self.guessed_names) < _MOST_CELLS_TO_ASK_ABOUT
        ]
        self.guessed_names.add(name_key(text))
        self.sheet.log.guess(
            f"{quoted(text)} {meanings[meant]}", *others, reason=self.sheet.about(row, column, problem)
        )
        return set() if meant == "?" else self._one_of(row, column, self._called(meant, entrants), entrants)

    def columns_that_say_more(self, rows: Sequence[Row]) -> Iterator[Column]:
        """Those of winners and starters whose cells are not just names."""
        for column in [*self.sheet.all("winner"), *self.sheet.all("first")]:
            for text in {cell(row, column) for row in rows}:
                if name_key(text) in self.given_names or name_key(text) in self.guessed_names or TIEBREAK.search(text):
                    yield column
                    break

    def _team(self, text: str, entrants: Entrants) -> set[int]:
        key = name_key(text).removeprefix("team ")
        return {n for n, it in entrants.items() if it.team and name_key(it.team).removeprefix("team ") == key}

    def _seat(self, text: str) -> int | None:
        """The seat meant by `Home` or `Player B`. The order of rows, or of names as columns, numbers no seats."""
        if self.sheet.has_row_per_player or self.sheet.named:
            return None
        return self.seats_by_side.get(side_of(text), seat_number(text))

    def starter(self, rows: Sequence[Row], entrants: Entrants) -> tuple[int, int] | None:
        """The entrant who started, and which of its people. In a team, the first unless one is named."""
        sheet, column = self.sheet, self.sheet.column("first")
        if not (column or "started" in sheet.kinds):
            return None
        cells = self._own_cells("started", entrants)
        if not cells and column and self._holds_ticks(column, rows, entrants):
            cells, column = {number: (it.rows[0], column) for number, it in entrants.items() if it.rows}, None
        ticks = self._ticks(cells)
        found = [(number, *cells[number]) for number, tick in ticks.items() if tick]
        if ticks and not found and len(cells) == 1 and len(entrants) == 2:
            found = [(number, *cells[next(iter(cells))]) for number in entrants.keys() - cells.keys()]
        for row in rows[:1] if sheet.has_rounds else rows:
            text = cell(row, column)
            if column and not values.is_blank(text):
                called = self._called(text, entrants)
                meant = self._one_of(row, column, called, entrants) if called else self._listed(row, column, entrants)
                found += [(number, row, column) for number in sorted(meant)]
        for number, row, source in found[1:]:
            if not any({number, found[0][0]} <= side for side in sides_of(entrants)):
                raise sheet.fault(row, source, "makes a second starter")
        if not found:
            return None
        people = [name_key(name) for name in entrants[found[0][0]].people]
        name = name_key(cell(*found[0][1:]))
        return found[0][0], people.index(name) if name in people else 0


def _is_mark(text: str) -> bool:
    """Whether a cell could say how its own player did."""
    return values.tick(text) is not None or bool(DRAW.fullmatch(text) or UNPLACED.fullmatch(text))


def _headings(verdict: StatedWinners) -> str:
    return listed(quoted(it.heading) for it in verdict.columns)


def _names(numbers: frozenset[int], entrants: Entrants) -> str:
    return listed(it.name for number, it in entrants.items() if number in numbers) if numbers else "nobody"


def _claim(verdict: StatedWinners, entrants: Entrants) -> str:
    return f"by {_headings(verdict)}, {_names(verdict.winners, entrants)} won"
