"""The page's routes for pinned exploits."""

from dataclasses import asdict
from typing import Any, get_args

from gridwright.journal.fields import Text, Whole, one_of
from gridwright.journal.records import LONGEST_NAME, MOST_PLAYERS, ExploitSource
from gridwright.lab.simulation.workers import Priority
from gridwright.playtest.answers import pins
from gridwright.playtest.answers.jobs import Job
from gridwright.playtest.answers.similar_lines import hunted_standings
from gridwright.playtest.bench.errors import invalid_field
from gridwright.playtest.bench.rule_labels import Labels

from ...requests.fields import line_of_actions, reference
from ...requests.rule_sets import RulesQuerySchema
from ..asked import job_reply
from ..blueprint import Blueprint, bench, jobs, parse

routes = Blueprint("pins", __name__, url_prefix="/_")


def _title() -> Text:
    return Text(LONGEST_NAME, blank=False, required=True)


def _pinned_reply(pinned: pins.Pinned) -> dict[str, Any]:
    rules = pinned.exploit.snapshot
    # A spec opens the Rules screen at the preset that these rules are nearest to.
    return {"uid": pinned.exploit.uid, "summary": pinned.summary, "rules": rules.short_spec}


def _standing_reply(standing: pins.PinStanding) -> dict[str, Any]:
    said = {name: getattr(standing, name) for name in ("origin", "status", "label", "text", "step")}
    hunt = {"is_hunting": standing.to_hunt is not None, "similar": standing.similar and asdict(standing.similar)}
    return {"uid": standing.exploit.uid, "title": standing.exploit.title, **said, **hunt}


@routes.post("/sessions/<id:id>/exploits")
@parse({"title": _title(), "step": Whole()})
def pin_session(id: int, **given: Any) -> dict[str, Any]:
    return _pinned_reply(pins.pin_session(bench(), id, **given))


@routes.get("/sessions/<id:id>/exploits")
def session_pins(id: int) -> list[dict[str, Any]]:
    exploits = pins.pinned_from(bench(), id)
    return [{"uid": exploit.uid, "title": exploit.title, "steps": len(exploit.actions)} for exploit in exploits]


@routes.post("/exploits")
@parse(
    {
        "title": _title(),
        "rules": reference(required=True),
        "players": Whole(1, MOST_PLAYERS, required=True),
        "actions": line_of_actions(),
        "source": one_of(*(it for it in get_args(ExploitSource) if it != "session"), required=True),
    }
)
def pin_line(**given: Any) -> dict[str, Any]:
    return _pinned_reply(pins.pin_line(bench(), **given))


@routes.get("/exploits")
@parse(RulesQuerySchema, location="query")
def standings(rules: str) -> list[dict[str, Any]]:
    with invalid_field("rules"):
        return [_standing_reply(it) for it in pins.standings(bench(), rules)]


@routes.post("/jobs/similar-lines")
@parse({"rules": reference(required=True)})
def start_hunting(rules: str) -> dict[str, Any]:
    """The standings again, once a similar line has been hunted for wherever `is_hunting` was true."""
    here, workers = bench(), jobs().simulator.workers
    with invalid_field("rules"):
        what = ("similar-lines", rules, pins.pinned(here, here.snapshot(rules).game))

    def work(job: Job) -> object:
        return [_standing_reply(standing) for standing in hunted_standings(here, workers, job.end_if_cancelled, rules)]

    return job_reply(jobs().start(what, work, priority=Priority.LOW))


@routes.get("/exploits/<uid>")
@parse({"rules": reference()}, location="query")
def read_exploit(uid: str, rules: str | None = None) -> dict[str, Any]:
    """An exploit to watch and, with `rules`, what those make of it."""
    exploit, label = pins.shown(bench(), uid), Labels(bench())
    with invalid_field("rules"):
        other = bench().snapshot(rules) if rules else None
    return {
        "title": exploit.title,
        "origin": pins.origin(bench(), exploit),
        "rules": exploit.snapshot.rules_id,
        "label": label(exploit.snapshot),
        "names": pins.seat_names(exploit),
        "actions": exploit.actions,
        "standing": other and _standing_reply(pins.standing(bench(), exploit, other)) | {"under": label(other)},
    }


@routes.patch("/exploits/<uid>")
@parse({"title": _title()})
def rename(uid: str, title: str) -> dict[str, str]:
    pins.rename(bench(), uid, title)
    return {"uid": uid}


@routes.delete("/exploits/<uid>")
def remove(uid: str) -> dict[str, str]:
    pins.remove(bench(), uid)
    return {"uid": uid}


@routes.post("/exploits/<uid>/restore")
def restore(uid: str) -> dict[str, str]:
    pins.restore(bench(), uid)
    return {"uid": uid}
