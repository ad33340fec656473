import pytest

from gridwright.lab.best_version import marks_of, with_best
from gridwright.lab.comparison import compare
from gridwright.lab.sample import Record, Sample
from gridwright.lab.versions import version_table

GAMES = 1000


def bots_games(*versions, name="v{}"):
    """Each version gives some metrics' shares, which its games have exactly."""
    samples = []
    for number, shares in enumerate(versions, 1):
        sample = Sample(f"v{number}", f"v{number}", name.format(number), 2, "bots", bots=["steady"])
        for game in range(GAMES):
            shares = {"first_mover": 0.5} | shares
            measures = {name: float(game < share * GAMES) for name, share in shares.items()}
            sample.add(Record(measures | {"turns": 10}), game)
        samples.append(sample)
    return with_best(compare(samples))


@pytest.mark.parametrize(
    ("before", "after", "mark"),
    [
        (0.7, 0.5, "better"),
        (0.3, 0.45, "better"),
        (0.75, 0.42, "better"),
        (0.5, 0.3, "worse"),
        (0.55, 0.2, "worse"),
        (0.7, 0.3, "lower"),
        (0.39, 0.6, "higher"),
        (0.52, 0.5, None),
    ],
)
def test_a_first_movers_share_is_better_only_if_it_is_clearly_nearer_to_fair(before, after, mark):
    assert marks_of(bots_games({"first_mover": before}, {"first_mover": after})).get((1, "first_mover")) == mark


@pytest.mark.parametrize(
    ("shut_outs", "dead_turns", "best", "sentence"),
    [
        ([30, 5], [20, 20], 1, "keep v2: it has fewer shut-outs than v1, and nothing is clearly worse."),
        ([30, 15, 2], [20, 20, 20], 2, "keep v3: it has fewer shut-outs than v1, and nothing is clearly worse."),
        ([30, 5, 5], [20, 60, 20], 2, "keep v3: it has fewer shut-outs than v1, and nothing is clearly worse."),
        (
            [30, 5, 6],
            [20] * 3,
            None,
            "the best are v2 and v3, which cannot be told apart: each has fewer shut-outs than v1.",
        ),
        ([30, 5], [20, 60], None, "it is a trade-off: against v1, v2 has fewer shut-outs, but more dead turns."),
        (
            [30, 5, 30],
            [20, 20, 2],
            None,
            "it is a trade-off: against v1, v2 has fewer shut-outs; v3 has fewer dead turns.",
        ),
        ([5, 30], [20, 20], 0, "keep v1: nothing is clearly better, and v2 has more shut-outs."),
        ([5, 30, 5], [20, 20, 20], None, "nothing is clearly better than v1, and v2 has more shut-outs."),
    ],
)
def test_the_summary_names_the_best_or_the_trade_off(shut_outs, dead_turns, best, sentence):
    shares = zip(shut_outs, dead_turns, strict=True)
    found = bots_games(*({"shut_out": shut / 100, "dead_turns": dead / 100} for shut, dead in shares))
    assert (found.best, found.summary) == (best, f"Going by steady's games, {sentence}")


def test_versions_that_cannot_be_told_apart_have_no_best_and_no_marks():
    found = bots_games({"shut_out": 0.3}, {"shut_out": 0.32})
    assert (found.best, version_table(found).marks) == (None, set())
    assert found.summary.startswith("No clear difference yet")


def test_the_table_has_only_the_columns_that_matter_and_have_figures():
    table = version_table(bots_games({"shut_out": 0.3, "comebacks": 0.1}, {"shut_out": 0.05, "comebacks": 0.9}))
    assert [(column.title, column.note) for column in table.columns] == [
        ("First mover wins", "fair is 50%"),
        ("Shut-outs", ""),
        ("Turns", ""),
    ]
    assert [(cell.text, cell.mark) for cell in table.columns[1].cells] == [("30%", None), ("5%", "better")]
    assert [row.is_best for row in table.rows] == [False, True]


def test_a_version_with_a_long_name_goes_by_its_letter():
    found = bots_games({"shut_out": 0.3}, {"shut_out": 0.05}, name="Moles with a much deeper burrow {}")
    assert "keep B (Moles with a much deeper burrow 2): it has fewer shut-outs than A," in found.summary
