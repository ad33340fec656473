// Plugins: what is installed and what it does, why anything was left out, and how to install more.

import { address, get } from "../../lib/api.js";
import { h, heading } from "../../lib/dom.js";
import { refusal } from "../../lib/words.js";

const KINDS = { game: "Games", variant: "Variants", pattern: "Patterns", bots: "Bots" };

const isBroken = (plugin) => plugin.error && !plugin.is_set_aside;

const card = (title, rows) => rows.length > 0 && h("section.card.flush.group", h("h2", title), rows);

const leftOut = (plugin) => h("div.plugin",
  h("p", h("b", plugin.name), " ", h("span.hint", plugin.source)),
  isBroken(plugin) ? h("p.problem", refusal("loading", plugin.error)) : h("p.caution", `${plugin.error ?? plugin.note}.`));

const working = ({ name, title, about, fits, source, spec }) => h("div.plugin",
  h("div.row", spec ? h("a", { href: address("/rules", { spec }) }, title) : h("b", title), h("span.hint.fits", fits)),
  about && h("p.about", about),
  h("p.hint", h("code", name), source && ` · ${source}`));

const toInstall = ({ title, about, command, needs_clone: needsClone }) => h("div.plugin",
  h("b", title),
  h("p", about),
  h("p.hint", needsClone ? "Run this in a clone of Gridwright’s repository, then restart:" : "Run this, then restart:"),
  h("code.command", command));

export async function pluginsScreen() {
  const [plugins, packages] = await Promise.all([get("/_/plugins"), get("/_/packages")]);
  return h("div.narrow.plugins",
    heading("Plugins", "Every game and variant is one. After installing or changing one, restart Gridwright."),
    card("Left out", plugins.filter(isBroken).map(leftOut)),
    card("Set aside for your own", plugins.filter((it) => it.is_set_aside || it.note).map(leftOut)),
    card("More to install", packages.map(toInstall)),
    Object.entries(KINDS).map(([kind, title]) => card(title, plugins.filter((it) => it.kind === kind).map(working))),
    h("p.hint", "To write your own, run ", h("code", "gridwright new-plugin NAME --game GAME"), "."));
}
