"""The pieces that each seat needs, worked out from what the rules let it place."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from ...engine import Decision, GrownShapes, ListedShapes, Place, Replay, Rules, Seat, State, Tray, picture
from .example_moves import opening

Form = tuple[tuple[int, int], ...]
"""A piece, as the column and row of each of its cells."""

_COUNTER: Form = ((0, 0),)


@dataclass(frozen=True)
class CutOuts:
    seat: Seat
    pieces: Sequence[Form] = ()
    strips: Sequence[tuple[int, int]] = ()
    """The width and length of each."""
    cut_to_length: bool = False
    """Whether the player chooses each strip's length, so that these are only the longest allowed."""


def cut_outs(rules: Rules) -> list[CutOuts]:
    """For as many seats as can play. A seat is left out if nothing shows what it plays with."""
    game = opening(rules, max(rules.player_counts))
    found = (_of_seat(game, seat) for seat in game.state.seats)
    return [own for own in found if own.pieces or own.strips]


def _of_seat(game: Replay, seat: Seat) -> CutOuts:
    states = [move.before for move in game.moves if isinstance(move.step, Place) and move.seat == seat]
    first = states[0] if states else game.state
    offers, on_board = [game.rules.question(state).choices for state in states], first.pieces[seat].bit_count()
    if offers and isinstance(offers[0], GrownShapes):
        is_endless = all(game.rules.room(state, seat).supply == state.empty.bit_count() for state in states)
        cells = first.grid.cells.bit_count()
        return CutOuts(seat, [_COUNTER] * (cells if is_endless else min(offers[0].room.supply + on_board, cells)))
    listings = [offer for offer in offers if isinstance(offer, ListedShapes)]
    if trays := [listing.listed for listing in listings if isinstance(listing.listed, Tray)]:
        return CutOuts(seat, _from_trays(trays, first) + [_COUNTER] * on_board)
    held = [holding for holding in picture(game.rules, first)["holdings"] if holding["seat"] == seat]
    lengths = [length for holding in held for length in holding["lengths"]]
    if lengths and listings and (shape := next(iter(listings[0]), None)):
        width = min(first.grid.bounds(shape.cells)[2:])
        chose = any(
            isinstance(move.step, Decision) and move.seat == seat and not move.before.turn for move in game.moves
        )
        longest = max(listings[0].listed.sizes, default=0) // width if chose else 0
        return CutOuts(seat, strips=[(width, longest or length) for length in lengths], cut_to_length=bool(longest))
    return CutOuts(seat, [tuple(form) for holding in held for form in holding["pieces"]] + [_COUNTER] * on_board)


def _from_trays(trays: Sequence[Tray], state: State) -> list[Form]:
    """Each piece as often as any turn offers it. If they never run out, enough for a seat's share of the board."""
    offers = [Counter(tuple(piece.form) for piece in tray.pieces) for tray in trays]
    most: Counter[Form] = Counter()
    for offer in offers:
        most |= offer
    if most and len(offers) > 1 and all(later.total() >= offer.total() for offer, later in pairwise(offers)):
        share = state.grid.cells.bit_count() // len(state.seats)
        most |= Counter({form: -(-share // (len(form) * len(most))) for form in most})
    return list(most.elements())
