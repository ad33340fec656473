import pytest

from gridwright_api.cli import main


def test_every_command_takes_a_plugins_folder():
    assert [name for name, it in main.commands.items() if "plugins_dir" not in [p.name for p in it.params]] == []


@pytest.mark.parametrize("game", ["shape-wars", "tape-worm"])
def test_a_new_plugin_passes_the_check_even_as_a_plain_file(run, tmp_path, game):
    run("new-plugin", "my-rule", "--game", game, "--dir", tmp_path / "mine")
    assert run("check", "my-rule", "--games", 1, "--plugins-dir", tmp_path / "mine", "--json")["faults"] == []


@pytest.mark.parametrize(
    ("name", "game", "message"),
    [
        ("My Rule", "shape-wars", "lower-case words"),
        ("no-luck", "shape-wars", 'not starting with "no-"'),
        ("respin", "shape-wars", "already taken"),
        ("web", "shape-wars", "already taken"),
        ("mine", "shapewars", 'did you mean "shape-wars"'),
        ("mine", "shape-wars", "already exists"),
    ],
)
def test_a_new_plugin_that_cannot_work_writes_nothing(run, tmp_path, name, game, message):
    (tmp_path / "README.md").write_text("Keep me.")
    assert message in run("new-plugin", name, "--game", game, "--dir", tmp_path, ok=False).stderr
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"README.md": "Keep me."}


def test_a_broken_plugin_is_listed_and_fails_its_check(run, tmp_path, monkeypatch):
    (tmp_path / "half_done.py").write_text("import nowhere")
    monkeypatch.setenv("GRIDWRIGHT_PLUGINS_DIR", str(tmp_path))
    assert [it["name"] for it in run("plugins", "--json") if it["error"]] == ["half-done"]
    assert "No module named 'nowhere'" in run("check", "half-done", ok=False).stdout
    assert 'did you mean "respin"' in run("check", "respn", ok=False).stderr
