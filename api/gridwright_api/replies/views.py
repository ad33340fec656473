"""A view of a session's board, and the decision at hand."""

from typing import Any

from apispec import APISpec
from marshmallow import Schema, fields

from gridwright.journal.fields import Amount, one_of

from .nested import many, texts

_BOARD = """The board, in cells from the top left corner.

A set of cells is a list of boxes that do not overlap. A box is `[x, y, width, height]`, and covers the columns from
`x` to `x + width - 1` and the rows from `y` to `y + height - 1`, counting from 0.

An action names cells as a spreadsheet does. Columns are `a` to `z` and then `aa`, `ab`; rows count from 1. So the box
`[1, 0, 2, 1]` is the cells `b1 c1`.

Where each seat has a board, `boards` is their number, and `width` and `height` are those of each. Rows count on from
one board to the next, with one row between: the board of seat `n` starts at row `n * (height + 1)`. An action names a
cell within its board, and `b1@2` says that it is on the board of seat 2. A seat may leave that out for its own."""

_SHAPE = """`square`; `wrapped`, whose opposite edges join; or `hex`, a rhombus of hexagons in which each row lies half
a cell to the right of the row above."""

_DECISION = """The step at hand. It is null once the game is over or abandoned, and at any step but the latest.

An action is text. If `must_pass` is true, it is `pass`. Otherwise it follows from the `kind` of `input`. The `verb` of
any of the `extras` is an action too."""


class _Complete(Schema):
    """Every field is always there, and the document says so."""

    def on_bind_field(self, field_name: str, field_obj: fields.Field[Any]) -> None:
        field_obj.required = True


def _about(text: str) -> dict[str, Any]:
    return {"metadata": {"description": text}}


def _cells(about: str) -> fields.List[Any]:
    box = fields.List(fields.Integer(), metadata={"minItems": 4, "maxItems": 4, "description": "[x, y, width, height]"})
    return fields.List(box, **_about(f"{about} As boxes; see the schema `Board`."))


def _numbers(**kwargs: Any) -> fields.List[int]:
    return fields.List(fields.Integer(), **kwargs)


class PlacedSchema(_Complete):
    seat = fields.Integer()
    cells = _cells("What is left of one placement.")


class LinesSchema(_Complete):
    columns = _numbers(**_about("The x of each line that is ruled down the board."))
    rows = _numbers(**_about("The y of each line that is ruled across it."))


class TokenSchema(_Complete):
    look = fields.String(**_about("`dot`, `coin` or `ring`."))
    x = Amount(**_about("Of its middle. The middle of a1 is at 0.5, 0.5."))
    y = Amount()
    size = Amount(**_about("Its width, in cells."))
    seats = _numbers(**_about("The seats that it belongs to."))
    label = fields.String()


class HoldingSchema(_Complete):
    seat = fields.Integer(allow_none=True, **_about("Null if it lies on the table."))
    label = fields.String()
    count = fields.Integer(allow_none=True)
    lengths = _numbers()
    pieces = fields.List(fields.List(_numbers()), **_about("Each piece is a list of `[column, row]` cells."))
    labels = texts(**_about("One for each piece, such as its price. It may be empty."))


class ShadeSchema(_Complete):
    cells = _cells("What is tinted.")
    seat = fields.Integer(allow_none=True, **_about("Whose colour the tint has, if anyone's."))
    label = fields.String(**_about("What it means."))


class NumeralSchema(_Complete):
    cells = _cells("Each of them shows the number.")
    number = Amount()
    label = fields.String(**_about("What it means."))


class BorderSchema(_Complete):
    edge = fields.String(**_about("`top`, `right`, `bottom` or `left`."))
    seat = fields.Integer()


class BoardSchema(_Complete):
    width = fields.Integer()
    height = fields.Integer()
    boards = fields.Integer(**_about("1 if all seats share a board."))
    shape = fields.String(**_about(_SHAPE))
    surface = fields.String(**_about("`squares`, `stones` or `paper`."))
    barred = _cells("Where nobody may place.")
    pieces = fields.List(_cells("The cells that one seat holds."), **_about("By seat."))
    placed = many(PlacedSchema, **_about("The placements, oldest first."))
    lines = many(LinesSchema)
    tokens = many(TokenSchema)
    holdings = many(HoldingSchema, **_about("What the seats have in front of them."))
    shades = many(ShadeSchema)
    numerals = many(NumeralSchema)
    borders = many(BorderSchema, **_about("The edges of the board that belong to a seat."))
    changed = _cells("What the latest turn to touch the board filled, emptied, barred or took.")


def _kind(name: str, action: str) -> fields.String:
    return one_of(name, **_about(f"The action is {action}"))


class CellsInputSchema(_Complete):
    kind = _kind("cells", "the verb and the cells of one shape: `place a1 a2`. An illegal one is refused with why.")
    sizes = _numbers(**_about("How many cells the shape may have."))
    asked = fields.Integer(**_about("The size that was called for, which may not fit."))
    lit = _cells("The cells that are in some legal shape.")
    anchors = _cells("Those of `lit` from which a shape grows. It must cover one of them.")


class ShapeSchema(_Complete):
    action = fields.String()
    piece = fields.String(**_about("Which piece it uses."))
    offer = fields.Integer(allow_none=True, **_about("Which of the `offers` it takes, if any."))
    cells = _cells("What it covers.")
    heading = fields.String(allow_none=True, **_about("`N`, `E`, `S` or `W`, if it points one way."))
    points = Amount(**_about("What it would add to the seat's score."))


