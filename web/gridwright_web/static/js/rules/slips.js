// Feedback slips for the printer.

import { h } from "../lib/dom.js";

export const SLIPS_PER_PAGE = 4;

const question = ({ text, choices, hint }) =>
  h("p", h("b", text), hint && ` (${hint})`, h("span.boxes", choices.map((choice) => h("span", `☐ ${choice}`))));

/** `label` names the rules. A planned game also has the person's `name`, and a line `about` the game. */
export const slip = ({ label, questions, name = "", about }) =>
  h("div.slip", h("h3", label), about && h("p", about), h("p", "Name: ", h("b", name)), questions.map(question));

export const slipPages = (slips) =>
  Array.from({ length: Math.ceil(slips.length / SLIPS_PER_PAGE) }, (_, page) =>
    h("div.page.slips", slips.slice(page * SLIPS_PER_PAGE, (page + 1) * SLIPS_PER_PAGE)));
