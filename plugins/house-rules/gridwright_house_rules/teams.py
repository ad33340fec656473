from gridwright import Variant

VARIANT = Variant(
    "teams",
    players=[4],
    sides=[(0, 2), (1, 3)],
    rule="The first and third players are a team against the second and fourth, and a partner is not an opponent. "
    "Each keeps their own score, but in deciding who wins, a team's two scores are added up and count as one.",
    order_matters=False,
    maker="Gridwright",
)
