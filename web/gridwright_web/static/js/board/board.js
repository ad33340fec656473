// The server's drawing of a board, with a layer on top for an input to draw in. It knows no rules, and no cell's shape.

import { svg } from "../lib/dom.js";
import { drawn, drawnShape } from "../lib/markup.js";
import { cellName } from "../lib/words.js";
import { cellsOf, holds } from "./cells.js";

/** Some cells by themselves, small, as a piece in a tray. */
export function pieceIcon({ matrix, outline }, cells) {
  const [a, b, c, d, e, f] = matrix;
  const shifts = cells.map(([x, y]) => [a * x + c * y, b * x + d * y]);
  const middle = [(a + c) / 2 + e, (b + d) / 2 + f];
  const [left, top] = [0, 1].map((axis) => Math.min(...shifts.map((shift) => shift[axis])) + middle[axis] - 0.55);
  const [right, bottom] = [0, 1].map((axis) => Math.max(...shifts.map((shift) => shift[axis])) + middle[axis] + 0.55);
  return svg("svg.piece", { viewBox: [left, top, right - left, bottom - top].join(" "), style: `--width: ${right - left}`, "aria-hidden": "true" },
    shifts.map((shift) => svg("path", { d: outline, transform: `translate(${shift})` })));
}

export const boardOf = ({ board, drawing }) => ({ ...boardIn(drawn(drawing.markup)[0], drawing, board), legend: drawn(drawing.legend) });

/** Gives the board's element, its layer, marks to put in that, and the way from a pointer to a position. `seat` is whose own board it is. */
export function boardIn(element, { bounds, matrix, type_size: type, outline, tiles }, picture, seat = null) {
  const [drawing, label] = [element.firstChild, element.ariaLabel];
  const layer = drawing.appendChild(svg("g.layer"));
  const fromCells = new DOMMatrix(matrix);
  const stamps = tiles.map(drawnShape);

  /** Where a position in cells is in the drawing. */
  function point([left, top]) {
    const { x, y } = fromCells.transformPoint({ x: left, y: top });
    return [x, y];
  }

  function position(event) {
    const inDrawing = new DOMPoint(event.clientX, event.clientY).matrixTransform(drawing.getScreenCTM().inverse());
    const { x, y } = fromCells.inverse().transformPoint(inDrawing);
    return [x, y];
  }

  const wraps = picture.shape === "wrapped";
  const sides = [picture.width, picture.height];

  /** The cell that a step off the board leads to: on the far side if the edges join, or else at the edge. */
  const onBoard = (cell) => cell.map((at, axis) => (wraps ? (at + sides[axis]) % sides[axis] : Math.min(Math.max(at, 0), sides[axis] - 1)));

  /** The cell whose middle is nearest the pointer, if it is on the board. */
  function cellAt(event) {
    const at = position(event);
    const distance = (cell) => Math.hypot(...point(cell.map((side) => side + 0.5)).map((side, axis) => side - point(at)[axis]));
    const [nearest] = cellsOf([[...at.map((side) => Math.floor(side) - 1), 3, 3]]).sort((one, other) => distance(one) - distance(other));
    if (wraps) return at.every((side, axis) => side > bounds[axis] && side < bounds[axis] + bounds[axis + 2]) ? onBoard(nearest) : null;
    return holds([[0, 0, picture.width, picture.height]], nearest) ? nearest : null;
  }

  /** Moves something that was drawn on a1. */
  const on = (cell) => ({ "data-cell": cell, transform: `translate(${point(cell).map((side, axis) => side - point([0, 0])[axis])})` });
  const mark = (selector, cell) => svg(`path.${selector}`, { d: outline, ...on(cell) });
  const dot = (selector, cell) => svg(`circle.${selector}`, { cx: point([0.5, 0.5])[0], cy: point([0.5, 0.5])[1], r: 0.14, ...on(cell) });
  const stamp = (selector, seat, cell) => (seat === null ? mark(`${selector}.by-chance`, cell) : svg(`g.${selector}`, on(cell), stamps[seat].cloneNode(true)));
  const picked = (seat, cell) => [stamp("picked", seat, cell), wraps && inRim(seat, cell)];

  /** A picked cell on an edge shows again beyond the opposite one. */
  function inRim(seat, [x, y]) {
    const [left, top, width, height] = bounds;
    const copies = cellsOf([[-1, -1, 3, 3]]).filter(([right, down]) => right || down).map(([right, down]) => [x + right * sides[0], y + down * sides[1]]);
    const seen = copies.filter((copy) => holds([[-1, -1, sides[0] + 2, sides[1] + 2]], copy));
    return seen.length > 0 && svg("svg.rim", { x: left, y: top, width, height, viewBox: bounds.join(" ") }, seen.map((copy) => stamp("echo", seat, copy)));
  }

  const icon = (cells) => pieceIcon({ matrix, outline }, cells);
  const name = (cell) => (seat === null ? cellName(cell) : `${cellName(cell)}@${seat}`);

  const isEmpty = (cell) => ![picture.barred, ...picture.pieces].some((boxes) => holds(boxes, cell));

  /** How wide a cell is on the screen. */
  const cellPixels = () => drawing.getScreenCTM().a * visualViewport.scale;

  let controlLabel = label;

  /** Of several boards that can be played on, one at a time is the control. */
  function enable(isOn) {
    Object.assign(element, { role: isOn ? "application" : "img", ariaLabel: isOn ? controlLabel : label });
    if (isOn) Object.assign(element, { id: "board", tabIndex: 0 });
    else ["id", "tabindex"].forEach((attribute) => element.removeAttribute(attribute));
  }

  /** Make the board a control. `keys` maps a key to what it does. */
  function operate(help, keys, pointer) {
    controlLabel = `${label}. ${help}`;
    enable(true);
    element.addEventListener("keydown", (event) => {
      if (!keys[event.key] || event.ctrlKey || event.metaKey || event.altKey) return;
      event.preventDefault();
      element.classList.add("by-keyboard");
      keys[event.key]();
    });
    for (const [name, handler] of Object.entries(pointer)) element.addEventListener(name, handler);
  }

  return { ...picture, seat, element, layer, type, wraps, point, position, onBoard, cellAt, cellPixels, isEmpty, mark, dot, stamp, picked, icon, name, enable, operate };
}
