// Sweep: combinations of rules, ranked by how near they come to a team's targets.

import { address, get, post } from "../api.js";
import { button, field, h, render } from "../dom.js";
import { drawn } from "../markup.js";
import { loadMenus } from "../menus.js";
import { questionScreen, rulesMenu } from "../questions.js";
import { count } from "../words.js";

function targetRows({ metrics, targets }) {
  const rows = h("div.stack.tight");
  function add([name, value]) {
    const row = h("div.target",
      h("select", { "aria-label": "Measure" }, metrics.map((it) => h("option", { value: it.name, selected: it.name === name }, it.title))),
      h("input", { required: true, value, "aria-label": "Target", placeholder: "50% or 10..20" }),
      button(".quiet", "×", () => row.remove(), { "aria-label": "Remove this target" }));
    rows.append(row);
  }
  targets.forEach(add);
  return {
    element: [rows, button(".link", "+ Add a target", () => add([metrics.some(({ name }) => name === "margin") ? "margin" : "turns", ""]))],
    read: () => [...rows.children].map((row) => `${row.children[0].value}=${row.children[1].value}`),
  };
}

function winner({ rules, label, miss, metrics, unfinished, stronger, hunt }, place, origin, players) {
  const saved = h("span");
  async function save() {
    const name = label.length > 70 ? `Sweep winner ${(await get("/api/rules", { spec: rules })).rules_id}` : label.replaceAll("− ", "no ");
    const { slug } = await post("/api/rule-sets", { name, rules, note: `Number ${place} in a sweep from ${origin.label}.`, parent: origin.reference.match(/^@[^,]+/)?.[0] });
    render(saved, h("a", { href: "/diary" }, `Saved as @${slug}`));
  }
  if (place) render(saved, button("", "Save", save, { "aria-label": `Save number ${place}` }));
  return h("section.card.stack.tight",
    h("div.row.spread", h("h3", place ? `${place}. ` : "You started from ", h("a", { href: address("/rules", { spec: rules }) }, label)), saved),
    h("div.sides", metrics.map(({ title, chart }) => h("div", h("span.hint", title), drawn(chart)))),
    unfinished > 0 && h("p.caution", `${count(unfinished, "game")} never finished, and are left out.`),
    stronger && h(stronger.depends_on_skill.length > 0 ? "p.caution" : "p.hint", stronger.sentence),
    hunt && h(hunt.actions ? "p.caution" : "p.hint", hunt.sentence, " ",
      hunt.actions && h("a", { href: address("/watch", { rules, players, actions: hunt.actions.join(";") }) }, "Watch the line")),
    miss !== null && h("p.hint", `Miss: ${miss}`));
}

const results = (origin, players) => ({ targets, bots, combinations, skipped, effects, winners, start, ranking, summary }) => [
  h("div.summary", h("h2", summary[0]), h("p", summary.slice(1).join(" ")),
    h("p.hint", `The ${bots[0]} bot played ${count(combinations, "combination")}; ${skipped} that conflict were skipped. The best were then measured again, `,
      `on ${count(start.n, "fresh game")} each. The shaded band is the target. A miss of 0 meets every target, and 1 is just enough to notice.`)),
  winners.map((it, index) => winner(it, index + 1, origin, players)),
  winner(start, null, origin),
  h("div.summary", h("h2", "Each rule's own effect"), h("p.hint", "Averaged over the other rules, with shares in percentage points. A bar that crosses the dotted line shows no clear effect.")),
  h("div.metrics", effects.map(({ title, chart }) => h("section.card", h("h3", title), drawn(chart)))),
  h("details", h("summary", "Every combination, on the games of the search"), h("div.card", h("table",
    h("thead", h("tr", ["Rules", "Games", ...targets.map(({ metric }) => metric.title)].map((it) => h("th", it)))),
    h("tbody", ranking.map(({ label, n, metrics }) => h("tr", h("td", label), h("td", n), metrics.map((text) => h("td", text)))))))),
];

export async function sweepScreen({ query, signal }) {
  const menus = await loadMenus();
  const rules = await menus.usual(query, "screen");
  const [{ game }, about] = await Promise.all([get("/_/switchboard", { spec: rules.reference }), get("/_/questions", { rules: rules.reference })]);
  const toggles = game.variants.map(({ name, title }) => ({ name, title, input: h("input", { type: "checkbox", checked: true }) }));
  const ranges = [["", game], ...game.variants.map((it) => [`${it.name}.`, it])].flatMap(([prefix, owner]) => owner.options.map(({ name, label, type, low, high, choices }) =>
    ({ key: prefix + name, label: prefix ? `${owner.title}: ${label}` : label,
      input: h("input", { placeholder: type === "number" ? `${low}..${high}` : (choices ?? [false, true]).join(",") }) })));
  const targets = targetRows(about);
  const games = h("input", { type: "number", required: true, min: 10, value: 1000 });
  const players = h("select", rules.players.map((it) => h("option", { selected: it === about.players }, it)));
  const bot = h("select", menus.bots.map(({ name }) => h("option", name)));
  let seats;

  function asked() {
    seats = Number(players.value);
    const varied = {
      toggles: toggles.filter(({ input }) => input.checked).map(({ name }) => name),
      ranges: ranges.filter(({ input }) => input.value.trim()).map(({ key, input }) => `${key}=${input.value}`),
    };
    if (varied.toggles.length + varied.ranges.length === 0) throw new Error("Tick a variant, or give an option a range.");
    return { rules: rules.reference, ...varied, targets: targets.read(), games: games.valueAsNumber, players: seats, bots: [bot.value] };
  }

  return questionScreen({
    kind: "sweep", rules, signal, asked, draw: (swept) => results(rules, seats)(swept), label: "Sweep",
    lead: "Bots try every combination, and spend their games on the contenders. With many variants, they try each alone and combine the most promising. The winners are then checked against stronger play. It can take a few minutes, and can be stopped and taken up again.",
    fields: [
      field("Start from", rulesMenu("sweep", menus, rules)),
      toggles.length > 0 && h("div", h("h3", "Try on and off"), h("div.options", toggles.map(({ title, input }) => h("label.check", input, title)))),
      h("div.stack.tight", h("h3", "Targets"), targets.element),
      h("details", h("summary", "Ranges of options, and the games"), h("div.options", ranges.map(({ label, input }) => field(label, input)),
        field("Games for each winner", games), field("Bot", bot), rules.players.length > 1 && field("Players", players))),
    ],
  });
}
