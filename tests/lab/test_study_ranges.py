import pytest

from gridwright.lab.study.claims import BadStudy, read_study

CLAIM = '[[claim]]\nrules = "tape-worm"\nmetric = "turns"\n'


@pytest.mark.parametrize("end", ["above", "below"])
def test_an_end_beside_between_is_refused_by_name(end):
    with pytest.raises(BadStudy, match=f"claim 1, {end}: cannot stand beside `between`"):
        read_study(f"{CLAIM}between = [4, 9]\n{end} = 6")


def test_a_claims_own_end_takes_the_place_of_the_files():
    (claim,) = read_study(f"between = [4, 9]\n{CLAIM}above = 6")
    assert [it.expected.bounds for it in claim.checks] == [(6, 9)]


def test_an_expectation_that_every_check_replaces_is_refused():
    with pytest.raises(BadStudy, match="every check has its own `above`"):
        read_study(f"{CLAIM}above = 6\ncheck = [{{ above = 2 }}]")


@pytest.mark.parametrize(("key", "value"), [("games", "50"), ("bots", '"random"')])
def test_a_key_that_a_hunt_would_ignore_is_refused_by_name(key, value):
    with pytest.raises(BadStudy, match=f"{key}: means nothing to a hunt"):
        read_study(f"{CLAIM.replace('turns', 'hunt')}below = 3\n{key} = {value}")
