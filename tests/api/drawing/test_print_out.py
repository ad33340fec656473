import re

from gridwright import Board, Deck, Game, Place, Polyomino, Tray
from gridwright.playtest.bench.bench import Bench
from gridwright.playtest.reports.cut_outs import CutOuts
from gridwright.playtest.reports.printing import blank_board, print_out
from gridwright_api.drawing.print_out import draw_cards, draw_cut_outs, draw_example
from tests.support.everything import plugin, with_variants


def test_cards_of_words_and_numbers_show_them_as_text_and_name_their_decks(bench):
    decks = [Deck("game.events", ["<b>Rain", "Sun", "Sun"]), Deck("game.prices", [7])]
    events, prices = draw_cards(decks, blank_board(bench, "duo", 0).picture)
    assert re.findall(r"<b>(.*?)</b><small>Events", events) == ["&lt;b&gt;Rain", "Sun", "Sun"]
    assert "Prices: 1 card</h3>" in prices
    assert "<b>7</b>" in prices


def test_a_strip_that_no_page_holds_is_printed_to_its_end(bench):
    drawn = draw_cut_outs(
        CutOuts(0, strips=[(3, 44)] * 2, cut_to_length=True), blank_board(bench, "tape-worm", 0).picture, 6.35
    )
    assert sorted(map(int, re.findall(r">(\d+)</text>", drawn))) == sorted([*range(1, 45)] * 2)


def test_an_example_shows_one_board_for_each_move_and_the_row_with_its_prices(bench):
    drawn = draw_example(print_out(bench, "bazaar").example)
    assert re.findall(r'aria-label="(The board.*?)"', drawn) == ["The board, 6 by 6"] * 2
    assert re.findall(r"</svg>(Free|Pay \d)", drawn) == ["Free", "Pay 1", "Pay 2", "Pay 3"]


def test_each_taken_cell_under_a_refused_piece_is_crossed(bench):
    game = plugin(
        Game("one", sheet={"board": "A board."}, players=[1]),
        setup=lambda: [Board(5, 5)],
        turn_steps=lambda seat: [Place(seat)],
        placement_rules=lambda state: [Tray(state.grid, Polyomino.of_sizes(3))],
    )
    bench = Bench(bench.journal, with_variants(game))
    example = print_out(bench, "one").example
    taken = {cell for action in example.actions for cell in action.split()[1:]}
    assert draw_example(example).count('class="clash"') == len(taken & {*example.illegal.action.split()}) > 0
    assert "cross" not in draw_example(print_out(bench, "duo").example)
