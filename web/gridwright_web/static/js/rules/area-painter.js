// A small board that shows an area, and on which one can be painted by mouse, touch or keyboard.

import { button, h, render, svg } from "../lib/dom.js";
import { cellName } from "../lib/words.js";

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** `changed(text)` is given the painted cells, as a spec writes them. `show(area)` takes the server's word on where an area lies. */
export function areaPainter(board, { name, label }, changed) {
  const rows = Array.from({ length: board.height }, (_, y) => Array.from({ length: board.width }, (_, x) => [x, y]));
  const cellsIn = (boxes) => boxes.flatMap(([left, top, width, height]) => rows.slice(top, top + height).flatMap((row) => row.slice(left, left + width)));
  const [marks, pointer] = [svg("g"), svg("g")];
  const [note, spoken] = [h("p.hint"), h("p.unseen", { "aria-live": "polite" })];
  let [painted, grown, cursor, stroke] = [new Set(), [], rows[0][0], null];

  function draw() {
    render(marks, grown.filter((cell) => !painted.has(cell)).map((cell) => board.mark("grown", cell)), [...painted].map((cell) => board.mark("painted", cell)));
    render(pointer, board.mark("cursor", cursor));
  }

  /** Each run of cells in a row is one box, which keeps a large area short. */
  function written() {
    const runs = rows.flatMap((row) => row.filter((cell, x) => painted.has(cell) && !painted.has(row[x - 1]))
      .map((start) => [start, row.find((_, x) => x >= start[0] && !painted.has(row[x + 1]))]));
    return runs.map((ends) => ends.map(cellName).join("-")).join("+");
  }

  function paint([x, y], isOn) {
    cursor = rows[y][x];
    if (isOn) painted.add(cursor);
    else painted.delete(cursor);
    draw();
  }

  function commit() {
    note.textContent = "";
    board.element.dispatchEvent(new Event("input", { bubbles: true })); // So that Escape does not drop it.
    changed(written());
  }

  function clear() {
    [painted, grown] = [new Set(), []];
    draw();
    commit();
  }

  /** A stroke paints, unless it starts on a painted cell, and then it rubs out. */
  function pointerdown(event) {
    const cell = event.isPrimary && event.button === 0 && board.cellAt(event);
    if (!cell) return;
    board.element.setPointerCapture(event.pointerId);
    stroke = { isOn: !painted.has(rows[cell[1]][cell[0]]), from: event };
    paint(cell, stroke.isOn);
  }

  /** A quick stroke is reported at only a few points, so the cells between them are painted too. */
  function pointermove(event) {
    if (!stroke || !event.isPrimary) return;
    const { clientX, clientY } = stroke.from;
    const [right, down] = [event.clientX - clientX, event.clientY - clientY];
    const steps = Math.ceil((2 * Math.hypot(right, down)) / board.cellPixels());
    for (let step = 1; step <= steps; step++) {
      const cell = board.cellAt({ clientX: clientX + (right * step) / steps, clientY: clientY + (down * step) / steps });
      if (cell) paint(cell, stroke.isOn);
    }
    stroke.from = event;
  }

  function endStroke() {
    if (!stroke) return;
    stroke = null;
    commit();
  }

  const speak = () => (spoken.textContent = `${cellName(cursor)}, ${painted.has(cursor) ? "painted" : "not painted"}`);

  function move([right, down]) {
    const [x, y] = board.onBoard([cursor[0] + right, cursor[1] + down]);
    cursor = rows[y][x];
    draw();
    speak();
  }

  function toggle() {
    paint(cursor, !painted.has(cursor));
    speak();
    commit();
  }

  const keys = Object.fromEntries(Object.entries(ARROWS).map(([key, step]) => [key, () => move(step)]));
  board.operate(`${label}: arrow keys move, and Space paints a cell or rubs it out.`, { ...keys, " ": toggle }, { pointerdown, pointermove, pointerup: endStroke, pointercancel: endStroke });
  board.element.id = `area-${name}`;
  board.layer.append(marks, pointer);

  function show(area) {
    if (stroke) return;
    [painted, grown] = [new Set(cellsIn(area.cells)), cellsIn(area.grown)];
    note.textContent = [
      grown.length > painted.size && "The paler cells are near enough to count too.",
      !area.is_fixed && "This area moves. It is shown for the first mover, as play begins.",
    ].filter(Boolean).join(" ");
    draw();
  }

  const help = h("div.stack.tight", h("div.row.spread", h("p.hint", "Tap or drag to paint."), button(".link", "Clear the board", clear)), note, spoken);
  return { element: h("div.painter", board.element, help), show, clear };
}
