"""Fill-up and Bazaar a second time, with sets of (x, y) and nothing of the engine's.

Each game is a generator. It yields who is to act, or None for chance, with the legal actions, and is sent the one
that is played. It returns the scores.
"""

from collections import Counter
from functools import cache
from itertools import combinations

# Other drawings than the engine's: each piece is its cells, as digits for column and row.
PIECES = {
    "I2": "00 01", "I3": "00 01 02", "V3": "00 01 11", "I4": "00 01 02 03", "L4": "00 01 02 12", "O4": "00 01 10 11",
    "S4": "00 01 11 12", "T4": "00 01 02 11", "F5": "00 01 11 12 21", "I5": "00 01 02 03 04", "L5": "00 01 02 03 13",
    "N5": "00 01 11 12 13", "P5": "00 01 02 10 11", "T5": "00 01 02 11 21", "U5": "00 01 02 10 12",
    "V5": "00 10 20 21 22", "W5": "00 10 11 21 22", "X5": "01 10 11 12 21", "Y5": "00 01 02 03 11",
    "Z5": "00 01 11 21 22",
}  # fmt: skip


@cache
def placements(piece, size):
    found, cells = set(), [(int(x), int(y)) for x, y in PIECES[piece].split()]
    for turn in range(8):
        cells = [(y, x) if turn == 4 else (y, -x) for x, y in cells]
        for left, top in board_of(size):
            shape = frozenset((x - cells[0][0] + left, y - cells[0][1] + top) for x, y in cells)
            if shape <= board_of(size):
                found.add(shape)
    return found


@cache
def board_of(size):
    return frozenset((x, y) for x in range(size) for y in range(size))


def written(cells):
    return " ".join(f"{'abcdefghij'[x]}{y + 1}" for x, y in sorted(cells, key=lambda cell: cell[::-1]))


def draw(deck):
    card = (yield None, {f"draw {card}" for card in +deck}).split()[1]
    deck[card] -= 1
    return card


def fill_up(players, size=7, blots=2, line=2):
    empty, covered, deck = [set(board_of(size)) for _ in range(players)], [0] * players, Counter(list(PIECES))
    for seat in range(players if blots else 0):
        ways = {f"blot {written(cells)}": cells for cells in combinations(board_of(size), blots)}
        empty[seat] -= set(ways[(yield None, set(ways))])
    while +deck:
        cards = [(yield from draw(deck)), (yield from draw(deck))]
        for seat in range(players):
            fits = [shape for card in cards for shape in placements(card, size) if shape <= empty[seat]]
            if ways := {f"place {written(shape)}": shape for shape in fits}:
                shape = ways[(yield seat, set(ways))]
                empty[seat] -= shape
                covered[seat] += len(shape)
    full = [2 * size - len({x for x, _ in cells}) - len({y for _, y in cells}) for cells in empty]
    return [cells + line * lines for cells, lines in zip(covered, full, strict=True)]


def bazaar(players, size=6, coins=3):
    empty, purses = [set(board_of(size)) for _ in range(players)], [coins] * players
    deck, row, seat, skipped = Counter(2 * list(PIECES)), [], 0, 0
    while skipped < players:
        while len(row) < 4 and +deck:
            row.append({"piece": (yield from draw(deck)), "coins": 0})
        ways = {}
        for price, stall in enumerate(row[: purses[seat] + 1]):
            for shape in placements(stall["piece"], size):
                if shape <= empty[seat]:
                    text = f"place {written(shape)}"
                    ways[f"{text} #{price + 1}" if text in ways else text] = price, shape
        skipped = 0 if ways else skipped + 1
        if ways:
            price, shape = ways[(yield seat, set(ways))]
            for stall in row[:price]:
                stall["coins"] += 1
            purses[seat] += row.pop(price)["coins"] - price
            empty[seat] -= shape
        seat = (seat + 1) % players
    return [size * size - len(cells) + purse for cells, purse in zip(empty, purses, strict=True)]
