"""What `solve` found, in sentences. The first is the headline."""

from collections.abc import Sequence

from ...bots import DEFAULT_BOT
from ...bots.exact import Reason
from ...engine import Seat, Side, counted, listed
from ..formatting import estimate_text
from ..sample import WINS
from ..statistics import FEWEST_GAMES, Figure

DOMINANT = 0.9

_WHY_NOT_EXACT: dict[Reason, str] = {
    "alone": "exact search is for two sides, and there is only one",
    "sides": "there are more than two sides",
    "at once": "everyone plays at once, without seeing the others' moves",
    "chance": "chance lies ahead",
    "secret": "a secret lies ahead",
    "size": "the search needs more time than it was given",
}


NOBODY_TO_BEAT = [
    "There is nothing to solve: the highest score wins, and there is only one side.",
    "Simulate these rules to see what it scores.",
]


def _wins(side: Side) -> str:
    return f"Player {side[0] + 1} wins" if len(side) == 1 else f"Players {listed(seat + 1 for seat in side)} win"


def exact(wins: Sequence[float], sides: Sequence[Side], best: str | None, mover: Seat | None) -> list[str]:
    winners = [side for side in sides if wins[side[0]]]
    if len(winners) > 1:
        result = listed(f"Player {seat + 1}" for seat, share in enumerate(wins) if share) + " share the win"
    else:
        result = _wins(winners[0]) if winners else "nobody wins"
    if best is None or mover is None:
        return [f"The game is over: {result}."]
    move = f'can get that with "{best}"' if wins[mover] else "loses whatever they play"
    return [f"With best play, {result}.", f"This is exact. Player {mover + 1}, who is to move, {move}."]


def estimate(reason: Reason, wins: Sequence[Figure], sides: Sequence[Side], draws: int, how: str | None) -> list[str]:
    """With no `how`, the games were the default bot's."""
    why = f"This is not exact, since {_WHY_NOT_EXACT[reason]}."
    if not wins[0].n:
        return ["There is no estimate: no game came to an end.", why]
    side, games = max(sides, key=lambda it: wins[it[0]].value or 0), counted(wins[0].n, "game")
    found = f"{_wins(side)} {estimate_text(WINS, wins[side[0]])}"
    shared = f" In {draws:,} the win was shared, and is split." if draws else ""
    if 2 * draws > wins[0].n:
        found = f"most games are drawn ({draws:,} of {wins[0].n:,})"
    if how is None:
        weak = f"There was time only for {games} of {DEFAULT_BOT}, a weak bot, and best play may give the opposite."
        return [f"A rough guess: {found}.", why, f"{weak} Give it more seconds."]
    return [f"An estimate: {found}.", why, f"It rests on {games}, {how}.{shared}"]


def first_mover(wins: Figure) -> str:
    return f"Whoever goes first wins {estimate_text(WINS, wins)}."


def no_opening(*, had_time: bool) -> str:
    if had_time:
        return "No dominant opening was found: no game was won with choices that could be fixed in advance."
    return "There was no time to look for a dominant opening. Give it more seconds."


def how_played(games: int, exact: int, bot: str) -> str:
    if exact == games:
        return f"played perfectly after {DEFAULT_BOT}'s choices in set-up"
    return f"{exact:,} played perfectly and the rest by the bot {bot}" if exact else f"played by the bot {bot}"


def opening(seat: Seat, actions: Sequence[str], wins: Figure, how: str) -> list[str]:
    found = f'Player {seat + 1} opening with "{"; ".join(actions)}" won {estimate_text(WINS, wins)}'
    measured = f"{found} of {counted(wins.n, 'fresh game')}, {how}."
    if wins.n < FEWEST_GAMES:
        return [measured, "That is too few to say whether it is dominant. Give it more seconds."]
    if (wins.value or 0) >= DOMINANT:
        return [f"One opening looks dominant. {measured}"]
    return [f"No dominant opening was found, though a longer search may find one. The best: {measured}"]
