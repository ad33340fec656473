"""The page's routes for listing, following and cancelling jobs."""

from typing import Any

from gridwright.playtest.answers.jobs import Asked, Job

from ..asked import job_reply, progress
from ..blueprint import Blueprint, jobs

routes = Blueprint("jobs", __name__, url_prefix="/_")


@routes.get("/jobs")
def list_jobs() -> list[dict[str, Any]]:
    return [_list_entry(job, job.asked) for job in jobs().listed() if job.asked]


@routes.get("/jobs/<job_id>/request")
def read_request(job_id: str) -> dict[str, Any]:
    """What a job was asked, for filling its form."""
    asked = jobs().get(job_id).asked
    return {"kind": asked and asked.kind, "request": asked and asked.request}


@routes.get("/jobs/<job_id>")
def watch(job_id: str) -> dict[str, Any]:
    return job_reply(jobs().get(job_id))


@routes.delete("/jobs/<job_id>")
def cancel(job_id: str) -> dict[str, Any]:
    return progress(jobs().cancel(job_id))


@routes.post("/jobs/<job_id>/drop")
def drop(job_id: str) -> dict[str, Any]:
    """Cancel a job for one window. Any other that is following it starts it again."""
    return progress(jobs().cancel(job_id, dropped=True))


def _list_entry(job: Job, asked: Asked) -> dict[str, Any]:
    """A question's request may be long, so it comes only with the question itself."""
    entry = progress(job)
    return entry | {
        "kind": asked.kind,
        "rules": [{"reference": reference, "label": label} for reference, label in asked.rules.items()],
        "asked_at": asked.at.isoformat(),
        "outcome": asked.outcome(job.result) if asked.outcome and entry["status"] == "done" else None,
        "request": None if job.is_question else asked.request,
    }
