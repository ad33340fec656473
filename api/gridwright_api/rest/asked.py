"""What has been asked of the bots: starting a question, and saying how each job stands."""

from collections.abc import Callable, Iterable
from typing import Any

from flask import request

from gridwright.playtest.answers.jobs import Asked, Job
from gridwright.playtest.bench.errors import invalid_field
from gridwright.playtest.bench.rule_labels import Labels

from .blueprint import bench, jobs


def progress(job: Job) -> dict[str, Any]:
    """Call this before reading the result, so that "done" never comes with an earlier result."""
    return {"id": job.id, "status": job.status, "done": job.done, "planned": job.planned, "error": job.error}


def job_reply(job: Job) -> dict[str, Any]:
    return progress(job) | {"result": job.result, "dropped": job.is_dropped}


def this_request(kind: str, rules: Iterable[str], outcome: Callable[[Any], str] | None = None) -> Asked:
    """`rules` are references to the rule sets that it is about."""
    label = Labels(bench())
    with invalid_field("rules"):
        return Asked(kind, {it: label(bench().snapshot(it)) for it in rules}, request.json, outcome)


def start_question(
    kind: str, rules: Iterable[str], work: Callable[[Job], object], outcome: Callable[[Any], str]
) -> dict[str, Any]:
    """Start a job whose answer stays on the list. `outcome` puts what `work` gives in one line."""
    return job_reply(jobs().start((kind, request.json), work, this_request(kind, rules, outcome)))
