// Print: a rulebook, boards and pieces at their true size, cards, and feedback slips.

import { address, get } from "../../lib/api.js";
import { button, field, h, heading, render, svg } from "../../lib/dom.js";
import { drawn } from "../../lib/markup.js";
import { loadMenus } from "../menus.js";
import { paperChoice } from "../paper.js";
import { ownQuestionsButton } from "../../sessions/own-questions.js";
import { reload, remember } from "../../lib/router.js";
import { sheet } from "../../lib/sheet.js";
import { SLIPS_PER_PAGE, slip, slipPages } from "../slips.js";
import { count, listed } from "../../lib/words.js";

const MARGIN_MM = 10;
/** Between boards on one page, and above each for its player's name. */
const GAP_MM = 8;

/** The fewest pages that hold the board, upright or on its side. Rows of parts lie as the pages are held, cut between cells. */
function tiling(bounds, cell, paper) {
  const [left, top, width, height] = bounds;
  function cuts(start, length, room) {
    const step = Math.max(Math.floor(start + room), Math.floor(start) + 1) - start;
    return length <= Math.max(room, step) ? [[start, length]] : [[start, step], ...cuts(start + step, length - step, room)];
  }
  const [across, down] = paper.map((side) => (side - 2 * MARGIN_MM) / cell);
  const [upright, sideways] = [bounds, [-top - height, left, height, width]].map(([x, y, wide, tall]) =>
    cuts(y, tall, down).map(([rowTop, rowHeight]) => cuts(x, wide, across).map(([partLeft, partWidth]) => [partLeft, rowTop, partWidth, rowHeight])));
  return sideways.flat().length < upright.flat().length ? { rows: sideways, turned: true } : { rows: upright, turned: false };
}

function boardPages({ picture, drawings, cell_mm: cell }, paper) {
  const { rows, turned } = tiling(drawings[0].bounds, cell, paper);
  const [parts, columns] = [rows.flat(), rows[0].length];
  function joins(index) {
    const others = [(index + 1) % columns > 0 && `part ${index + 2} on its right`, index + columns < parts.length && `part ${index + columns + 1} below it`].filter(Boolean);
    return `Part ${index + 1} of ${parts.length}. Cut along the edge${others.length > 0 ? `, and tape ${listed(others)}` : ""}.`;
  }
  function trueSize(seat, part) {
    const [name, drawing] = [drawings.length > 1 && `Player ${seat + 1}`, drawn(drawings[seat].markup)[0].firstChild];
    return h("div.to-scale", name && h("b", name),
      svg(`svg.true-size.${picture.surface}.${picture.shape}`, { viewBox: part.join(" "), width: `${part[2] * cell}mm`, height: `${part[3] * cell}mm`, role: "img", "aria-label": name ? `${name}’s board` : "The board" },
        svg("g", { transform: turned ? "rotate(90)" : null }, [...drawing.children])));
  }
  function page(boards, across, note) {
    const notes = [picture.shape === "wrapped" && "Opposite edges of the board join.", note].filter(Boolean);
    return h("div.page.centred", { style: `gap: ${GAP_MM}mm; grid-template-columns: repeat(${Math.min(across, boards.length)}, auto)` }, boards, notes.length > 0 && h("p.part", notes.join(" ")));
  }
  if (parts.length > 1) return drawings.flatMap((_, seat) => parts.map((part, index) => page([trueSize(seat, part)], 1, joins(index))));
  const boards = drawings.map((_, seat) => trueSize(seat, parts[0]));
  const [across, down] = paper.map((side, axis) => Math.max(1, Math.floor((side - 2 * MARGIN_MM + GAP_MM) / (parts[0][2 + axis] * cell + GAP_MM))));
  return Array.from({ length: Math.ceil(boards.length / (across * down)) }, (_, index) => page(boards.slice(index * across * down, (index + 1) * across * down), across));
}

export async function printScreen({ query }) {
  const menus = await loadMenus();
  const { reference, game } = await menus.usual(query, "paper");
  const rules = await get("/api/rules", { spec: reference });
  const [pages, about, playerMenu, paper] = [h("section.pages", { tabindex: 0, "aria-label": "The pages" }), h("div.row.links"), h("div"), paperChoice(() => draw())];
  let chosen = { players: query.get("players"), seed: Number(query.get("seed")) || null };
  let [latest, shown] = [0, null];

  function choosePlayers({ target }) {
    return draw({ players: target.value }).catch((error) => {
      target.value = shown;
      throw error;
    });
  }

  async function draw(changes) {
    const [asked, request] = [{ ...chosen, ...changes }, (latest += 1)];
    const [printed, board] = await Promise.all([get("/_/print-out", { rules: reference, players: asked.players }), get("/_/blank-board", { rules: reference, ...asked })]);
    if (request !== latest) return;
    const { title, version, lines, example, decks, cut_outs: cutOuts, players, player_counts: counts } = printed;
    const boards = board && boardPages(board, paper.size());
    [chosen, shown] = [asked, players];
    remember(address("/print", { rules: reference, ...chosen }));
    if (counts.length > 1 && !playerMenu.firstChild) render(playerMenu, field("Players", h("select", { onchange: choosePlayers }, counts.map((number) => h("option", { selected: number === players }, number)))));
    const several = board?.drawings.length > 1;
    render(about, h("span.hint", board ? `The ${several ? "boards take" : "board takes"} ${count(boards.length, "page")}, with cells of ${board.cell_mm} mm.` : "A game on paper has no board to print."),
      board?.is_random && button(".link", several ? "Draw other boards" : "Draw another board", () => draw({ seed: chosen.seed + 1 }), { id: "another" }), ownQuestionsButton(game, reload));
    render(pages,
      h("div.page.words",
        h("div.title-row", h("h2", title, version && h("span.subtitle", ` ${version}`)),
          h("div.colophon", board && h("p.hint", h("span.ruler"), "At true size this bar is 10 cm long."), h("p.hint", h("code", rules.short_spec)))),
        sheet(lines), example && drawn(example), board && drawn(board.legend)),
      boards,
      [decks, cutOuts].map((sections) => sections.length > 0 && h("div.page.cut-outs", sections.map(drawn))),
      slipPages(Array.from({ length: Math.max(SLIPS_PER_PAGE, players) }, () => slip({ label: `${title} ${version}`.trim(), questions: menus.questionsFor(game) }))));
  }

  await draw();
  return [paper.style, h("div.stack.tight.unprinted",
    heading("Print", "The rules, the boards, pieces and cards, and feedback slips. Print at 100%, not “fit to page”.",
      playerMenu, paper.menu, button(".primary", "Print", () => print())), about), pages];
}
