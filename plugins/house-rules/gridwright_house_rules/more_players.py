from gridwright import Variant

# The game's other rules are written for any number of opponents, so it needs no hook.
VARIANT = Variant(
    "more-players",
    games=["shape-wars"],
    players=[2, 3, 4],
    replaces={"players"},
    rule='Up to four people play, and "your opponent" means every opponent. Where there are homes, the third '
    "player's is top right and the fourth's bottom left. Where there is a coin, tails goes to the next player. With "
    "three or more, a rule that waits for everyone to have a piece does not wait for a blocked player.",
    order_matters=False,
    maker="Gridwright",
)
