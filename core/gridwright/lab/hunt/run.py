"""Hunting a rule set for shut-outs: the quickest that can happen, and how often one does."""

from __future__ import annotations

from dataclasses import dataclass, replace
from random import Random

from ...bots import DEFAULT_BOT
from ...bots.blocker import Blocker
from ...engine import Replay, Rules, bot_action, counted, make_bot
from ..probes import PROBES
from ..sample import Sample
from ..shut_outs import shut_outs
from ..simulation.plan import Plan, play
from ..simulation.simulator import Progress, Simulator
from ..statistics import Figure, figure
from .beam import Line, line_to_shut_out
from .search import QuickestLines, quickest_lines
from .wall_ins import known_wall_in, record_wall_in

SECONDS = 10
MOST_SECONDS = 3600
GAMES = 200
BOTS = (Blocker.name, DEFAULT_BOT)
_IN_PLAY = ("shuts_out", "shuts_out_quickly", "turns_to_shut_out")
_SHARE_FOR_GAMES = 0.2
_SEEDS_TO_TRY = 5


@dataclass(frozen=True)
class Hunt:
    rules: str
    label: str
    players: int
    turns: int | None
    actions: list[str] | None
    blocker: int | None
    victim: int | None
    needs_poor_choices: bool | None
    """Whether no line as quick was found with the default bot choosing for the victim."""
    defended_turns: int | None
    defended_actions: list[str] | None
    in_play: dict[str, Figure]
    summary: list[str]


def hunt(simulator: Simulator, progress: Progress, rules: Rules, label: str, plan: Plan, seconds: float) -> Hunt:
    """`plan` is for `BOTS`, whose games show how often a shut-out comes in play."""
    plan = replace(plan, probes=_IN_PLAY)
    (sample,) = simulator.run_with([plan], lambda done, of: progress(_SHARE_FOR_GAMES * done / of, 1))

    def searching(done: float, of: float) -> None:
        progress(_SHARE_FOR_GAMES + (1 - _SHARE_FOR_GAMES) * done / of, 1)

    lines = quickest_lines(simulator.workers, plan, seconds, searching, known=_quickest_in_play(plan, rules, sample))
    line, defended = lines.quickest, lines.defended
    # A hunt that was cut short may improve on a brief one, but must not stand in for it.
    if seconds >= SECONDS or known_wall_in(simulator.results, rules, plan.players):
        record_wall_in(simulator.results, rules, plan.players, lines)
    turns, actions, blocker, victim = line or (None,) * 4
    return Hunt(
        rules.spec,
        label,
        plan.players,
        turns,
        actions,
        blocker,
        victim,
        None if line is None else line is not defended,
        defended.turns if defended else None,
        defended.actions if defended else None,
        {name: figure(PROBES[name], sample.tally(name)) for name in _IN_PLAY},
        _summary(rules, plan.players, lines),
    )


def _quickest_in_play(plan: Plan, rules: Rules, sample: Sample) -> Line | None:
    """The blocker bot's quickest shut-out, unless its victim had a way out that happened to fail."""
    if not sample.counts.shut_out:
        return None
    game = play(plan, rules, number := sample.counts.shut_out[1])
    found = min((it for it in shut_outs(game) if plan.seated(number)[it.blocker] == 0), key=lambda it: it.turns)
    return line_to_shut_out(rules, plan.players, game.actions[: found.actions], found.victim)


def _summary(rules: Rules, players: int, lines: QuickestLines) -> list[str]:
    line, defended = lines.quickest, lines.defended
    if line is None:
        return ["None found.", "That does not show that a shut-out is impossible: a longer search may find one."]
    found = f"Player {line.blocker + 1} can shut out Player {line.victim + 1} in {counted(line.turns, 'turn')}."
    if line is defended:
        return [
            found,
            f"The victim plays as the {DEFAULT_BOT} bot does, which may take risks that a person would not. "
            "Any luck may go against them every time.",
        ]
    otherwise = f"the quickest found takes {counted(defended.turns, 'turn')}" if defended else "none was found"
    return [
        found,
        f"This line depends on the victim's own poor choices{_first_poor_choice(rules, players, line)}.",
        f"With the {DEFAULT_BOT} bot choosing for the victim, {otherwise}.",
    ]


def _first_poor_choice(rules: Rules, players: int, line: Line) -> str:
    bot = make_bot(DEFAULT_BOT, rules.registry)
    for move in Replay(rules, players, line.actions).moves:
        if move.seat == line.victim:
            better = [bot_action(bot, rules, move.before, Random(seed)) for seed in range(_SEEDS_TO_TRY)]
            if move.action not in better:
                return f', such as "{move.action}" where {DEFAULT_BOT} plays "{better[0]}"'
    return ""
