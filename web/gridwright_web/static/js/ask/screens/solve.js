// Solve: who wins with best play, and whether one opening beats nearly anything.

import { field, h } from "../../lib/dom.js";
import { playersMenu } from "../form-menus.js";
import { drawn } from "../../lib/markup.js";
import { loadMenus } from "../../rules/menus.js";
import { NO_CODE, earlierJob, questionScreen, rulesMenu } from "../questions.js";
import { lineOfPlay, numberedPlayers } from "../../board/screens/watch.js";

async function draw(found) {
  const [headline, ...remarks] = found.summary;
  return [
    h("div.summary", h("h2", headline), remarks.map((text) => h("p.lead", text))),
    found.chart && h("section.card.stack.tight", h("h3", "Wins"), drawn(found.chart)),
    found.best && (await lineOfPlay(found.rules, numberedPlayers(found.players), found.line, { source: "solve" })),
  ];
}

export async function solveScreen({ query, signal }) {
  const menus = await loadMenus();
  const [rules, earlier] = await Promise.all([menus.usual(query, "screen"), earlierJob(query)]);
  const before = earlier?.request ?? {};
  const after = h("input", { type: "text", autocomplete: "off", spellcheck: "false", value: before.after });
  const seconds = h("input", { type: "number", required: true, min: 1, max: 3600, value: before.seconds ?? 60 });
  const players = playersMenu(rules, before.players);

  return questionScreen({
    kind: "solve", rules, signal, earlier, draw, label: "Solve",
    lead: "Exact for two players with no chance or secret ahead; otherwise an estimate. From the start, it also looks for an opening that beats nearly anything.",
    obstacle: !rules.playable && NO_CODE,
    fields: [
      field("Rules", rulesMenu("solve", menus, rules)),
      rules.playable && h("div.options", field("Seconds to solve", seconds), rules.players.length > 1 && field("Players in the game", players)),
      rules.playable && h("details", { open: Boolean(before.after) }, h("summary", "From a later position"), field("The moves so far, with semicolons between", after)),
    ],
    asked: () => ({ rules: rules.reference, after: after.value, seconds: seconds.valueAsNumber, players: Number(players.value) }),
  });
}
