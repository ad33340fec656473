"""A line of play, for the terminal."""

from collections.abc import Sequence
from urllib.parse import urlencode

from gridwright.engine import Replay, Rules

from .serve import USUAL_PORT
from .shell import show, show_verbatim


def show_line(rules: Rules, players: int, actions: Sequence[str]) -> None:
    moves = Replay(rules, players, actions).moves
    show("", *(f"  {'Chance' if it.seat is None else f'Player {it.seat + 1}':8}  {it.action}" for it in moves))
    show("", "To watch it, while gridwright serve is running on its usual port:")
    show_verbatim(f"  {watch_address(rules.spec, players, actions)}")


def watch_address(rules: str, players: int, actions: Sequence[str]) -> str:
    query = urlencode({"rules": rules, "players": players, "actions": ";".join(actions)}, safe=":,;")
    return f"http://127.0.0.1:{USUAL_PORT}/watch?{query}"
