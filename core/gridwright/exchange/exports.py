"""The journal as files for other programs. In a spreadsheet, people's text never becomes a formula."""

from __future__ import annotations

import io
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cache, partial
from itertools import zip_longest
from typing import IO, Any, TypeAlias

from ..importing.sheets.exported_plays import ID, question_heading, rules_id, rules_in_words
from ..importing.sheets.own_sheets import CONTINUED, LONGEST_CELL, SHEETS
from ..journal import archive
from ..journal.early_answers import ids_with_early_answers
from ..journal.records import Player, Session
from ..playtest.bench.bench import Bench
from ..playtest.bench.rule_labels import Labels
from ..playtest.sessions.feedback import QUESTIONS, questions_of
from .csv_files import Cell, csv_writer
from .merge.change_words import first_few

Table: TypeAlias = Iterator[Sequence[Cell]]

FORMATS = ("json", "csv", "xlsx")
_UNWRITABLE = re.compile("[\0-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4})")


def export(bench: Bench, kind: str, out: IO[bytes]) -> None:
    with bench.journal.reading():
        if kind == "json":
            out.writelines(text.encode() for text in archive.dump(bench.journal))
        elif kind == "csv":
            with csv_writer(out) as write_row:
                for row in _sessions(bench):
                    write_row(row)
        else:
            tables = (_sessions(bench), _feedback(bench), _turn_notes(bench), _rule_sets(bench))
            _write_xlsx(dict(zip(SHEETS, tables, strict=True)), out)


def secrets_warning(bench: Bench, *, is_backup: bool = False) -> str | None:
    """What to say of a whole copy of the journal, if it would carry secret moves. Only a backup has early answers."""
    early = ids_with_early_answers(bench.journal) if is_backup else []
    if not (ids := sorted({*bench.journal.ids_with_secret_moves(), *early})):
        return None
    copy = "The backup" if is_backup else "The JSON export"
    where = f"session{'s' if len(ids) > 1 else ''} {first_few(ids)}"
    return f"{copy} holds moves that are still secret, in {where}. Anyone who opens it can read them."


def _undeleted(bench: Bench) -> Iterator[Session]:
    return (session for session in bench.journal.every_session() if not session.deleted_at)


def _sessions(bench: Bench) -> Table:
    """A row a play, under headings that an import understands. A column that few teams use is there only if it is."""
    row_of, seats, used = _SessionRows(bench), 2, dict[str, None]()
    for it in _undeleted(bench):
        seats = max(seats, len(it.players))
        used.update(dict.fromkeys(_occasional_cells(it)))

    def if_used(*starts: str) -> list[str]:
        return [heading for start in starts for heading in used if heading.startswith(start)]

    numbers = range(1, seats + 1)
    headings = [
        *("Number", "Date", "Rules", "Called"),
        *(f"{kind} {seat}" for seat in numbers for kind in ("Player", "Score")),
        *("Winner", "First", "Minutes", "Notes", "Status", "Practice", "With bots", "Source"),
        *if_used("Rules in words", "Together", "Nobody won"),
        *(heading for kind in _SEAT_DETAILS for seat in numbers if (heading := f"{kind} {seat}") in used),
        *if_used("Number: ", "Metric: ", "Kept: "),
        *("Feedback", "Turn notes", "Refusals", "Actions", ID),
        *(*if_used("Imported as"), "Rules id", "Rules in full"),
    ]
    yield headings
    yield from (list(map(row_of(it).get, headings)) for it in _undeleted(bench))


_SEAT_DETAILS: dict[str, Callable[[Player], Cell]] = {
    "Place": lambda it: it.place,
    "Team": lambda it: it.team,
    "Role": lambda it: it.role,
    "First time": lambda it: "yes" if it.first_time else None,
    "Bot": lambda it: it.bot,
    "Score as written": lambda it: None if it.score is None else it.score_text,
}


