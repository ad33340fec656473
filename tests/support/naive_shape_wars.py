"""Shape Wars and its variants as the manual words them, in plain coordinates and sets. It shares no code with them."""

from itertools import combinations, product

EDGES = [(1, 0), (-1, 0), (0, 1), (0, -1)]
CORNERS = [(1, 1), (1, -1), (-1, 1), (-1, -1)]


def action(verb, cells):
    return " ".join([verb, *(f"{chr(ord('a') + x)}{y + 1}" for x, y in sorted(cells, key=lambda it: it[::-1]))])


def ask(seat, meanings):
    """Offers some actions, to a seat or to chance, and gives what the one that is played means."""
    meanings = meanings if isinstance(meanings, dict) else {word: word for word in meanings}
    return meanings[(yield seat, set(meanings))]


class NaiveGame:
    """`on` holds the options of each variant that is on. `play()` yields who is to move, and the legal actions."""

    def __init__(self, players, on, size, pieces, die):
        self.seats, self.on, self.size, self.stock, self.die = range(players), on, size, pieces, die
        self.open, self.bonus = set(product(range(size), repeat=2)), set()
        self.held, self.latest = [set() for _ in self.seats], [set() for _ in self.seats]
        self.tosses, self.round, self.mover = [0] * players, 0, None
        self.turns, self.has_moved, self.opened_with_a_shape = 0, set(), False
        far = size // 2 if "wrap" in on else size - 1
        self.homes = [(0, 0), (far, far), (far, 0), (0, far)]

    def near(self, cells, steps):
        found = {(x + right, y + down) for x, y in cells for right, down in steps}
        return {(x % self.size, y % self.size) for x, y in found} if "wrap" in self.on else found

    def mirrored(self, cells):
        return {(self.size - 1 - x, self.size - 1 - y) for x, y in cells}

    def empty(self):
        return self.open.difference(*self.held)

    def supply(self, seat):
        return self.stock - len(self.held[seat])

    def opponents(self, seat):
        return [it for it in self.seats if it != seat and not ("teams" in self.on and it % 2 == seat % 2)]

    def bounds(self, seat):
        """The cells that a seat's shape may cover, and those of them of which it must cover one."""
        on, mine, free = self.on, self.held[seat], self.empty()
        if "opposite-corners" in on:
            free -= {self.homes[it] for it in self.opponents(seat) if not self.held[it]}
        if not mine:
            has_home = "opposite-corners" in on and self.homes[seat] in free
            touch = {self.homes[seat]} if has_home else set(self.homes)
        elif "corner-contact" in on:
            whose = {"all": mine, "last": self.latest[seat] & mine or mine}
            free -= self.near(whose[on["corner-contact"]["avoid"]], EDGES)
            touch = self.near(whose[on["corner-contact"]["anchor"]], CORNERS)
        else:
            touch = self.near(mine, EDGES + CORNERS if "diagonal-contact" in on else EDGES)
        return free, touch & free

    def safe_quarters(self, seat):
        if "safe-home" not in self.on or self.round > self.on["safe-home"]["rounds"]:
            return set()
        theirs = [self.homes[other] for other in self.opponents(seat)]
        return {(x, y) for x, y in self.open for a, b in theirs if max(abs(x - a), abs(y - b)) < self.size // 2}

    def shapes(self, seat, size):
        safe = self.safe_quarters(seat)
        return self.shapes_outside(safe if self.shapes_outside(safe, seat, 1) else set(), seat, size)

    def shapes_outside(self, barred, seat, size):
        free, touch = (cells - barred for cells in self.bounds(seat))
        links = EDGES + CORNERS if "diagonal" in self.on else EDGES
        found = {frozenset([cell]) for cell in touch if size <= self.supply(seat)}
        for _ in range(size - 1):
            found = {shape | {cell} for shape in found for cell in self.near(shape, links) & free - shape}
        if "bent-shapes" in self.on and size >= 3:
            return {shape for shape in found if all(len(set(line)) > 1 for line in zip(*shape, strict=True))}
        return found

    def is_blocked(self, seat):
        return not self.shapes(seat, 1)

    def all_have_pieces(self):
        return all(self.held[it] or (len(self.seats) > 2 and self.is_blocked(it)) for it in self.seats)

    def territory(self, seat):
        count, empty = 0, self.empty()
        while empty:
            region = {empty.pop()}
            while more := self.near(region, EDGES) & empty:
                region, empty = region | more, empty - more
            if [it for it in self.seats if self.near(region, EDGES) & self.held[it]] == [seat]:
                count += len(region)
        return count

    def score(self, seat):
        on, points = self.on, len(self.held[seat])
        if "territory" in on and self.all_have_pieces():
            points += self.territory(seat)
        if "bonus-cells" in on:
            points += on["bonus-cells"]["points"] * len(self.bonus & self.held[seat])
        if "handicap" in on and seat and self.round:
            points += on["handicap"]["points"]
        return points

    def winners(self):
        return self.on_score(max)

    def side(self, seat):
        return [other for other in self.seats if other not in self.opponents(seat)]

    def on_score(self, best):
        """The seats whose side has the `max`, or the `min`, of the scores."""
        totals = [sum(map(self.score, self.side(seat))) for seat in self.seats]
        return [seat for seat in self.seats if totals[seat] == best(totals)]

    def scatter(self, verb, cells, count):
        pairs = {frozenset({cell} | self.mirrored([cell])) for cell in cells}
        draws = [set().union(*it) for it in combinations([pair for pair in pairs if len(pair) == 2], count)]
        return ask(None, {action(verb, it): it for it in draws})

    def is_stuck(self):
        return all(map(self.is_blocked, self.seats))

    def has_enough_points(self):
        return "first-to" in self.on and max(map(self.score, self.seats)) >= self.on["first-to"]["points"]

    def is_over(self):
        """Asked when a turn would begin."""
        return self.has_enough_points() or self.is_stuck()

    def play(self):
        on = self.on
        if "walls" in on:
            rim = {0, 1, self.size - 2, self.size - 1}
            allowed = [cell for cell in self.open if not rim.issuperset(cell)]
            self.open -= yield from self.scatter("walls", allowed, on["walls"]["pairs"])
        if "bonus-cells" in on:
            self.bonus = yield from self.scatter("bonus", self.open, on["bonus-cells"]["pairs"])
        while True:
            self.round += 1
            for seat in sorted(self.seats, key=self.score) if "trailer-first" in on and self.round > 1 else self.seats:
                self.mover = seat
                if self.is_over():
                    return
                yield from self.visit(seat)

    def visit(self, seat):
        """All that happens when play comes round to a seat."""
        if not (yield from self.pie(seat)):
            yield from self.turn(seat)

    def pie(self, seat):
        """Gives true if the seat swapped. It may on its first turn, if the game's first turn placed a shape."""
        if "pie" not in self.on or seat in self.has_moved or not self.opened_with_a_shape:
            return False
        self.has_moved.add(seat)
        if (yield from ask(seat, ["swap", "keep"])) == "keep":
            return False
        self.latest[seat] = self.mirrored(self.held[1 - seat])
        self.held[seat], self.held[1 - seat] = set(self.latest[seat]), set()
        return True

    def turn(self, seat):
        if not self.is_blocked(seat):
            self.begin_turn(seat)
        is_free = "free-fill" in self.on and all(map(self.is_blocked, self.opponents(seat)))
        while not is_free and not self.is_blocked(seat) and self.can_toss(seat) and self.on["coin-toss"]["before_roll"]:
            if (yield from ask(seat, ["toss", "go"])) == "go":
                break
            yield from self.toss(seat)
        if self.is_blocked(seat) or (yield from self.place(seat, None if is_free else (yield from self.dice(seat)))):
            yield from self.last_tosses(seat)

    def begin_turn(self, seat):
        self.has_moved.add(seat)
        self.turns += 1

    def last_tosses(self, seat):
        while self.can_toss(seat) and (yield from ask(seat, ["toss", "end"])) == "toss":
            yield from self.toss(seat)

    def roll(self):
        return ask(None, {f"roll {face}": face for face in range(1, self.die + 1)})

    def dice(self, seat):
        first = yield from self.roll()
        if "two-dice" in self.on and (second := (yield from self.roll())) != first:
            return (yield from ask(seat, {f"pick {face}": face for face in (first, second)}))
        return first

    def fitting(self, seat, rolled):
        if rolled is None:
            return [it for size in range(self.on["free-fill"]["max_size"]) for it in self.shapes(seat, size + 1)]
        sizes = [rolled] if "pass-if-short" in self.on else range(rolled, 0, -1)
        return next(filter(None, (self.shapes(seat, size) for size in sizes)), [])

    def place(self, seat, rolled):
        """Gives false if a re-spin ended the turn."""
        respin = self.on.get("respin")
        may_respin = respin and rolled and rolled <= respin["threshold"]
        while True:
            offered = {action("place", it): it for it in self.fitting(seat, rolled)} or {"pass": None}
            offered |= {verb: verb for verb, can in [("respin", may_respin), ("toss", self.can_toss(seat))] if can}
            if (choice := (yield from ask(seat, offered))) == "toss":
                yield from self.toss(seat)
            elif choice == "respin":
                if (again := (yield from self.roll())) == rolled:
                    return False
                rolled, may_respin = max(rolled, again) if respin["keep_better"] else again, False
            else:
                if choice:
                    self.put(seat, choice)
                return True

    def put(self, seat, shape):
        self.held[seat] |= shape
        self.latest[seat] = set(shape)
        self.opened_with_a_shape |= self.turns == 1

    def can_toss(self, seat):
        uses = self.on["coin-toss"]["uses"] if "coin-toss" in self.on else 0
        return self.tosses[seat] < uses and self.supply(seat) > 0 and self.all_have_pieces()

    def toss(self, seat):
        self.tosses[seat] += 1
        is_heads = (yield from ask(None, ["coin heads", "coin tails"])) == "coin heads"
        chooser, victims = (seat, self.opponents(seat)) if is_heads else ((seat + 1) % len(self.seats), [seat])
        pieces = {action("convert", [cell]): (victim, cell) for victim in victims for cell in self.held[victim]}
        if pieces and self.supply(chooser):
            victim, cell = yield from ask(chooser, pieces)
            self.held[victim].remove(cell)
            self.held[chooser].add(cell)
