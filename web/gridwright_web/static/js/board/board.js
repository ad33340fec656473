// Draws any game's board from the server's picture of it. It knows no rules.

import { h, svg } from "../dom.js";
import { glyph, seatClass } from "../seats.js";
import { columnName } from "../words.js";
import { cellsOf, centre, holds } from "./cells.js";

export const rect = (selector, [x, y, width, height], inset = 0, rx = 0) =>
  svg(`rect.${selector}`, { x: x + inset, y: y + inset, width: width - 2 * inset, height: height - 2 * inset, rx });

export const square = (selector, [x, y], inset = 0.06) => rect(selector, [x, y, 1, 1], inset, 0.16);

export const tile = (seat, cell, selector = "") =>
  svg(`g.tile.${seatClass(seat)}.${selector}`, square("body", cell), glyph(seat, cell[0] + 0.5, cell[1] + 0.5, 0.13));

export function strip(seat, boxes, selector = "") {
  const radius = Math.min(...boxes[0].slice(2)) * 0.2;
  return svg(`g.strip.${seatClass(seat)}.${selector}`, boxes.map((box) => rect("body", box, 0.04, 0.1)), glyph(seat, ...centre(boxes), radius));
}

/** Bridges between the tiles of one placement, so that it reads as one shape. */
function bridges({ seat, cells }) {
  const links = cellsOf(cells).flatMap(([x, y]) =>
    [[1, 0], [0, 1], [1, 1]].filter(([right, down]) => cellsOf([[x, y, 1 + right, 1 + down]]).every((cell) => holds(cells, cell)))
      .map(([right, down]) => rect("body", [x, y, 1 + right, 1 + down], 0.06, 0.16)));
  return svg(`g.tile.${seatClass(seat)}`, links);
}

function token({ look, x, y, size, seats, label }) {
  const radius = size / 2;
  const half = (seat, side) => svg(`path.disc.${seatClass(seat)}`, { d: `M${x} ${y - radius}A${radius} ${radius} 0 0 ${side} ${x} ${y + radius}Z` });
  return svg(`g.token.${look}.${seats.length ? seatClass(seats[0]) : "unowned"}`,
    svg("title", label),
    svg("circle.disc", { cx: x, cy: y, r: radius * (look === "coin" ? 0.92 : 1) }),
    look === "dot" && seats.slice(1, 2).map((seat) => half(seat, 1)),
    look !== "dot" && seats.slice(0, 1).map((seat) => glyph(seat, x, y, radius * 0.4)));
}

function coordinates({ width, height }, size) {
  const every = Math.ceil(size * 2.2);
  const along = (length) => Array.from({ length }, (_, index) => index).filter((index) => index % every === 0);
  return svg("g.coordinates", { "font-size": size, "aria-hidden": "true" },
    along(width).map((x) => svg("text", { x: x + 0.5, y: -size * 0.95 }, columnName(x))),
    along(height).map((y) => svg("text", { x: -size * 1.1, y: y + 0.5 }, y + 1)));
}

/** Gives the board's element, a layer on top for an input to draw in, and the way from a pointer to a position. */
export function drawBoard(picture) {
  const { width, height, surface, placed } = picture;
  const whole = [0, 0, width, height];
  const type = Math.max(width, height) / 44 + 0.03;
  const latest = placed.at(-1);
  const layer = svg("g.layer");
  const ruled = picture.lines.flatMap(({ columns, rows }) => [...columns.map((x) => `M${x} 0V${height}`), ...rows.map((y) => `M0 ${y}H${width}`)]);
  const pieces = surface === "paper"
    ? placed.filter(({ cells }) => cells.length).map((it) => strip(it.seat, it.cells, it === latest ? "latest" : ""))
    : [placed.map(bridges), picture.pieces.map((boxes, seat) =>
      cellsOf(boxes).map((cell) => tile(seat, cell, latest && holds(latest.cells, cell) ? "latest" : "")))];
  const [before, after] = [type * 2.2, type * 0.5];
  const drawing = svg(`svg.${surface}`,
    { viewBox: `${-before} ${-before} ${width + before + after} ${height + before + after}`, "aria-hidden": "true" },
    surface === "paper" ? rect("ground", whole) : cellsOf([whole]).map((cell) => square("ground", cell, 0.04)),
    cellsOf(picture.barred).map((cell) => square("barred", cell, 0.04)),
    svg("path.ruled", { d: ruled.join("") }),
    coordinates(picture, type),
    pieces,
    picture.tokens.map(token),
    layer);
  const ratio = (width + before + after) / (height + before + after);
  const label = `The board, ${width} by ${height}`;
  const element = h("div.board", { role: "img", "aria-label": label, style: `--ratio: ${ratio}` }, drawing);

  function position(event) {
    const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(drawing.getScreenCTM().inverse());
    return [x, y];
  }

  /** Make the board a control. `keys` maps a key to what it does. */
  function operate(help, keys, pointer) {
    Object.assign(element, { id: "board", tabIndex: 0, role: "application", ariaLabel: `${label}. ${help}` });
    element.addEventListener("keydown", (event) => {
      if (!keys[event.key] || event.ctrlKey || event.metaKey || event.altKey) return;
      event.preventDefault();
      element.classList.add("by-keyboard");
      keys[event.key]();
    });
    for (const [name, handler] of Object.entries(pointer)) element.addEventListener(name, handler);
  }

  return { ...picture, element, layer, type, position, operate };
}
