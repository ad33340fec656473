// Choosing the bot that plays, with what it does said in words that a touch screen can reach.

import { field, h } from "./dom.js";
import { menu } from "./measures.js";

export function botMenu(menus, chosen) {
  const select = menu(menus.bots.map(({ name }) => [name, name]), chosen);
  const about = h("p.hint");
  select.oninput = () => (about.textContent = `${select.value}: ${menus.bots[select.selectedIndex].about}`);
  select.oninput();
  return { select, field: field("Bot", select), about };
}
