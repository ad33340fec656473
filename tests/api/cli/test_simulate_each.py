import csv
from statistics import fmean

import pytest

from gridwright import play_game
from gridwright.lab.simulation import plan

SPEC = "shape-wars:bare,size=5,pieces=10"
QUICK = ("simulate", SPEC, "--bot", "random", "--games", 2, "--jobs", 1)


def rows_of(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


@pytest.mark.parametrize(
    ("spec", "players", "seed"), [(SPEC, 2, 0), (SPEC, 2, -5), ("tape-worm:pennies,segments=2", 3, 7)]
)
def test_each_row_is_a_game_that_its_seed_plays_again(run, tmp_path, spec, players, seed):
    options = ("--players", players, "--seed", seed, "--bot", "greedy", "--bot", "random", "--games", 6, "--jobs", 1)
    run("simulate", spec, *options, "--each", tmp_path / "games.csv")
    rows, seats = rows_of(tmp_path / "games.csv"), range(players)
    assert [row["bot_0"] for row in rows[:2]] == ["greedy", "random"]
    assert len({row["seed"] for row in rows}) == 6
    for row in rows:
        game = play_game(row["rules"], [row[f"bot_{seat}"] for seat in seats], seed=int(row["seed"]))
        assert game.scores == [int(row[f"score_{seat}"]) for seat in seats]
        assert game.winners == [seat for seat in seats if row[f"winner_{seat}"] == "1"]
        assert game.metrics == {name: float(row[name]) for name in list(row)[3 + 3 * players :]}


def test_the_rows_add_up_to_the_figures_even_if_some_games_were_played_before(run, tmp_path):
    asked = ("simulate", SPEC, "--bot", "random", "--choices", "--json", "--games")
    run(*asked, 10, "--jobs", 1)
    arm = run(*asked, 30, "--jobs", 2, "--each", tmp_path / "games.csv")
    rows = rows_of(tmp_path / "games.csv")
    assert [int(row["seed"]) for row in rows] == list(range(30))
    for name in ("first_mover", "turns", "choices", "mean_score"):
        assert fmean(float(row[name]) for row in rows) == pytest.approx(arm["metrics"][name]["value"])
    scores = [int(row[f"score_{seat}"]) for row in rows for seat in (0, 1)]
    assert arm["metrics"]["mean_score"]["value"] == pytest.approx(fmean(scores))


def test_a_file_is_replaced_only_with_force(run, tmp_path):
    (file := tmp_path / "games.csv").write_text("mine")
    assert "add --force" in run(*QUICK, "--each", file, ok=False).output
    assert file.read_text() == "mine"
    run(*QUICK, "--each", file, "--force")
    assert len(rows_of(file)) == 2


def test_the_journal_is_never_replaced(run, tmp_path):
    journal = tmp_path / "team.sqlite"
    assert "the journal itself" in run(*QUICK, "--db", journal, "--each", journal, "--force", ok=False).output


def test_an_unfinished_game_has_a_row_with_no_result(run, tmp_path, monkeypatch):
    monkeypatch.setattr(plan, "MOST_ACTIONS", 3)
    run(*QUICK, "--each", tmp_path / "games.csv")
    found = [(row["finished"], row["bot_1"], row["score_0"], row["turns"]) for row in rows_of(tmp_path / "games.csv")]
    assert found == [("0", "random", "", "")] * 2
