// Seats are told apart by a shape as well as a colour.

import { h, svg } from "./dom.js";

const GLYPHS = JSON.parse(document.body.dataset.glyphs);
const ORDINAL_ENDINGS = { 1: "st", 2: "nd", 3: "rd" };

export const seatClass = (seat) => `seat-${seat % GLYPHS.length}`;

export const glyph = (seat, x, y, radius) =>
  svg("path.glyph", { d: GLYPHS[seat % GLYPHS.length], transform: `translate(${x} ${y}) scale(${radius})` });

export const seatMark = (seat) =>
  svg(`svg.seat-mark.${seatClass(seat)}`, { viewBox: "-1.3 -1.3 2.6 2.6", "aria-hidden": "true" }, glyph(seat, 0, 0, 1));

export const seatName = (seat, name) => h("span.seat-name", seatMark(seat), h("span", name));

/** A team that nobody named is called after its members, so a member's own name is not said twice. */
function teamHint({ name, team }) {
  const members = team.split(" & ");
  if (!members.includes(name)) return h("span.hint", team);
  const partners = members.filter((member) => member !== name);
  return partners.length > 0 && h("span.hint", `with ${partners.join(" & ")}`);
}

/** A session's players, places and scores on one line. */
export const scoreLine = (session) =>
  h("span.score-line", session.players.map((player, seat) =>
    h(`span.${player.winner ? "won" : ""}`,
      seatName(seat, player.name),
      player.place && h("span.tag", `${player.place}${ORDINAL_ENDINGS[player.place] ?? "th"}`),
      player.team && teamHint(player),
      player.role && h("span.hint", player.role),
      h("b", player.score ?? player.score_text),
      player.winner && h("span.star", { role: "img", "aria-label": "won" }, "★"))));
