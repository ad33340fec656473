import re
from itertools import combinations
from math import dist
from xml.etree.ElementTree import fromstring

import pytest

from gridwright import Metric, PluginError
from gridwright.engine import Replay, grid_of, scene
from gridwright.journal.records import Player
from gridwright.lab.metrics import METRICS
from gridwright.lab.statistics import Figure
from gridwright.playtest.sessions import sessions
from gridwright.playtest.table import play
from gridwright_api.drawing.board import draw_board, draw_heat_map
from gridwright_api.drawing.geometry import HexCells
from gridwright_api.drawing.histogram import Bins, binned, draw_histogram
from gridwright_api.drawing.intervals import IntervalRow, Panel, draw_intervals
from tests.support.evening import MARKUP, fill

HOSTILE = f'"{MARKUP}'


def picture(**changes):
    empty = {"barred": [], "pieces": [[], []], "placed": [], "lines": [], "tokens": [], "holdings": []}
    empty |= {"shades": [], "numerals": [], "borders": [], "changed": []}
    return {"width": 28, "height": 3, "shape": "square", "surface": "squares", **empty, **changes}


def drawn(**changes):
    return fromstring(draw_board(picture(**changes)).markup)


def token(**changes):
    return {"look": "dot", "x": 1, "y": 1, "size": 1, "seats": [], "label": "", **changes}


def styles(chart, classes):
    return [it.get("style") for it in fromstring(chart).iterfind(f".//i[@class='{classes}']")]


def test_a_dot_its_bar_and_a_band_are_placed_on_the_scale():
    chart = draw_intervals(METRICS["draws"], Panel([IntervalRow("A", Figure(0.3, 0.1, 0.6, 9), 9)], band=(0.4, None)))
    assert styles(chart, "dot") == ["left: 30%"]
    assert styles(chart, "range") == ["left: 10%; right: 40%"]
    assert styles(chart, "band") == ["left: 40%; right: 0%"]
    assert fromstring(chart).get("aria-label") == "Draws. A: 30% (10% to 60%), n = 9"


@pytest.mark.parametrize("signed", [False, True])
@pytest.mark.parametrize("figure", [(None, None, None), (0, 0, 0), (-3, None, None), (25, -165, 215), (1e12, 0, 2e12)])
def test_any_figure_is_drawn_within_its_track(figure, signed):
    chart = draw_intervals(METRICS["margin"], Panel([IntervalRow("", Figure(*figure, 2))], signed=signed))
    places = [float(it.removeprefix("left: ").removesuffix("%")) for it in styles(chart, "dot")]
    assert [0 <= it < 100 for it in places] == ([] if figure[0] is None else [True])


def test_arms_share_their_bins_and_each_adds_up_to_one():
    assert binned([[(0, 1), (2, 3)], [(1.25, 2)], []]) == Bins(-0.5, 1, [[0.25, 0, 0.75], [0, 1, 0], [0, 0, 0]])
    assert len(binned([[(3, 1), (10**9, 1)]]).shares[0]) == 16
    assert draw_histogram([[], []], "turns") is None


def test_a_board_has_a_tile_on_each_cell_and_names_its_columns():
    cells = [[0, 0, 2, 1]]
    board = drawn(pieces=[[], cells], placed=[{"seat": 1, "cells": cells}], changed=cells)
    glyphs = board.iterfind(".//g[@class='tile seat-1 latest']/path[@class='glyph']")
    assert [it.get("transform").partition(" scale")[0] for it in glyphs] == ["translate(0.5 0.5)", "translate(1.5 0.5)"]
    assert [it.text for it in board.iter("text")][-4:] == ["y", "aa", "1", "3"]


def corners(outline):
    return [(float(x), float(y)) for x, y in re.findall(r"(-?[\d.]+) (-?[\d.]+)", outline)]


def centres(board, classes):
    return [(float(it.get("cx")), float(it.get("cy"))) for it in board.iterfind(f".//circle[@class='{classes}']")]


def after(bench, rules, actions, step=None):
    replay = Replay(loaded := bench.rules(rules), loaded.player_counts[0])
    for action in actions:
        replay.play(action)
    return scene(replay, step=step)["board"]


