// Print: a rule sheet, a board at its true size, and feedback slips.

import { address, get } from "../api.js";
import { button, field, h, heading, render, svg } from "../dom.js";
import { drawn } from "../markup.js";
import { loadMenus } from "../menus.js";
import { remember } from "../router.js";
import { sheet } from "../sheet.js";
import { count } from "../words.js";

const PAPERS = { A4: [210, 297], Letter: [215.9, 279.4], A3: [297, 420] };
const MARGIN_MM = 10;

/** The fewest pages that hold the board: whole cells to a page, upright or on their side. */
function tiling({ width, height, surface }, cell, paper) {
  // A plain sheet can be the page itself, since nothing is drawn at its very edge.
  if (surface === "paper" && width * cell <= paper[0] + 0.01 && height * cell <= paper[1] + 0.01) return { tiles: [[0, 0, width, height]], turned: false };
  const [upright, sideways] = [false, true].map((turned) => {
    const [across, down] = (turned ? paper.toReversed() : paper).map((side) => Math.floor((side - 2 * MARGIN_MM) / cell));
    const starts = (length, step) => Array.from({ length: Math.ceil(length / step) }, (_, index) => index * step);
    const tiles = starts(height, down).flatMap((y) => starts(width, across).map((x) => [x, y, Math.min(across, width - x), Math.min(down, height - y)]));
    return { tiles, turned };
  });
  return sideways.tiles.length < upright.tiles.length ? sideways : upright;
}

function boardPages({ picture, drawing: board, cell_mm: cell }, paper) {
  const { tiles, turned } = tiling(picture, cell, paper);
  return tiles.map(([x, y, width, height], index) => {
    const [across, down] = turned ? [height, width] : [width, height];
    const drawing = drawn(board.markup)[0].firstChild;
    const place = `${turned ? `translate(${height} 0) rotate(90) ` : ""}translate(${-x} ${-y})`;
    return h("div.page.centred",
      svg(`svg.true-size.${picture.surface}`, { viewBox: `0 0 ${across} ${down}`, width: `${across * cell}mm`, height: `${down * cell}mm`, role: "img", "aria-label": "The board" },
        svg("g", { transform: place }, [...drawing.children])),
      tiles.length > 1 && h("p.part", `Part ${index + 1} of ${tiles.length}, in reading order. Cut along the edge, and tape.`));
  });
}

const slip = (label, questions) => h("div.slip", h("h3", label), h("p", "Name:"),
  questions.map(({ text, choices, hint }) => h("p", h("b", text), hint && ` (${hint})`, h("span.boxes", choices.map((it) => h("span", `☐ ${it}`))))));

export async function printScreen({ query }) {
  const menus = await loadMenus();
  const { reference } = await menus.usual(query, "paper");
  const rules = await get("/api/rules", { spec: reference });
  const [pages, about, size] = [h("section.pages", { tabindex: 0, "aria-label": "The pages" }), h("div.row.links"), h("style")];
  let [seed, paper] = [Number(query.get("seed")), localStorage.paper ?? (/-(US|CA)$/.test(navigator.language) ? "Letter" : "A4")];

  async function draw() {
    const board = await get("/_/blank-board", { rules: reference, seed });
    const boards = board && boardPages(board, PAPERS[paper]);
    const [width, height] = PAPERS[paper];
    remember(address("/print", { rules: reference, seed: seed || null }));
    size.textContent = `@page { size: ${width}mm ${height}mm; margin: 0; } .pages { --width: ${width}mm; --height: ${height}mm; }`;
    render(about, h("span.hint", board ? `The board takes ${count(boards.length, "page")}, with cells of ${board.cell_mm} mm.` : "A game on paper has no board to print."),
      board?.is_random && button(".link", "Draw another board", () => draw((seed += 1)), { id: "another" }));
    render(pages,
      h("div.page.words", h("h2", rules.label), sheet(rules.lines.filter((it) => it.change !== "removed")),
        h("p.hint", h("code", rules.short_spec)), board && h("p.hint", h("span.ruler"), "At true size this bar is 10 cm long.")),
      boards,
      h("div.page.slips", Array.from({ length: 4 }, () => slip(rules.label, menus.questions))));
  }

  await draw();
  const onchange = ({ target }) => draw((localStorage.paper = paper = target.value));
  return [size, h("div.stack.tight.unprinted",
    heading("Print", "The rules, the board at its true size, and feedback slips. Print at 100%, not “fit to page”.",
      field("Paper", h("select", { onchange }, Object.keys(PAPERS).map((it) => h("option", { selected: it === paper }, it)))),
      button(".primary", "Print", () => print())), about), pages];
}
