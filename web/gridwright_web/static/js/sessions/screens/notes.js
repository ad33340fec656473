// Notes: searching what has been said, in notes and in feedback.

import { address, get, latestOnly } from "../../lib/api.js";
import { chips, emptyState, field, h, heading, render } from "../../lib/dom.js";
import { loadMenus } from "../../rules/menus.js";
import { remark } from "../notes.js";
import { remember } from "../../lib/router.js";
import { count } from "../../lib/words.js";

export async function notesScreen({ query, signal }) {
  const menus = await loadMenus();
  const wanted = Object.fromEntries(["words", "tag", "rules"].map((name) => [name, query.get(name)]));
  const list = h("div.stack.tight", { "aria-live": "polite" });
  const load = latestOnly(() => get("/_/notes", wanted), ({ total, items }) => {
    if (signal.aborted) return;
    remember(address("/notes", wanted));
    const nothing = Object.values(wanted).some(Boolean)
      ? emptyState("Nothing matches", "No note fits this search.")
      : emptyState("No notes yet", "Press Note during a game, or in its replay, to pin one to that turn. A logged game's notes and feedback come here too.");
    render(list, total ? [h("div.card.stack", items.map(remark)), h("p.hint", items.length < total && `${items.length} of `, count(total, "note"))] : nothing);
  });
  const narrow = (name) => (value) => load((wanted[name] = value));
  const words = h("input", { type: "search", maxlength: 200, value: wanted.words, autofocus: true, oninput: () => narrow("words")(words.value) });
  const rules = wanted.rules && (await menus.find(wanted.rules));
  const among = menus.rule_sets.filter((it) => it.sessions > 0 || it === rules);
  await load();
  return h("div.narrow", heading("Notes", "Notes on turns and on whole games, and what people wrote in their feedback. Each opens its session."),
    h("div.pair", field("Search", words), field("Rules", menus.select(rules, (it) => narrow("rules")(it?.reference), { blank: "All rules", among }))),
    chips("Tag", menus.tags, wanted.tag, narrow("tag")).element, list);
}
