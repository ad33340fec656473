// An evening's plan, for the screen and for the printer.

import { address } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { seatName } from "../lib/seats.js";
import { slip, slipPages } from "../rules/slips.js";
import { listed } from "../lib/words.js";

/** A plan that is made again goes on from the numbers `after` which the last one stopped, so that no two slips share one. */
export const numbered = (rota, after) => ({ ...rota, firstRound: after.round + 1,
  games: rota.games.map((game, index) => ({ ...game, index, number: after.game + index + 1, round: after.round + game.round })) });

const teamsLine = ({ teams }) => teams.length > 1 && h("span.hint", teams.map(listed).join(" against "));

function rounds(rota, selector, row) {
  const { games, firstRound } = rota;
  return rota.sitting_out.map((resting, index) => h(selector,
    h("div.round-title", h("h3", `Round ${firstRound + index}`), resting.length > 0 && h("span.hint", `Sitting out: ${listed(resting)}`)),
    games.filter((game) => game.round === firstRound + index).map(row)));
}

/** `versions` are the menu's entries for the plan's rule sets, and `plan` is the query that leads back here. */
export const roundCards = (rota, versions, plan) => rounds(rota, "section.card.flush", (game) => {
  const { reference, playable } = versions[game.version];
  const link = (label, path) => h("a.button", { href: address(path, { rules: reference, player: game.players, plan, row: game.index }), "aria-label": `${label} game ${game.number}` }, label);
  return h(`div.planned.${game.session ? "done" : ""}`,
    h("div", h("span", h("span.hint", `${game.number}. `), h("b", game.label)),
      h("span.score-line", game.players.map((name, seat) => h("span", seatName(seat, name), name === game.starter && h("span.tag", "starts")))),
      teamsLine(game)),
    h("div.row", game.session ? h("a", { href: `/sessions/${game.session}` }, "✓ Played") : [link("Log", "/log"), playable && link("Play", "/play")]));
});

export const planPage = (rota) => h("div.page.plan", h("h2", rota.game ?? "The evening’s plan"), h("p", "Date:"),
  rounds(rota, "section", (game) => h("div.score-sheet",
    h("div.stack.tight", h("b", `${game.number}. ${game.label}`), teamsLine(game)),
    game.session ? h("span", `${listed(game.players)}: played`) : h("div.score-boxes",
      game.players.map((name) => h("span", h("b", name), name === game.starter && " starts")), h("span", "Minutes")))));

/** A slip for each player of each game that is still to be played. */
export const planSlips = (rota, versions, questionsFor) => slipPages(rota.games.filter((game) => !game.session).flatMap((game) => {
  const rules = versions[game.version];
  const about = `Game ${game.number}, round ${game.round}: ${listed(game.players)}`;
  return game.players.map((name) => slip({ label: rules.label, questions: questionsFor(rules.game), name, about }));
}));
