// Suggested fixes: each rule in its own sentence with what it cures and costs, and then all of them in one table.

import { address } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { drawn } from "../lib/markup.js";
import { saveButton } from "./save-winner.js";

function card(fix, players) {
  const { rules, reference, changes, rule, cures, costs, hunt, tag } = fix;
  return h("section.card.stack.tight.fix",
    h("h3.version", drawn(tag), rule),
    h("p", cures, " ", costs),
    hunt && h(hunt.actions ? "p.caution" : "p.hint", hunt.sentence, " ",
      hunt.actions && h("a", { href: address("/watch", { rules, players, actions: hunt.actions.join(";"), source: "sweep" }) }, "Watch the line")),
    h("div.row",
      h("a.button", { href: address("/play", { rules: reference }), "aria-label": `Play ${changes}` }, "Play"),
      saveButton(fix, changes, rule, changes),
      h("a", { href: address("/rules", { spec: reference }), "aria-label": `Adjust ${changes}` }, "Adjust")));
}

export const suggestions = ({ summary: [headline, ...notes], method, winners, table, players }) => [
  h("section.card.answer", h("div.summary", h("h2", headline), h("p.hint", notes.join(" "))), drawn(table), h("p.hint", method)),
  winners.map((fix) => card(fix, players)),
];
