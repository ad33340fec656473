// Log: a game that was played on paper.

import { address, post } from "../../lib/api.js";
import { form, h, heading, render } from "../../lib/dom.js";
import { loadMenus } from "../../rules/menus.js";
import { go, remember } from "../../lib/router.js";
import { scoreLine } from "../../lib/seats.js";
import { sessionFields } from "../session-form.js";
import { today } from "../../lib/words.js";

/** The next game starts with the last one's people and, if it is the same game, played the same way. Roles tend to change hands. */
function nextGame(menus, rules, last) {
  const people = last?.players.map(({ name, bot }) => (bot ? {} : { name })) ?? [];
  const lastRules = menus.rule_sets.find((it) => it.rules_id === last?.rules_id);
  if (last?.source !== "paper" || lastRules?.game !== rules.game) return { players: [people[0] ?? {}, people[1] ?? {}, ...people.slice(2, Math.max(...rules.players))] };
  // A play with sides in a co-operative game, as with a traitor, says nothing about the next one.
  const isCooperative = rules.wins === "together";
  return {
    players: last.players.map(({ name, team }) => ({ name, team: isCooperative ? null : team })),
    together: last.together,
    hasPlaces: last.players.some(({ place }) => place),
    roles: last.players.map(({ role }) => role).filter(Boolean),
  };
}

export async function logScreen({ query }) {
  const [receipt, holder] = [h("div", { role: "status" }), h("div")];

  function draw(menus, rules, last, playedOn) {
    const { fields, read, chosenRules } = sessionFields(menus, rules, { source: "paper", played_on: playedOn, ...nextGame(menus, rules, last) });
    const finish = h("button", "Save and finish");
    const submit = async (pressed) => {
      const session = await post("/api/sessions", { source: "paper", ...(await read()) });
      if (pressed === finish) return go("/sessions");
      remember(address("/log", { date: session.played_on === today() ? null : session.played_on }));
      // The game is saved, so the form must be cleared even if fresh menus cannot be had.
      const fresh = await loadMenus().catch(() => menus);
      const same = fresh.rule_sets.find((it) => it.reference === chosenRules().reference || it.rules_id === session.rules_id);
      draw(same ? fresh : menus, same ?? chosenRules(), session, session.played_on);
      render(receipt, h("div.receipt",
        h("div", h("b", "Logged. "), scoreLine(session), (session.nobody_won || session.status === "abandoned") && h("p.hint", `${session.outcome}.`),
          session.warnings.map((text) => h("p.hint", text))),
        h("div.row", h("a", { href: `/sessions/${session.id}?edit` }, "Correct it"), h("a", { href: `/sessions/${session.id}` }, "Add feedback"),
          h("a", { href: address("/compare", { rules: session.rules_id }) }, "Compare"))));
      scrollTo(0, 0);
      holder.querySelector("[autofocus]").focus({ preventScroll: true });
    };
    render(holder, form(".card.stack", submit, fields, h("div.row", h("button.primary", "Save and log another"), finish)));
  }

  const menus = await loadMenus();
  draw(menus, await menus.usual(query, "paper"), menus.latest.paper ?? menus.latest.screen, query.get("date"));
  return h("div.narrow", heading("Log a game", "Scores, or just the winner. The rest is optional."), receipt, holder);
}
