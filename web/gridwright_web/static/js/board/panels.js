// What stands beside a board: the seats, the dice and the moves so far.

import { h, svg } from "../lib/dom.js";
import { seatClass, seatMark, seatName } from "../lib/seats.js";
import { capital, listed } from "../lib/words.js";
import { holdingsOf } from "./holdings.js";

const PIPS = ["", "4", "26", "246", "0268", "02468", "023568", "0234568", "01235678", "012345678"];

export function chanceIcon(look, outcome) {
  const label = { role: "img", "aria-label": `${capital(look)}: ${outcome}` };
  if (look !== "die" || !PIPS[outcome]) return h(`span.${look}`, label, capital(outcome));
  const pip = (place) => svg("circle", { cx: 1 + (place % 3), cy: 1 + Math.floor(place / 3), r: 0.36 });
  return h("span.die", label, svg("svg", { viewBox: "0 0 4 4" }, [...PIPS[outcome]].map(pip)));
}

/** The dice and coins of the turn in progress, and those that its round began with. */
export function chanceThisTurn({ history, step, turn, round, owner }) {
  const isCurrent = (event) => (event.owner === null ? event.round === round : owner !== null && event.turn === turn);
  const thrown = history.slice(0, step).filter((event) => event.look && isCurrent(event));
  return thrown.length > 0 && h("div.thrown", thrown.slice(-3).map(({ look, action }) => chanceIcon(look, action.split(" ")[1])));
}

export function seatCards(players, view) {
  const active = view.at_once?.awaited ?? [view.decision?.seat ?? view.owner];
  const card = (seat) =>
    h(`div.seat.${seatClass(seat)}`, { "aria-current": String(active.includes(seat) || view.winners.includes(seat)) },
      seatName(seat, players[seat].name),
      view.has_scores && h("b.score", { "aria-label": `Score ${view.scores[seat]}` }, view.scores[seat]),
      h("div.holdings", holdingsOf(view, seat)));
  if (view.sides.every((side) => side.length === 1)) return h("div.seats", players.map((_, seat) => card(seat)));
  return h("div.seats", view.sides.map((side, index) => {
    const sum = side.reduce((total, seat) => total + view.scores[seat], 0);
    const title = view.sides.length === 1 ? "All together" : (players[side[0]].team ?? `Team ${index + 1}`);
    return h("div.team", { role: "group", "aria-label": `${title}: ${listed(side.map((seat) => players[seat].name))}` },
      h("div.team-title", h("span", title), view.has_scores && h("b.sum", { "aria-label": `Total ${sum}` }, sum)),
      side.map(card));
  }));
}

/** The history as turns: each with its seat, its actions, and how many actions in it ends. A round's own steps stand apart. */
export function turnsOf(history) {
  const turns = [];
  history.forEach((event, index) => {
    const { turn, round, owner } = event;
    const [last, seat, isTurn] = [turns.at(-1), owner ?? event.seat, owner !== null];
    if (!(turn || round) || turn !== last?.turn || round !== last.round || isTurn !== last.isTurn || seat !== last.seat) {
      turns.push({ turn, round, seat, isTurn, actions: [], start: index });
    }
    turns.at(-1).actions.push(event.action);
    turns.at(-1).end = index + 1;
  });
  return turns;
}

/** Why a turn was over so soon, if it has just ended on a throw that its player chose to make: the rule named as that choice is. */
export function turnsCutShort({ history, turn: now }, { players, sheet }) {
  const earlier = turnsOf(history).filter(({ turn, isTurn }) => isTurn && turn < now);
  // A bot answers too fast for anyone to read this before its turn.
  return earlier.slice(earlier.findLastIndex(({ seat }) => !players[seat].bot)).map(({ seat, start, end }) => {
    const [choice, thrown] = history.slice(start, end).slice(-2);
    const rule = thrown?.look && thrown.seat === null && choice.seat === seat && sheet.find(({ key }) => key === choice.action);
    return rule && h("p.hint.cut-short", h("b", `${players[seat].name}’s turn ended early. `), rule.text);
  });
}

/** The turn before the one in progress. There is none while a round's own steps are taken. */
export const turnBefore = ({ history, turn: now, owner }) => owner !== null && turnsOf(history).findLast(({ turn, isTurn }) => isTurn && turn < now);

export const turnLine = ({ seat, actions, round, isTurn }) =>
  [seat === null ? h("span.seat-mark") : seatMark(seat), h("span", round > 0 && !isTurn && h("b", `Round ${round}: `), actions.join(" · "))];
