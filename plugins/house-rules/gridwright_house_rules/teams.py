from gridwright import Variant

VARIANT = Variant(
    "teams",
    players=[4],
    sides=[(0, 2), (1, 3)],
    rule="The first and third players are a team against the second and fourth. Each keeps their own score, and the "
    "team with the higher sum wins. A partner is not an opponent.",
    order_matters=False,
)
