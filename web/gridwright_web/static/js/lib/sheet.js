// A rule sheet under its headings, with what differs from its preset marked.

import { get } from "./api.js";
import { h, render } from "./dom.js";

const CHANGES = { added: "New", changed: "Changed", removed: "Removed" };

const list = (lines) =>
  h("ul.sheet", lines.map(({ title, text, change }) =>
    h(`li.${change ?? ""}`, change && h("span.tag", CHANGES[change]), h("span", title && h("b", `${title}. `), text))));

export const sheet = (lines) =>
  h("div.rulebook", [...new Set(lines.map((line) => line.section))].map((heading) =>
    h("div", heading && h("h3", heading), list(lines.filter((line) => line.section === heading)))));

/** The changes at a glance, since their lines may be far down the sheet. */
export function changes(lines) {
  const changed = lines.filter(({ title, change }) => change === "changed" || (change && title));
  return changed.length > 0 && h("div.row", changed.map(({ key, title, change }) => h(`span.tag.${change}`, `${CHANGES[change]}: ${title || key}`)));
}

/** A session's rules, fetched when they are first unfolded. */
export function foldedSheet(session) {
  const body = h("div");
  const ontoggle = async () => render(body, sheet((await get("/api/rules", { spec: session.rules_id })).lines));
  return h("details", { ontoggle }, h("summary", "The rules"), body);
}
