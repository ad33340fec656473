import pytest

from gridwright.engine import quoted


@pytest.mark.parametrize("name", ["می\u200cنو", "👩\u200d🚀"])
def test_a_quoted_name_keeps_its_joiners(name):
    assert quoted(name) == f'"{name}"'


@pytest.mark.parametrize("char", "\n\x1b\u202e")
def test_quoted_text_holds_nothing_that_a_terminal_would_obey(char):
    assert quoted(f"Red{char}Blue") == '"Red?Blue"'


def test_quoted_text_is_cut_short():
    assert quoted("abcd", limit=3) == '"abc…"'
