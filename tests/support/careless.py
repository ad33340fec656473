"""A plugin that prints, loops, exits or waits for ever. It shortens the limits in whichever process loads it."""

from gridwright import Registry

CARELESS = """
import os, threading
from gridwright import *
from gridwright.engine.loading import watching
watching.LONGEST_CALL_IN_SECONDS = watching.LONGEST_THOUGHT_IN_SECONDS = 0.6
VARIANT = Variant("careless", rule="", options=[Number("way", "Way", 0, 0, 3)])

@hookimpl
def score(options):
    if options.way == 1:
        print("By print")
        os.write(1, b"By file number")
    while options.way == 2:
        pass
    if options.way == 3:
        os._exit(1)
    return 0

class Dreamer(Bot):
    name = "dreamer"
    def choose(self, rules, seen, rng):
        threading.Event().wait()

@hookimpl
def bots():
    return [Dreamer]
"""


def with_careless_plugin(tmp_path, monkeypatch):
    for limit in ("LONGEST_CALL_IN_SECONDS", "LONGEST_THOUGHT_IN_SECONDS"):  # So that they are put back.
        monkeypatch.setattr(f"gridwright.engine.loading.watching.{limit}", 1)
    (tmp_path / "careless.py").write_text(CARELESS)
    return Registry.installed(tmp_path)
