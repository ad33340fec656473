// Plan an evening. The address holds the choices, and how far the journal had got, so the plan holds still as it is played.

import { address, get, latestOnly } from "../../lib/api.js";
import { button, h, heading, render } from "../../lib/dom.js";
import { loadMenus } from "../../rules/menus.js";
import { paperChoice } from "../../rules/paper.js";
import { choicesForm } from "../rota-choices.js";
import { numbered, planPage, planSlips, roundCards } from "../rota-rounds.js";
import { planQuery } from "../planned-game.js";
import { go, remember } from "../../lib/router.js";
import { count } from "../../lib/words.js";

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
  const asked = planQuery(query);
  const menus = await loadMenus();
  const versions = [];
  for (const reference of asked.rules) versions.push(await menus.find(reference));
  if (versions.length === 0) versions.push(await menus.usual(query, "paper"));
  const [game, round] = ["after_game", "after_round"].map((name) => Math.max(0, parseInt(query.get(name), 10) || 0));
  const after = { game, round };
  const numbering = { after_game: game || null, after_round: round || null };
  const start = { versions, people: asked.people, players: query.get("players"), games: query.get("games") };

  async function makePlan(choices) {
    // Asked for here first, so that a refusal is shown beside the choices.
    const { moment } = await get("/_/rota", choices);
    if (signal.aborted) return;
    remember(address("/rota", { ...choices, ...numbering, choosing: "yes" }));
    await go(address("/rota", { ...choices, ...moment, ...numbering }));
  }

  if (asked.people.length === 0 || query.has("choosing")) {
    return h("div.narrow", heading("Plan an evening", "Everyone plays each version, meets different people, and takes turns to start."),
      h("div.card", choicesForm(menus, start, makePlan)));
  }

  const [first, oldestFirst] = await Promise.all([get("/_/rota", asked), get("/_/compare/order", { rules: asked.rules }).catch(() => asked.rules)]);
  const held = { ...asked, ...first.moment };
  const here = address("/rota", { ...held, ...numbering });
  if (query.has("print")) return printView(numbered(first, after), versions, menus.questionsFor, here);
  if (!signal.aborted) remember(here);
  const view = h("div.narrow");
  let shown;

  function draw(reply) {
    // Drawing the same plan again would swallow the click that brought the window forward.
    if (shown === JSON.stringify(reply)) return;
    shown = JSON.stringify(reply);
    const rota = numbered(reply, after);
    const played = rota.games.filter(({ session }) => session);
    const left = rota.games.length - played.length;
    const lead = `${count(rota.games.length, "game")} in ${count(rota.sitting_out.length, "round")}${played.length > 0 ? `: ${played.length} played, ${left} to go` : ""}.`;
    const rest = played.length > 0 && { games: (asked.games.length > 0 && left) || null, after_game: rota.games.at(-1).number, after_round: played.at(-1).round };
    const again = address("/rota", { rules: asked.rules, people: asked.people, players: asked.players, games: asked.games, ...numbering, ...rest, choosing: "yes" });
    const remarks = [...rota.remarks, ...(after.game > 0 ? ["Games are numbered on from the earlier plan, so print new slips."] : [])];
    render(view,
      heading("The evening’s plan", lead,
        h("a.button", { href: again }, "Change"), h("a.button", { href: `${here}&print` }, "Print"),
        played.length > 0 && h(`a.button.${left === 0 ? "primary" : ""}`, { href: address("/compare", { rules: oldestFirst }) }, "Compare")),
      remarks.length > 0 && h("p.hint", remarks.join(" ")),
      rota.unplanned > 0 && h("p.caution", `The journal has ${count(rota.unplanned, "newer game")} that this plan does not. To plan the rest afresh, press Change.`),
      roundCards(rota, versions, here.slice("/rota?".length)));
  }

  // A game may have been logged in another window. If the server cannot be reached, the plan is still of use as it is.
  const fetchAgain = latestOnly(() => get("/_/rota", held), draw);
  const refresh = () => document.hidden || fetchAgain().catch(() => null);
  addEventListener("focus", refresh, { signal });
  document.addEventListener("visibilitychange", refresh, { signal });
  draw(first);
  return view;
}
