// The parts of a comparison: the rules that differ, and a card for each metric.

import { armTag } from "../lib/arms.js";
import { h } from "../lib/dom.js";
import { drawn } from "../lib/markup.js";
import { capital } from "../lib/words.js";

export function ruleDifferences(differences, names) {
  if (differences.length === 0) return h("p.hint", "The rules are the same.");
  return h("section.card", h("table.differences",
    h("thead", h("tr", h("th", "Rule that differs"), names.map((name) => h("th", name)))),
    h("tbody", differences.map(({ title, texts }) => {
      // Where a rule is simply on or off, its wording is given once.
      const wordings = new Set(texts.filter(Boolean));
      const cell = (text) => (text === null ? h("td.hint", "Off") : h("td", wordings.size === 1 ? h("b", "On") : text));
      return h("tr", h("th", title, wordings.size === 1 && h("span.hint", [...wordings])), texts.map(cell));
    }))));
}

export const verdictTag = (verdict) => verdict && h(`span.tag.${verdict}`, capital(verdict));

export const cautions = (warnings) => warnings.map((text) => h("p.caution", text));

const FOLDED = 2;

/** One population's figures for a metric, if it has any. */
function figures(name, { metrics }) {
  const metric = metrics.find((it) => it.name === name);
  return metric?.chart && [drawn(metric.chart), metric.verdicts.map(({ verdict, sentence }) => h("p.verdict", verdictTag(verdict), " ", sentence))];
}

const metricTitle = ({ title, unit }) => [title, unit && h("span.hint", ` in ${unit}`)];

/**
 * The cards that lead, with what differs first, and those to fold away with their titles.
 * `sides` are { title, comparison }: people's and bots' figures stand next to each other, and never mix.
 */
export function metricCards(sides) {
  const metrics = new Map();
  for (const metric of sides.flatMap(({ comparison }) => comparison.metrics).filter((it) => it.chart)) {
    if (metric.prominence < (metrics.get(metric.name)?.prominence ?? Infinity)) metrics.set(metric.name, metric);
  }
  const ranked = [...metrics.values()].sort((one, other) => one.prominence - other.prominence);
  const card = (it) => sideBySide(it.name, metricTitle(it), it.about, sides, (comparison) => figures(it.name, comparison));
  const folded = ranked.filter((it) => it.prominence === FOLDED);
  return { leading: ranked.filter((it) => !folded.includes(it)).map(card), folded: folded.map(card), titles: folded.map((it) => it.title) };
}

/** While there are too few games for a verdict: each rule set's games, one by one. */
export const gameCards = ({ arms, games }) =>
  h("section.card.games-by-arm", { "aria-label": "The games" }, games.map(({ about, chart }, arm) =>
    h("div", h("h3", armTag(arm), " ", arms[arm].label, " ", h("span.hint", about)), drawn(chart))));

/** And a small chart of each metric, with a dot for each game. */
export function gameByGame({ metrics }) {
  const shown = metrics.filter((it) => it.chart).sort((one, other) => (other.kind === "rate") - (one.kind === "rate"));
  return shown.length > 0 && h("section.card", h("h3", "Game by game"),
    h("p.hint", "Each dot is one game or, for feedback, one person. A filled ring is a yes, and the number beside a scale is the average."),
    h("div.small-charts", shown.map((it) => h("div", h("h4", metricTitle(it)), drawn(it.chart)))),
    h("details", h("summary", "What these measure"), shown.map((it) => h("p.hint", h("b", `${it.title}. `), it.about))));
}

/** A card with whatever `draw` gives for each side. */
export function sideBySide(name, title, about, sides, draw) {
  // Charts are slow to draw, so each is kept with its comparison while the other side's figures move.
  const bodies = sides.map((side) => ({ ...side, body: ((side.comparison.drawn ??= {})[name] ??= draw(side.comparison, side)) }));
  const shown = bodies.filter(({ body }) => body);
  return shown.length > 0 && h(`section.card.metric.${shown.length > 1 ? "paired" : ""}`, h("h3", title), h("p.hint", about),
    h("div.sides", shown.map(({ title, body }) => h("div", sides.length > 1 && h("h4", title), body))));
}
