// The parts of a comparison: the rules that differ, and a card for each metric.

import { bars } from "./bars.js";
import { LETTERS, metricChart } from "./charts.js";
import { h } from "./dom.js";
import { capital } from "./words.js";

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

export const fairShare = (metric, { players }) => metric.name === "first_mover" && 1 / players;

/** One population's figures for a metric. While games are still being played, they are drawn lightly. */
function figures(metric, { arms, differences }) {
  const own = differences.filter((difference) => difference.metric === metric.name);
  if (differences.some(({ verdict }) => !verdict)) {
    const rows = arms.flatMap(({ metrics }, arm) => (metrics[metric.name] ? { label: LETTERS[arm], arm, figure: metrics[metric.name] } : []));
    return bars(metric, rows, { mark: fairShare(metric, arms[0]) });
  }
  return [metricChart(metric, arms, own), own.map(({ verdict, sentence }) => h("p.verdict", verdictTag(verdict), " ", sentence))];
}

/** `sides` are { title, comparison }: people's and bots' figures stand next to each other, and never mix. */
export function metricCards(sides) {
  const metrics = new Map(sides.flatMap(({ comparison }) => comparison.metrics).map((metric) => [metric.name, metric]));
  return [...metrics.values()].map((metric) => {
    const fair = fairShare(metric, sides[0].comparison.arms[0]);
    return sideBySide(metric.name, [metric.title, metric.unit && h("span.hint", ` in ${metric.unit}`)],
      [metric.about, metric.per_person && " Each person counts once, so n is people.", fair && ` Fair is ${Math.round(100 * fair)}%.`],
      sides, (comparison) => comparison.metrics.some(({ name }) => name === metric.name) && figures(metric, comparison));
  });
}

/** A card with whatever `draw` gives for each side. */
export function sideBySide(name, title, about, sides, draw) {
  // Charts are slow to draw, so each is kept with its comparison while the other side's figures move.
  const drawn = sides.map((side) => ({ ...side, body: ((side.comparison.drawn ??= {})[name] ??= draw(side.comparison, side)) }));
  const shown = drawn.filter(({ body }) => body);
  return shown.length > 0 && h(`section.card.metric.${shown.length > 1 ? "paired" : ""}`, h("h3", title), h("p.hint", about),
    h("div.sides", shown.map(({ title, body }) => h("div", sides.length > 1 && h("h4", title), body))));
}
