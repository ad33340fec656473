"""Would other rules have stopped a recorded game?

The game is played again under the other rules, move for move. In a turn where the two differ, as when the game had
a re-spin and they have none, each placement is judged by itself on the board as it stood. The next turn starts afresh.
That cannot be done for cards, or for the steps of a round, so the answer stops where those would have differed.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from typing import Literal

from ...engine import (
    PASS,
    Chance,
    Decision,
    Draw,
    IllegalAction,
    Move,
    OneOf,
    Place,
    Replay,
    Rules,
    Seat,
    State,
    Step,
    counted,
    listed,
    with_hidden,
    with_layout_of,
    with_step,
)
from ..applicability import inapplicable
from ..shut_outs import Block, standing_blocks
from .block_fate import BlockFate, fate_at, fate_if_forbidden

_MOST_DICE_STATES = 2000
_PICK_FIRST = "first"
"""The verb of the chance step that picks who starts."""


@dataclass(frozen=True)
class ForbiddenMove:
    """A recorded move and the rule that it breaks. `step` counts the recorded actions before it."""

    step: int
    action: str
    reason: str
    seat: Seat | None

    @classmethod
    def of(cls, step: int, move: Move, reason: str) -> "ForbiddenMove":
        return cls(step, str(move.action), reason, move.seat)

    def described(self, names: Sequence[str]) -> str:
        """Such as "move 4 (place d1) by Blue: the shape must cover a corner"."""
        mover = "chance" if self.seat is None else names[self.seat]
        return f"move {self.step + 1} ({self.action}) by {mover}: {self.reason}"


@dataclass(frozen=True)
class Divergence:
    """The first step at which the other rules differ from the record, and a sentence on how."""

    step: int
    text: str


@dataclass(frozen=True)
class Judgement:
    outcome: Literal["allowed", "forbidden", "unknown"]
    summary: str
    """The answer, in a sentence or two. For `unknown`, it says why."""
    forbidden: ForbiddenMove | None = None
    dice: Divergence | None = None
    """The steps around the placements differ. By itself, this forbids nothing."""
    course: Divergence | None = None
    """The game would have gone another way: other turns, another end or another winner."""
    fate: BlockFate | None = None
    """What becomes of the game's first lasting block, if it has one and both rules have shut-outs."""

    @property
    def spoiled_block(self) -> Block | None:
        """The game's block, if it is no shut-out under the other rules. A similar line may still be one."""
        return self.fate.block if self.fate and self.fate.kind != "holds" else None

    @property
    def covers_placements(self) -> bool:
        """Whether the placements were judged, as they are even where a coin toss leaves the rest in doubt."""
        return self.outcome != "unknown" or self.dice is not None


def cannot_tell(because: str) -> Judgement:
    return Judgement("unknown", f"Cannot tell, because {because}.")


def judge(played: Rules, other: Rules, players: int, actions: Sequence[str], names: Sequence[str] = ()) -> Judgement:
    """Whether `other` allows a whole or partial game that was played under `played`. `names` name the seats.

    Raises `IllegalAction` if the actions are no game under `played`, and `PluginError` if a plugin fails.
    """
    game = other.rule_set.game
    if game.name != played.rule_set.game.name:
        return cannot_tell(f"those rules are for another game, {game.title}")
    if players not in other.player_counts:
        return cannot_tell(f"those rules are for {listed(other.player_counts, 'or')} players, not {players}")
    record = Replay(played, players, actions)
    with other.naming_faults():
        return _Rerun(record, other, names or [f"Player {seat + 1}" for seat in range(players)]).judgement()


class _JudgedEarly(Exception):
    """Raised to stop the replay with a judgement that no later move can change."""

    def __init__(self, judgement: Judgement) -> None:
        self.judgement = judgement


@dataclass(frozen=True)
class _Pause(Chance):
    """Holds a turn open while its moves are judged one by one. Answering it ends the turn."""

    verb = "pause"


