"""Routes for having bots play rule sets in the background."""

from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar

from gridwright.bots import DEFAULT_BOT
from gridwright.playtest.answers import simulate
from gridwright.playtest.answers.jobs import Job
from gridwright.playtest.bench.errors import Invalid, NotFound

from .. import replies
from ..requests.simulations import NewSimulationSchema
from .asked import progress, this_request
from .blueprint import Blueprint, bench, jobs

routes = Blueprint("simulations", __name__, url_prefix="/api/simulations", description="Games played by bots")

T = TypeVar("T")


def reporter(job: Job, reply: Callable[[T], object]) -> simulate.Reporter[T]:
    """Until something new is known, the job keeps the result that it has."""
    return lambda done, most, known: job.report(
        done, most, lambda: reply(so_far) if (so_far := known()) else job.result
    )


def simulation_work(simulation: simulate.Simulation, reply: Callable[..., object]) -> Callable[[Job], object]:
    """The work of a job that plays a simulation. `reply(comparison, final=)` gives the job's result, ready for JSON."""
    here, simulator = bench(), jobs().simulator
    return lambda job: reply(simulate.run(here, simulator, simulation, reporter(job, partial(reply, final=False))))


def requested_simulation(bot: str = DEFAULT_BOT, **asked: Any) -> simulate.Simulation:
    """The simulation that a `NewSimulationSchema` describes. Raises `Invalid`, naming one of its fields."""
    try:
        return simulate.simulation(bench(), bots=[bot], **asked)
    except Invalid as error:
        error.field = "bot" if error.field == "bots" else error.field
        raise


def _find(id: str) -> Job:
    """Raises `NotFound` for another kind of job too."""
    job = jobs().get(id)
    if not isinstance(job.what, simulate.Simulation):
        raise NotFound("there is no such simulation")
    return job


def _reply(job: Job) -> dict[str, Any]:
    return progress(job) | {"comparison": job.result}


@routes.post("")
@routes.arguments(NewSimulationSchema, as_kwargs=True)
@routes.response(202, replies.SimulationSchema)
def start_simulation(**asked: Any) -> dict[str, Any]:
    """Have a bot play one or more rule sets. Read the simulation until its status is not `running`"""
    simulation, dump = requested_simulation(**asked), replies.ComparisonSchema().dump
    work = simulation_work(simulation, lambda comparison, **_: dump(comparison))

    # Each caller has a job of their own, so that cancelling it ends nobody else's.
    return _reply(jobs().start(simulation, work, this_request("compare", asked["rules"]), share=False))


@routes.get("/<string(maxlength=64):id>")
@routes.response(200, replies.SimulationSchema)
def read_simulation(id: str) -> dict[str, Any]:
    """How a simulation stands. It is forgotten when the server stops"""
    return _reply(_find(id))


@routes.delete("/<string(maxlength=64):id>")
@routes.response(200, replies.SimulationSchema)
def cancel_simulation(id: str) -> dict[str, Any]:
    """Cancel a simulation. Its games are kept, so asking for it again carries on from them"""
    return _reply(jobs().cancel(_find(id).id))
