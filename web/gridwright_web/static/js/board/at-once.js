// While all decide at once: who is still awaited, and passing the host's screen round.

import { button, h } from "../lib/dom.js";
import { seatName } from "../lib/seats.js";
import { listed, sentence } from "../lib/words.js";

/** Bots answer by themselves when their turn comes, so nobody need wait for one until then. */
export const awaitedPeople = ({ at_once: { awaited } }, players) => awaited.filter((seat) => !players[seat].bot);

/** What a screen says while it has nothing to ask. `own` is the seat whose answer it shows, if any. */
export function waitingForAnswers(view, players, own, takeBack) {
  const names = awaitedPeople(view, players).map((seat) => players[seat].name);
  const hasAnswered = view.at_once.answered.includes(own);
  return [
    h("div.asking", h("div", { "aria-live": "polite" },
      h("h2", names.length > 0 ? `Waiting for ${listed(names)}…` : "Thinking…"),
      names.length === 0 && !view.bot_trouble && h("progress.thinking", { "aria-label": "The bot is thinking" }))),
    own !== null && h("p.hint", hasAnswered ? "Your answer is in. Nobody sees it until all have answered." : "You have no move to make just now."),
    view.at_once.take_back[own] && h("div.row", button(".link", "Take it back", () => takeBack(own))),
  ];
}

/** The host's screen between two people. `look`, `choose` and `takeBack` are each given a seat. */
export function passingRound(view, players, next, { title, look, choose, takeBack }) {
  const awaited = awaitedPeople(view, players);
  const answered = view.at_once.take_back.flatMap((ticket, seat) => (ticket ? seat : []));
  const row = (label, seats, press) => seats.length > 0 && h("div.row", { role: "group", "aria-label": label }, h("span.hint", label),
    seats.map((seat) => button(".chip", seatName(seat, players[seat].name), () => press(seat))));
  return [
    h("div.asking", h("div", { "aria-live": "polite" }, seatName(next, players[next].name), h("h2", title))),
    h("p.hint", `Waiting for ${listed(awaited.map((seat) => players[seat].name))}. Each answer is secret until all are in, so everyone else, look away.`),
    button(".primary", `Only ${players[next].name} is looking`, () => look(next)),
    row("Someone else first", awaited.filter((seat) => seat !== next), choose),
    row("Take back an answer", answered, takeBack),
  ];
}

/** A bot that cannot move holds up the showing of every answer. */
export const botTrouble = (view) => view.bot_trouble && h("p.problem", sentence(view.bot_trouble));
