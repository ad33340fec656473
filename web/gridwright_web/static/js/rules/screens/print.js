// Print: a rulebook, a board and its pieces at their true size, and feedback slips.

import { address, get } from "../../lib/api.js";
import { button, h, heading, render, svg } from "../../lib/dom.js";
import { drawn } from "../../lib/markup.js";
import { loadMenus } from "../menus.js";
import { paperChoice } from "../paper.js";
import { ownQuestionsButton } from "../../sessions/own-questions.js";
import { reload, remember } from "../../lib/router.js";
import { sheet } from "../../lib/sheet.js";
import { SLIPS_PER_PAGE, slip, slipPages } from "../slips.js";
import { count, listed } from "../../lib/words.js";

const MARGIN_MM = 10;

/** The fewest pages that hold the board, upright or on its side. Rows of parts lie as the pages are held, cut between cells. */
function tiling(bounds, surface, cell, paper) {
  const [left, top, width, height] = bounds;
  // A plain sheet can be the page itself, since nothing is drawn at its very edge.
  if (surface === "paper" && width * cell <= paper[0] + 0.01 && height * cell <= paper[1] + 0.01) return { rows: [[bounds]], turned: false };
  function cuts(start, length, room) {
    const step = Math.max(Math.floor(start + room), Math.floor(start) + 1) - start;
    return length <= Math.max(room, step) ? [[start, length]] : [[start, step], ...cuts(start + step, length - step, room)];
  }
  const [across, down] = paper.map((side) => (side - 2 * MARGIN_MM) / cell);
  const [upright, sideways] = [bounds, [-top - height, left, height, width]].map(([x, y, wide, tall]) =>
    cuts(y, tall, down).map(([rowTop, rowHeight]) => cuts(x, wide, across).map(([partLeft, partWidth]) => [partLeft, rowTop, partWidth, rowHeight])));
  return sideways.flat().length < upright.flat().length ? { rows: sideways, turned: true } : { rows: upright, turned: false };
}

function boardPages({ picture, drawing: board, cell_mm: cell }, paper) {
  const { rows, turned } = tiling(board.bounds, picture.surface, cell, paper);
  const [parts, columns] = [rows.flat(), rows[0].length];
  function joins(index) {
    const others = [(index + 1) % columns > 0 && `part ${index + 2} on its right`, index + columns < parts.length && `part ${index + columns + 1} below it`].filter(Boolean);
    return `Part ${index + 1} of ${parts.length}. Cut along the edge${others.length > 0 ? `, and tape ${listed(others)}` : ""}.`;
  }
  return parts.map((part, index) => {
    const drawing = drawn(board.markup)[0].firstChild;
    const notes = [picture.shape === "wrapped" && "Opposite edges of the board join.", parts.length > 1 && joins(index)].filter(Boolean);
    return h("div.page.centred",
      svg(`svg.true-size.${picture.surface}.${picture.shape}`, { viewBox: part.join(" "), width: `${part[2] * cell}mm`, height: `${part[3] * cell}mm`, role: "img", "aria-label": "The board" },
        svg("g", { transform: turned ? "rotate(90)" : null }, [...drawing.children])),
      notes.length > 0 && h("p.part", notes.join(" ")));
  });
}

export async function printScreen({ query }) {
  const menus = await loadMenus();
  const { reference, game } = await menus.usual(query, "paper");
  const rules = await get("/api/rules", { spec: reference });
  const { title, version, lines, example, cut_outs: cutOuts } = await get("/_/print-out", { rules: reference });
  const [pages, about, paper] = [h("section.pages", { tabindex: 0, "aria-label": "The pages" }), h("div.row.links"), paperChoice(draw)];
  let seed = Number(query.get("seed"));

  async function draw() {
    const board = await get("/_/blank-board", { rules: reference, seed });
    const boards = board && boardPages(board, paper.size());
    remember(address("/print", { rules: reference, seed: seed || null }));
    render(about, h("span.hint", board ? `The board takes ${count(boards.length, "page")}, with cells of ${board.cell_mm} mm.` : "A game on paper has no board to print."),
      board?.is_random && button(".link", "Draw another board", () => draw((seed += 1)), { id: "another" }), ownQuestionsButton(game, reload));
    render(pages,
      h("div.page.words", h("h2", title, version && h("span.subtitle", ` ${version}`)), sheet(lines), example && drawn(example), board && drawn(board.drawing.legend),
        h("div.colophon", h("p.hint", h("code", rules.short_spec)), board && h("p.hint", h("span.ruler"), "At true size this bar is 10 cm long."))),
      boards,
      cutOuts.length > 0 && h("div.page.cut-outs", cutOuts.map(drawn)),
      slipPages(Array.from({ length: SLIPS_PER_PAGE }, () => slip({ label: rules.full_label, questions: menus.questionsFor(game) }))));
  }

  await draw();
  return [paper.style, h("div.stack.tight.unprinted",
    heading("Print", "The rules, the board and pieces at their true size, and feedback slips. Print at 100%, not “fit to page”.",
      paper.menu, button(".primary", "Print", () => print())), about), pages];
}
