// Log: a game that was played on paper.

import { address, post } from "../api.js";
import { form, h, heading, render } from "../dom.js";
import { loadMenus } from "../menus.js";
import { go, remember } from "../router.js";
import { scoreLine } from "../seats.js";
import { sessionFields } from "../session-form.js";

export async function logScreen({ query }) {
  const [receipt, holder] = [h("div", { role: "status" }), h("div")];

  async function draw(query, playedOn) {
    const menus = await loadMenus();
    const last = menus.latest.paper ?? menus.latest.screen;
    const players = last?.players.map(({ name, bot }) => (bot ? {} : { name })) ?? [{}, {}];
    const { fields, read } = sessionFields(menus, await menus.usual(query, "paper"), { source: "paper", players, played_on: playedOn });
    const finish = h("button", "Save and finish");
    const submit = async (pressed) => {
      const session = await post("/api/sessions", { source: "paper", ...read() });
      if (pressed === finish) return go("/sessions");
      remember("/log");
      await draw(new URLSearchParams(), session.played_on);
      render(receipt, h("div.receipt",
        h("div", h("b", "Logged. "), scoreLine(session), session.warnings.map((text) => h("p.hint", text))),
        h("div.row", h("a", { href: `/sessions/${session.id}?edit` }, "Correct it"), h("a", { href: `/sessions/${session.id}` }, "Add feedback"),
          h("a", { href: address("/compare", { rules: session.rules_id }) }, "Compare"))));
      scrollTo(0, 0);
      holder.querySelector("[autofocus]").focus({ preventScroll: true });
    };
    render(holder, form(".card.stack", submit, fields, h("div.row", h("button.primary", "Save and log another"), finish)));
  }

  await draw(query);
  return h("div.narrow", heading("Log a game", "Scores, or just the winner. The rest is optional."), receipt, holder);
}