class _Rerun:
    """A recorded game, played again under other rules."""

    def __init__(self, record: Replay, rules: Rules, names: Sequence[str]) -> None:
        self.record = record
        self.rules = rules
        self.names = names
        self.state = rules.start(len(record.state.seats))
        self.settled = self.state
        """As the last move left it, before any next round began."""
        self.turn = 0
        """The other rules' own number for the turn being judged."""
        self.dice: Divergence | None = None
        self.course: Divergence | None = None
        # These two are caused by different dice. They decide the judgement only if no placement breaks a rule.
        self.impossible_roll: ForbiddenMove | None = None
        self.doubt = ""
        self.states_after: dict[int, State] = {}
        """The other rules' state after each number of recorded actions."""

    def judgement(self) -> Judgement:
        found, players = self._judge_moves(), len(self.state.seats)
        has_no_shut_outs = any("shut_out" in inapplicable(rules, players) for rules in (self.record.rules, self.rules))
        if found.outcome == "unknown" or has_no_shut_outs or not (blocks := standing_blocks(self.record)):
            return found
        block = min(blocks, key=lambda block: block.actions)
        if found.forbidden and found.forbidden.step < block.actions:
            fate = fate_if_forbidden(block, found.forbidden.seat)
        else:
            fate = fate_at(self.rules, self.states_after.get(block.actions), block, self.names)
        return replace(found, summary=f"{found.summary} {fate.text}".strip(), fate=fate)

    def _judge_moves(self) -> Judgement:
        moves = list(enumerate(self.record.moves))
        try:
            self._set_up([(step, move) for step, move in moves if not move.before.turn])
            for turn, its_moves in groupby(moves, key=lambda numbered: numbered[1].before.turn):
                if turn:
                    self._play_turn(list(its_moves))
            self._compare_ends()
        except _JudgedEarly as early:
            return early.judgement
        return self._final_judgement()

    def _set_up(self, moves: list[tuple[int, Move]]) -> None:
        self._check_grid(moves[0][1].before if moves else self.record.state)
        for step, move in moves:
            if move.step.verb == _PICK_FIRST:
                continue
            if self.state.turn or not self._is_at_same_step(move):
                raise _JudgedEarly(
                    cannot_tell(f'those rules have another set-up, from move {step + 1} ("{move.action.verb}") on')
                )
            if reason := self._refusal(self.state, move):
                if move.seat is None:
                    raise _JudgedEarly(cannot_tell(f"those rules could not have set the game up this way: {reason}"))
                raise self._forbid(ForbiddenMove.of(step, move, reason))
            self._apply(self.state, move)
        asked, first = self.rules.step(self.state), self.record.first
        if self.state.turn or asked is None or not self.record.state.turn:
            return
        if asked.verb != _PICK_FIRST:
            raise _JudgedEarly(cannot_tell(f'those rules have another set-up, with a step for "{asked.verb}"'))
        recorded, picks = f"{_PICK_FIRST} {first}", sorted(map(str, self.rules.legal_actions(self.state)))
        self.state = self.rules.apply(self.state, recorded if recorded in picks else picks[0])

    def _check_grid(self, recorded: State) -> None:
        theirs, ours = self.state.grid, recorded.grid
        if (theirs.width, theirs.height) != (ours.width, ours.height):
            sizes = f"{theirs.width} × {theirs.height}, not {ours.width} × {ours.height}"
            raise _JudgedEarly(cannot_tell(f"those rules have another board: {sizes}"))
        if theirs != ours:
            raise _JudgedEarly(cannot_tell("those rules have a board of another shape"))

    def _play_turn(self, moves: list[tuple[int, Move]]) -> None:
        in_order = self._begin_turn(*moves[0])
        opening, in_step, by_chance = self.state if in_order else None, in_order, False
        for step, move in moves:
            by_chance |= move.seat is None
            if in_step and not self._play_as_recorded(step, move, by_chance):
                self._note_dice(step, move)
                in_step = False
            if not in_step:
                self._stop_if_dealt(step, move)
                self.state = _at_turn_of(self.state, move.before, _Pause())
                self.turn = self.state.turn
                if _is_placement(move):
                    self._judge_placement_alone(step, move, opening)
                elif _board(move.before) != _board(move.after):
                    self._copy_board(step, move, is_certain=in_order and not by_chance)
            self.states_after[step + 1] = self.state

    def _stop_if_dealt(self, step: int, move: Move) -> None:
        """For a move that the other rules do not come to. Later moves depend on a card, or on a round's own steps."""
        if not (isinstance(move.step, Draw) or move.before.owner is None):
            return
        if (owner := self.state.owner) is not None and self.state.turn != self.turn:
            self._note_turn(step, move.before, owner)
        elif self.rules.is_over(self.state):
            self._end_early(step)
        how = self.course.text if self.course else f'They have no "{move.action}" at move {step + 1}.'
        summary = f"They allow every placement up to move {step}. {how} Cannot tell how the game would have gone on."
        raise _JudgedEarly(Judgement("unknown", summary, None, None, self.course))

    def _end_early(self, step: int) -> None:
        self._note_course(step, f"The game would have ended after {counted(step, 'move')}: {self._result()}.")
        raise _JudgedEarly(self._final_judgement())

    def _begin_turn(self, step: int, move: Move) -> bool:
        """Move on to the next turn. Returns whether it is the turn that the record has."""
        self._end_turn(step, move)
        seat = move.before.owner
        assert seat is not None
        if _board(self.state) != _board(move.before):
            raise _JudgedEarly(cannot_tell(f"under those rules the board would have been another by move {step + 1}"))
        is_over = self.rules.is_over(self.state)
        if is_over and not all(self.rules.is_blocked(self.state, other) for other in self.state.seats):
            self._end_early(step)
        # If the other rules would skip this seat, a placement by it is refused later, and nothing else matters.
        owner = self.state.owner
        if owner is None and not is_over:  # They skip it, and a new round has begun, which may have cleared the cards.
            self.state = self.settled
        if owner not in (seat, None) and not self.rules.is_blocked(self.state, seat):
            self._note_turn(step, move.before, owner)
        return owner == seat

    def _end_turn(self, step: int, upcoming: Move | None) -> None:
        """End the turn, as the record has. Also skip turns in which a blocked seat has only an optional step."""
        for _ in range(len(self.state.seats) + 1):
            if (seat := self.state.owner) is None:
                return
            is_idle = self.rules.is_blocked(self.state, seat) and not (upcoming and upcoming.before.owner == seat)
            if self.state.turn != self.turn and not (is_idle and self._is_optional()):
                break
            if not isinstance(self.rules.step(self.state), _Pause):
                self._note_dice(step, None)
            self.state = self.rules.apply(_at_turn_of(self.state, self.state, _Pause()), _Pause.verb)
        self.turn = self.state.turn

    def _play_as_recorded(self, step: int, move: Move, by_chance: bool) -> bool:
        """Play a move just as it was recorded. Returns False if the other rules have come to another step."""
        while not self._is_at_same_step(move) and self._is_optional() and self.state.turn == self.turn:
            self._note_dice(step, None)
            self.state = self.rules.apply(self.state, self.rules.question(self.state).step.verb)
        asked = self.rules.step(self.state)
        if self.state.turn != self.turn or not self._is_at_same_step(move):
            return False
        if by_chance and isinstance(asked, Place) and isinstance(move.step, Place) and asked.size != move.step.size:
            return False
        if reason := self._refusal(self.state, move):
            if move.seat is None or move.action.verb not in (move.step.verb, PASS):
                return False
            raise self._forbid(ForbiddenMove.of(step, move, reason))
        self._play(step, move, self.state)
        return True

    def _judge_placement_alone(self, step: int, move: Move, opening: State | None) -> None:
        """Judge a placement as if the dice had asked for just its size."""
        asked = move.step
        assert isinstance(asked, Place)
        size = _placed(self.record.rules, move.before, move).bit_count()
        state = _at_turn_of(
            self.state, move.before, Place(asked.seat, size) if asked.size and asked.verb == Place.verb else asked
        )
        if reason := self._refusal(state, move):
            raise self._forbid(ForbiddenMove.of(step, move, reason))
        if opening is not None and not self.impossible_roll and not self._some_roll_allows(opening, move):
            reason = f"no roll of the dice lets a player place {counted(size, 'cell')} here"
            self.impossible_roll = ForbiddenMove.of(step, move, reason)
        self._play(step, move, state.then(_Pause()))

    def _some_roll_allows(self, opening: State, move: Move) -> bool:
        """Whether any roll of this turn's dice allows the placement. True too if there are too many to try."""
        first_step = self.rules.step(opening)
        assert first_step is not None
        # A toss may have changed the board since, so the turn's first step is asked afresh, or skipped.
        paused = with_step(with_layout_of(opening, self.state), _Pause()).then(first_step)
        start = self.rules.apply(paused, _Pause.verb)
        if start.owner != opening.owner:
            return True
        waiting, seen = [start], {start}
        while waiting and len(seen) < _MOST_DICE_STATES:
            state = waiting.pop()
            question = self.rules.question(state)
            if isinstance(question.step, Place) and not self._refusal(state, move):
                return True
            if isinstance(question.step, Chance) and not isinstance(question.choices, OneOf):
                return True
            for after in self._next_in_turn(state):
                if after not in seen:
                    seen.add(after)
                    waiting.append(after)
        return bool(waiting)

    def _next_in_turn(self, state: State) -> Iterator[State]:
        question = self.rules.question(state)
        for action in question.actions() if isinstance(question.choices, OneOf) else question.extra_actions():
            after = self.rules.apply(state, action)
            if after.turn == state.turn and not self.rules.is_over(after) and _board(after) == _board(state):
                yield after

    def _copy_board(self, step: int, move: Move, is_certain: bool) -> None:
        """Copy the board from after a move that the other rules do not offer. If `is_certain`, forbid the move."""
        if is_certain:
            reason = f'these rules offer no "{move.action.verb}" here'
            raise self._forbid(ForbiddenMove.of(step, move, reason))
        self._note_dice(step, move)
        if move.after.pieces != move.before.pieces or move.after.barred != move.before.barred:
            self.doubt = self.doubt or f"move {step + 1} ({move.action}) changed the board in a way that they do not"
        state = self.state.give(self.state.grid.cells, None).bar(move.after.barred)
        for seat, cells in enumerate(move.after.pieces):
            state = state.give(cells, seat)
        for seat in move.after.retired:
            state = state.retire(seat)
        self.state = self.settled = state

    def _play(self, step: int, move: Move, state: State) -> None:
        if _placed(self.rules, state, move) != _placed(self.record.rules, move.before, move):
            raise _JudgedEarly(
                cannot_tell(f"under those rules move {step + 1} ({move.action}) would cover other cells")
            )
        self._apply(state, move)

    def _apply(self, state: State, move: Move) -> None:
        self.settled = self.rules.settled(state, str(move.action))
        self.state = self.rules.apply(state, str(move.action))

    def _compare_ends(self) -> None:
        played, last, step = self.record.rules, self.record.state, len(self.record.moves)
        if not step or not last.turn:
            return
        if played.is_over(last) or last.turn != self.record.moves[-1].before.turn:
            self._end_turn(step, None)
        is_over = self.rules.is_over(self.state)
        if is_over and not played.is_over(last):
            self._note_course(step, f"The game would have ended after {counted(step, 'move')}: {self._result()}.")
        for seat in last.seats:
            if not is_over and played.is_blocked(last, seat) and not self.rules.is_blocked(self.state, seat):
                self._note_turn(step, last, seat)
        if played.is_over(last) and not is_over:
            self._note_course(step, "The game would have gone on after the last move.")
        elif played.is_over(last) and self.rules.winners(self.state) != played.winners(last):
            self._note_course(step, f"The result would have been another: {self._result()}.")

    def _is_at_same_step(self, move: Move) -> bool:
        asked = self.rules.step(self.state)
        return asked is not None and asked.verb == move.step.verb and self.rules.to_move(self.state) == move.seat

    def _is_optional(self) -> bool:
        """Whether the step at hand only offers something that a seat may decline."""
        asked = self.rules.step(self.state)
        if not isinstance(asked, Decision):
            return False
        choices = self.rules.question(self.state).choices
        return isinstance(choices, OneOf) and choices.values == ((),)

    def _refusal(self, state: State, move: Move) -> str | None:
        try:
            self.rules.question(state).read(str(move.action))
        except IllegalAction as error:
            return str(error)
        return None

    def _note_dice(self, step: int, move: Move | None) -> None:
        """Record that the steps differ: the other rules lack `move` or, if it is None, have an extra step."""
        asked = self.rules.step(self.state)
        if move and not _is_placement(move):
            how = f'they have no "{move.action}" at move {step + 1}'
        elif asked is None or isinstance(asked, Place):
            how = f"they would have asked for another shape at move {step + 1}"
        else:
            how = f'they have a step before move {step + 1} that this game had not ("{asked.prompt or asked.verb}")'
        text = f"The dice or other steps differ: {how}. Each placement was judged on the board as it stood."
        self.dice = self.dice or Divergence(step, text)

    def _note_turn(self, step: int, recorded: State, seat: Seat) -> None:
        if self.record.rules.is_blocked(recorded, seat):
            self._note_course(step, f"{self.names[seat]} would not have been blocked after move {step}.")
        else:
            self._note_course(step, f"It would have been {self.names[seat]}'s turn at move {step + 1}.")

    def _note_course(self, step: int, text: str) -> None:
        self.course = self.course or Divergence(step, text)

    def _result(self) -> str:
        winners = self.rules.winners(self.state)
        if not winners:
            return "nobody wins"
        if len(winners) == len(self.state.seats) and len(self.state.sides) > 1:
            return "a draw"
        return f"{listed(self.names[seat] for seat in winners)} win{'s' if len(winners) == 1 else ''}"

    def _forbid(self, forbidden: ForbiddenMove) -> _JudgedEarly:
        summary = f"They forbid {forbidden.described(self.names)}."
        return _JudgedEarly(Judgement("forbidden", summary, forbidden, self.dice, self.course))

    def _final_judgement(self) -> Judgement:
        """The judgement when every placement was legal on its board.

        It is `forbidden` if no roll allows one of them, `unknown` if the board changed in a way that the other rules
        lack, and otherwise `allowed`.
        """
        if self.impossible_roll:
            return self._forbid(self.impossible_roll).judgement
        if self.doubt:
            summary = f"They allow every placement. Cannot tell how the game would have gone, because {self.doubt}."
            return Judgement("unknown", summary, None, self.dice, self.course)
        allowed = f"They allow every {'placement' if self.dice else 'move'}"
        summary = f"{allowed}, but not the same game. {self.course.text}" if self.course else f"{allowed}."
        return Judgement("allowed", summary, None, self.dice, self.course)


def _at_turn_of(state: State, moment: State, step: Step) -> State:
    """The layout of `state`, at the turn and round of `moment`, with only `step` left in that turn."""
    return with_step(with_layout_of(with_hidden(moment, None), state), step).end_turn()


def _is_placement(move: Move) -> bool:
    return isinstance(move.step, Place) and move.action.verb == move.step.verb


def _board(state: State) -> object:
    return state.pieces, state.barred, state.retired


def _placed(rules: Rules, state: State, move: Move) -> int:
    """The empty cells that a move fills."""
    return state.empty & ~rules.preview(state, str(move.action)).empty
