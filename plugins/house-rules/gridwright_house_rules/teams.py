from gridwright import Variant

VARIANT = Variant(
    "teams",
    players=[4],
    sides=[(0, 2), (1, 3)],
    rule="It takes four to play: the first and third are a team against the second and fourth. A partner is not an "
    "opponent. Each keeps their own score, but in deciding who wins, a team's two scores are added up.",
    rewords={"players": "Four people play, in two teams."},
    order_matters=False,
    maker="Gridwright",
)
