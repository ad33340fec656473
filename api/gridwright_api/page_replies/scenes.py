"""A moment of a game, with its board drawn."""

from dataclasses import asdict
from typing import Any

from gridwright.engine import Scene

from ..drawing.board import draw_board


def scene_reply(scene: Scene) -> dict[str, Any]:
    return {**scene, "drawing": asdict(draw_board(scene["board"]))}
