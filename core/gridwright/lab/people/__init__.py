"""People's games: what was seen in them, and verdicts that allow for who played, when, and for constant looking."""
