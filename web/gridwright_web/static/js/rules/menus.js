// Choosing a rule set or a player from what the team has used before.

import { get } from "../lib/api.js";
import { button, field, h, render } from "../lib/dom.js";
import { addPaperGame, addRule } from "./rules-in-words.js";
import { count } from "../lib/words.js";

export async function loadMenus() {
  const menus = await get("/_/menus");
  return {
    ...menus,

    /** The entry for a spec, slug or id. Rules that nobody has played yet are added to the menu. */
    async find(reference) {
      const listed = menus.rule_sets.find((it) => it.reference === reference || it.rules_id === reference);
      if (listed) return listed;
      const rules = await get("/_/rules", { spec: reference });
      const same = menus.rule_sets.find((it) => it.rules_id === rules.rules_id);
      if (same) return same;
      menus.rule_sets.unshift({ ...rules, label: rules.full_label, reference, game: rules.spec.split(":")[0], group: "New", sessions: 0, playable: !rules.no_code });
      return menus.rule_sets[0];
    },

    /** The rules that the address asks for, or else those used last from this source. */
    async usual(query, source) {
      if (query.get("rules")) return this.find(query.get("rules"));
      const last = menus.latest[source] ?? menus.latest.paper ?? menus.latest.screen;
      const same = last && (await this.find(last.rules).catch(() => null));
      return same && (same.playable || source === "paper") ? same : menus.rule_sets.find((it) => it.playable);
    },

    select(chosen, choose, { blank, among = menus.rule_sets, ...attributes } = {}) {
      const onchange = (event) => choose(among.find((it) => it.reference === event.target.value));
      const option = (it) =>
        h("option", { value: it.reference, selected: it === chosen }, it.label, it.sessions > 0 && ` · ${count(it.sessions, "session")}`);
      const groups = [...new Set(among.map((it) => it.group))];
      return h("select", { onchange, ...attributes },
        blank && h("option", { value: "" }, blank),
        groups.map((label) => h("optgroup", { label }, among.filter((it) => it.group === label).map(option))));
    },

    /** The menu for a game from the table, with the ways to add what it lacks. */
    rulesField(chosen, choose) {
      const element = h("div.stack.tight");
      const pick = (it) => choose((chosen = it));
      const added = async (reference) => {
        menus.rule_sets.splice(0, Infinity, ...(await get("/_/menus")).rule_sets);
        pick(await this.find(reference));
        draw();
      };
      const draw = () => render(element, field("Rules", this.select(chosen, pick)),
        h("div.row.links",
          button(".link", "+ Add a rule in words", () => addRule(chosen, ({ slug }) => added(`@${slug}`)), { id: "add-rule" }),
          button(".link", "+ Add a game on paper", () => addPaperGame(({ name }) => added(name)), { id: "add-game" })));
      draw();
      return element;
    },

    /** The feedback questions of a game: the usual ones, and then its own. */
    questionsFor: (game) => (Object.hasOwn(menus.questions_by_game, game) ? menus.questions_by_game[game] : menus.questions),

    names: () => h("datalist", { id: "names" }, menus.players.map((value) => h("option", { value }))),
  };
}
