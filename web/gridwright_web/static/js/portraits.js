// What the games look like beyond their means: spreads, the lead over time, where winners play, and examples.

import { address } from "./api.js";
import { ARM_COLOURS, armTag, axis, chart } from "./charts.js";
import { sideBySide } from "./comparison.js";
import { h, svg } from "./dom.js";
import { capital } from "./words.js";

const LAYOUT = { margin: { l: 44, r: 12, t: 6, b: 40 } };

const key = (portraits, games) =>
  h("div.row.key", portraits.map((portrait, arm) => h("span.row", armTag(arm), h("span.hint", `n = ${games(portrait)}`))));

function spread(portraits, name, unit) {
  const games = (portrait) => portrait[name].reduce((sum, [, times]) => sum + times, 0);
  const values = portraits.flatMap((portrait) => portrait[name].map(([value]) => value));
  if (values.length === 0) return null;
  const size = Math.max(1, Math.ceil((Math.max(...values) - Math.min(...values)) / 16));
  const traces = portraits.map((portrait, arm) => ({
    type: "histogram", histfunc: "sum", histnorm: "probability", xbins: { start: Math.floor(Math.min(...values)) - 0.5, size },
    x: portrait[name].map(([value]) => value), y: portrait[name].map(([, times]) => times), marker: { color: ARM_COLOURS[arm] },
  }));
  const layout = { ...LAYOUT, bargap: 0.2, xaxis: axis({ title: { text: unit }, showgrid: false, nticks: 10 }), yaxis: axis({ tickformat: ".0%" }) };
  return [chart(`The share of games at each number of ${unit}`, 190, traces, layout), key(portraits, games)];
}

function lead(portraits) {
  if (portraits.every((portrait) => portrait.lead.length === 0)) return null;
  const traces = portraits.flatMap(({ lead: stages }, arm) => {
    const x = [0, ...stages.map((_, stage) => (stage + 1) / stages.length)];
    const line = (part) => [0, ...stages.map((stage) => stage[part] ?? stage.value)];
    const band = { x: [...x, ...x.toReversed()], y: [...line("low"), ...line("high").reverse()], fill: "toself", fillcolor: `${ARM_COLOURS[arm]}30`, mode: "none" };
    return [band, { x, y: line("value"), mode: "lines", line: { color: ARM_COLOURS[arm], width: 2.5 } }];
  });
  const layout = { ...LAYOUT, xaxis: axis({ title: { text: "of the game" }, tickformat: ".0%" }), yaxis: axis({ rangemode: "tozero" }) };
  return [chart("The winner's lead in points as the game goes on", 190, traces, layout), key(portraits, (portrait) => portrait.lead[0]?.n ?? 0)];
}

function heat(portraits) {
  const most = portraits.flatMap((portrait) => portrait.heat.flat()).reduce((one, other) => Math.max(one, other), 0);
  const map = ({ heat: rows }, arm) => rows.length > 0 && h("figure", armTag(arm),
    svg("svg.heat", { viewBox: `0 0 ${rows[0].length} ${rows.length}`, role: "img", "aria-label": "Where winners' pieces ended up" },
      rows.map((row, y) => row.map((share, x) => share > 0 && svg("rect", { x, y, width: 1, height: 1, opacity: share / most })))));
  return most > 0 && [h("div.heat-maps", portraits.map(map)), h("p.hint", `The strongest colour is ${Math.round(most * 100)}% of games.`)];
}

/** Where one of an arm's games can be watched. `asked` is the simulation that played it, if one did. */
export function gameAddress({ arms }, arm, game, asked) {
  if (!asked) return `/sessions/${game}`;
  const stream = arms.slice(0, arm).filter((it) => it.rules_id === arms[arm].rules_id).length;
  return address("/watch", { rules: asked.rules[arm], players: arms[arm].players, bot: asked.bots, game, stream: stream || null });
}

function examples(comparison, { asked }) {
  const rows = comparison.portraits.map(({ examples: games }, arm) => Object.keys(games).length > 0 &&
    h("div.row", armTag(arm), Object.entries(games).map(([kind, game]) => h("a.button", { href: gameAddress(comparison, arm, game, asked) }, capital(kind)))));
  return rows.some(Boolean) && h("div.stack.tight.examples", rows);
}

export function portraitCards(sides) {
  const card = (title, about, draw) =>
    sideBySide(title, title, about, sides, (comparison, side) => comparison.portraits && draw(comparison.portraits, comparison, side));
  return [
    card("Games to watch", "One game shows how something happens, not how often.", (_, comparison, side) => examples(comparison, side)),
    card("Where winners play", "How often the winner held each cell at the end. Shared wins are left out.", heat),
    card("Spread of margins", "How many games are close, and how many are routs.", (portraits) => spread(portraits, "margins", "points")),
    card("Spread of lengths", "How much games vary in length.", (portraits) => spread(portraits, "lengths", "turns")),
    card("The winner's lead", "Points ahead as the game goes on. An early rise means that it is decided early.", lead),
  ];
}
