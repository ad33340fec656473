"""`gridwright review`."""

from collections.abc import Sequence

import click

from gridwright.journal.records import Session
from gridwright.lab.formatting import percent
from gridwright.lab.hunt.similar import SimilarLine
from gridwright.lab.review.other_rules import Judgement
from gridwright.lab.review.run import Review
from gridwright.playtest.answers.review import review as review_session
from gridwright.playtest.answers.review import reviewable, similar_under, under_other_rules
from gridwright.playtest.bench.bench import Bench
from gridwright.playtest.bench.rule_labels import Labels
from gridwright.playtest.sessions.result_words import seat_names, side_name

from .. import replies
from ..review_words import better_text, no_turning_points, turning_point_text
from .bot_games import jobs_option, simulator
from .lines import show_line
from .shell import json_option, plain, progress_bar, show, show_json, table, tell, with_existing_bench

_LARGEST_ID = 10**18


@click.command()
@click.argument("session_id", metavar="ID", type=click.IntRange(0, _LARGEST_ID))
@click.option("--rules", metavar="SPEC", help="Would these rules have stopped the game?")
@jobs_option
@json_option
@with_existing_bench
def review(bench: Bench, session_id: int, rules: str | None, jobs: int | None, as_json: bool) -> None:
    """Where did one game turn, and would other rules have stopped it?"""
    session, workers = reviewable(bench, session_id), simulator(bench, jobs).workers
    names = seat_names(session)
    with progress_bar("Reviewing") as advance:
        judged = None if rules is None else under_other_rules(bench, workers, advance, session, rules, names)
        if as_json and judged and not judged.covers_placements:
            raise click.ClickException(judged.summary)  # A `forbidden` of null would pass for "allowed".
        found = review_session(bench, workers, advance, session)
        similar = similar_under(bench, workers, lambda: None, session, rules, judged) if rules and judged else None
    if as_json:
        if judged:
            for remark in _remarks(judged, similar):
                tell(remark)
        return show_json(replies.ReviewSchema(), vars(found) | {"forbidden": judged and judged.forbidden})
    show(plain(f"Session {session.id}: {Labels(bench)(session.snapshot)}", "bold"))
    _show_review(found, session, names)
    if rules and judged:
        show("", plain(f"Under {Labels(bench)(bench.snapshot(rules))}", "bold"), *_remarks(judged, similar))
    if similar and similar.actions:
        show_line(bench.rules(similar.rules), similar.players, similar.actions)
    return None


def _show_review(found: Review, session: Session, names: Sequence[str]) -> None:
    rows = table("Move", *(side_name(side, names) for side in found.sides), "", "After")
    for it in found.chances:
        shares = [percent(it.wins[side[0]]) for side in found.sides]
        after = session.actions[it.step - 1] if it.step else "the start"
        rows.add_row(str(it.step), *shares, "exact" if it.exact else "", plain(after))
    if found.chances:
        show("", rows, "")
    show(*found.summary)
    if found.turning_points:
        show("", plain("Turning points", "bold"))
    for point in found.turning_points:
        said = [f"{point.cause.capitalize()}.", turning_point_text(point, found, names), better_text(point)]
        show(" ".join(filter(None, said)))
    if none := no_turning_points(found):
        show(none)


def _remarks(judged: Judgement, similar: SimilarLine | None) -> list[str]:
    return [judged.summary, *([judged.dice.text] if judged.dice else []), *([similar.sentence] if similar else [])]
