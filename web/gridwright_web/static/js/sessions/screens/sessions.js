// Sessions: everything that has been played.

import { address, get, latestOnly, post } from "../../lib/api.js";
import { button, emptyState, field, h, heading, render } from "../../lib/dom.js";
import { loadMenus } from "../../rules/menus.js";
import { go, remember } from "../../lib/router.js";
import { scoreLine } from "../../lib/seats.js";
import { count, duration, sessionDay } from "../../lib/words.js";

const PAGE = 50;

export const sessionTags = (session) => session.tags.map((text) => h("span.tag", text));

export async function sessionsScreen({ query, signal }) {
  const menus = await loadMenus();
  const filter = Object.fromEntries(["rules", "player", "since", "until", "deleted"].map((name) => [name, query.get(name)]));
  const rules = filter.rules && (await menus.find(filter.rules));
  const [list, footer] = [h("div"), h("div.row.spread")];
  const ticked = new Set();
  let limit = PAGE;

  const load = latestOnly(() => get("/api/sessions", { ...filter, limit }), draw);

  function narrow(name, value) {
    [filter[name], limit] = [value, PAGE];
    remember(address("/sessions", filter));
    return load();
  }

  const beside = button("", "", () => go(`/sessions/${[...ticked].join("/beside/")}`));
  function tick(id, on) {
    if (on) ticked.add(id);
    else ticked.delete(id);
    beside.disabled = ticked.size !== 2;
    beside.textContent = ticked.size === 2 ? "Open side by side" : "Tick two to see side by side";
  }

  function row(session) {
    const body = [
      h("span.when", sessionDay(session), h("span.hint", `#${session.id}`, session.minutes > 0 && ` · ${duration(session.minutes)}`)),
      h("span.what", h("span", h("b", session.full_label), " ", sessionTags(session)), session.notes && h("span.hint.note", session.notes)),
      scoreLine(session),
    ];
    if (filter.deleted) {
      return h("div.session-row", h("a.entry", { href: `/sessions/${session.id}` }, body), button("", "Restore", () => post(`/api/sessions/${session.id}/restore`).then(load)));
    }
    const onchange = (event) => tick(session.id, event.target.checked);
    return h("div.session-row",
      h("label.tick", h("input", { type: "checkbox", checked: ticked.has(session.id), onchange, "aria-label": `Select session ${session.id}` })),
      h("a.entry", { href: `/${session.status === "playing" ? "play" : "sessions"}/${session.id}` }, body));
  }

  function draw({ total, items }) {
    if (signal.aborted) return;
    const nothing = Object.values(filter).some(Boolean)
      ? emptyState("Nothing matches", "No session fits these filters.", h("a.button", { href: "/sessions" }, "Show all"))
      : emptyState("No sessions yet", "Play a game on the screen, or log one from the table.",
        h("a.button.primary", { href: "/play" }, "Play"), h("a.button", { href: "/log" }, "Log a game"), h("a.button", { href: "/data" }, "Import a spreadsheet"));
    render(list, total ? h("div.card.flush", items.map(row)) : nothing);
    render(footer,
      h("span.hint", total > 0 && `${items.length < total ? `${items.length} of ` : ""}${count(total, filter.deleted ? "deleted session" : "session")}`),
      items.length < total && button("", "Show more", () => load((limit += PAGE)), { id: "more" }),
      button(".link", filter.deleted ? "Back to the sessions" : "Deleted sessions", () => narrow("deleted", filter.deleted ? null : "true"), { id: "deleted" }));
  }

  const date = (name) => h("input", { type: "date", min: "1900-01-01", value: filter[name],
    onchange: ({ target }) => target.validity.valid && narrow(name, target.value) });
  const among = menus.rule_sets.filter((it) => it.sessions > 0 || it === rules);
  tick(null, false);
  await load();
  return [
    heading("Sessions", null, h("a.button.quiet", { href: "/notes" }, "Notes"), h("a.button.quiet", { href: "/data" }, "Import and export"), beside),
    h("div.filters",
      field("Rules", menus.select(rules, (chosen) => narrow("rules", chosen?.reference), { blank: "All rules", among })),
      field("Player", h("select", { onchange: (event) => narrow("player", event.target.value) },
        h("option", { value: "" }, "Everyone"), menus.players.map((name) => h("option", { value: name, selected: name === filter.player }, name)))),
      field("From", date("since")),
      field("To", date("until"))),
    list,
    footer,
  ];
}
