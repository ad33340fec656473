"""A moment of a game, with its board drawn."""

from dataclasses import asdict
from typing import Any

from gridwright.engine import Picture, Scene

from ..drawing.own_boards import draw_boards, each_board


def scene_reply(scene: Scene) -> dict[str, Any]:
    return {**scene, "drawing": drawing_reply(scene["board"])}


def drawing_reply(picture: Picture) -> dict[str, Any]:
    """Where there are several boards, `pictures` says what is on each."""
    drawing = asdict(draw_boards(picture))
    return drawing if picture["boards"] == 1 else drawing | {"pictures": each_board(picture)}
