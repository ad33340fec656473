import shlex
from types import SimpleNamespace

import pytest

from gridwright.playtest.plugins import pasting


@pytest.mark.parametrize("text", ["", "plain", "two words", "@v2", "it's $5", 'a "b" `c`', "a\\b", "#3=date"])
def test_a_posix_shell_reads_a_word_back(text, monkeypatch):
    monkeypatch.setattr(pasting, "sys", SimpleNamespace(platform="linux"))
    assert shlex.split(pasting.shell_word(text), comments=True) == [text]


@pytest.mark.parametrize(
    ("words", "line"),
    [
        ([r"C:\py\python.exe", "-m", "pip"], r"C:\py\python.exe -m pip"),
        ([r"C:\My games\python.exe", "@v2"], r'& "C:\My games\python.exe" "@v2"'),
        (["run", "it's $5", "“Red’s”"], "run 'it''s $5' '“Red’’s”'"),
    ],
)
def test_a_command_on_windows_is_written_for_powershell(words, line, monkeypatch):
    monkeypatch.setattr(pasting, "sys", SimpleNamespace(platform="win32"))
    assert pasting.shell_command(*words) == line
