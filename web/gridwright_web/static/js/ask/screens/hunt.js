// Hunt: the quickest shut-out that the rules allow, and how often one happens in play.

import { address, get } from "../../lib/api.js";
import { field, h } from "../../lib/dom.js";
import { playersMenu } from "../form-menus.js";
import { drawn } from "../../lib/markup.js";
import { loadMenus } from "../../rules/menus.js";
import { stopButton } from "../../rules/pins.js";
import { NO_CODE, earlierJob, questionScreen, rulesMenu } from "../questions.js";
import { lineOfPlay, numberedPlayers } from "../../board/screens/watch.js";

export async function huntScreen({ query, signal }) {
  const menus = await loadMenus();
  const rules = await menus.usual(query, "screen");
  const about = rules.playable ? await get("/_/questions", { rules: rules.reference }) : {};
  const obstacle = rules.playable ? about.why_no_hunt && `There is no shut-out to hunt for in this game: ${about.why_no_hunt}.` : NO_CODE;
  const earlier = await earlierJob(query);
  const seconds = h("input", { type: "number", required: true, min: 1, max: 3600, value: earlier?.request.seconds ?? 10 });
  const players = playersMenu(rules, earlier?.request.players, about.players);

  async function draw(found, request) {
    const [headline, ...remarks] = found.summary;
    const link = (actions, text) => h("a", { href: address("/watch", { rules: found.rules, players: found.players, actions: actions.join(";"), source: "hunt" }) }, text);
    return [
      h("div.summary.stack.tight", h("h2", headline), remarks.map((text) => h("p.lead", text)), h("div.row.links",
        found.actions && stopButton("", request.rules ?? found.rules, () => found),
        found.actions && link(found.actions, "A link to this line"),
        found.needs_poor_choices && found.defended_actions && link(found.defended_actions, "Watch the line against steady"))),
      found.actions && (await lineOfPlay(found.rules, numberedPlayers(found.players), found.actions, { source: "hunt" })),
      h("section.card.stack.tight", h("div", h("h3", "How often, in play"), h("p.hint", "The blocker bot goes for the block against steady, with fair dice.")),
        found.in_play.map(({ title, chart }) => h("div", h("b", title), drawn(chart)))),
    ];
  }

  return questionScreen({
    kind: "hunt", rules, signal, earlier, draw, label: "Hunt",
    lead: "Bots search the rolls and moves for the quickest way to wall someone in.",
    obstacle,
    fields: [field("Rules", rulesMenu("hunt", menus, rules)), !obstacle && h("div.options", field("Seconds to search", seconds), rules.players.length > 1 && field("Players", players))],
    asked: () => ({ rules: rules.reference, seconds: seconds.valueAsNumber, players: Number(players.value) }),
  });
}
