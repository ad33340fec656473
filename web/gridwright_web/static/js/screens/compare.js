// Compare: what differs between rule sets, and whether the games can tell.

import { address, get, latestOnly } from "../api.js";
import { LETTERS, armTag, metricChart } from "../charts.js";
import { button, emptyState, h, heading, render } from "../dom.js";
import { loadMenus } from "../menus.js";
import { remember } from "../router.js";
import { capital, count } from "../words.js";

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

function metricCard(metric, { arms, differences }) {
  const own = differences.filter((difference) => difference.metric === metric.name);
  return h("section.card.metric",
    h("h3", metric.title, metric.unit && h("span.hint", ` in ${metric.unit}`)),
    h("p.hint", metric.about, metric.name === "first_mover" && ` Fair is ${Math.round(100 / arms[0].players)}%.`),
    metricChart(metric, arms, own),
    own.map(({ verdict, sentence }) => h("p.verdict", h(`span.tag.${verdict}`, capital(verdict)), " ", sentence)));
}

export const metricCards = (comparison) => h("div.metrics", comparison.metrics.map((metric) => metricCard(metric, comparison)));

/** The rule sets in the address, made up to two with those that have been played most. */
async function startingArms(menus, references) {
  const arms = [];
  for (const reference of references.slice(0, LETTERS.length)) arms.push(await menus.find(reference));
  const busiest = menus.rule_sets.toSorted((one, other) => other.sessions - one.sessions);
  if (arms.length === 0) arms.push(busiest[0]);
  return arms.length > 1 ? arms : [...arms, another(busiest, arms)];
}

const another = (among, arms) =>
  among.find((it) => !arms.includes(it) && it.game === arms[0].game) ?? among.find((it) => !arms.includes(it)) ?? arms[0];

export async function compareScreen({ query, signal }) {
  const menus = await loadMenus();
  const arms = await startingArms(menus, query.getAll("rules"));
  const [choosers, results] = [h("div.card.stack.tight"), h("div.stack")];
  let players = query.get("players");

  const asked = () => ({ rules: arms.map((arm) => arm.reference), players });
  const load = latestOnly(() => get("/api/compare", asked()), draw);

  function change(action) {
    action();
    return load();
  }

  function armRow(arm, index, { n, left_out: leftOut }) {
    const apart = Object.entries(leftOut).map(([reason, games]) => `${games} ${reason}`).join(", ");
    const choose = (chosen) => change(() => ([arms[index], players] = [chosen, null]));
    return h("div.arm", armTag(index),
      menus.select(arm, choose, { id: `arm-${index}`, "aria-label": `Rule set ${LETTERS[index]}` }),
      arms.length > 2 ? button(".quiet", "×", () => change(() => arms.splice(index, 1)), { "aria-label": `Remove ${LETTERS[index]}` }) : h("span"),
      h("span.hint", h("b", count(n, "game")), apart && `; left out: ${apart}`));
  }

  function draw(comparison) {
    if (signal.aborted) return;
    remember(address("/compare", asked()));
    const counted = comparison.arms[0].players;
    const counts = [...new Set([...arms.flatMap((arm) => arm.players), counted])].sort((one, other) => one - other);
    const empty = comparison.arms.every((arm) => arm.n === 0);
    render(choosers,
      arms.map((arm, index) => armRow(arm, index, comparison.arms[index])),
      h("div.row.spread",
        arms.length < LETTERS.length && button(".link", "+ Add a rule set", () => change(() => arms.push(another(menus.rule_sets, arms))), { id: "add-arm" }),
        counts.length > 1 && h("div.row", { role: "group", "aria-label": "Players" }, h("span.hint", "Players"), counts.map((it) =>
          button(".chip", it, () => change(() => (players = it)), { id: `count-${it}`, "aria-pressed": String(it === counted) })))));
    render(results,
      ruleDifferences(comparison.rule_differences, arms.map((_, index) => armTag(index))),
      comparison.warnings.map((text) => h("p.caution", text)),
      empty
        ? emptyState("No games to compare yet", "Play or log some under each of these rule sets, and their figures appear here.",
          h("a.button.primary", { href: address("/log", { rules: arms[0].reference }) }, "Log a game"),
          h("a.button", { href: address("/play", { rules: arms[0].reference }) }, "Play"))
        : [h("div.summary", h("h2", comparison.summary),
          h("p.hint", "A dot is what the games show, and its bar is the range that they leave open. The grey band is a difference too small to matter.")),
        metricCards(comparison)]);
  }

  await load();
  return [heading("Compare", "What a rule change did, and how sure you can be."), choosers, results];
}
