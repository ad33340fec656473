// Sweep: combinations of rules, ranked by how near they come to a team's targets.

import { address, get } from "../../lib/api.js";
import { field, h } from "../../lib/dom.js";
import { drawn } from "../../lib/markup.js";
import { loadMenus } from "../../rules/menus.js";
import { earlierJob, NO_CODE, questionScreen, rulesMenu } from "../questions.js";
import { saveButton } from "../save-winner.js";
import { suggestions } from "../suggestions.js";
import { sweepForm } from "../sweep-form.js";
import { count } from "../../lib/words.js";

/** With no `place`, these are the starting rules. */
function winner(ranked, players, place) {
  const { rules, reference, label, changes, miss, metrics, unfinished, stronger, hunt } = ranked;
  return h("section.card.stack.tight",
    h("div.row.spread", h("h3", place ? `${place}. ` : "You started from ", h("a", { href: address("/rules", { spec: reference }) }, place ? changes : label)),
      place && saveButton(ranked, `number ${place}`, `${changes}.`)),
    h("div.sides", metrics.map(({ title, chart }) => h("div", h("span.hint", title), drawn(chart)))),
    unfinished > 0 && h("p.caution", `Left out, since they never finished: ${count(unfinished, "game")}.`),
    stronger && h(stronger.depends_on_skill.length > 0 ? "p.caution" : "p.hint", stronger.sentence),
    hunt && h(hunt.actions ? "p.caution" : "p.hint", hunt.sentence, " ",
      hunt.actions && h("a", { href: address("/watch", { rules, players, actions: hunt.actions.join(";"), source: "sweep" }) }, "Watch the line")),
    miss !== null && h("p.hint", `Miss: ${miss}`));
}

const results = ({ targets, aim, bots, players, combinations, skipped, effects, winners, start, ranking, summary }) => [
  h("div.summary", h("h2", summary[0]), h("p", summary.slice(1).join(" ")),
    h("p.hint", `The ${bots[0]} bot played ${count(combinations, "combination")}; ${skipped} that conflict were skipped. The best were then measured again, `,
      `on ${count(start.n, "fresh game")} each. The shaded bands are the targets: ${aim}. A miss of 0 meets every target, and 1 is just enough to notice.`)),
  winners.map((it, index) => winner(it, players, index + 1)),
  winner(start, players),
  h("div.summary", h("h2", "Each rule's own effect"), h("p.hint", "Averaged over the other rules, with shares in percentage points. A bar that crosses the dotted line shows no clear effect.")),
  h("div.metrics.effects", effects.map(({ title, chart }) => h("section.card", h("h3", title), drawn(chart)))),
  h("details", h("summary", "Every combination, on the games of the search"), h("div.card", h("table.ranking",
    h("thead", h("tr", ["Change from the starting rules", "Games", ...targets.map(({ metric }) => metric.title)].map((it) => h("th", it)))),
    h("tbody", ranking.map(({ changes, n, metrics }) => h("tr", h("td", changes), h("td", n), metrics.map((text) => h("td", text)))))))),
];

export async function sweepScreen({ query, signal }) {
  const menus = await loadMenus();
  const earlier = await earlierJob(query);
  const rules = await (earlier?.request.rules ? menus.find(earlier.request.rules) : menus.usual(query, "screen"));
  const { element, asked } = rules.playable
    ? sweepForm(menus, rules, await get("/_/sweep-choices", { rules: rules.reference }), earlier?.request)
    : { element: field("Start from", rulesMenu("sweep", menus, rules)) };
  return questionScreen({
    kind: "sweep", rules, signal, earlier, asked, draw: (found) => (found.table ? suggestions(found) : results(found)), label: "Sweep", fields: element, obstacle: !rules.playable && NO_CODE,
    lead: "Say what you are aiming at. Bots try combinations of your switches, or look for one new rule that helps. It can take a few minutes, and can be stopped and taken up again.",
  });
}
