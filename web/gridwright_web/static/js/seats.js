// Seats are told apart by a shape as well as a colour.

import { h, svg } from "./dom.js";

const GLYPHS = [
  "M0-1A1 1 0 1 1 0 1 1 1 0 1 1 0-1Z",
  "M0-1.2 1.2 0 0 1.2-1.2 0Z",
  "M0-1.1 1.1.9H-1.1Z",
  "M-.9-.9H.9V.9H-.9Z",
  "M0 1.1 1.1-.9H-1.1Z",
  "M-.35-1.1h.7v.75h.75v.7H.35v.75h-.7V.35h-.75v-.7h.75Z",
  "M-1.1 0-.55-.95H.55L1.1 0 .55.95H-.55Z",
  "M-1-1H1L-1 1H1Z",
];

export const seatClass = (seat) => `seat-${seat % GLYPHS.length}`;

export const glyph = (seat, x, y, radius) =>
  svg("path.glyph", { d: GLYPHS[seat % GLYPHS.length], transform: `translate(${x} ${y}) scale(${radius})` });

export const seatMark = (seat) =>
  svg(`svg.seat-mark.${seatClass(seat)}`, { viewBox: "-1.3 -1.3 2.6 2.6", "aria-hidden": "true" }, glyph(seat, 0, 0, 1));

export const seatName = (seat, name) => h("span.seat-name", seatMark(seat), h("span", name));

/** A session's players and scores on one line. */
export const scoreLine = (session) =>
  h("span.score-line", session.players.map((player, seat) =>
    h(`span.${player.winner ? "won" : ""}`,
      seatName(seat, player.name),
      h("b", player.score ?? player.score_text),
      player.winner && h("span.star", { role: "img", "aria-label": "won" }, "★"))));
