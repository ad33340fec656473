// The control for each kind of input that a decision can ask for.

import { button, dialog, form, h } from "../lib/dom.js";
import { capital } from "../lib/words.js";
import { onAnyBoard } from "./own-boards.js";
import { chanceIcon } from "./panels.js";
import { pickCells } from "./pick-cells.js";
import { pickScatter } from "./pick-scatter.js";
import { pickShape } from "./pick-shape.js";

function buttons({ board, decision, act, players }) {
  const { pieces } = decision.input;
  const keys = decision.input.actions.map((action) => action.charAt(decision.verb.length + 1));
  const hasKeys = Boolean(decision.look) && new Set(keys).size === keys.length;
  return h(pieces.some(Boolean) ? "div.row.cards" : "div.row", decision.input.actions.map((action, index) => {
    const choice = action.slice(decision.verb.length + 1);
    if (decision.verb === "first") return button("", players[choice].name, () => act(action));
    if (pieces[index]) return button(".offer", [h("span.face", board.icon(pieces[index])), choice], () => act(action), { "aria-label": capital(action) });
    const label = decision.look ? chanceIcon(decision.look, choice) : capital(choice || action);
    return button(decision.look ? ".bare" : choice ? "" : ".primary", label, () => act(action), { "aria-label": capital(action), "aria-keyshortcuts": hasKeys && keys[index] });
  }));
}

/** A real die or coin is entered with one key: its number, or its first letter. */
export function pressByKey(prompt, { key, target, repeat, ctrlKey, metaKey, altKey }) {
  if (repeat || ctrlKey || metaKey || altKey || target.closest("input, textarea, select, dialog")) return;
  [...prompt.querySelectorAll("[aria-keyshortcuts]")].find((it) => it.getAttribute("aria-keyshortcuts") === key.toLowerCase())?.click();
}

function numbers({ decision, act }) {
  const { count, low, high, noun } = decision.input;
  const rows = Array.from({ length: count }, (_, index) => {
    const range = { min: low, max: high, value: Math.round(low + ((high - low) * (count - index)) / (2 * count)) };
    const name = `${capital(noun)} ${index + 1}`;
    const slider = h("input.tape", { type: "range", ...range, tabindex: -1, "aria-label": `${name}, as a slider` });
    const box = h("input", { type: "number", required: true, ...range, "aria-label": name });
    const sync = (from, to) => {
      to.value = from.value;
      slider.style.setProperty("--torn", (slider.value - low) / (high - low || 1));
    };
    slider.addEventListener("input", () => sync(slider, box));
    box.addEventListener("input", () => sync(box, slider));
    sync(box, slider);
    return { box, element: h("div.number-row", slider, box) };
  });
  const send = () => act(`${decision.verb} ${rows.map(({ box }) => Number(box.value)).join(" ")}`);
  let isTouched = false;
  // A secret choice may be shown at once, and can then never be undone. So the page's own suggestion needs a yes.
  function submit() {
    if (isTouched || decision.secret_to === null) return send();
    return dialog("Keep these as they are?", "Keep them", send, h("p", "You have not changed anything. Once they are shown, this cannot be undone."));
  }
  const label = decision.secret_to === null ? "Done" : "Done: hide them";
  return form(".stack.tight", submit, h("div.stack.tight", { oninput: () => (isTouched = true) }, rows.map(({ element }) => element)), h("button.primary", label));
}

export function typed({ act, decision }) {
  const box = h("input", { required: true, autocomplete: "off", "aria-label": "Action", placeholder: decision.input?.example ?? `${decision.verb} …` });
  return form(".row.typed", () => act(box.value), box, h("button", "Play it"));
}

const text = (context) => [context.decision.input.scatter && onAnyBoard(pickScatter)(context), typed(context)];

export const INPUTS = { buttons, numbers, text, cell: onAnyBoard(pickCells), cells: onAnyBoard(pickCells), shapes: onAnyBoard(pickShape) };
