import pytest

from gridwright_api.cli.shell import plain, printable, show, table

# Each with the columns that a terminal gives it.
WIDTHS = {
    "Red": 3,
    "علی\u200cرضا": 6,  # noqa: RUF001
    "ه\u200d.ش": 3,  # noqa: RUF001
    "ه\u200d": 1,  # noqa: RUF001
    "👩\u200d🚀": 2,
    "👨\u200d👩\u200d👧": 2,
    "🏴\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f": 2,
    "\U0001fa77": 2,  # Newer than the Unicode of Python 3.11.
    "赤\u3000青": 6,
}


def test_names_stay_whole_and_their_columns_line_up(capsys):
    rows = table("Who plays", "Wins")
    for name in WIDTHS:
        rows.add_row(plain(name), plain(1))
    show(rows, *WIDTHS)
    lines = [it.rstrip() for it in capsys.readouterr().out.splitlines()[1:]]
    assert lines == [f"{name}{' ' * (11 - width)}1" for name, width in WIDTHS.items()] + list(WIDTHS)


@pytest.mark.parametrize("char", "\x1b\x07\x08\r\x7f\x85\x9b\u2028\ud800")
def test_a_control_character_becomes_a_space(char):
    assert printable(f"Red{char}Blue") == "Red Blue"


@pytest.mark.parametrize("char", "\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069\u200e\u200f\u061c\u2060")
def test_a_mark_of_direction_is_left_out_without_splitting_the_word(char):
    assert printable(f"Re{char}d") == "Red"
