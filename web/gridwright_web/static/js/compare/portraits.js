// What the games look like beyond their means: spreads, the lead over time, where winners play, and examples.

import { address } from "../lib/api.js";
import { armTag } from "../lib/arms.js";
import { sideBySide } from "./comparison.js";
import { h } from "../lib/dom.js";
import { drawn } from "../lib/markup.js";
import { capital } from "../lib/words.js";

/** Where one of an arm's games can be watched. `asked` is the simulation that played it, if one did. */
export function gameAddress({ arms }, arm, game, asked) {
  if (!asked) return `/sessions/${game}`;
  const stream = arms.slice(0, arm).filter((it) => it.rules_id === arms[arm].rules_id).length;
  return address("/watch", { rules: asked.rules[arm], players: arms[arm].players, bot: asked.bots, game, stream: stream || null });
}

function examples(comparison, { asked }) {
  const rows = (comparison.examples ?? []).map((games, arm) => Object.keys(games).length > 0 &&
    h("div.row", armTag(arm, comparison.letters), Object.entries(games).map(([kind, game]) => h("a.button", { href: gameAddress(comparison, arm, game, asked) }, capital(kind)))));
  return rows.some(Boolean) && h("div.stack.tight.examples", rows);
}

export const watchCard = (sides) =>
  sideBySide("Games to watch", "Games to watch", "One game shows how something happens, not how often.", sides, examples);

export function portraitCards(sides) {
  const cards = sides.find(({ comparison }) => comparison.distributions)?.comparison.distributions ?? [];
  return cards.map(({ title, about }, index) => sideBySide(title, title, about, sides, ({ distributions }) =>
    distributions?.[index].chart && drawn(distributions[index].chart))).filter(Boolean);
}
