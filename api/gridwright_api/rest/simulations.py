"""Routes for having bots play rule sets in the background."""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple, TypeVar

from gridwright.bots import DEFAULT_BOT
from gridwright.lab.comparison import Comparison
from gridwright.playtest.answers import simulate
from gridwright.playtest.answers.jobs import Job, Ticket
from gridwright.playtest.bench.errors import Invalid, NotFound

from .. import replies
from ..page_replies.comparisons import comparison_reply
from ..requests.simulations import NewSimulationSchema
from .asked import progress, this_request
from .blueprint import Blueprint, bench, jobs

routes = Blueprint("simulations", __name__, url_prefix="/api/simulations", description="Games played by bots")

T = TypeVar("T")


class Known(NamedTuple):
    """What a simulation has found so far."""

    comparison: Comparison
    pictured: dict[str, Any]
    """The same for the page. It is drawn between games, since the samples go on growing."""


def _known(comparison: Comparison, *, final: bool = True) -> Known:
    return Known(comparison, comparison_reply(comparison, final=final))


def reporter(job: Job, reply: Callable[[T], object]) -> simulate.Reporter[T]:
    """Until something new is known, the job keeps the result that it has."""
    return lambda done, most, known: job.report(done, most, lambda: reply(it) if (it := known()) else job.result)


def of_a_simulation(id: str) -> str:
    """The id, unless it belongs to another kind of job."""
    if not isinstance(jobs().what(id), simulate.Simulation):
        raise NotFound("there is no such simulation")
    return id


def _reply(ticket: Ticket) -> dict[str, Any]:
    status, known = ticket.status, ticket.job.result  # In this order, so that "done" never has an earlier result.
    return progress(ticket, status) | {"comparison": known.comparison if isinstance(known, Known) else None}


@routes.post("")
@routes.arguments(NewSimulationSchema, as_kwargs=True)
@routes.response(202, replies.SimulationSchema)
def start_simulation(bot: str = DEFAULT_BOT, **asked: Any) -> dict[str, Any]:
    """Have a bot play one or more rule sets. Read the simulation until its status is not `running`"""
    here, simulator = bench(), jobs().simulator
    try:
        simulation = simulate.simulation(here, bots=[bot], **asked)
    except Invalid as error:
        error.field = "bot" if error.field == "bots" else error.field
        raise

    def work(job: Job) -> Known:
        return _known(simulate.run(here, simulator, simulation, reporter(job, partial(_known, final=False))))

    return _reply(jobs().start(simulation, work, asked=this_request("compare", asked["rules"])))


@routes.get("/<string(maxlength=64):id>")
@routes.response(200, replies.SimulationSchema)
def read_simulation(id: str) -> dict[str, Any]:
    """How a simulation stands. It is forgotten when the server stops"""
    return _reply(jobs().get(of_a_simulation(id)))


@routes.delete("/<string(maxlength=64):id>")
@routes.response(200, replies.SimulationSchema)
def cancel_simulation(id: str) -> dict[str, Any]:
    """Cancel a simulation. Its games are kept, so asking for it again carries on from them"""
    return _reply(jobs().cancel(of_a_simulation(id)))
