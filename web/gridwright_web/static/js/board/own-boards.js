// Boards of one's own: all side by side, or one large and the others small, a press away.

import { button, h, render } from "../lib/dom.js";
import { drawn } from "../lib/markup.js";
import { seatName } from "../lib/seats.js";
import { boardIn, boardOf } from "./board.js";
import { counts } from "./holdings.js";

/**
 * The board or boards of a view. `own` is the seat whose board is large, or null for none. `looking` is the seat whose
 * board the viewer had opened instead.
 */
export function boardsOf(view, { own = null, looking = null } = {}) {
  if (view.board.boards === 1) return { ...boardOf(view), head: () => null, looking: () => null };
  const [element] = drawn(view.drawing.markup);
  const cards = [...element.children];
  const each = cards.map((card, seat) => boardIn(card.querySelector(".board"), view.drawing, view.drawing.pictures[seat], seat));
  const openers = cards.map((card, seat) => card.appendChild(button(".bare.opener", "", () => goTo(seat))));
  const back = button(".link.back", "", () => goTo(home));
  let [home, large, playable, movedTo, names] = [own, null, [], null, []];

  function open(seat) {
    large = seat;
    if (playable.includes(seat)) {
      home = seat;
      movedTo(seat);
    }
    element.classList.toggle("one-large", seat !== null);
    cards.forEach((card, index) => {
      card.classList.toggle("large", index === seat);
      card.classList.toggle("home", index === home);
      openers[index].hidden = index === seat;
      if (playable.includes(index)) each[index].enable(index === seat);
    });
    back.textContent = home === null ? "‹ All boards" : `‹ Back to ${names[home]}`;
    if (seat === home) back.remove();
    else cards[seat].querySelector(".whose").append(back);
  }

  /** The keyboard goes to the board if it can be played on, and otherwise to the way back. */
  function goTo(seat) {
    const left = large;
    open(seat);
    cards[seat]?.scrollIntoView({ block: "nearest" });
    (element.querySelector("#board, .back") ?? openers[left])?.focus({ preventScroll: true });
  }
  element.addEventListener("keydown", ({ key }) => key === "Escape" && large !== home && goTo(home));

  /** Head each board with its player's name and, where the seats' cards are out of sight, what those say. */
  function head(players) {
    names = players.map(({ name }) => name);
    cards.forEach((card, seat) => {
      const standing = h("span.standing", counts(view, seat), view.has_scores && [h("span.holding", "Score"), h("b", view.scores[seat])]);
      render(card.querySelector(".whose"), seatName(seat, names[seat]), standing);
      card.ariaLabel = `${names[seat]}’s board`;
      openers[seat].ariaLabel = `Show ${names[seat]}’s board`;
    });
    open(large);
  }

  /** Make the boards of these seats playable. `changed(seat)` is told which of them is being played on. */
  function playOn(seats, changed) {
    [playable, movedTo] = [seats, changed];
    open(seats.includes(own) ? own : seats[0]);
  }

  large = looking ?? own;
  return { element, legend: drawn(view.drawing.legend), icon: each[0].icon, surface: each[0].surface, each, head, open, playOn, looking: () => (large === home ? null : large) };
}

/** The part of some boxes that is on one board, with its rows counted from that board's top. */
export function boxesOn({ seat, height }, boxes) {
  const top = seat * (height + 1);
  return boxes.filter(([, y]) => y >= top && y < top + height).map(([x, y, ...size]) => [x, y - top, ...size]);
}

/** An input as it is on one board, or null if it has no choice there. */
function inputOn(board, input) {
  if (input.shapes) {
    const shapes = input.shapes.map((shape) => ({ ...shape, cells: boxesOn(board, shape.cells) })).filter(({ cells }) => cells.length > 0);
    return shapes.length > 0 ? { ...input, shapes } : null;
  }
  const lit = boxesOn(board, (input.scatter ?? input).lit);
  if (lit.length === 0) return null;
  return input.scatter ? { ...input, scatter: { ...input.scatter, lit } } : { ...input, lit, anchors: boxesOn(board, input.anchors ?? []) };
}

/** Lets a control that picks on one board be used on whichever boards the decision reaches. */
export const onAnyBoard = (pick) => (context) => {
  const { board: boards, decision, players, extensions } = context;
  if (!boards.each) return pick(context);
  const inputs = boards.each.map((board) => inputOn(board, decision.input));
  const seats = inputs.flatMap((input, seat) => (input ? seat : []));
  // A scatter that spans boards is typed, since each board keeps its own picks.
  if (seats.length === 0 || (seats.length > 1 && decision.input.scatter?.count > 1)) return null;
  const controls = boards.each.map((board, seat) => inputs[seat] && pick({
    ...context,
    board,
    decision: { ...decision, input: inputs[seat] },
    extensions: async (picked) => boxesOn(board, await extensions(picked)),
  }));
  const element = h("div.on-a-board");
  let current = null;
  // Whoever uses a control wants to see the board that it acts on.
  element.addEventListener("click", () => boards.looking() !== null && boards.open(current), true);
  const chip = (seat) => button(".chip", seatName(seat, players[seat].name), () => boards.open(seat), { id: `on-board-${seat}`, "aria-pressed": String(seat === current) });
  boards.playOn(seats, (seat) => {
    if (seat === current) return;
    current = seat;
    const isElsewhere = seats.length > 1 || ![seat, null].includes(decision.seat);
    render(element, isElsewhere && h("div.row.which-board", { role: "group", "aria-label": "On whose board" }, h("span.hint", "On the board of"), seats.map(chip)), controls[seat]);
  });
  return element;
};