def _occasional_cells(session: Session) -> dict[str, Cell]:
    has_no_winner = session.status == "finished" and not any(player.winner for player in session.players)
    cells: dict[str, Cell] = {
        "Rules in words": rules_in_words(session.snapshot) or None,
        "Together": "yes" if session.together else None,
        "Nobody won": "yes" if session.nobody_won or (has_no_winner and session.source == "screen") else None,
        "Imported as": None if _is_from_own_sheet(session) else session.origin,
    }
    for seat, player in enumerate(session.players, 1):
        cells |= {f"{kind} {seat}": detail(player) for kind, detail in _SEAT_DETAILS.items()}
    kinds: dict[str, Mapping[str, Cell]] = {"Number": session.numbers, "Metric": session.metrics, "Kept": session.extra}
    for kind, named in kinds.items():
        cells |= {f"{kind}: {name}": value for name, value in named.items()}
    return {heading: cell for heading, cell in cells.items() if cell is not None}


def _is_from_own_sheet(session: Session) -> bool:
    return bool(session.origin and re.fullmatch("[0-9a-f]{32}", session.origin))


class _SessionRows:
    """Gives a session's cells by heading. Rules are long, so only the first row that has them has them in full."""

    def __init__(self, bench: Bench) -> None:
        self._label, self._reworded = cache(Labels(bench).short), cache(bench.reworded)
        self._questions = cache(partial(questions_of, bench.journal))
        self._written: set[tuple[str, str]] = set()

    def __call__(self, it: Session) -> dict[str, Cell]:
        rules, cells = self._reworded(it.snapshot), _occasional_cells(it)
        if (rules.rules_id, rules.spec) not in self._written:
            self._written.add((rules.rules_id, rules.spec))
            cells["Rules in full"] = archive.snapshot_text(rules)
        for seat, player in enumerate(it.players, 1):
            cells[f"Player {seat}"] = player.name
            cells[f"Score {seat}"] = player.score_text if player.score is None else player.score
        return cells | {
            "Number": it.id,
            "Date": None if it.undated else it.played_on,
            "Rules": rules.spec,
            "Called": self._label(rules),
            "Winner": _names(it, [seat for seat, player in enumerate(it.players) if player.winner]),
            "First": _names(it, [] if it.first is None else [it.first]),
            "Minutes": it.minutes,
            "Notes": it.notes,
            "Status": it.status,
            "Practice": _yes_or_no(it.practice),
            "With bots": _yes_or_no(it.population != "people"),
            "Source": it.source,
            "Rules in words": rules_in_words(rules),
            "Feedback": "\n".join(
                f"{_names(it, [seat])}, {self._heading(it, question)}: {answer}".replace("\n", "\n  ")
                for seat, player in enumerate(it.players)
                for question, answer in player.feedback.items()
            ),
            "Turn notes": "\n".join(f"Turn {note.turn}, {note.tag or 'note'}: {note.text}" for note in it.turn_notes),
            "Refusals": "\n".join(f"{count} × {rule}" for rule, count in it.refusals.items()),
            "Actions": "; ".join(it.public_actions),
            ID: it.origin if _is_from_own_sheet(it) else it.uid,
            "Rules id": rules_id(rules),
        }

    def _heading(self, session: Session, name: str) -> str:
        question = self._questions(session.snapshot.game).get(name)
        return question_heading(name, question.text, question.retired) if question and question.counts_as else name


def _names(session: Session, seats: Sequence[int]) -> str:
    """The names of the players in these seats, or `Player N` where names would be ambiguous."""
    names = [player.name for player in session.players]
    is_clear = len(set(names)) == len(names) and (len(seats) < 2 or all(name.isalnum() for name in names))
    return ", ".join(names[seat] if is_clear else f"Player {seat + 1}" for seat in seats)


def _yes_or_no(flag: bool) -> str:
    return "yes" if flag else "no"


