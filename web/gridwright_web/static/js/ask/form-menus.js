// The controls that the forms under Ask share.

import { field, h } from "../lib/dom.js";

/** `labels` are pairs of a value and its label. */
export const menu = (labels, chosen) =>
  h("select", labels.map(([value, label]) => h("option", { value, selected: String(value) === String(chosen) }, label)));

/** The counts that these rules allow. `usual` stands in for a `chosen` that they do not. */
export const playersMenu = (rules, chosen, usual) => menu(rules.players.map((it) => [it, it]), rules.players.includes(Number(chosen)) ? chosen : usual);

/** What the bot does is said in words beneath, which a touch screen can reach. */
export function botMenu(menus, chosen) {
  const select = menu(menus.bots.map(({ name }) => [name, name]), chosen);
  const about = h("p.hint");
  select.oninput = () => (about.textContent = `${select.value}: ${menus.bots[select.selectedIndex].about}`);
  select.oninput();
  return { select, field: field("Bot", select), about };
}

/** Have the browser refuse a form in which the second box is not the larger. */
export function requireOrder(low, high, isNeeded = true) {
  high.setCustomValidity(isNeeded && low.valueAsNumber >= high.valueAsNumber ? `Give a number above ${low.value}.` : "");
}
