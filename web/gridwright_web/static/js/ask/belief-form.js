// A belief built from menus: rules, a measure, and what is expected of it.

import { address } from "../lib/api.js";
import { field, h, render } from "../lib/dom.js";
import { draft } from "../lib/drafts.js";
import { botMenu, menu, playersMenu } from "./form-menus.js";
import { amountInput, fitTo, isPercent, measureMenu, requireOrder, unitOf } from "./measures.js";
import { go } from "../lib/router.js";
import { count } from "../lib/words.js";

const RANGES = { between: "Between two values", above: "Above a value", below: "Below a value" };
const COMPARISONS = { higher: "Higher than in other rules", lower: "Lower than in other rules", same: "About the same as in other rules" };
const GAMES = [[1000, "1,000"], [200, "200"], [20, "20 (quick)"]];

/** What the controls hold for a belief from the list, and the request that tested it. */
function filledFrom({ metric, above, below, expect, than_rules_id: than, players }, request, metrics) {
  const scale = metrics.some((it) => it.name === metric && isPercent(it)) ? 100 : 1;
  const typed = (end) => (end === null ? "" : Number((end * scale).toPrecision(12)));
  const way = expect ?? (above === null ? "below" : below === null ? "above" : "between");
  return { metric, way, than, above: typed(above), below: typed(below), players, ...request };
}

/** It starts from an `earlier` belief and its request, or else as it was left. */
export function beliefForm(menus, rules, about, earlier) {
  const kept = draft(`belief ${rules.game}`);
  const start = (earlier ? filledFrom(earlier.belief, earlier.request, about.metrics) : kept.read()) ?? {};
  const others = menus.rule_sets.filter((it) => it.game === rules.game && it !== rules);
  const bot = botMenu(menus, start.bot);
  const controls = {
    metric: measureMenu(about.metrics, start.metric),
    way: menu(Object.entries(others.length > 0 ? { ...RANGES, ...COMPARISONS } : RANGES), start.way),
    above: amountInput(start.above),
    below: amountInput(start.below),
    note: h("input", { maxlength: 500, placeholder: "Why you think so", value: start.note }),
    players: playersMenu(rules, start.players, about.players),
    games: menu(GAMES, start.games),
    bot: bot.select,
  };
  const { metric, way, above, below, note, players, games } = controls;
  const than = menus.select(others.find((it) => it.rules_id === start.than), () => null, { among: others });
  const stronger = h("input", { type: "checkbox", checked: start.stronger });
  const [expectation, meaning, obstacle] = [h("div.options.broad"), h("p.hint"), h("p.caution", { role: "status" })];
  const measure = () => about.metrics.find(({ name }) => name === metric.value);
  const other = () => (way.value in COMPARISONS ? others.find((it) => it.reference === than.value) : null);
  const ends = () => ({ between: ["above", "below"], above: ["above"], below: ["below"] })[way.value] ?? [];

  function endField(end) {
    const unit = unitOf(measure());
    return field(`${end === "above" ? "Above" : "Below"}${unit ? ` (${unit})` : ""}`, fitTo(measure(), controls[end]));
  }
  function whyUntestable() {
    if (!rules.playable || other()?.playable === false) return "Bots cannot test rules that have no code, such as rules in words.";
    return about.people_only.includes(metric.value) && "Bots cannot measure this.";
  }
  function check() {
    requireOrder(above, below, way.value === "between");
    obstacle.textContent = whyUntestable() ? `${whyUntestable()} The belief is kept, and set against the games that you log.` : "";
  }
  function draw() {
    meaning.textContent = measure().about;
    render(expectation, ends().map(endField), other() && field("The other rules", than));
    check();
  }
  function changed() {
    check();
    const values = Object.fromEntries(Object.entries(controls).map(([name, it]) => [name, it.value]));
    kept.keep({ ...values, than: other()?.rules_id, stronger: stronger.checked });
  }
  function belief() {
    const range = Object.fromEntries(ends().map((end) => [end, controls[end].valueAsNumber / (isPercent(measure()) ? 100 : 1)]));
    const expected = other() ? { expect: way.value, than: than.value } : range;
    return { rules: rules.reference, metric: metric.value, ...expected, players: Number(players.value), note: note.value };
  }
  /** Once a note is stored, it must not pass to the next belief. */
  function clearNote() {
    note.value = "";
    changed();
  }
  const how = () => ({ bot: bot.select.value, games: Number(games.value), stronger: stronger.checked });

  function claim() {
    const { note: says, ...tested } = belief();
    const keys = { name: "Your belief", says, ...tested, bots: bot.select.value, games: Number(games.value) };
    return `[[claim]]\n${Object.entries(keys).map(([key, value]) => `${key} = ${Number.isNaN(value) ? '""' : JSON.stringify(value)}\n`).join("")}`;
  }

  way.oninput = draw;
  metric.oninput = () => {
    above.value = below.value = ""; // They were in another unit.
    draw();
  };
  draw();
  const repeats = `The ${menus.strong_bot} bot repeats greedy's checks, on up to ${count(about.stronger_games, "game")} each. It can take minutes a check.`;
  const element = h("div.stack", { oninput: changed },
    h("div.options.broad",
      field("Rules", menus.select(rules, (chosen) => go(address("/study", { rules: chosen.reference })))),
      field("Measure", metric), field("I expect it to be", way)),
    meaning, expectation, field("Your note (optional)", note),
    h("details", h("summary", rules.playable ? "The bot, its games and the players" : "The players"), h("div.stack.tight",
      h("div.options", rules.playable && [bot.field, field("Games", games)], field("Players", players)),
      rules.playable && [bot.about, h("label.check", stronger, "With stronger play too"), h("p.hint", repeats)])),
    obstacle);
  return { element, belief, how, clearNote, claim, repeats };
}
