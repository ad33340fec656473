// What the seats hold, and what lies on the table.

import { h } from "../lib/dom.js";
import { pieceIcon } from "./board.js";

const FEW_PIECES = 4;

/** A card with a word or a number on it has an empty form. */
const isForm = (form) => Array.isArray(form) && form.every(Array.isArray);

/** A seat's whole stock of plain pieces is only counted. */
const isPictured = ({ seat, pieces, labels }) =>
  pieces.length > 0 && pieces.every(isForm) && (seat === null || pieces.length <= FEW_PIECES || labels.some(Boolean));

/** Whether it is the row that the tray is showing. */
function isInTray({ decision }, { seat, pieces, labels }) {
  const offers = decision?.input?.offers ?? [];
  const row = [offers.map(({ form }) => form), offers.map(({ label }) => label)];
  return offers.length > 0 && [null, decision.seat].includes(seat) && JSON.stringify(row) === JSON.stringify([pieces, labels]);
}

const counted = ({ label, count, lengths, pieces }) =>
  h("span.holding", pieces.length ? `${label} left ` : `${label} `, h("b", pieces.length || count), lengths.map((length) => h("b.length", length)));

function pictured({ drawing }, { label, count, pieces, labels }) {
  const face = (form) => h("span.face", { role: "img", "aria-label": `A piece of ${form.length}` }, pieceIcon(drawing, form));
  const card = (form, place) => (form.length > 0 ? h("li", face(form), labels[place]) : h("li.word", labels[place]));
  return h("div.holding.pictured", h("span", label, count !== null && [" ", h("b", count)]), h("ol", { "aria-label": label }, pieces.map(card)));
}

/** What a seat holds or, with null, what lies on the table. */
export const holdingsOf = (view, seat) =>
  view.board.holdings.filter((holding) => holding.seat === seat && !isInTray(view, holding))
    .map((holding) => (isPictured(holding) ? pictured(view, holding) : counted(holding)));

/** Those of a seat's holdings that fit in a line. */
export const counts = (view, seat) => view.board.holdings.filter((holding) => holding.seat === seat && !isPictured(holding)).map(counted);

export function onTheTable(view) {
  const holdings = holdingsOf(view, null);
  return holdings.length > 0 && h("div.on-table", { role: "group", "aria-label": "On the table" }, holdings);
}
