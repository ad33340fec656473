"""Boards of one's own, as they are drawn."""

import re

from gridwright.engine import Picture
from gridwright_api.drawing.own_boards import draw_boards, each_board


def two_boards(**marks):
    empty = {key: [] for key in ("barred", "placed", "lines", "tokens", "holdings", "shades", "numerals", "borders")}
    plain = {"width": 4, "height": 3, "boards": 2, "shape": "square", "surface": "squares", "pieces": [[], []]}
    return Picture(**empty | plain | {"changed": []} | marks)


def test_each_board_has_only_what_lies_on_it_with_rows_counted_from_its_top():
    token = {"look": "dot", "x": 1, "size": 0.5, "seats": [], "label": ""}
    first, second = each_board(
        two_boards(
            barred=[(0, 2, 1, 1), (3, 4, 1, 1)],
            pieces=[[(0, 0, 2, 1), (1, 6, 1, 1)], []],
            placed=[{"seat": 0, "cells": [(0, 0, 2, 1)]}, {"seat": 0, "cells": [(1, 6, 1, 1)]}],
            tokens=[token | {"y": 3}, token | {"y": 4}],
            borders=[{"edge": "top", "seat": 1}],
            changed=[(1, 6, 1, 1)],
        )
    )
    assert (first["barred"], second["barred"]) == ([(0, 2, 1, 1)], [(3, 0, 1, 1)])
    assert (first["pieces"], second["pieces"]) == ([[(0, 0, 2, 1)], []], [[(1, 2, 1, 1)], []])
    assert second["placed"] == [{"seat": 0, "cells": [(1, 2, 1, 1)]}]
    assert (first["tokens"], second["tokens"]) == ([token | {"y": 3}], [token | {"y": 0}])
    assert (first["borders"], second["borders"]) == ([], [{"edge": "top", "seat": 1}])
    assert (first["changed"], second["changed"]) == ([], [(1, 2, 1, 1)])


def test_every_board_is_headed_by_a_name_that_stays_text_and_they_share_one_legend():
    shades = [{"cells": [(0, 4, 1, 1)], "seat": None, "label": "Swamp"}]
    drawing = draw_boards(two_boards(shades=shades), ["<b>Red</b>"])
    assert re.findall("<span>(.*?)</span>", drawing.markup) == ["&lt;b&gt;Red&lt;/b&gt;", "Player 2"]
    labels = re.findall('role="img" aria-label="(.*?)"', drawing.markup)
    assert labels == ["The board, 4 by 3", "The board, 4 by 3. Swamp: a1"]
    assert drawing.legend.count("<li>") == 1


def test_an_area_is_painted_on_one_board(client):
    asked = {"rules": "bazaar", "name": "worth", "blanks": {}}
    reply = client.post("/_/blanks", json=asked).json
    assert (reply["board"]["boards"], reply["drawing"]["markup"].count('class="board"')) == (1, 1)
