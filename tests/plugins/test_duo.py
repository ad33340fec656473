import pytest

from gridwright import IllegalAction
from gridwright.engine.position.tray import Tile
from gridwright_duo.game import PIECES
from tests.support.everything import played


@pytest.mark.parametrize(
    ("action", "reason"),
    [("place f6", "no unused piece"), ("place f6 g7", "no unused piece"), ("place f5 f6", "may not share an edge")],
)
def test_an_illegal_piece_is_refused_with_its_rule(action, reason):
    with pytest.raises(IllegalAction, match=reason):
        played("duo", "place e5; place j10").play(action)


@pytest.mark.parametrize(("order", "score"), [(1, 89 + 15), (-1, 89 + 20)])
def test_placing_every_piece_earns_a_bonus_and_more_if_the_single_cell_is_last(order, score):
    game = played("duo")
    state, cells = game.state, game.state.grid.each(game.state.grid.cells)
    for piece in PIECES[::order]:
        tile = Tile(piece.name, sum(next(cells) for _ in piece.form), state.grid)
        state = game.rules.preview(state, game.rules.question(state).answer(tile))
    assert game.rules.scores(state) == [score, 0]
