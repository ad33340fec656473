"""Looking at one session again. The lab does the work; this looks up the session and the rules."""

from collections.abc import Callable, Sequence

from ...bots import DEFAULT_BOT
from ...engine import RulesError, listed, quoted
from ...journal.records import Session
from ...lab.hunt.similar import SimilarLine, similar_line
from ...lab.review.other_rules import Judgement, cannot_tell
from ...lab.review.run import Review, Reviewer
from ...lab.simulation.plan import plan_for
from ...lab.simulation.simulator import Progress
from ...lab.simulation.workers import Workers
from ..bench.bench import Bench
from ..bench.errors import Invalid, invalid_field
from ..table.play import replay_of

MOST_MOVES = 1000


def reviewable(bench: Bench, session_id: int) -> Session:
    """Refuses a session that has no moves to look at, or too many, or whose plugins have gone."""
    session = bench.session(session_id)
    if len(session.actions) > MOST_MOVES:
        raise Invalid("id", f"session {session.id} has {len(session.actions):,} moves; a review takes {MOST_MOVES:,}")
    replay_of(bench, session)
    return session


def review(bench: Bench, workers: Workers, progress: Progress, session: Session) -> Review:
    return _reviewer(bench, workers, progress, session).review()


def under_other_rules(
    bench: Bench, workers: Workers, progress: Progress, session: Session, rules: str, names: Sequence[str]
) -> Judgement:
    """Whether the rules with this reference would have stopped the game. `names` are what to call its seats."""
    with invalid_field("rules"):
        other = bench.reworded(bench.snapshot(rules))
    if other.game != session.snapshot.game:
        return cannot_tell(f"those rules are for another game, {other.title}")
    if other.paper:
        return cannot_tell("those rules exist only on paper")
    if other.tweaks:
        return cannot_tell(f"there is no code for {listed(quoted(it.text, 120) for it in other.tweaks)}")
    try:
        loaded = bench.rules_of(other)
    except RulesError as error:
        return cannot_tell(f"the installed plugins cannot play those rules: {error}")
    return _reviewer(bench, workers, progress, session).judgement(loaded, names)


def similar_under(
    bench: Bench, workers: Workers, while_waiting: Callable[[], None], session: Session, rules: str, judged: Judgement
) -> SimilarLine | None:
    """A brief hunt under the rules that gave this judgement; None unless they spoil a shut-out in the game."""
    if judged.spoiled_block is None:
        return None
    loaded = bench.rules_of(bench.snapshot(rules))
    return similar_line(workers, loaded, len(session.players), judged.spoiled_block, while_waiting)


def _reviewer(bench: Bench, workers: Workers, progress: Progress, session: Session) -> Reviewer:
    rules = bench.rules_of(session.snapshot)
    return Reviewer(rules, plan_for(rules, [DEFAULT_BOT], 1, len(session.players)), session.actions, workers, progress)
