// Saying where real dice or a real throw have scattered some cells, by picking them on the board.

import { h } from "../lib/dom.js";
import { cellsOf } from "./cells.js";
import { pickCells } from "./pick-cells.js";

export function pickScatter(context) {
  const { board, decision } = context;
  const { lit, count, mirrored, size, reason } = decision.input.scatter;
  const withPartner = ([x, y]) => (mirrored ? [[x, y], [board.width - 1 - x, board.height - 1 - y]] : [[x, y]]);
  const overlaps = (one, other) => one.every((side, axis) => Math.abs(side - other[axis]) < size);
  const isOpen = (cell, picked) => [...picked.flatMap(withPartner), ...withPartner(cell).slice(1)].every((other) => !overlaps(cell, other));
  const open = (picked) => cellsOf(lit).filter((cell) => isOpen(cell, picked)).map((cell) => [...cell, 1, 1]);
  return [
    (mirrored || size > 1) && h("p.hint.how", mirrored ? "Each cell brings its partner through the centre." : "Pick the top-left cell of each."),
    pickCells({
      ...context,
      decision: { ...decision, input: { kind: "cells", lit: open([]), sizes: [count] } },
      names: (cells) => cells.flatMap(withPartner).map(board.name).join(" "),
      covered: (cell) => cellsOf(withPartner(cell).map((corner) => [...corner, size, size])),
      extensions: async (_, picked) => open(picked),
      whyNot: async (_, picked) => (isOpen(picked.at(-1), picked.slice(0, -1)) ? reason : "it would overlap another"),
    }),
  ];
}
