"""The page's routes for rule sets: their switches, their diary, their wording and their print-out."""

from dataclasses import asdict
from typing import Any

from flask import Response, jsonify

from gridwright.engine import clash
from gridwright.journal.fields import Whole
from gridwright.journal.records import Wins
from gridwright.playtest.bench.errors import invalid_field
from gridwright.playtest.reports import printing
from gridwright.playtest.rules import added_rules, catalogue, diary, paper_games, pattern_search, rule_sets, tweaks
from gridwright.playtest.rules.switchboard import switchboard

from ... import replies
from ...drawing.board import draw_board
from ...drawing.marks import draw_legend
from ...drawing.own_boards import each_board
from ...drawing.print_out import draw_cards, draw_cut_outs, draw_example
from ...requests.fields import reference
from ...requests.rule_sets import (
    BlanksSchema,
    PatternSearchSchema,
    SameRulesSchema,
    SpecQuerySchema,
    WinsSchema,
    WordingSchema,
)
from ..blueprint import Blueprint, bench, parse

routes = Blueprint("page_rules", __name__, url_prefix="/_")


@routes.get("/switchboard")
@parse(SpecQuerySchema, location="query")
def read_switchboard(spec: str) -> dict[str, Any]:
    with invalid_field("spec"):
        board = switchboard(bench(), spec)
    saved = board.saved and replies.RuleSetSchema().dump(board.saved)
    problems = [it._asdict() | {"clash": _clash(board.game.name, it.variants)} for it in board.problems]
    return asdict(board) | {"saved": saved, "problems": problems, "added": [line._asdict() for line in board.added]}


def _clash(game: str, variants: tuple[str, ...]) -> str | None:
    """Why two variants cannot both be on. None for any other problem."""
    plugins = bench().plugins
    return clash(*(plugins.variant(plugins.game(game), name) for name in variants)) if len(variants) == 2 else None


@routes.post("/patterns")
@parse(PatternSearchSchema)
def find_patterns(rules: str, text: str) -> list[dict[str, Any]]:
    with invalid_field("rules"):
        return [asdict(offer) for offer in pattern_search.offers(bench(), rules, text)]


@routes.post("/blanks")
@parse(BlanksSchema)
def fill_in_blanks(rules: str, name: str, blanks: dict[str, str]) -> dict[str, Any]:
    """It stores nothing. A value that the rules refuse is told as the reply's `problem`."""
    with invalid_field("rules"):
        filling = added_rules.fill_in(bench(), rules, name, blanks)
    board = filling.board and each_board(filling.board)[0]  # An area is the same on every board.
    return asdict(filling) | {"board": board, "drawing": board and asdict(draw_board(board))}


@routes.get("/rules")
@parse(SpecQuerySchema, location="query")
def read_rules(spec: str) -> dict[str, Any]:
    """As the public route, with what the Log form needs."""
    with invalid_field("spec"):
        sheet = catalogue.sheet(bench(), spec)
    return dict(replies.RulesSchema().dump(sheet), sides=sheet.sides, on_points=sheet.on_points, at_once=sheet.at_once)


@routes.get("/diary")
def read_diary() -> list[dict[str, Any]]:
    return [vars(entry) | {"saved": replies.RuleSetSchema().dump(entry.saved)} for entry in diary.entries(bench())]


@routes.post("/wording")
@parse(WordingSchema)
def mend_wording(key: str, text: str) -> dict[str, str]:
    rule_sets.mend(bench(), key, text)
    return {"key": key}


@routes.post("/wins")
@parse(WinsSchema)
def correct_wins(rules: str, wins: Wins) -> dict[str, int]:
    return {"changed": paper_games.correct_wins(bench(), rules, wins)}


@routes.post("/same-rules")
@parse(SameRulesSchema)
def declare_same(rules: str, coded: str | None) -> dict[str, str]:
    return {"words": tweaks.declare_same(bench(), rules, coded).words.short_spec}


_TO_PRINT: dict[str, Any] = {"rules": reference(required=True), "players": Whole(strict=False, load_default=None)}


@routes.get("/blank-board")
@parse(_TO_PRINT | {"seed": Whole(strict=False, load_default=0)}, location="query")
def blank_board(rules: str, players: int | None, seed: int) -> Response:
    with invalid_field("rules"):
        board = printing.blank_board(bench(), rules, seed, players)
    if board is None:
        return jsonify(None)
    drawings = [asdict(draw_board(own)) for own in each_board(board.picture)]
    return jsonify(vars(board) | {"drawings": drawings, "legend": draw_legend(board.picture)})


@routes.get("/print-out")
@parse(_TO_PRINT, location="query")
def print_out(rules: str, players: int | None) -> dict[str, Any]:
    """All but the board, which can be drawn again by itself."""
    with invalid_field("rules"):
        found, board = printing.print_out(bench(), rules, players), printing.blank_board(bench(), rules, 0, players)
    return vars(found) | {
        "example": found.example and draw_example(found.example),
        "cut_outs": [draw_cut_outs(own, board.picture, board.cell_mm) for own in found.cut_outs] if board else [],
        "decks": draw_cards(found.decks, board.picture) if board else [],
    }
