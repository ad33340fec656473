"""Making one answer of several plugins' answers to a hook. Where they contradict each other, both are named."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from ..errors import PluginFailed
from ..loading.wiring import Hook, Implementation, Wiring
from ..position.seating import Seat
from ..position.state import State
from ..position.steps import Board, Decision, Effect, Extra, First, Instead, Round, Step


def merged_setup(hook: Hook, seats: range) -> list[Step | Effect]:
    """The steps before the first turn. A variant may lay a board over the game's, but not over another variant's."""
    given = [(giver, step) for giver in hook.implementations for step in giver.call(seats)]
    boards = [(giver, step) for giver, step in given if giver.is_variants and isinstance(step, Board)]
    for giver, board in boards[1:]:
        if board != boards[0][1] and giver.plugin != (first := boards[0][0]).plugin:
            raise _clash(first, giver, "each lays out another board; declare that they conflict")
    return [step for _, step in given]


def merged_steps(hook: Hook, state: State, seat: Seat | None = None) -> tuple[Step | Effect, ...]:
    """A turn's steps or, with no seat, a round's, with each `Instead` carried out that matches one."""
    steps: tuple[Step | Effect, ...] = ()
    swaps: list[tuple[Implementation, Instead]] = []
    for giver in hook.implementations:
        for step in giver.call(state) if seat is None else giver.call(state, seat):
            if type(step) is Instead:
                swaps.append((giver, step))
            else:
                steps += (step,)
    return tuple([_swapped(step, swaps) for step in steps]) if swaps else steps


def _swapped(step: Step | Effect, swaps: list[tuple[Implementation, Instead]]) -> Step | Effect:
    """Swaps that keep the verb go first, so that another kind of roll can still be swapped for no roll."""
    matching = [(giver, swap) for giver, swap in swaps if isinstance(step, Step) and swap.verb == step.verb]
    if not matching:
        return step
    if len(swaps) == 1:
        return swaps[0][1].step
    rivals = [it for it in matching if getattr(it[1].step, "verb", None) == it[1].verb] or matching
    (giver, swap), *others = rivals
    for other, its in others:
        if its.step != swap.step and other.stage == giver.stage:
            advice = "declare that they conflict, or mark the one that comes first @hookimpl(tryfirst=True)"
            raise _clash(giver, other, f'each takes another step instead of "{swap.verb}"; {advice}')
    return _swapped(swap.step, [it for it in swaps if it not in rivals])


def merged_extras(hook: Hook, state: State, step: Decision) -> Sequence[Extra]:
    """What else a seat may do at a step. No verb may mean two things."""
    extras: tuple[Extra, ...] = ()
    givers: dict[str, Implementation] = {}
    for giver in hook.implementations:
        for extra in giver.call(state, step):
            if not isinstance(extra, Extra):
                raise PluginFailed.of([giver.plugin], f"extra_actions gave {extra!r}, which is not an Extra")
            if extra.verb in givers or extra.verb == step.verb:
                problem = f'"{extra.verb}" would be two different actions at one step; choose another verb'
                raise _clash(givers.get(extra.verb, giver), giver, problem)
            extras += (extra,)
            givers[extra.verb] = giver
    return extras


def merged_order(hooks: Wiring, kind: type[First | Round], state: State, order: tuple[Seat, ...]) -> tuple[Seat, ...]:
    """The seats of the one `First` or `Round` that is given; none if none is."""
    key, given = kind.__name__.lower(), []
    for giver in hooks.seat_order.implementations:
        for answer in giver.call(state, order):
            if not isinstance(answer, First | Round):
                raise PluginFailed.of([giver.plugin], f"seat_order gave {answer!r}, which is neither First nor Round")
            if isinstance(answer, kind) and (giver.is_variants or key not in hooks.replaced):
                seats = tuple(sorted(answer.seats) if kind is First else answer.seats)
                if not seats or not all(seat in state.seats for seat in seats):
                    problem = f"{kind.__name__} needs some of the seats 0 to {state.seats[-1]}, not {list(seats)}"
                    raise PluginFailed.of([giver.plugin], problem)
                given.append((giver, seats))
    for giver, seats in given[1:]:
        if seats != given[0][1]:
            problem = f'there are two different answers for {kind.__name__}; declare replaces={{"{key}"}} in a variant'
            raise _clash(given[0][0], giver, f"{problem} that gives one")
    return given[0][1] if given else ()


def any_end(hook: Hook, state: State, seat: Seat) -> bool:
    """Whether any rule ends the game here."""
    for giver in hook.implementations:
        if isinstance(answer := giver.call(state, seat), Iterator):
            raise PluginFailed.of([giver.plugin], "end must `return` True or False, not `yield`")
        if answer:
            return True
    return False


def merged_winners(hooks: Wiring, state: State, seat: Seat) -> list[Seat] | None:
    """The seats of the sides that the rules name. None if that is left to the scores.

    The rule with the key `winners` is the last resort. Any others that name someone must agree.
    """
    named: list[tuple[Implementation, list[Seat]]] = []
    last_resort: list[Seat] | None = None
    for giver in hooks.winners.implementations:
        given = list(giver.call(state, seat))
        if not all(type(it) is int and it in state.seats for it in given):
            raise PluginFailed.of([giver.plugin], f"winners must give seats from 0 to {state.seats[-1]}, not {given}")
        seats = sorted(it for side in state.sides if not set(side).isdisjoint(given) for it in side)
        if hooks.stands_for_the_core(giver):
            last_resort = last_resort or seats
        elif seats:
            named.append((giver, seats))
    for giver, seats in named[1:]:
        if seats != named[0][1]:
            raise _clash(named[0][0], giver, "each names another winner; declare that they conflict")
    return named[0][1] if named else last_resort


def _clash(one: Implementation, other: Implementation, problem: str) -> PluginFailed:
    return PluginFailed.of([one.plugin, other.plugin], problem, together=True)
