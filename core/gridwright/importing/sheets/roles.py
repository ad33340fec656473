"""What a column of a sheet can be for, and how each role is put to a person."""

from __future__ import annotations

PLAY_ROLES = {
    "keep": "Just keep it",
    "date": "Date",
    "rules": "Game or version",
    "winner": "Winner",
    "loser": "Loser",
    "together": "Whether everyone won",
    "first": "Who started",
    "named": "Scores of the player in the heading",
    "named-result": "Places or wins of the player in the heading",
    "players": "All the players",
    "scores": "All the scores",
    "seats": "How many seats",
    "play": "Which play",
    "round": "Which round (scores are added up)",
    "minutes": "Minutes",
    "number": "A number of your own",
    "notes": "Notes",
    "practice": "Practice",
    "status": "Whether it was finished",
    "abandoned": "Whether it was abandoned",
    "id": "Gridwright's own id",
}
FEEDBACK_ROLES = {
    "fun": "Fun, 1 to 5",
    "clarity": "Clarity, 1 to 5",
    "fairness": "Fairness, 1 to 5",
    "length": "Too short, right or too long",
    "again": "Would play again",
    "worst": "Worst moment",
    "change": "One thing to change",
}
"""Each has the name of the question that it answers."""
PLAYER_ROLES = {
    "player": "Name",
    "score": "Score",
    "part": "Part of the score",
    "won": "Whether they won",
    "place": "Place (1 wins)",
    "started": "Whether they started",
    "partner": "Team-mate's name",
    "team": "Team",
    "role": "Role",
    "first-time": "First time",
    **FEEDBACK_ROLES,
}
"""As they are, these are about the player whose row it is. In a row a play, they take a seat's number: `score-1`."""
_REPEATABLE = {"keep", "rules", "notes", "practice", "named", "named-result", "number", "part", "partner", "winner"}


def kind_and_seat(role: str) -> tuple[str, int | None]:
    """`first-time-2` is `first-time` and 2."""
    kind, _, number = role.rpartition("-")
    has_seat = kind in PLAYER_ROLES and number.isascii() and number.isdigit() and len(number) <= 2
    return (kind, int(number)) if has_seat else (role, None)


def is_role(text: str) -> bool:
    kind, _ = kind_and_seat(text)
    return kind in PLAY_ROLES or kind in PLAYER_ROLES


def is_repeatable(role: str) -> bool:
    return kind_and_seat(role)[0] in _REPEATABLE


def menu(seats: int) -> dict[str, dict[str, str]]:
    """Every role in words, in groups, for a sheet of up to this many seats."""
    by_seat = {
        f"Player {seat}": {f"{kind}-{seat}": f"Player {seat}: {words}" for kind, words in PLAYER_ROLES.items()}
        for seat in range(1, seats + 1)
    }
    by_row = {kind: f"Row's player: {words}" for kind, words in PLAYER_ROLES.items()}
    return {"The play": PLAY_ROLES, "If each player has a row": by_row, **by_seat}
