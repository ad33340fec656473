"""What Compare shows in place of verdicts while there are too few games: the games themselves."""

from typing import Any

from gridwright.lab.comparison import Comparison
from gridwright.playtest.bench import Bench
from gridwright.playtest.report import first_games

from .drawing.games import draw_games
from .wording import games_shown


def games_reply(bench: Bench, comparison: Comparison) -> dict[str, Any]:
    """`games` has an entry for each rule set, or none once there are verdicts to show."""
    return {
        "player_counts": comparison.player_counts,
        "games": [
            {"about": games_shown(arm, len(games)), "chart": draw_games(games, linked=True)}
            for arm, games in zip(comparison.arms, first_games(bench, comparison), strict=False)
        ],
    }
