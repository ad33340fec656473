"""One search for a shut-out, in which the dice and every seat work towards it, a turn at a time."""

from __future__ import annotations

import time
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from heapq import nsmallest
from itertools import islice
from random import Random
from typing import Any, NamedTuple

from ...bots.blocking import approaching, cells_to_block, covering, is_mostly_unplayed
from ...engine import (
    MOST_ACTIONS,
    Action,
    Chance,
    GrownShapes,
    Numbers,
    Place,
    Question,
    Replay,
    Rules,
    Seat,
    State,
    bot_action,
    make_bot,
    with_step,
)
from ..shut_outs import shut_outs

_MOST_STEPS_IN_A_TURN = 30


class Line(NamedTuple):
    """The actions up to a shut-out."""

    turns: int
    actions: list[str]
    blocker: Seat
    victim: Seat


class BeamResult(NamedTuple):
    line: Line | None
    is_complete: bool
    """Whether nothing was left untried, so that a wider search could find no more."""
    is_out_of_time: bool = False


class BeamNode(NamedTuple):
    state: State
    turns: int
    """How many turns the blocker has taken, counting the current one once it has acted."""
    latest_turn: int
    """The number of the blocker's latest turn."""
    action: Action | None = None
    parent: BeamNode | None = None


@dataclass(frozen=True)
class Beam:
    players: int
    blocker: Seat
    victim: Seat
    defender: str | None
    """The bot that makes the victim's choices. With none, the victim helps."""
    width: int
    within: int
    seconds: float
    seed: str

    def __call__(self, rules: Rules) -> BeamResult:
        with rules.naming_faults():
            return _BeamSearch(self, rules).run()


