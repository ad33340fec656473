// A belief built from menus: rules, a measure, and what is expected of it.

import { address } from "../lib/api.js";
import { field, h } from "../lib/dom.js";
import { draft } from "../lib/drafts.js";
import { botMenu, menu, playersMenu } from "./form-menus.js";
import { COMPARISONS, expectationControl, wayOf } from "./expectation.js";
import { go } from "../lib/router.js";
import { count } from "../lib/words.js";

const GAMES = [[1000, "1,000"], [200, "200"], [20, "20 (quick)"]];

/** The form's values for a belief from the list, and the request that tested it. */
function filledFrom({ belief, request }) {
  const { metric, above, below, expect, than_rules_id: than, players } = belief;
  return { metric, way: expect ?? wayOf(belief), than, above, below, players, ...request };
}

/** It starts from an `earlier` belief and its request, or else as it was left. */
export function beliefForm(menus, rules, about, earlier) {
  const kept = draft(`belief ${rules.game}`);
  const start = (earlier ? filledFrom(earlier) : kept.read()) ?? {};
  const others = menus.rule_sets.filter((it) => it.game === rules.game && it !== rules);
  const bot = botMenu(menus, start.bot);
  const expectation = expectationControl(about.metrics, start, "I expect it to be", others.length > 0 ? COMPARISONS : {});
  const note = h("input", { maxlength: 500, placeholder: "Why you think so", value: start.note });
  const players = playersMenu(rules, start.players, about.players);
  const games = menu(GAMES, start.games);
  const than = menus.select(others.find((other) => other.rules_id === start.than), () => null, { among: others });
  const thanField = h("div.options.broad", field("The other rules", than));
  const stronger = h("input", { type: "checkbox", checked: start.stronger });
  const [meaning, obstacle] = [h("p.hint"), h("p.caution", { role: "status" })];
  const otherRules = () => (expectation.read().way in COMPARISONS ? others.find((other) => other.reference === than.value) : null);
  const how = () => ({ bot: bot.select.value, games: Number(games.value), stronger: stronger.checked });

  function whyUntestable() {
    if (!rules.playable || otherRules()?.playable === false) return "Bots cannot test rules that have no code, such as rules in words.";
    return about.people_only.includes(expectation.metric().name) && "Bots cannot measure this.";
  }
  function draw() {
    meaning.textContent = expectation.metric().about;
    thanField.hidden = !otherRules();
    obstacle.textContent = whyUntestable() ? `${whyUntestable()} The belief is kept, and set against the games that you log.` : "";
  }
  function changed() {
    draw();
    kept.keep({ ...expectation.read(), ...how(), than: otherRules()?.rules_id, players: players.value, note: note.value });
  }
  function belief() {
    const { metric, way, ...range } = expectation.read();
    const expected = otherRules() ? { expect: way, than: than.value } : range;
    return { rules: rules.reference, metric, ...expected, players: Number(players.value), note: note.value };
  }
  /** Once a note is stored, it must not pass to the next belief. */
  function clearNote() {
    note.value = "";
    changed();
  }
  function claim() {
    const { note: says, ...tested } = belief();
    const keys = { name: "Your belief", says, ...tested, bots: bot.select.value, games: Number(games.value) };
    return `[[claim]]\n${Object.entries(keys).map(([key, value]) => `${key} = ${Number.isNaN(value) ? '""' : JSON.stringify(value)}\n`).join("")}`;
  }

  draw();
  const repeats = `The ${menus.strong_bot} bot repeats steady's checks, on up to ${count(about.stronger_games, "game")} each. It can take minutes a check.`;
  const element = h("div.stack", { oninput: changed },
    h("div.options.broad", field("Rules", menus.select(rules, (chosen) => go(address("/study", { rules: chosen.reference }))))),
    expectation.element, thanField, meaning, field("Your note (optional)", note),
    h("details", h("summary", rules.playable ? "The bot, its games and the players" : "The players"), h("div.stack.tight",
      h("div.options", rules.playable && [bot.field, field("Games", games)], field("Players", players)),
      rules.playable && [bot.about, h("label.check", stronger, "With stronger play too"), h("p.hint", repeats)])),
    obstacle);
  return { element, belief, how, clearNote, claim, repeats };
}
