"""The pieces that the seats need, worked out from what the rules let them place."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from ...engine import Decision, Deck, GrownShapes, ListedShapes, Move, Place, Polyomino, Replay, Seat, State, picture
from .equipment import decks
from .sample_games import tray_of

Form = tuple[tuple[int, int], ...]
"""A piece, as the column and row of each of its cells."""

_COUNTER: Form = ((0, 0),)


@dataclass(frozen=True)
class CutOuts:
    seat: Seat | None
    """None if all the seats share them."""
    pieces: Sequence[Form] = ()
    strips: Sequence[tuple[int, int]] = ()
    """The width and length of each."""
    cut_to_length: bool = False
    """Whether the player chooses each strip's length, so that these are only the longest allowed."""


def cut_outs(game: Replay) -> list[CutOuts]:
    """For the seats of a sample game. A seat is left out if nothing shows what it plays with."""
    dealt = [deck for deck in decks(game) if any(_card_placed(move, deck) for move in game.moves)]
    shared = [deck for deck in dealt if _is_used_up(game, deck)]
    found = [CutOuts(None, [piece.form for deck in shared for piece in _pieces_in(deck)])]
    found += [_of_seat(game, seat, dealt, shared) for seat in game.state.seats]
    return [own for own in found if own.pieces or own.strips]


def _pieces_in(deck: Deck[Any]) -> list[Polyomino]:
    return [card for card in deck.cards if isinstance(card, Polyomino)]


def _card_placed(move: Move, deck: Deck[Any]) -> Polyomino | None:
    """The piece that a move placed, if a card of this deck showed it."""
    name = getattr(move.action.choice, "piece", None)
    return next((card for card in _in_play(deck, move.before) if card in _pieces_in(deck) and card.name == name), None)


def _in_play(deck: Deck[Any], state: State) -> list[Any]:
    return [card for seat in (None, *state.seats) for card in deck.row(state, seat)]


def _is_used_up(game: Replay, deck: Deck[Any]) -> bool:
    """Whether placing a piece always takes its card out of play, so that one piece for each card is enough."""
    placings = [(move, card) for move in game.moves if (card := _card_placed(move, deck))]
    return all(
        _in_play(deck, move.after).count(card) < _in_play(deck, move.before).count(card) for move, card in placings
    )


def _of_seat(game: Replay, seat: Seat, dealt: Sequence[Deck[Any]], shared: Sequence[Deck[Any]]) -> CutOuts:
    moves = [move for move in game.moves if isinstance(move.step, Place) and move.seat == seat]
    states = [move.before for move in moves]
    first = states[0] if states else game.state
    offers, on_board = [game.rules.question(state).choices for state in states], first.pieces[seat].bit_count()
    if offers and isinstance(offers[0], GrownShapes):
        is_endless = all(game.rules.room(state, seat).supply == state.empty.bit_count() for state in states)
        cells = first.grid.cells.bit_count()
        return CutOuts(seat, [_COUNTER] * (cells if is_endless else min(offers[0].room.supply + on_board, cells)))
    listings = [offer for offer in offers if isinstance(offer, ListedShapes)]
    if trays := [tray.pieces for move in moves if (tray := tray_of(game.rules, move))]:
        on_cards = {piece for deck in dealt for piece in _pieces_in(deck)}
        forms = _from_trays([[piece for piece in tray if piece not in on_cards] for tray in trays], first)
        forms += [form for deck in dealt if deck not in shared for form in _from_deck(game, moves, deck)]
        return CutOuts(seat, forms + [_COUNTER] * on_board)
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


def _from_trays(trays: Sequence[Sequence[Polyomino]], state: State) -> list[Form]:
    """Each piece as often as any turn offers it. If they never run out, enough for a seat's share of the board."""
    offers = [Counter(piece.form for piece in tray) for tray in trays]
    most: Counter[Form] = Counter()
    for offer in offers:
        most |= offer
    if most and len(offers) > 1 and all(later.total() >= offer.total() for offer, later in pairwise(offers)):
        most |= Counter({form: -(-_share(state) // (len(form) * len(most))) for form in most})
    return list(most.elements())


def _from_deck(game: Replay, moves: Sequence[Move], deck: Deck[Any]) -> list[Form]:
    """A piece for each card. If a card outlasts the seat's turn, so that it could be used again, as many as fit."""
    pieces = Counter(_pieces_in(deck))
    left = pieces.copy()
    for move in moves:
        if (tray := tray_of(game.rules, move)) and any(piece in pieces and left[piece] < 1 for piece in tray.pieces):
            pieces |= Counter({piece: _share(move.before) // piece.size for piece in pieces})
            break
        left.subtract(filter(None, [_card_placed(move, deck)]))
    return [piece.form for piece in pieces.elements()]


def _share(state: State) -> int:
    """The cells that there are for each seat."""
    return state.grid.cells.bit_count() // len(state.seats)
