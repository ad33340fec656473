// Picking cells, one or a shape's worth: by clicking, by dragging, or with the arrow keys.

import { button, h, render, svg } from "../lib/dom.js";
import { cellName, count } from "../lib/words.js";
import { cellsOf, holds, same } from "./cells.js";

const FINGER_PIXELS = 18;

let cursor = [0, 0];

/** `covered(cell)` is all that picking a cell takes up. `pickAgain(cell)`, if given, changes which piece is moving. */
export function pickCells({ board, players, decision, act, refuse, extensions, whyNot, pickAgain, names = (cells) => cells.map(board.name).join(" "), covered = (cell) => [cell] }) {
  const { input, seat, verb } = decision;
  const sizes = input.sizes ?? [1];
  const controls = h("div.row");
  const spoken = h("span.unseen", { "aria-live": "polite" });
  let [picked, lit, queue] = [[], input.lit, Promise.resolve()];
  const isOne = sizes.at(-1) === 1;
  const hover = svg("g");
  let aimed = null;
  if (cursor[0] >= board.width || cursor[1] >= board.height) cursor = [0, 0];

  const place = () => act(`${verb} ${names(picked)}`);
  const isPicked = (cell) => picked.some((other) => same(cell, other));
  // Each pick needs the server's answer to the one before, so quick clicks wait in line.
  const inTurn = (change) => (queue = queue.then(change).catch((error) => refuse(error.message)));

  async function choose(cells) {
    [picked, aimed] = [cells, null];
    refuse("");
    draw();
    if (picked.length < sizes.at(-1)) lit = picked.length ? await extensions(names(picked), picked) : input.lit;
    else if (!(await place())) picked = picked.slice(0, -1);
    draw();
  }

  const add = (cell) => inTurn(() => !isPicked(cell) && holds(lit, cell) && picked.length < sizes.at(-1) && choose([...picked, cell]));
  const toggle = (cell) => inTurn(() => {
    if (isPicked(cell)) return choose(picked.filter((other) => !same(cell, other)));
    if (picked.length === sizes.at(-1)) return null;
    if (holds(lit, cell)) return choose([...picked, cell]);
    if (pickAgain && holds(board.pieces[seat], cell)) return pickAgain(cell);
    // With the last cell, the server can say exactly which rule is broken.
    if (picked.length + 1 === sizes.at(-1)) return act(`${verb} ${names([...picked, cell])}`);
    return whyNot(names([...picked, cell]), [...picked, cell]).then((reason) => refuse(`Not ${cellName(cell)}: ${reason}. Pick a lit cell.`));
  });
  const clear = () => inTurn(() => choose([]));

  function draw() {
    const anchors = picked.some((cell) => holds(input.anchors ?? [], cell)) ? [] : (input.anchors ?? []);
    const open = cellsOf(lit).filter((cell) => !isPicked(cell));
    // Where any empty cell will do, lighting them all would say nothing.
    const isAnywhere = open.every(board.isEmpty) && open.length === cellsOf([[0, 0, board.width, board.height]]).filter(board.isEmpty).length;
    function light(cell) {
      if (!board.isEmpty(cell) && input.kind === "cell") return board.mark("target", cell);
      if (input.kind === "cell" || (isOne && board.surface === "stones")) return board.dot(`lit.spot.${isAnywhere ? "anywhere" : ""}`, cell);
      return board.mark(`lit.${holds(anchors, cell) ? "anchor" : ""}`, cell);
    }
    render(hover, aimed && board.stamp("aimed", seat, aimed));
    render(board.layer,
      open.map(light),
      picked.flatMap(covered).map((cell) => board.picked(seat, cell)),
      hover,
      board.mark("cursor", cursor));
    render(controls,
      isOne && h("span.hint", isAnywhere ? "Pick any empty cell" : "Pick a marked cell"),
      aimed && button(".primary", `Play ${cellName(aimed)}`, () => toggle(aimed), { id: "confirm" }),
      !isOne && h("span.hint", `${picked.length} of ${sizes.length > 1 ? "up to " : ""}${count(sizes.at(-1), "cell")} picked`),
      sizes.length > 1 && button(".primary", "Place", () => inTurn(place), { id: "place", disabled: !sizes.includes(picked.length) }),
      // Always there, so that neither the board nor the other buttons move in the middle of a shape.
      !isOne && button("", "Clear", clear, { id: "clear", disabled: picked.length === 0 }),
      spoken);
  }

  /** What is on a cell, for a screen reader. */
  function contents(cell) {
    const here = ({ cells }) => holds(cells, cell);
    return [
      players.find((_, holder) => holds(board.pieces[holder], cell))?.name,
      holds(board.barred, cell) && "closed",
      ...board.shades.filter(here).map((it) => [it.label, players[it.seat]?.name].filter(Boolean).join(" of ")),
      ...board.numerals.filter(here).map((it) => `${it.label} ${it.number}`),
    ].filter(Boolean);
  }

  const move = (right, down) => () => {
    cursor = board.onBoard([cursor[0] + right, cursor[1] + down]);
    spoken.textContent = [cellName(cursor), ...contents(cursor), isPicked(cursor) ? "picked" : holds(lit, cursor) ? "available" : "not available"].join(", ");
    draw();
  };

  /** A finger hides a small cell, so there the first tap only aims. */
  function tap(cell) {
    cursor = cell;
    const isFiddly = byFinger && isOne && board.cellPixels() < FINGER_PIXELS && holds(lit, cell);
    if (!isFiddly || (aimed && same(aimed, cell))) return toggle(cell);
    aimed = cell;
    return draw();
  }

  let [pressed, dragged, byFinger] = [null, false, false];
  board.operate("Arrow keys move, Enter picks a cell, Escape clears.", {
    ArrowLeft: move(-1, 0), ArrowRight: move(1, 0), ArrowUp: move(0, -1), ArrowDown: move(0, 1),
    Enter: () => toggle(cursor), " ": () => toggle(cursor), Escape: clear,
  }, {
    pointerdown: (event) => ([pressed, dragged, byFinger] = [board.cellAt(event), false, event.pointerType === "touch"]),
    pointerleave: () => aimed || render(hover),
    pointermove(event) {
      const under = isOne && event.pointerType === "mouse" && board.cellAt(event);
      if (!aimed) render(hover, under && holds(lit, under) && board.mark("hover", under));
      const cell = pressed && event.buttons === 1 && board.cellAt(event);
      if (!cell || same(cell, pressed) || isOne) return;
      [pressed, cell].forEach(add);
      [pressed, dragged] = [cell, true];
    },
    click(event) {
      const cell = board.cellAt(event);
      const repeated = cell && event.detail > 1 && same(cell, cursor);
      if (cell && pressed && !dragged && !repeated) tap(cell);
    },
  });
  draw();
  return controls;
}
