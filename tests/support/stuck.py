"""Plugins that do not answer, and a watch with little patience for them."""

import threading
from contextlib import contextmanager

from gridwright.checking import conformance
from gridwright.engine.loading import watching
from gridwright.playtest.table import bot_turns


class Trap:
    """A plugin calls it. While it is set, it spins or waits."""

    def __init__(self, manner):
        self.manner, self.is_set, self.inside, self.opened = manner, True, set(), threading.Event()

    def __call__(self):
        self.inside.add(thread := threading.current_thread())
        try:
            while self.is_set and not self.opened.is_set():
                if self.manner == "waits":
                    self.opened.wait()
        finally:
            self.inside.discard(thread)


@contextmanager
def trap(monkeypatch, manner, longest=60):
    for name, seconds in [
        ("_SECONDS_BETWEEN_SAMPLES", 0.01),
        ("_SECONDS_TO_NOTICE", 0.04),
        ("SECONDS_OF_PATIENCE", 0.1),
        ("LONGEST_CALL_IN_SECONDS", longest),
        ("LONGEST_THOUGHT_IN_SECONDS", longest),
    ]:
        monkeypatch.setattr(watching, name, seconds)
    monkeypatch.setattr(conformance, "LONGEST_CALL_IN_SECONDS", 0.2)
    monkeypatch.setattr(bot_turns, "_SECONDS_BETWEEN_TRIES", 0.01)
    made = Trap(manner)
    try:
        yield made
    finally:
        made.opened.set()