def test_hexagons_are_regular_and_share_a_side_just_where_the_engines_cells_touch():
    shape, grid = HexCells(4, 3), grid_of(4, 3, "hex")
    hexagons = {cell: corners(shape.outline(cell)) for cell in shape.cells()}
    for cell, six in hexagons.items():
        assert [dist(it, shape.centre(cell)) for it in six] == pytest.approx([3**-0.5] * 6, abs=0.002)
        assert [dist(six[index - 1], six[index]) for index in range(6)] == pytest.approx([3**-0.5] * 6, abs=0.002)
    for one, other in combinations(hexagons, 2):
        shared = sum(dist(a, b) < 0.01 for a in hexagons[one] for b in hexagons[other])
        assert shared == (2 if grid.edge_neighbours(grid.at(*one)) & grid.at(*other) else 0)
    heat = fromstring(draw_heat_map([[0, 0, 0, 0], [0, 1, 0, 0], [0, 0, 0, 0]], 1, "", "hex"))
    assert corners(heat[-1].get("d")) == hexagons[1, 1]


@pytest.mark.parametrize("size", [2, 11, 19])
def test_the_borders_of_hex_lie_along_their_seats_goals_and_within_the_drawing(bench, size):
    drawing, shape = draw_board(after(bench, f"hex,size={size}", [])), HexCells(size, size)
    board, (left, top, width, height) = fromstring(drawing.markup), drawing.bounds
    for seat, axis in ((0, 1), (1, 0)):
        bands = board.findall(f".//g[@class='border seat-{seat}']")
        for band, line in zip(bands, (0, size - 1), strict=True):
            outline = corners(band[0].get("d"))
            for cell in (it for it in shape.cells() if it[axis] == line):
                assert sum(dist(a, b) < 0.01 for a in corners(shape.outline(cell)) for b in outline) >= 2
            assert all(-0.01 < x - left < width + 0.01 and -0.01 < y - top < height + 0.01 for x, y in outline)
            assert band.findall("path[@class='glyph']")
    assert [*fromstring(drawing.legend).itertext()] == ["Top and bottom edges", "Left and right edges"]
    assert "Player 2 has the left and right edges" in board.get("aria-label")


def test_a_shape_that_crosses_the_seam_runs_on_into_the_rim_and_two_that_only_meet_there_do_not():
    ends = [[0, 1, 1, 1], [27, 1, 1, 1]]
    one = drawn(shape="wrapped", pieces=[ends, []], placed=[{"seat": 0, "cells": ends}])
    two = drawn(shape="wrapped", pieces=[ends, []], placed=[{"seat": 0, "cells": [it]} for it in ends])
    assert [len(it.find(".//g[@class='crossing']")) for it in (one, two)] == [1, 0]
    assert len(two.findall(".//g[@class='echo']/g[@class='tile seat-0']")) == 2


def test_a_turn_that_moves_a_piece_shows_until_the_next_one_changes_the_board(bench):
    actions = ["lift a7", "land c7", "shoot c9", "lift a4", "land b4"]
    for step in (3, 4):
        board = fromstring(draw_board(after(bench, "amazons", actions, step)).markup)
        found = [centres(board, it) for it in ("just-left", "just-come", "just-barred")]
        assert found == [[(0.5, 6.5)], [(2.5, 6.5)], [(2.5, 8.5)]]
        assert len(centres(board, "body")) == 8
    assert after(bench, "amazons", actions)["changed"] == [(0, 3, 2, 1)]
    assert after(bench, "amazons", [])["changed"] == []


def test_of_the_stones_that_a_turn_took_only_the_placed_one_is_ringed(bench):
    board = fromstring(draw_board(after(bench, "reversi", ["place d3"])).markup)
    assert centres(board, "just-come") == [(3.5, 2.5)]
    assert len(board.findall(".//g[@class='tile stone seat-0 latest']")) == 2


def test_a_piece_that_was_given_shows_on_paper_too():
    assert len(drawn(surface="paper", pieces=[[[0, 0, 2, 1]], []]).findall(".//g[@class='tile seat-0']")) == 2


def test_each_area_has_its_own_hatching_and_the_legend_shows_the_same():
    def hatchings(markup):
        found = [path for path in fromstring(markup).iter("path") if "hatch" in path.get("class", "")]
        return [(path.get("class"), path.get("d")) for path in found]

    shades = [{"cells": [[0, 0, 1, 1]], "seat": None, "label": f"Area {number}"} for number in range(8)]
    drawing = draw_board(picture(shades=shades))
    assert len(set(hatchings(drawing.markup))) == 8
    assert hatchings(drawing.legend) == hatchings(drawing.markup)


