"""The ten patterns on top of the naive Shape Wars, written from the wording of their rules and not from their code."""

from collections import Counter
from contextlib import contextmanager, suppress
from itertools import product
from types import SimpleNamespace

from tests.support.naive_shape_wars import CORNERS, EDGES, NaiveGame, action, ask

WHO_AND_WHEN = {"who": "everyone", "starting": 1, "until": 0}
CENTRE = {"where": "centre", "within": 0}
DEFAULTS = {
    "keep-out": CENTRE | WHO_AND_WHEN,
    "reach-for": CENTRE | WHO_AND_WHEN,
    "worth": CENTRE | {"points": 1, "who": "everyone"},
    "head-start": {"who": "others", "points": 2},
    "sized": {"least": 2, "most": 0} | WHO_AND_WHEN,
    "leave-a-move": WHO_AND_WHEN | {"until": 4},
    "fresh-start": {"where": "anywhere", "within": 0, "times": 1},
    "go-again": CENTRE | WHO_AND_WHEN,
    "goal": CENTRE | {"cells": 3},
    "last-round": {"round": 8},
}


class GoalReached(Exception):
    """Ends the game in the middle of a turn."""


def box(text):
    """The cells of `c3` or of `c3-f6`."""
    columns, rows = zip(*((ord(name[0]) - ord("a"), int(name[1:]) - 1) for name in text.split("-")), strict=True)
    return set(product(range(min(columns), max(columns) + 1), range(min(rows), max(rows) + 1)))


def is_temporary(rule):
    return rule.starting > 1 or rule.until > 0


