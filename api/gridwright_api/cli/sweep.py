"""`gridwright sweep`."""

from typing import Any

import click

from gridwright.engine import listed
from gridwright.lab.formatting import estimate_text, miss_text
from gridwright.lab.sweep import run as sweeping
from gridwright.lab.sweep import suggest as suggesting
from gridwright.lab.sweep.suggestions import Suggestions
from gridwright.playtest.answers import questions
from gridwright.playtest.bench.bench import Bench
from gridwright.playtest.rules import rule_sets

from .. import replies
from ..requests.rule_sets import NewRuleSetSchema
from ..requests.simulations import SweepSchema
from .bot_games import games_options, players_option, simulator
from .figures import unfinished_note
from .lines import watch_address
from .rules import tell_saved
from .shell import given, json_option, plain, progress_bar, show, show_json, show_verbatim, table, tell, with_bench
from .versions import show_versions


@click.command()
@click.argument("spec")
@click.option(
    "--toggle",
    "toggles",
    multiple=True,
    metavar="VARIANT",
    help="Try it on and off. By default, all of them: if they are too many, alone and then the best together.",
)
@click.option("--range", "ranges", multiple=True, metavar="KEY=LOW..HIGH", help="Try each value of an option.")
@click.option(
    "--target",
    "targets",
    multiple=True,
    metavar="METRIC=VALUE",
    help="By default: a fair first mover, no shut-outs and no dead turns, where those apply.",
)
@click.option(
    "--suggest",
    is_flag=True,
    help=f"Suggest a fix: try single rules made from patterns, and each switch. --games is then {suggesting.GAMES}.",
)
@click.option("--bot", "bots", multiple=True, help="By default, steady.")
@players_option
@games_options(sweeping.GAMES)
@click.option("--save", metavar="NAME", help="Save the best rules under this name.")
@json_option
@with_bench
def sweep(
    bench: Bench,
    spec: str,
    save: str | None,
    jobs: int | None,
    scheduler: str | None,
    as_json: bool,
    **options: Any,
) -> None:
    """Which rules come closest to what we want? Try combinations against targets.

    Its winners are hunted for a quick shut-out, and checked against stronger play.
    If it is interrupted, the same command takes up where it stopped.
    """
    lists = {name: list(options[name]) or None for name in ("toggles", "ranges", "targets", "bots")}
    asked = given(SweepSchema(), rules=spec, **options | lists)
    prepared = questions.suggest(bench, **asked) if asked.pop("suggest") else questions.sweep(bench, **asked)
    if save is not None:
        name = given(NewRuleSetSchema(), name=save, rules=spec)["name"]
        rule_sets.free_slug(bench, bench.snapshot(spec).game, name)
    try:
        with progress_bar("Playing") as advance:
            swept = prepared.run(simulator(bench, jobs, scheduler), advance)
    except KeyboardInterrupt:
        tell("The games so far are kept. The same command takes up from here.")
        raise
    if as_json:
        show_json(replies.SweptSchema(), swept)
    elif isinstance(swept, Suggestions):
        _show_suggestions(swept)
    else:
        _show_sweep(swept)
    if save is not None and not swept.winners:
        tell("There is no suggestion, so nothing was saved.")
    elif save is not None:
        best = swept.winners[0]
        named = given(NewRuleSetSchema(), name=save, rules=best.reference, note=swept.origin_of(1))
        saved = rule_sets.save(bench, **named)
        tell_saved(bench, saved)
        if best.hunt and best.hunt.turns:
            tell(best.hunt.sentence)
        if best.stronger and best.stronger.depends_on_skill:
            tell(best.stronger.sentence)


def _show_suggestions(found: Suggestions) -> None:
    headline, *notes = found.summary
    show(plain(headline, "bold"), "", plain(f"{found.table.letters[0]}  {found.start.label}", "bold"))
    for letter, fix in zip(found.table.letters[1:], found.winners, strict=False):
        show("", plain(f"{letter}  {fix.rule}", "bold"), plain(f"   {fix.cures} {fix.costs}"))
        if fix.hunt and fix.hunt.turns:
            show(plain(f"   {fix.hunt.sentence}"))
        show_verbatim(f"   {fix.rules}")
    show_versions(found.table)
    show("", plain(" ".join([*notes, found.method]), "dim"))


def _show_sweep(swept: sweeping.SweepResult) -> None:
    metrics = {target.metric.name: target.metric for target in swept.targets}
    titles = [metric.title for metric in metrics.values()]
    bots = listed(dict.fromkeys(swept.bots))
    show(
        f"{swept.combinations:,} combinations were played by {bots}, and {swept.skipped:,} that conflict were skipped."
    )
    rules = table("Each rule's own effect", *titles)
    for edit in dict.fromkeys(it.edit for it in swept.effects):
        own = [it for it in swept.effects if it.edit == edit]
        cells = (
            plain(estimate_text(metrics[it.metric], it, signed=True), "bold" if it.verdict == "differs" else "dim")
            for it in own
        )
        rules.add_row(plain(own[0].title), *cells)
    show("", rules, plain("Shares are in percentage points. An interval that holds zero shows no clear effect.", "dim"))
    show("", *(plain(line, "bold") for line in swept.summary))
    show("", plain(f"The best, measured again on {swept.start.n:,} fresh games each:", "bold"))
    winners = [(f"{place}. {it.changes}", it) for place, it in enumerate(swept.winners, 1)]
    for name, it in [*winners, (f"You started from {swept.start.label}", swept.start)]:
        figures = (f"{metrics[key].title} {estimate_text(metrics[key], figure)}" for key, figure in it.metrics.items())
        show(
            plain(f"{name}{unfinished_note(it.unfinished)}"),
            plain(f"   {it.rules}", "dim"),
            plain(f"   {'; '.join(figures)}" + (f"; miss {miss_text(it.miss)}" if it.miss is not None else "")),
        )
        if it.stronger:
            strong = (f"{metrics[k].title} {estimate_text(metrics[k], v)}" for k, v in it.stronger.metrics.items())
            show(plain(f"   With {it.stronger.bot}: {'; '.join(strong)}"), plain(f"   {it.stronger.sentence}"))
        if it.hunt:
            show(plain(f"   {it.hunt.sentence}"))
        if it.hunt and it.hunt.actions:
            show_verbatim(f"   To watch it: {watch_address(it.rules, swept.players, it.hunt.actions)}")
    if any(it.hunt and it.hunt.actions for it in swept.winners):
        show("", plain("The links work while gridwright serve is running on its usual port.", "dim"))
    show("", plain(f"A miss of 0 meets every target ({swept.aim}), and 1 is just enough to notice.", "dim"))
