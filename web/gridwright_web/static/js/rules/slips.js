// Feedback slips for the printer.

import { h } from "../lib/dom.js";

export const SLIPS_PER_PAGE = 4;

/** With more questions than this, a slip takes half a page. */
const MOST_ON_A_QUARTER = 8;

const question = ({ text, choices, hint }) =>
  h("p", h("b", text), hint && ` (${hint})`, h("span.boxes", choices.map((choice) => h("span", `☐ ${choice}`))));

/** `label` names the rules. A planned game also has the person's `name`, and a line `about` the game. */
export const slip = ({ label, questions, name = "", about }) =>
  h(questions.length > MOST_ON_A_QUARTER ? "div.slip.tall" : "div.slip", h("h3", label), about && h("p", about), h("p", "Name: ", h("b", name)), questions.map(question));

export function slipPages(slips) {
  const perPage = slips.some((one) => one.matches(".tall")) ? SLIPS_PER_PAGE / 2 : SLIPS_PER_PAGE;
  return Array.from({ length: Math.ceil(slips.length / perPage) }, (_, page) =>
    h("div.page.slips", slips.slice(page * perPage, (page + 1) * perPage)));
}
