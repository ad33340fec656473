// One session, or two side by side.

import { address, get, patch, post, remove } from "../api.js";
import { replay } from "../board/replay.js";
import { ruleDifferences } from "../comparison.js";
import { button, dialog, h, heading, toast } from "../dom.js";
import { loadMenus } from "../menus.js";
import { go, reload, remember } from "../router.js";
import { scoreLine } from "../seats.js";
import { sessionFields } from "../session-form.js";
import { foldedSheet } from "../sheet.js";
import { day, duration, outcome } from "../words.js";
import { sessionTags } from "./sessions.js";

async function open(id) {
  const session = await get(`/api/sessions/${id}`);
  const fetchView = (step) => get(`/api/sessions/${id}/view`, { step });
  return { session, played: session.source === "screen" && (await replay(session.players, fetchView)) };
}

const facts = (session) => [
  [`#${session.id}`, day(session.played_on), session.minutes > 0 && duration(session.minutes),
    session.first !== null && `${session.players[session.first].name} started`].filter(Boolean).join(" · "),
  " ", sessionTags(session),
];

const result = (session) =>
  h("section.card.stack.tight", h("h2", outcome(session)), session.source === "paper" && scoreLine(session),
    session.warnings.map((text) => h("p.hint", text)), session.notes && h("p.notes", session.notes));

async function edit(session) {
  const menus = await loadMenus();
  const { fields, read } = sessionFields(menus, await menus.find(session.rules_id), session);
  const save = () => patch(`/api/sessions/${session.id}`, { ...read(), version: session.version }).then(reload);
  dialog("Correct this session", "Save", save, fields);
}

async function discard({ id }) {
  await remove(`/api/sessions/${id}`);
  await go("/sessions");
  const restore = () => post(`/api/sessions/${id}/restore`).then(reload).then(() => toast("Restored."));
  toast(`Session ${id} is deleted.`, button(".link", "Undo", restore));
}

export async function sessionScreen({ ids: [id], query }) {
  const { session, played } = await open(id);
  if (query.has("edit")) {
    remember(`/sessions/${id}`);
    edit(session);
  }
  const top = heading(session.label, facts(session),
    played && !played.frozen && session.status !== "finished" && h("a.button.primary", { href: `/play/${id}` }, "Play on"),
    button("", "Edit", () => edit(session)),
    button(".quiet", "Delete", () => discard(session)));
  const rules = [foldedSheet(session), h("a", { href: address("/rules", { spec: session.rules_id }) }, "Change these rules")];
  if (!played) return h("div.narrow", top, result(session), h("div.stack.tight", rules));
  return [top, h("div.game.replay", played.table,
    h("div.side", played.seats, h("div.prompt.card", played.controls), h("div.more.stack.tight", result(session), played.moves, rules)))];
}

export async function besideScreen({ ids }) {
  const [opened, menus] = await Promise.all([Promise.all(ids.map(open)), loadMenus()]);
  const sessions = opened.map(({ session }) => session);
  const comparison = await get("/api/compare", { rules: sessions.map((session) => session.rules_id) });
  const names = sessions.map(({ id }) => `#${id}`);
  // In one game a rate is just yes or no, and a shared win is part of a yes.
  const value = ({ kind, name, unit }, { metrics }) => {
    const measured = metrics[name];
    if (measured === undefined) return "–";
    if (kind === "rate") return measured === 1 ? "Yes" : measured === 0 ? "No" : "Shared";
    return kind === "share" ? `${Math.round(measured * 100)}%` : `${Number(measured.toFixed(1))} ${measured === 1 ? unit.replace(/s$/, "") : unit}`;
  };
  return [
    heading("Side by side", "Two games show what can happen, not what usually does."),
    h("div.halves", opened.map(({ session, played }) =>
      h("div.stack.tight", h("div", h("h2", h("a", { href: `/sessions/${session.id}` }, session.label)), h("p.hint", facts(session))),
        played && [played.seats, played.table, played.controls], result(session)))),
    ruleDifferences(comparison.rule_differences, names),
    h("section.card", h("table",
      h("thead", h("tr", h("th", "Measure"), names.map((name) => h("th", name)))),
      h("tbody", menus.metrics.filter(({ name }) => sessions.some(({ metrics }) => name in metrics)).map((metric) =>
        h("tr", h("th", metric.title), sessions.map((session) => h("td", value(metric, session)))))))),
  ];
}