def test_a_number_hides_neither_a_token_nor_another_number():
    home = {"look": "ring", "x": 0.5, "y": 0.5, "size": 0.7, "seats": [0], "label": "Home"}
    numerals = [{"cells": [[x, 0, 2, 1]], "number": x, "label": ""} for x in (0, 1)]
    discs = drawn(tokens=[home], numerals=numerals).findall(".//g[@class='numeral']/circle")
    centres = [(float(disc.get("cx")), float(disc.get("cy"))) for disc in discs]
    assert centres == [(0.77, 0.23), (1.77, 0.23), (1.23, 0.77), (2.5, 0.5)]


def test_marks_are_explained_once_each_and_read_out_with_their_cells():
    shades = [{"cells": [[seat, 0, 1, 2]], "seat": seat, "label": "Territory"} for seat in (0, 1)]
    drawing = draw_board(picture(shades=shades, numerals=[{"cells": [[2, 2, 1, 1]], "number": 2, "label": "Bonus"}]))
    assert [it.text for it in fromstring(drawing.legend).iter("span")] == ["Territory", "Bonus"]
    assert fromstring(drawing.markup).get("aria-label").endswith("Territory, player 2: b1 b2. Bonus, 2: c3")
    assert draw_board(picture()).legend == ""


@pytest.mark.parametrize(
    "marks",
    [
        {"borders": [{"edge": "north", "seat": 0}]},
        {"shades": [{"cells": [[0, 0, 1, 1]], "seat": "Red", "label": ""}]},
        {"numerals": [{"cells": [[0, 0, 1, 1]], "number": "two", "label": ""}]},
    ],
)
def test_a_border_shade_or_numeral_that_cannot_be_drawn_is_a_plugins_fault(marks):
    with pytest.raises(PluginError, match="cannot be drawn"):
        draw_board(picture(**marks))


def test_a_plugins_words_stay_text_in_every_picture():
    metric = Metric("it", HOSTILE, unit=HOSTILE)
    for markup in (
        draw_board(picture(surface=HOSTILE, tokens=[token(look=HOSTILE, label=HOSTILE)])).markup,
        draw_board(picture(shades=[{"cells": [[0, 0, 1, 1]], "seat": 0, "label": HOSTILE}])).legend,
        draw_board(picture(numerals=[{"cells": [[0, 0, 1, 1]], "number": 2, "label": HOSTILE}])).markup,
        draw_intervals(metric, Panel([IntervalRow(HOSTILE, Figure(1, 0, 2, 3))])),
        draw_histogram([[(1, 1)]], HOSTILE),
    ):
        assert "<img" not in markup
        assert HOSTILE in "".join(fromstring(markup).itertext())


@pytest.mark.parametrize("mark", [token(x="a1"), token(seats=[None]), token(size=HOSTILE)])
def test_a_mark_that_cannot_be_drawn_is_a_plugins_fault(mark):
    with pytest.raises(PluginError, match="cannot be drawn"):
        draw_board(picture(tokens=[mark]))


def test_the_page_the_report_and_the_terminal_write_a_rare_result_alike(bench, client, run):
    for game in range(250):
        sessions.log(bench, "shape-wars", [Player("Red", score=min(game, 1)), Player("Blue", score=0)])
    query, text = "rules=shape-wars&rules=shape-wars,coin-toss", "0.4% (0.1% to 2%), n = 250"
    (chart,) = (it["chart"] for it in client.get(f"/_/compare?{query}").json["metrics"] if it["name"] == "draws")
    assert text in chart
    assert chart in client.get(f"/_/report?{query}").text
    assert text in run("compare", "shape-wars", "shape-wars,coin-toss", "--all").stdout


def test_the_report_has_the_pages_board_and_public_replies_have_no_markup(bench, client):
    fill(bench)
    board = client.get("/_/sessions/1/replay").json["drawing"]["markup"]
    assert board in client.get("/_/report?rules=shape-wars&rules=@with-coin").text
    for path in ("/api/sessions/1/view", "/api/compare?rules=shape-wars&rules=@with-coin"):
        assert "class=" not in client.get(path).text


def test_the_print_out_has_the_pages_board(bench, client):
    session = play.start(bench, "shape-wars", [Player("Red"), Player("Blue")], "manual")
    on_screen = client.get(f"/_/sessions/{session.id}/view").json["view"]["drawing"]
    assert client.get("/_/blank-board?rules=shape-wars").json["drawings"] == [on_screen]
