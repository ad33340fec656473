"""A writer waits for as long as the one who has the lock is getting on, and no longer."""

import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from gridwright.journal import database
from gridwright.journal.database import JournalError
from gridwright.journal.journal import Journal
from gridwright.journal.records import Tweak

PATIENCE = 1


@pytest.fixture
def journals(tmp_path, monkeypatch):
    """Two that share nothing but the file, as two programs do."""
    monkeypatch.setattr(database, "_SECONDS_TO_WAIT_FOR_A_WRITER", PATIENCE)
    monkeypatch.setattr(database, "_SECONDS_BETWEEN_SIGNS_OF_PROGRESS", 0)
    with closing(Journal(tmp_path / "j.db")) as first, closing(Journal(tmp_path / "j.db")) as second:
        yield first, second


def test_a_write_outwaits_a_long_one_that_is_getting_on(journals):
    holder, waiter = journals
    with ThreadPoolExecutor() as threads, holder.writing():
        waiting, end = threads.submit(waiter.put_tweak, Tweak("b", "Second")), time.monotonic() + 2.5 * PATIENCE
        while time.monotonic() < end:
            holder.put_tweak(Tweak("a", "First"))
            time.sleep(0.01)
    waiting.result()
    assert [it.text for it in holder.tweaks()] == ["First", "Second"]


def test_a_write_gives_up_on_one_that_has_stopped(journals):
    holder, waiter = journals
    with holder.writing():
        holder.put_tweak(Tweak("a", "First"))
        with pytest.raises(JournalError, match="another program"):
            waiter.put_tweak(Tweak("b", "Second"))


def test_a_rehearsal_keeps_nobody_waiting_and_leaves_nothing(journals):
    holder, other = journals
    holder.put_tweak(Tweak("a", "Before"))
    with holder.rehearsing():
        holder.put_tweak(Tweak("b", "Rehearsed"))
        other.put_tweak(Tweak("c", "Meanwhile"))
        assert [it.text for it in holder.tweaks()] == ["Before", "Rehearsed"]
    assert [it.text for it in holder.tweaks()] == ["Before", "Meanwhile"]
