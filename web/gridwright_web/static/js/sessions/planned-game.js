// A game that Log or Play was opened for, from an evening's plan. The address holds the names and the plan's own query.

import { get } from "../lib/api.js";
import { h } from "../lib/dom.js";

const PLAN_FIELDS = ["rules", "people", "players", "games", "latest", "playing", "evening"];

/** What the server needs of a plan's address. */
export const planQuery = (query) => Object.fromEntries(PLAN_FIELDS.map((name) => [name, query.getAll(name)]));

const planAddress = (query) => `/rota?${query.get("plan")}`;

/** The first of the `names` starts, and `plan` is the plan's address. */
export const plannedGame = (query) => (query.has("plan") && query.has("player") ? { names: query.getAll("player"), plan: planAddress(query) } : null);

/** A warning if the plan's row has been played by now, as in another window. A failed check must not stop a game. */
export async function alreadyPlayed(query) {
  if (!query.has("plan") || !query.has("row")) return null;
  const plan = new URLSearchParams(query.get("plan"));
  const rota = await get("/_/rota", planQuery(plan)).catch(() => null);
  const session = rota?.games[query.get("row")]?.session;
  return session ? h("p.caution", "This game of the plan has been logged already. ", h("a", { href: `/sessions/${session}` }, "See it")) : null;
}

export const backToPlan = (query) => (query.has("plan") ? h("a.button", { href: planAddress(query) }, "Back to the plan") : null);
