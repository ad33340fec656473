"""What the Sweep screen offers in its menus."""

from dataclasses import asdict
from typing import Any

from gridwright.lab.probes import measurable
from gridwright.lab.simulation.plan import usual_count
from gridwright.lab.study.claims import MOST_GAMES
from gridwright.lab.sweep.combinations import MOST_COMBINATIONS, MOST_PROMISING, changes_seating
from gridwright.lab.sweep.targets import usual_targets
from gridwright.playtest.errors import invalid_field
from gridwright.playtest.switchboard import switchboard

from .. import replies
from ..requests.fields import reference
from .blueprint import Blueprint, bench, parse

routes = Blueprint("sweeps", __name__, url_prefix="/_")


@routes.get("/sweep-choices")
@parse({"rules": reference(required=True)}, location="query")
def sweep_choices(rules: str) -> dict[str, Any]:
    """What a sweep from these rules can vary and aim at. `variable` is by the number of players."""
    with invalid_field("rules"):
        loaded, game = bench().rules(rules), switchboard(bench(), rules).game
        metrics = replies.MetricSchema(many=True).dump(measurable([loaded]).values())
    players, variants = usual_count(loaded.player_counts), bench().plugins.variants(loaded.rule_set.game)
    return {
        "game": asdict(game),
        "metrics": metrics,
        "players": players,
        "variable": {
            count: [name for name, it in variants.items() if not changes_seating(it, count)]
            for count in loaded.player_counts
        },
        "targets": [f"{name}={wanted}" for name, wanted in usual_targets(loaded, players).items()],
        "most_combinations": MOST_COMBINATIONS,
        "most_promising": MOST_PROMISING,
        "most_games": MOST_GAMES,
    }
