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

/** One population's figures for a metric, if it has any. */
function figures(name, { metrics }) {
  const metric = metrics.find((it) => it.name === name);
  return metric?.chart && [drawn(metric.chart), metric.verdicts.map(({ verdict, sentence }) => h("p.verdict", verdictTag(verdict), " ", sentence))];
}

const metricTitle = ({ title, unit }) => [title, unit && h("span.hint", ` in ${unit}`)];

/** A card for each metric. `sides` are { title, comparison }: people's and bots' figures stand next to each other, and never mix. */
export function metricCards(sides) {
  const metrics = new Map(sides.flatMap(({ comparison }) => comparison.metrics).filter(({ chart }) => chart).map((metric) => [metric.name, metric]));
  return [...metrics.values()].map((metric) => sideBySide(metric.name, metricTitle(metric), metric.about, sides, (comparison) => figures(metric.name, comparison)));
}

/** Which version to keep, as the server has drawn it. `columns` are added to its table. */
export function answerCard({ answer }, columns = []) {
  const [card] = drawn(answer);
  const [headings, ...rows] = card.querySelectorAll(".versions tr");
  for (const { heading, cells } of columns) {
    headings.append(...drawn(heading));
    rows.forEach((row, arm) => row.append(...drawn(cells[arm])));
  }
  return card;
}

/** While there are too few games for a verdict: each rule set's games, one by one. */
export const gameCards = ({ arms, games, letters }) =>
  h("section.card.games-by-arm", { "aria-label": "The games" }, games.map(({ about, chart }, arm) =>
    h("div", h("h3", armTag(arm, letters), " ", arms[arm].label, " ", h("span.hint", about)), drawn(chart))));

/** A card with whatever `draw` gives for each side. */
export function sideBySide(name, title, about, sides, draw) {
  // Charts are slow to draw, so each is kept with its comparison while the other side's figures move.
  const bodies = sides.map((side) => ({ ...side, body: ((side.comparison.drawn ??= {})[name] ??= draw(side.comparison, side)) }));
  const shown = bodies.filter(({ body }) => body);
  return shown.length > 0 && h(`section.card.metric.${shown.length > 1 ? "paired" : ""}`, h("h3", title), h("p.hint", about),
    h("div.sides", shown.map(({ title, body }) => h("div", sides.length > 1 && h("h4", title), body))));
}