class NaivePatterns(NaiveGame):
    """`patterns` lists a name and the filled blanks for each copy. `seen` counts the rulings that came into play."""

    def __init__(self, players, on, patterns, **options):
        super().__init__(players, on, **options)
        self.patterns = [
            SimpleNamespace(name=name, number=number, **WHO_AND_WHEN | DEFAULTS[name] | blanks)
            for number, (name, blanks) in enumerate(patterns)
        ]
        self.earned_turn, self.restarts, self.seen = False, Counter(), Counter()
        self.is_ranking = False

    def note(self, ruling, applies=True):
        self.seen[ruling] += bool(applies)
        return applies

    # The blanks

    def area(self, rule, seat):
        last, board = self.size - 1, set(product(range(self.size), repeat=2))
        match rule.where:
            case "centre":
                cells = set(product({last // 2, self.size // 2}, repeat=2))
            case "edge":
                cells = {cell for cell in board if 0 in cell or last in cell}
            case "corners":
                cells = set(product({0, last}, repeat=2))
            case "anywhere":
                cells = board
            case "mine":
                cells = set(self.held[seat])
            case "theirs":
                cells = {cell for other in self.opponents(seat) for cell in self.held[other]}
            case "my-home":
                cells = {self.homes[seat]}
            case "their-home":
                cells = {self.homes[other] for other in self.opponents(seat)}
            case boxes:
                cells = {cell for text in boxes.split("+") for cell in box(text)}
        self.note(f"where={rule.where}")
        for _ in range(rule.within):
            cells |= self.near(cells, EDGES + CORNERS) & board
        return cells

    def is_named(self, who, seat):
        if who in ("leader", "trailer"):
            # `territory` asks who is blocked, which may ask who leads. To that inner question, nobody does.
            if self.is_ranking:
                return False
            self.is_ranking = True
            ranked = self.on_score(max if who == "leader" else min)
            self.is_ranking = False
            return ranked == self.side(seat)
        return {"everyone": True, "first": seat == 0, "others": seat != 0}[who]

    def copies(self, name):
        return [rule for rule in self.patterns if rule.name == name]

    def binding(self, name, seat):
        in_force = [rule for rule in self.copies(name) if rule.starting <= max(self.round, 1) <= (rule.until or 999)]
        bound = [rule for rule in in_force if self.is_named(rule.who, seat)]
        self.note("a rule is outside its rounds", in_force != self.copies(name))
        self.seen.update(f"who={rule.who}" for rule in bound)
        return bound

    # keep-out, sized, leave-a-move and reach-for

    def limits(self, seat):
        """The keep-outs and sizes that bind a seat, less those that yield. `safe-home` is a temporary keep-out."""
        rules = self.binding("keep-out", seat) + self.binding("sized", seat)
        firm, temporary = [rule for rule in rules if not is_temporary(rule)], list(filter(is_temporary, rules))
        if self.safe_quarters(seat):
            temporary.append(SimpleNamespace(name="safe-home", starting=1, until=self.on["safe-home"]["rounds"]))
        kept = [rule for rule in temporary if self.can_place(seat, [*firm, rule])]
        if len(kept) > 1 and not self.can_place(seat, firm + kept):
            kept = []
        return firm + kept

    def size_range(self, limits):
        sized = [rule for rule in limits if rule.name == "sized"]
        return max((rule.least for rule in sized), default=1), min((rule.most or 99 for rule in sized), default=99)

    def allowed(self, seat, size, limits):
        """Yields each shape of a size that keeps these limits and leaves a move."""
        least, most = self.size_range(limits)
        barred = {cell for rule in limits if rule.name == "keep-out" for cell in self.area(rule, seat)}
        if any(rule.name == "safe-home" for rule in limits):
            barred |= self.safe_quarters(seat)
        is_bound = seat == self.mover and self.binding("leave-a-move", seat)
        spared = [other for other in self.opponents(seat) if is_bound and not self.is_blocked(other)]
        for shape in self.shapes_outside(barred, seat, size) if least <= size <= most else []:
            with self.supposing(seat, shape):
                blocks = any(map(self.is_blocked, spared))
            if not self.note("leave-a-move bars a shape", blocks):
                yield shape

    @contextmanager
    def supposing(self, seat, shape):
        before = self.held[seat], self.latest[seat]
        self.held[seat], self.latest[seat] = self.held[seat] | shape, set(shape)
        yield
        self.held[seat], self.latest[seat] = before

    def can_place(self, seat, limits):
        least, _ = self.size_range(limits)
        return any(any(self.allowed(seat, size, limits)) for size in range(least, max(least, self.die) + 1))

    def is_blocked(self, seat):
        return not self.can_place(seat, self.limits(seat))

    def fitting(self, seat, rolled):
        limits = self.limits(seat)
        least, most = self.size_range(limits)
        asked = {rolled} if rolled else set(range(1, self.on["free-fill"]["max_size"] + 1))
        due = {min(max(size, least), most) for size in asked}
        shapes = [shape for size in due for shape in self.allowed(seat, size, limits)]
        if rolled and "pass-if-short" not in self.on:
            for size in range(min(due) - 1, 0, -1):
                shapes = shapes or list(self.allowed(seat, size, limits))
        self.note_limits(seat, limits, shapes, due)
        self.note("sized changes a roll" if rolled else "sized changes a free fill", due != asked)
        return self.reaching(seat, shapes)

    def note_limits(self, seat, limits, shapes, due):
        yielded = [rule for rule in self.binding("keep-out", seat) + self.binding("sized", seat) if rule not in limits]
        for rule in yielded:
            self.note(f"{rule.name} yields", shapes)
        self.note("one rule yields and another holds", yielded and any(map(is_temporary, limits)))
        for rule in limits:
            if rule.name == "keep-out" and self.area(rule, seat) & self.bounds(seat)[1]:
                self.note("keep-out bars a cell")
        if not shapes and any(self.shapes_outside(set(), seat, size) for size in due):
            self.note("a pattern makes a seat pass")

    def reaching(self, seat, shapes):
        """Each area that is in reach must be reached. If no shape reaches them all, any one will do."""
        areas = [self.area(rule, seat) for rule in self.binding("reach-for", seat)]
        in_reach = [area for area in areas if any(area & shape for shape in shapes)]
        reach_all = [shape for shape in shapes if all(area & shape for area in in_reach)]
        self.note("reach-for yields", shapes and in_reach != areas)
        self.note("reach-for bars a shape", reach_all != shapes)
        self.note("two reach-fors cannot both be met", shapes and not reach_all)
        return reach_all or [shape for shape in shapes if any(area & shape for area in in_reach)]

    # worth and head-start

    def score(self, seat):
        points = super().score(seat)
        for rule in self.binding("worth", seat):
            points += rule.points * len(self.note("worth scores", self.area(rule, seat) & self.held[seat]))
        for rule in self.binding("head-start", seat) if self.round else []:
            points += self.note("head-start scores", rule.points)
        return points

    # fresh-start and go-again

    def restart_areas(self, seat):
        """The cells where each copy of `fresh-start` would now have a seat restart."""
        left = [rule for rule in self.copies("fresh-start") if self.restarts[rule.number, seat] < rule.times]
        if not left or not self.supply(seat) or not self.is_blocked(seat):
            return {}
        return {rule.number: cells for rule in left if (cells := self.area(rule, seat) & self.empty())}

    def restart(self, seat):
        """Any copy's area will do. Of those that have the cell, the one with the fewest empty cells is used up."""
        areas = self.restart_areas(seat)
        self.note("fresh-start offers two areas", len(areas) > 1)
        self.begin_turn(seat)
        cell = yield from ask(seat, {action("restart", [cell]): cell for area in areas.values() for cell in area})
        used = min((number for number in areas if cell in areas[number]), key=lambda number: len(areas[number]))
        self.restarts[used, seat] += 1
        self.note("fresh-start is used twice", self.restarts[used, seat] > 1)
        self.held[seat].add(cell)
        self.latest[seat] = {cell}
        self.stop_at_goal()

    def turn(self, seat):
        if self.restart_areas(seat):
            began_able_to_toss = self.can_toss(seat)  # A blocked seat's toss is judged as its turn begins.
            yield from self.restart(seat)
            if began_able_to_toss:
                yield from self.last_tosses(seat)
        else:
            yield from super().turn(seat)

    def put(self, seat, shape):
        self.earned_turn = any(shape & self.area(rule, seat) for rule in self.binding("go-again", seat))
        super().put(seat, shape)
        self.stop_at_goal()

    def visit(self, seat):
        self.earned_turn = False
        if self.is_stuck():  # Only restarts are left: nobody tosses or swaps.
            if self.note("fresh-start keeps the game open", self.restart_areas(seat)):
                yield from self.restart(seat)
            return
        if self.is_blocked(seat) and self.shapes(seat, 1):
            self.note("a pattern blocks a seat")
        yield from super().visit(seat)
        self.stop_at_goal()
        while self.earned_turn:
            self.earned_turn = False
            if self.note("go-again is lost", self.is_blocked(seat) or self.is_over()):
                break
            self.note("go-again gives a turn")
            yield from self.turn(seat)

    # goal and last-round

    def at_goal(self):
        return [
            seat
            for seat, rule in product(self.seats, self.copies("goal"))
            if len(self.area(rule, seat) & self.held[seat]) >= rule.cells
        ]

    def stop_at_goal(self):
        if self.at_goal():
            raise GoalReached

    def toss(self, seat):
        yield from super().toss(seat)
        self.stop_at_goal()

    def is_over(self):
        if self.note("last-round ends the game", any(self.round > rule.round for rule in self.copies("last-round"))):
            return True
        return self.has_enough_points() or (self.is_stuck() and not any(map(self.restart_areas, self.seats)))

    def play(self):
        with suppress(GoalReached):
            yield from super().play()

    def winners(self):
        winners = sorted({partner for seat in self.at_goal() for partner in self.side(seat)})
        self.note("goal is not reached", self.copies("goal") and not winners)
        self.note("goal overrules the scores", winners and winners != super().winners())
        return winners or super().winners()
