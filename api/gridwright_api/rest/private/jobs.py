"""The page's routes for listing, following and cancelling jobs."""

from typing import Any

from gridwright.playtest.answers.jobs import Asked, Ticket

from ..asked import job_reply, progress
from ..blueprint import Blueprint, jobs

routes = Blueprint("jobs", __name__, url_prefix="/_")


@routes.get("/jobs")
def list_jobs() -> list[dict[str, Any]]:
    return [_list_entry(it, it.asked) for it in jobs().listed() if it.asked]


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
    return job_reply(jobs().cancel(job_id))


def _list_entry(ticket: Ticket, asked: Asked) -> dict[str, Any]:
    """A question's request may be long, so it comes only with the question itself."""
    status = ticket.job.status
    return progress(ticket, status) | {
        "kind": asked.kind,
        "rules": [{"reference": reference, "label": label} for reference, label in asked.rules.items()],
        "asked_at": asked.at.isoformat(),
        "outcome": asked.outcome(ticket.job.result) if asked.outcome and status == "done" else None,
        "request": None if ticket.is_question else asked.request,
    }
