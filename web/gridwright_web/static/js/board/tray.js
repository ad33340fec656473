// The pieces that a shape can be made of: a seat's own, or a row on offer.

import { button, h } from "../lib/dom.js";
import { capital } from "../lib/words.js";

/** What tells a shape's piece from the others in its tray. Each offer is a choice of its own. */
export const choiceOf = ({ offer, piece }) => (offer === null ? piece : `offer-${offer}`);

const areaOf = ({ cells }) => cells.reduce((area, [, , width, height]) => area + width * height, 0);

/** The row in its order, and then the plain pieces, largest first. `shapes` are those that fit, each with its `form`. */
export function trayOf({ offers }, shapes) {
  const fitting = new Map();
  for (const shape of shapes) fitting.set(shape.choice, fitting.get(shape.choice) ?? []).get(shape.choice).push(shape);
  const row = offers.map((offer) => {
    const choice = choiceOf(offer);
    return { ...offer, choice, refusal: offer.refusal ?? (fitting.has(choice) ? null : "it does not fit on this board") };
  });
  const plain = [...fitting.values()].map(([first]) => first).filter(({ offer }) => offer === null)
    .sort((one, other) => areaOf(other) - areaOf(one) || one.piece.localeCompare(other.piece));
  const items = [...row, ...plain.map(({ choice, piece, form }) => ({ choice, piece, form, offer: null, label: "", refusal: null }))];
  const looks = items.map(({ choice, form }) => (fitting.get(choice) ?? [{ form }]).map((shape) => `${shape.form}`).sort()[0]);
  return items.map((item, index) => ({ ...item, hasTwin: items.some(({ piece }, other) => piece !== item.piece && looks[other] === looks[index]) }));
}

/** `ghost` is the shape on the board, if any, whose piece is shown the way round that it lies. */
export function trayButtons(items, { board, noun, ghost, take }) {
  const onPaper = board.surface === "paper";
  function chip({ choice, piece, form, offer, label, refusal, hasTwin }) {
    const isTaken = choice === ghost?.choice;
    const face = onPaper ? piece : board.icon(isTaken ? ghost.form : form);
    const words = [hasTwin && !onPaper && piece, label].filter(Boolean).join(": ");
    const isCard = offer !== null || words;
    const parts = isCard ? [h("span.face", face), words && h("span", words), refusal && h("span.refusal", capital(refusal))] : face;
    return button(isCard ? ".chip.offer" : ".chip", parts, () => take(choice), {
      id: `piece-${choice}`,
      disabled: refusal !== null,
      "aria-label": [`${noun} ${piece}`, label, refusal].filter(Boolean).join(", "),
      "aria-pressed": String(isTaken),
    });
  }
  const isRow = items[0].offer !== null;
  return h(isRow ? "div.tray.on-offer" : "div.tray", { role: "group", "aria-label": isRow ? "On offer" : `Your ${noun}s` }, items.map(chip));
}

/** For a seat that must pass: the row on offer, if there is one, with the reason against each piece. */
export const refusedRow = ({ board, decision: { input } }) =>
  input.offers?.length > 0 && trayButtons(trayOf(input, []), { board, noun: input.noun });
