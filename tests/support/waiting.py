"""Waiting for another thread or process, without a fixed pause."""

import time


def until(condition, seconds=60):
    """The first true value that `condition` gives."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, f"still waiting after {seconds} seconds"
        time.sleep(0.02)
    return value