def _feedback(bench: Bench) -> Table:
    """A row for each person in each game. A team's own questions have a column for each wording and kind."""
    questions_in, rows = cache(partial(questions_of, bench.journal)), []
    columns = dict.fromkeys((question.text, question.choices) for question in QUESTIONS.values())
    for session in _undeleted(bench):
        questions = questions_in(session.snapshot.game)
        for player in session.players:
            given = [
                (question, player.feedback[name]) for name, question in questions.items() if name in player.feedback
            ]
            if answers := {(question.text, question.choices): answer for question, answer in given}:
                columns |= dict.fromkeys(answers)
                rows.append((session.id, player.name, answers))
    yield ["Session", "Who", *(text for text, _ in columns)]
    yield from ([number, who, *map(answers.get, columns)] for number, who, answers in rows)


def _turn_notes(bench: Bench) -> Table:
    yield ["Session", "Turn", "Tag", "Text", "By"]
    yield from (
        [session, it.turn, it.tag, it.text, it.author] for session, _, it in reversed(bench.journal.turn_notes())
    )


def _rule_sets(bench: Bench) -> Table:
    yield ["Name", "Slug", "Spec", "Made from", "Why", "Conclusion", "Rules in words", "Archived"]
    for it in bench.journal.rule_sets():
        in_words, archived = rules_in_words(bench.reworded(it.snapshot)), _yes_or_no(it.archived)
        yield [it.name, it.slug, it.snapshot.spec, it.parent or it.preset, it.note, it.conclusion, in_words, archived]


def _write_xlsx(tables: dict[str, Table], out: IO[bytes]) -> None:
    """Each sheet is closed, and the zip is made in memory: on a full disk, an open one prints a traceback at exit."""
    from openpyxl import Workbook

    book = Workbook(write_only=True)
    for title, table in tables.items():
        sheet = book.create_sheet(title)
        try:
            _write_sheet(sheet, table)
        except OSError:
            with suppress(Exception):
                sheet.close()
            raise
    book.save(packed := io.BytesIO())
    out.write(packed.getbuffer())


def _write_sheet(sheet: Any, table: Table) -> None:
    from openpyxl.cell import WriteOnlyCell

    sheet.freeze_panes, sheet.sheet_format.defaultColWidth = "A2", 14
    for row in _in_short_cells(table):
        cells: list[object] = list(row)
        for at, value in enumerate(row):
            if isinstance(value, str):
                cell = cells[at] = WriteOnlyCell(sheet, _escaped(value))
                cell.data_type = "s"  # openpyxl would make a formula of whatever starts with "=".
        sheet.append(cells)
    sheet.close()


def _escaped(text: str) -> str:
    """Text with a workbook's own escape, such as `_x001B_`, for each character that XML cannot hold."""
    return _UNWRITABLE.sub(lambda found: f"_x{ord(found[0]):04X}_", text)


def _in_short_cells(table: Table) -> Table:
    """The table with further columns for any text that a workbook would cut off."""
    headings, *rows = table
    long = {
        (number, at): parts for number, row in enumerate(rows) for at, it in enumerate(row) if (parts := _parts(it))
    }
    widths = [1] * len(headings)
    for (_, at), parts in long.items():
        widths[at] = max(widths[at], len(parts))
    yield [f"{CONTINUED}{it}" if n else it for it, width in zip(headings, widths, strict=True) for n in range(width)]
    for number, row in enumerate(rows):
        columns = (zip_longest(long.get((number, at), [it]), range(widths[at])) for at, it in enumerate(row))
        yield [part for column in columns for part, _ in column]


def _parts(cell: Cell) -> list[str]:
    """A text in parts that each fit a cell, or nothing if it fits whole. Excel counts an emoji as two characters."""
    if not isinstance(cell, str) or len(_escaped(cell).encode("utf-16-le")) < 2 * LONGEST_CELL:
        return []
    middle = len(cell) // 2
    return [part for half in (cell[:middle], cell[middle:]) for part in _parts(half) or [half]]
