// A game that Log or Play was opened for, from an evening's plan. The address holds the names and the plan's own query.

import { h } from "../lib/dom.js";

const planAddress = (query) => `/rota?${query.get("plan")}`;

/** The first of the `names` starts, and `plan` is the plan's address. */
export const plannedGame = (query) => (query.has("plan") && query.has("player") ? { names: query.getAll("player"), plan: planAddress(query) } : null);

export const backToPlan = (query) => (query.has("plan") ? h("a.button", { href: planAddress(query) }, "Back to the plan") : null);