class OfferSchema(_Complete):
    offer = fields.Integer(**_about("Its place in the row, from 0."))
    piece = fields.String()
    form = fields.List(_numbers(), **_about("Its cells, as `[column, row]`."))
    label = fields.String(**_about("Such as its price."))
    refusal = fields.String(allow_none=True, **_about("Why it cannot be taken, if that is so."))


class ShapesInputSchema(_Complete):
    kind = _kind("shapes", "the `action` of one of the `shapes`.")
    noun = fields.String()
    shapes = many(ShapeSchema)
    offers = many(OfferSchema, **_about("The row of pieces on offer, if the shapes come from one."))


class CellInputSchema(_Complete):
    kind = _kind("cell", "the verb and one cell of `lit`: `take c3`.")
    lit = _cells("The cells that may be picked.")


class NumbersInputSchema(_Complete):
    kind = _kind("numbers", "the verb and `count` whole numbers, each from `low` to `high`: `tear 5 12`.")
    count = fields.Integer()
    low = fields.Integer()
    high = fields.Integer()
    noun = fields.String()


class ButtonsInputSchema(_Complete):
    kind = _kind("buttons", "one of the `actions`.")
    actions = texts()
    pieces = fields.List(
        fields.List(_numbers(), allow_none=True),
        **_about("For each, the cells of the piece that it names, or null."),
    )


class ScatterSchema(_Complete):
    lit = _cells("The cells that may be named.")
    count = fields.Integer(**_about("How many to name, or how many pairs."))
    mirrored = fields.Boolean(**_about("Whether each comes with its partner through the board's centre."))
    size = fields.Integer(**_about("Each is the top-left cell of a square of this size. No two may overlap."))
    reason = fields.String(**_about("Why any other cell is refused."))


class TextInputSchema(_Complete):
    kind = _kind("text", "one of too many to list. The `example` is legal.")
    example = fields.String()
    scatter = fields.Nested(ScatterSchema, allow_none=True, **_about("Set if the action names scattered cells."))


_INPUTS: dict[str, type[Schema]] = {
    "CellsInput": CellsInputSchema,
    "ShapesInput": ShapesInputSchema,
    "CellInput": CellInputSchema,
    "NumbersInput": NumbersInputSchema,
    "ButtonsInput": ButtonsInputSchema,
    "TextInput": TextInputSchema,
}


class ExtraSchema(_Complete):
    verb = fields.String()
    label = fields.String()
    retires = fields.Boolean(**_about("Whether it takes a seat out of play for good."))


class DecisionSchema(_Complete):
    seat = fields.Integer(allow_none=True, **_about("Who is to act. Null at a chance step."))
    verb = fields.String()
    prompt = fields.String()
    look = fields.String(allow_none=True, **_about("What a chance step is drawn as."))
    secret_to = fields.Integer(allow_none=True, **_about("The only seat that may see the answer."))
    must_pass = fields.Boolean()
    extras = many(ExtraSchema, **_about("What may be done instead."))
    input = fields.Raw(
        metadata={
            "description": "Null if it is a secret: ask for the view with `seat` set to `secret_to`.",
            "oneOf": [*({"$ref": f"#/components/schemas/{name}"} for name in _INPUTS), {"type": "null"}],
        }
    )


class EventSchema(_Complete):
    action = fields.String()
    seat = fields.Integer(allow_none=True, **_about("Null for chance."))
    owner = fields.Integer(allow_none=True, **_about("Whose turn it was."))
    turn = fields.Integer()
    round = fields.Integer(allow_none=True, **_about("Null if the view is `frozen`."))
    look = fields.String(allow_none=True)


class ViewSchema(_Complete):
    version = fields.Integer()
    step = fields.Integer(**_about("How many actions in this view is."))
    steps = fields.Integer(**_about("How many have been played."))
    over = fields.Boolean()
    turn = fields.Integer(**_about("From 1. Set-up is 0."))
    round = fields.Integer(allow_none=True, **_about("From 1. Set-up is 0. Null if the view is `frozen`."))
    owner = fields.Integer(allow_none=True, **_about("Whose turn it is."))
    scores = fields.List(Amount())
    has_scores = fields.Boolean(**_about("False if the rules give no points, so that every score is 0."))
    winners = _numbers()
    sides = fields.List(_numbers(), **_about("The seats that win or lose together. Without teams, each is a side."))
    board = fields.Nested(BoardSchema)
    history = many(EventSchema)
    decision = fields.Nested(DecisionSchema, allow_none=True)
    can_undo = fields.Boolean()
    frozen = fields.String(allow_none=True, **_about("Why only the last board can be shown, if that is so."))
    bot_trouble = fields.String(allow_none=True, **_about("Why a bot cannot move, if that is so."))


def document_views(spec: APISpec) -> None:
    """Add what cannot be read from the fields: the kinds of input, and how to read a board and write an action."""
    for name, schema in _INPUTS.items():
        spec.components.schema(name, schema=schema)
    spec.components.schema("Board", {"description": _BOARD}, schema=BoardSchema)
    spec.components.schema("Decision", {"description": _DECISION}, schema=DecisionSchema)
