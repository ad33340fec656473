"""The page's routes for watching a game that is not a session."""

from dataclasses import replace
from typing import Any

from gridwright.engine import Replay, scene
from gridwright.journal.fields import Whole
from gridwright.playtest.answers import simulate
from gridwright.playtest.bench.errors import invalid_field

from ...page_replies.scenes import scene_reply
from ...requests.fields import line_of_actions, reference
from ...requests.simulations import SimulationSchema
from ..blueprint import Blueprint, bench, jobs, parse

routes = Blueprint("watching", __name__, url_prefix="/_")


class SimulatedGameSchema(SimulationSchema):
    game = Whole(required=True)
    stream = Whole(load_default=0)


@routes.post("/simulated-game")
@parse(SimulatedGameSchema)
def simulated_game(game: int, stream: int, **asked: Any) -> dict[str, Any]:
    """One game of a simulation, to watch."""
    plan = replace(simulate.plans(bench(), **asked)[0], stream=stream)
    played = jobs().simulator.replay(plan, game)
    names = [f"{name} (first)" if seat == played.first else name for seat, name in enumerate(plan.names(game))]
    return {"names": names, "actions": played.actions}


@routes.post("/replay")
@parse(
    {
        "rules": reference(required=True),
        "players": Whole(required=True),
        "actions": line_of_actions(),
        "step": Whole(),
    }
)
def replay(rules: str, players: int, actions: list[str], step: int | None = None) -> dict[str, Any]:
    with invalid_field("actions"):
        game = Replay(bench().rules(rules), players, actions)
    with game.rules.naming_faults():
        return scene_reply(scene(game, step=None if step is None else min(step, len(actions)), asking=False))
