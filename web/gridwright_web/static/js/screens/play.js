// Play: a game in progress. The server says what may be done; this only shows it.

import { address, get, patch, post } from "../api.js";
import { drawBoard } from "../board/board.js";
import { INPUTS, typed } from "../board/inputs.js";
import { chanceThisTurn, seatCards, turnLine, turnsOf } from "../board/panels.js";
import { button, form, h, render, toast } from "../dom.js";
import { seatClass, seatName } from "../seats.js";
import { foldedSheet } from "../sheet.js";
import { capital, count, outcome, sentence } from "../words.js";
import { startGame } from "./new-game.js";

const PASS_AFTER_MS = 900;
const LOOK_AGAIN_MS = 350;

export async function playScreen({ ids: [id], signal }) {
  const path = `/api/sessions/${id}`;
  const [seats, table, prompt, tools, moves, typing] = ["", ".table", ".prompt.card", ".row", "", ""].map((selector) => h(`div${selector}`));
  const problem = h("p.problem", { role: "alert" });
  let session = await get(path);
  let view, busy, passing, waited;
  signal.addEventListener("abort", () => clearTimeout(passing));

  /** `seat` is whose secrets to show, once they have said that nobody else is looking. */
  async function load(seat) {
    const people = session.players.flatMap(({ bot }, index) => (bot ? [] : index));
    // Someone who plays only bots has nobody to hide from.
    view = await get(`${path}/view`, { seat: people.length === 1 ? people[0] : seat });
    session = await get(path);
    if (!signal.aborted) draw();
  }

  /** Wait for someone else's move, without disturbing the screen until it comes. */
  function awaitMove() {
    passing = setTimeout(async () => {
      const now = await get(`${path}/view`).catch(() => view);
      if (signal.aborted) return;
      if (busy || (now.version === view.version && !now.bot_trouble)) awaitMove();
      else await load();
    }, LOOK_AGAIN_MS);
  }

  /** One change at a time, against the version on show. True if it was made. */
  async function change(request) {
    if (busy) return false;
    busy = true;
    clearTimeout(passing);
    try {
      await request({ version: view.version });
      await load();
      return true;
    } catch (error) {
      if (error.status === 409) await load();
      problem.textContent = error.status === 409 ? "This game moved on in another window. Here it is now." : error.message;
      return false;
    } finally {
      busy = false;
    }
  }

  const act = (action) => change((at) => post(`${path}/actions`, { action, ...at }));
  const undo = () => change((at) => post(`${path}/undo`, at));
  const setStatus = (status) => change((at) => patch(path, { status, ...at }));
  const extensions = async (picked) => (await get(`/_/sessions/${id}/extensions`, { picked })).lit;
  const whyNot = async (picked) => (await post(`/_/sessions/${id}/why-not`, { picked })).reason;

  function rematch() {
    const [first, ...others] = session.players.map(({ name, bot }) => ({ name, bot }));
    return startGame({ rules: session.rules_id, players: [...others, first], chance: session.chance, practice: session.practice });
  }

  const isBotToMove = () => Boolean(session.players[view.decision?.seat]?.bot);

  function draw() {
    clearTimeout(passing);
    const wasOnBoard = [table, prompt].some((it) => it.contains(document.activeElement)) || (waited && document.activeElement === document.body);
    waited = isBotToMove();
    const board = drawBoard(view.board);
    const context = { board, decision: view.decision, act, extensions, whyNot, refuse: (text) => (problem.textContent = text) };
    const seat = view.decision?.seat ?? view.decision?.secret_to ?? view.owner;
    problem.textContent = "";
    screen.className = `game ${seat === null ? "" : seatClass(seat)}`;
    screen.dataset.version = view.version;
    render(seats, seatCards(session.players, view));
    render(prompt, view.decision ? asking(context, seat) : ending(), problem);
    render(table, board.element);
    render(tools,
      button("", "Undo", undo, { id: "undo", disabled: !view.can_undo }),
      session.status === "playing" && button("", "Abandon", () => setStatus("abandoned")));
    render(moves, h("ol.moves", turnsOf(view.history).reverse().map((turn) => h("li", turnLine(turn)))));
    render(typing, view.decision && !isBotToMove() && typed(context));
    // The keyboard stays where the next move is made.
    if (wasOnBoard) (table.querySelector("[tabindex]") ?? prompt.querySelector("input:not([tabindex]), button"))?.focus({ preventScroll: true });
  }

  function asking(context, seat) {
    const { decision } = context;
    const name = seat !== null && session.players[seat].name;
    const previous = turnsOf(view.history).findLast((turn) => turn.turn && turn.turn < view.turn);
    const title = h("div.asking", chanceThisTurn(view), h("div", { "aria-live": "polite" }, name && seatName(seat, name), h("h2", wording(decision))));
    if (isBotToMove()) {
      if (!view.bot_trouble) awaitMove();
      return h("div.asking", chanceThisTurn(view), h("div", seatName(seat, name),
        view.bot_trouble ? h("p.problem", sentence(view.bot_trouble)) : h("h2", "Thinking…")));
    }
    if (!decision.input) {
      return [title, h("p.hint", "This is secret. Everyone else, look away."), button(".primary", `Only ${name} is looking`, () => load(seat))];
    }
    if (decision.must_pass && decision.extras.length === 0) passing = setTimeout(() => act("pass"), PASS_AFTER_MS);
    const others = [
      decision.must_pass && decision.extras.length > 0 && button("", "Pass", () => act("pass")),
      decision.extras.map(({ verb, label }) => button("", label, () => act(verb))),
      decision.seat === null && button("", "Leave it to the computer", () => change((at) => post(`/_/sessions/${id}/draw`, at))),
    ];
    return [
      title,
      h("div.answers", !decision.must_pass && INPUTS[decision.input.kind](context), others),
      previous && h("p.previous.hint", "Before:", turnLine(previous)),
    ];
  }

  function wording({ prompt, verb, input, must_pass: mustPass, extras }) {
    if (mustPass) return `${input.asked ? `No shape of ${input.asked} fits` : "Nothing fits"}${extras.length ? "" : ": passing"}`;
    if (prompt || input?.kind !== "cells") return prompt || (input?.noun ? `${capital(verb)} a ${input.noun}` : capital(verb));
    const most = input.sizes.at(-1);
    if (input.sizes.length > 1) return `Place up to ${count(most, "piece")}`;
    return `Place ${count(most, "piece")}${most < input.asked ? ", the most that fit" : ""}`;
  }

  function ending() {
    const notes = h("textarea", { rows: 2, "aria-label": "Notes", placeholder: "What did you notice?" }, session.notes);
    // Saved on leaving the box too, so that going straight to a rematch loses nothing.
    const saveNotes = async () => {
      session = await patch(path, { notes: notes.value });
      view.version = session.version;
      toast("Notes saved.");
    };
    notes.addEventListener("change", saveNotes);
    return [
      h("h2.result", outcome(session)),
      view.frozen && h("p.problem", sentence(view.frozen)),
      h("div.row",
        session.status === "abandoned" && !view.frozen && button("", "Resume", () => setStatus("playing")),
        !view.frozen && button(".primary", "Rematch", rematch, { title: "The seats move round by one" }),
        !view.frozen && h("a.button", { href: `/sessions/${id}` }, "Replay"),
        h("a.button", { href: address("/compare", { rules: session.rules_id }) }, "Compare")),
      form(".stack.tight", saveNotes, notes, h("div.row", h("button", "Save notes"))),
    ];
  }

  // On a phone the board takes the height that the seats and the prompt leave it.
  const fit = new ResizeObserver(() =>
    screen.style.setProperty("--room", `${innerHeight - (table.getBoundingClientRect().top + scrollY) - prompt.offsetHeight - 20}px`));
  [seats, prompt].forEach((element) => fit.observe(element));

  const more = h("div.more.stack.tight", tools);
  const title = h("h1.game-title");
  const screen = h("div.game", title, table, h("div.side", seats, prompt, more));
  await load();
  title.append(session.label, ...(session.practice ? [" ", h("span.tag", "Practice")] : []));
  more.append(foldedSheet(session), h("details", h("summary", "Moves"), typing, moves));
  table.firstChild.autofocus = true;
  return screen;
}
