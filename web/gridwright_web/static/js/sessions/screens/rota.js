// Plan an evening. The address holds the choices, and how far the journal had got, so the plan holds still as it is played.

import { address, get } from "../../lib/api.js";
import { button, h, heading, render } from "../../lib/dom.js";
import { loadMenus } from "../../rules/menus.js";
import { paperChoice } from "../../rules/paper.js";
import { choicesForm } from "../rota-choices.js";
import { planPage, planSlips, roundCards } from "../rota-rounds.js";
import { go, remember } from "../../lib/router.js";
import { count } from "../../lib/words.js";

const FIELDS = ["rules", "people", "players", "games", "latest", "playing"];

function printView(rota, versions, questionsFor, here) {
  const [paper, pages] = [paperChoice(), h("section.pages", { tabindex: 0, "aria-label": "The pages" })];
  const withSlips = h("input", { type: "checkbox", checked: true, onchange: () => draw() });
  const draw = () => render(pages, planPage(rota), withSlips.checked && planSlips(rota, versions, questionsFor));
  draw();
  return [paper.style, h("div.stack.tight.unprinted",
    heading("Print the plan", "A score box for each game, and a feedback slip for each player.",
      paper.menu, h("a.button", { href: here }, "Back to the plan"), button(".primary", "Print", () => print())),
    h("label.check", withSlips, "Feedback slips")), pages];
}

export async function rotaScreen({ query, signal }) {
  const asked = Object.fromEntries(FIELDS.map((name) => [name, query.getAll(name)]));
  const menus = await loadMenus();
  const versions = [];
  for (const reference of asked.rules) versions.push(await menus.find(reference));
  if (versions.length === 0) versions.push(await menus.usual(query, "paper"));
  const start = { versions, people: asked.people, players: query.get("players"), games: query.get("games") };

  async function makePlan(choices) {
    // Asked for here first, so that a refusal is shown beside the choices.
    const { moment } = await get("/_/rota", choices);
    if (signal.aborted) return;
    remember(address("/rota", { ...choices, choosing: "yes" }));
    await go(address("/rota", { ...choices, ...moment }));
  }

  if (asked.people.length === 0 || query.has("choosing")) {
    return h("div.narrow", heading("Plan an evening", "Everyone plays each version, meets different people, and takes turns to start."),
      h("div.card", choicesForm(menus, start, makePlan)));
  }

  const rota = await get("/_/rota", asked);
  const here = address("/rota", { ...asked, ...rota.moment });
  if (query.has("print")) return printView(rota, versions, menus.questionsFor, here);
  if (!signal.aborted) remember(here);
  const left = rota.games.filter((game) => !game.session).length;
  const played = rota.games.length - left;
  const lead = `${count(rota.games.length, "game")} in ${count(rota.sitting_out.length, "round")}${played > 0 ? `: ${played} played, ${left} to go` : ""}.`;
  const again = address("/rota", { rules: asked.rules, people: asked.people, players: asked.players, games: played > 0 ? left || null : asked.games, choosing: "yes" });
  return h("div.narrow",
    heading("The evening’s plan", lead,
      h("a.button", { href: again }, "Change"), h("a.button", { href: `${here}&print` }, "Print"),
      played > 0 && h(`a.button.${left === 0 ? "primary" : ""}`, { href: address("/compare", { rules: asked.rules }) }, "Compare")),
    rota.remarks.length > 0 && h("p.hint", rota.remarks.join(" ")),
    rota.unplanned > 0 && h("p.caution", `The journal has ${count(rota.unplanned, "newer game")} that this plan does not. To plan the rest afresh, press Change.`),
    roundCards(rota, versions, here.slice("/rota?".length)));
}
