import pytest


@pytest.fixture
def no_bots(monkeypatch):
    monkeypatch.setattr("gridwright.playtest.answers.jobs.Jobs._run", lambda _, job: job.cancelled.wait())
