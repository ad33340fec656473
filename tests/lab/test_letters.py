import pytest

from gridwright.lab.letters import letters_for


@pytest.mark.parametrize(
    ("labels", "letters"),
    [
        (["v2", "With coin", "Moles"], "A B C"),
        (["Version C", "B", "Version A (session-3)"], "C B A"),
        (["Moles", "version a", "Coin (B)", "Plan Z"], "C A B Z"),
        (["B with coin", "B", "B2", "Moles"], "B3 B B2 A"),
        (["A big board", "Version A"], "A2 A"),
        (["Moles + “B moves first”", "v2 (Project X)", "Red's"], "A B C"),
    ],
)
def test_a_version_keeps_the_letter_in_its_name_and_no_other_gets_it(labels, letters):
    assert letters_for(labels) == letters.split()