class _BeamSearch:
    def __init__(self, beam: Beam, rules: Rules) -> None:
        self.beam, self.rules, self.rng = beam, rules, Random(beam.seed)
        self.deadline, self.is_complete = time.monotonic() + beam.seconds, True
        self.breadth = 6 + 2 * beam.width
        self.seen: set[object] = set()
        self.found: Line | None = None

    def run(self) -> BeamResult:
        beam = self.beam
        if self.rules.is_over(start := self.rules.start(beam.players)):
            return BeamResult(None, True)
        waiting = [BeamNode(start, 0, 0)]
        for _ in range(MOST_ACTIONS):
            layer, waiting, self.seen = self.best(waiting), [], set()
            for _ in range(_MOST_STEPS_IN_A_TURN):
                same_turn: list[BeamNode] = []
                for node in layer:
                    if time.monotonic() > self.deadline:
                        return BeamResult(None, False, is_out_of_time=True)
                    for child in self.children(node):
                        (same_turn if child.state.turn == node.state.turn else waiting).append(child)
                    if self.found:
                        return BeamResult(self.found, False)
                    if len(waiting) > 50 * beam.width:
                        waiting = self.best(waiting)
                if not (layer := self.best(same_turn)):
                    break
            if not waiting:
                break
        return BeamResult(None, self.is_complete and not layer and not waiting)

    def best(self, nodes: list[BeamNode]) -> list[BeamNode]:
        """The nodes to search on from: the nearest to a block, and some at random, since that estimate is rough."""
        beam, rng = self.beam, self.rng
        if len(nodes) <= beam.width:
            return nodes
        self.is_complete = False
        rng.shuffle(nodes)
        at_random = beam.width // 4 if nodes[0].state.placed else 3 * beam.width // 4

        def distance(node: BeamNode) -> float:
            return cells_to_block(self.rules, node.state, beam.blocker, beam.victim) + rng.random()

        return nodes[:at_random] + nsmallest(beam.width - at_random, nodes[at_random:], distance)

    def children(self, node: BeamNode, depth: int = 0) -> Iterator[BeamNode]:
        """The positions after the next decision, under each outcome of the chance steps before it."""
        rules, beam, state = self.rules, self.beam, node.state
        is_new_turn = state.owner == beam.blocker and state.turn != node.latest_turn
        turns, latest_turn = (node.turns + 1, state.turn) if is_new_turn else (node.turns, node.latest_turn)
        if turns > beam.within:
            return
        question = rules.question(state)
        was_free = state.turn and not rules.is_blocked(state, beam.victim)
        for action in self.actions(state, question):
            if self.found:
                return
            if (after := rules.apply(state, action)) in self.seen:
                continue
            self.seen.add(after)
            child = BeamNode(after, turns, latest_turn, action, node)
            if after.turn and not is_mostly_unplayed(rules, after, beam.victim):
                continue
            if was_free and rules.is_blocked(after, beam.victim) and rules.to_move(state) == beam.blocker:
                self.found = self.confirmed_line(child)
            if rules.is_over(after) or beam.victim in after.retired:
                continue
            if after.turn and after.turn != state.turn and self.is_dead_end(child):
                continue
            if isinstance(question.step, Chance) and after.turn == state.turn > 0 and depth < _MOST_STEPS_IN_A_TURN:
                yield from self.children(child, depth + 1)
            else:
                yield child

    def is_dead_end(self, node: BeamNode) -> bool:
        """The blocker's turns are used up, or the victim has walled itself in."""
        state, beam = node.state, self.beam
        is_out_of_turns = node.turns == beam.within and state.owner == beam.blocker
        return is_out_of_turns or (self.rules.is_blocked(state, beam.victim) and state.owner != beam.victim)

    def actions(self, state: State, question: Question) -> Iterator[Action]:
        rules, beam, step = self.rules, self.beam, question.step
        if beam.defender and rules.to_move(state) == beam.victim:
            self.is_complete &= len(list(islice(question.actions(), 2))) == 1
            yield bot_action(make_bot(beam.defender, rules.registry), rules, state, self.rng)
            return
        yield from question.extra_actions()
        if question.must_pass():
            yield question.answer(None)
        if isinstance(step, Place):  # Two ways to the same roll lead to the same placements.
            asked = (step.seat, step.size, step.or_fewer, type(step).play, with_step(state, None))
            if asked in self.seen:
                return
            self.seen.add(asked)
        yield from map(question.answer, self.choices(state, question))

    def choices(self, state: State, question: Question) -> Iterable[Any]:
        choices, breadth, rng = question.choices, self.breadth, self.rng
        most = 2 * breadth if isinstance(choices, GrownShapes) or not state.turn else 40 * breadth
        if len(few := list(islice(choices, most + 1))) <= most:
            return few
        self.is_complete = False
        picked = [choices.sample(rng) for _ in range(breadth)]
        if isinstance(choices, Numbers):  # Chance seldom draws them all alike, or all at one end.
            values = [choices.low, choices.high, *(rng.randint(choices.low, choices.high) for _ in range(breadth // 2))]
            picked += [(value,) * choices.count for value in values]
        elif isinstance(choices, GrownShapes) and self.rules.to_move(state) == self.beam.blocker:
            wanted = self.rules.room(state, self.beam.victim).anchors
            picked = [
                *filter(None, [covering(choices, wanted)]),
                *approaching(choices, wanted, state.empty, breadth, rng),
                *picked,
            ]
        return dict.fromkeys(picked)

    def confirmed_line(self, node: BeamNode) -> Line | None:
        """The line to this block, if it is a shut-out."""
        actions: list[str] = []
        while node.parent:
            actions, node = [str(node.action), *actions], node.parent
        return line_to_shut_out(self.rules, self.beam.players, actions, self.beam.victim)


def line_to_shut_out(rules: Rules, players: int, actions: list[str], victim: Seat) -> Line | None:
    """These actions as a line, if the last of them shuts the victim out."""
    for block in shut_outs(Replay(rules, players, actions)):
        if (block.victim, block.actions) == (victim, len(actions)):
            return Line(block.turns, actions, block.blocker, victim)
    return None
