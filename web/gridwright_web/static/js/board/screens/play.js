// Play: a game in progress, on the host's screen or on a phone. The server says what may be done; this only shows it.

import { get, patch, post } from "../../lib/api.js";
import { cellsOf } from "../cells.js";
import { guestEnding, hostEnding } from "../ending.js";
import { onTheTable } from "../holdings.js";
import { INPUTS, pressByKey, typed } from "../inputs.js";
import { boardsOf } from "../own-boards.js";
import { chanceThisTurn, seatCards, turnLine, turnsCutShort, turnsOf } from "../panels.js";
import { button, dialog, h, render, sayReconnected, showProblem } from "../../lib/dom.js";
import { noteButton } from "../../sessions/notes.js";
import { showPhones } from "../phones.js";
import { seatClass, seatName } from "../../lib/seats.js";
import { foldedSheet, sheet } from "../../lib/sheet.js";
import { capital, cellName, count, sentence } from "../../lib/words.js";

const PASS_AFTER_MS = 900;
const PULSE_MS = 350;
const PATIENCE_MS = 4000;
const SMALLEST_BOARD_PIXELS = 176;

export const playScreen = ({ ids: [id], signal }) => game(`/_/sessions/${id}`, signal);
export const joinScreen = ({ ids: [token], signal }) => game(`/_/links/${token}`, signal);

async function game(base, signal) {
  const [seats, table, prompt, tools, moves, typing] = ["", ".table", ".prompt.card", ".row", "", ""].map((selector) => h(`div${selector}`));
  const round = h("span.tag.round-number");
  const [legend, onTable] = [h("div.legend-place"), h("div.on-table-place")];
  const problem = h("p.problem", { role: "alert" });
  const connection = h("p.caution.connection", { role: "status" });
  let session, view, guest, questions, tags;
  let position, board, answers;
  let busy, passing, waited, listening, ending, ended;

  /** `seat` is whose secrets the host shows, once they have said that nobody else is looking. */
  async function load(seat) {
    let loaded = await get(`${base}/view`, { seat });
    const people = loaded.session.players.flatMap(({ bot }, index) => (bot ? [] : index));
    const keeper = loaded.view.decision?.secret_to;
    const isStillLooking = view?.decision?.input && view.decision.secret_to === keeper && view.step === loaded.view.step;
    // Someone who plays only bots has nobody to hide from.
    if (!loaded.guest && people.includes(keeper) && (people.length === 1 || isStillLooking)) loaded = await get(`${base}/view`, { seat: keeper });
    if (signal.aborted || loaded.view.version < view?.version) return;
    ({ session, view, guest, questions, tags } = loaded);
    draw();
  }

  /** Notice others' moves, without disturbing the screen until one comes. A lost connection is tried again. */
  async function listen() {
    if (listening || busy || !view) return;
    listening = true;
    try {
      const { version, onward, stuck, moved_to: movedTo } = await get(`${base}/pulse`, {}, AbortSignal.timeout(PATIENCE_MS));
      if (movedTo) return location.replace(`/join/${movedTo}`);
      if (connection.textContent) sayReconnected();
      connection.textContent = "";
      if (!busy && (version > view.version || stuck !== view.bot_trouble)) await load();
      ending?.offer?.(onward);
    } catch (error) {
      connection.textContent = error.status ? error.message : "The connection is lost. Trying again…";
    } finally {
      listening = false;
    }
  }
  const pulse = setInterval(listen, PULSE_MS);
  addEventListener("keydown", (event) => pressByKey(prompt, event), { signal });
  signal.addEventListener("abort", () => {
    clearInterval(pulse);
    clearTimeout(passing);
  });

  /** One change at a time, against the version on show. True if it was made. */
  async function change(request, { quietly } = {}) {
    if (busy) return false;
    busy = true;
    clearTimeout(passing);
    try {
      await ending?.saveNotes?.(); // Saving them makes a version too.
      await request({ version: view.version });
      await load();
      return true;
    } catch (error) {
      if (error.status === 409) await load();
      showProblem(problem, error.status !== 409 ? error : new Error(quietly ? "" : "This game moved on in another window. Here it is now."));
      // A forced pass has no button, so one that was lost on the way is sent again.
      if (quietly && !error.status) passing = setTimeout(() => change(request, { quietly }), PATIENCE_MS);
      return false;
    } finally {
      busy = false;
    }
  }

  const act = (action, manner) => change((at) => post(`${base}/actions`, { action, ...at }), manner);
  const undo = () => change((at) => post(`${base}/undo`, at));
  const setStatus = (status) => change((at) => patch(`/api/sessions/${session.id}`, { status, ...at }));
  const extensions = async (picked) => (await get(`${base}/extensions`, { picked })).lit;
  const whyNot = async (picked) => (await post(`${base}/why-not`, { picked })).reason;

  /** If all that this turn has done is to pick one of the seat's pieces, a way to put it down or pick another. */
  function wayToPickAgain() {
    const { decision, history, turn, board } = view;
    const [first, ...others] = history.filter((event) => event.turn === turn);
    if (decision?.input?.kind !== "cell" || decision.seat === null || first?.seat !== decision.seat || others.length > 0 || !view.can_undo) return null;
    const [verb, ...words] = first.action.split(" ");
    const isOwnPiece = (boxes) => cellsOf(boxes).some(([x, y]) => cellName([x, y % (board.height + 1)]) === words.join(" "));
    if (!isOwnPiece(board.pieces[decision.seat]) || board.placed.some(({ cells }) => isOwnPiece(cells))) return null;
    return async (cell) => (await undo()) && cellName(cell) !== words[0] && act(`${verb} ${cellName(cell)}`);
  }

  function takeExtra({ verb, label, retires }, name) {
    if (!retires) return act(verb);
    return dialog(`${label}?`, label, () => act(verb), h("p", `${name} will have no more turns in this game.`));
  }

  /** Takes up the version that this window's own edit made. If another came between, the pulse loads them both. */
  const changedTo = (version) => version === view.version + 1 && (view.version = version);

  const isBotToMove = () => Boolean(session.players[view.decision?.seat]?.bot);

  /** Whose board is large, if each seat has its own. On the host's screen it stays a person's while a bot moves. */
  function ownSeat() {
    if (guest) return guest.seat;
    const asked = view.decision?.seat ?? view.decision?.secret_to ?? view.owner;
    const people = [...view.history.map(({ owner }) => owner), asked].filter((seat) => seat !== null && !session.players[seat].bot);
    return view.decision ? (people.at(-1) ?? null) : null;
  }

  function draw() {
    clearTimeout(passing);
    const wasOnBoard = [table, prompt].some((it) => it.contains(document.activeElement)) || (waited && document.activeElement === document.body);
    waited = isBotToMove() || (guest && !view.decision?.input);
    const focused = document.activeElement;
    // An edit that leaves the position as it was must not drop a half-entered move.
    const latest = JSON.stringify([view.history, view.board, view.decision]);
    if (latest !== position) [position, board, answers] = [latest, boardsOf(view, { own: ownSeat(), looking: board?.looking() }), null];
    board.head(session.players);
    const context = { board, players: session.players, decision: view.decision, hasScores: view.has_scores, act, extensions, whyNot, pickAgain: wayToPickAgain(), refuse: (text) => showProblem(problem, new Error(text)) };
    const seat = view.decision?.seat ?? view.decision?.secret_to ?? view.owner;
    problem.textContent = "";
    screen.className = `game ${seat === null ? "" : seatClass(seat)}`;
    screen.dataset.version = view.version;
    table.dataset.step = prompt.dataset.step = view.step;
    round.textContent = `Round ${view.round}`;
    round.hidden = !view.round || view.over;
    render(seats, seatCards(session.players, view));
    // An ending is drawn again only when the result changes, so that nobody is disturbed while writing in it.
    const [shown, result] = [ending, JSON.stringify([session.outcome, view.frozen, session.players.map(({ name }) => name)])];
    if (result !== ended) [ending, ended] = [null, result];
    ending = view.decision ? null : (ending ?? (guest ? guestEnding : hostEnding)({ base, session, view, guest, questions, changedTo, resume: () => setStatus("playing"), tryAgain: () => load() }));
    if (!ending || ending !== shown) render(prompt, ending?.parts ?? asking(context, seat), problem);
    screen.classList.toggle("over", Boolean(ending));
    render(table, board.element);
    render(legend, board.legend);
    render(onTable, onTheTable(view));
    render(tools, guest?.seat !== null && [
      button("", "Undo", undo, { id: "undo", disabled: !view.can_undo }),
      !view.frozen && noteButton(guest ? base : `/api/sessions/${session.id}`, tags, () => view.step),
      !guest && session.status === "playing" && [button("", "Phones", () => showPhones(session)), button("", "Abandon", () => setStatus("abandoned"))],
    ]);
    render(moves, h("ol.moves", turnsOf(view.history).reverse().map((turn) => h("li", turnLine(turn)))));
    render(typing, (guest ? view.decision?.input : view.decision) && !isBotToMove() && typed(context));
    // The keyboard stays where the next move is made. On a feedback form, the focus would look like an answer.
    if (wasOnBoard && focused !== document.body && focused.isConnected) focused.focus({ preventScroll: true });
    else if (wasOnBoard && !(guest && ending)) (table.querySelector("[tabindex]") ?? prompt.querySelector("input:not([tabindex]), button"))?.focus({ preventScroll: true });
  }

  function asking(context, seat) {
    const { decision } = context;
    const name = seat !== null && session.players[seat].name;
    const previous = turnsOf(view.history).findLast((turn) => turn.turn && turn.turn < view.turn);
    const title = h("div.asking", chanceThisTurn(view), h("div", { "aria-live": "polite" }, name && seatName(seat, name), h("h2", wording(decision))));
    if (isBotToMove() || (guest && !decision.input)) {
      const waiting = h("h2", isBotToMove() ? "Thinking…" : name ? "Waiting for their move…" : "Waiting for chance…");
      return [h("div.asking", chanceThisTurn(view), h("div", { "aria-live": "polite" }, name && seatName(seat, name),
        view.bot_trouble ? h("p.problem", sentence(view.bot_trouble)) : [waiting, isBotToMove() && h("progress.thinking", { "aria-label": "The bot is thinking" })])),
      turnsCutShort(view, session)];
    }
    if (!decision.input) {
      return [title, h("p.hint", "This is secret. Everyone else, look away."), button(".primary", `Only ${name} is looking`, () => load(seat))];
    }
    if (decision.must_pass && decision.extras.length === 0) passing = setTimeout(() => act("pass", { quietly: true }), PASS_AFTER_MS);
    const others = [
      decision.must_pass && decision.extras.length > 0 && button("", "Pass", () => act("pass")),
      decision.extras.map((extra) => button("", extra.label, () => takeExtra(extra, name))),
      decision.seat === null && button("", "Leave it to the computer", () => change((at) => post(`${base}/draw`, at))),
    ];
    // Buttons hold nothing half-entered, and may show a name that has been edited.
    if (!answers || decision.input.kind === "buttons") answers = !decision.must_pass && INPUTS[decision.input.kind](context);
    return [
      title,
      h("div.answers", answers, others),
      turnsCutShort(view, session),
      previous && h("p.previous.hint", "Before:", turnLine(previous)),
    ];
  }

  function wording({ prompt, verb, input, must_pass: mustPass, extras }) {
    if (mustPass) return `${input.asked ? `No shape of ${input.asked} fits` : "Nothing fits"}${extras.length ? "" : ": passing"}`;
    if (prompt || input?.kind !== "cells") return prompt || (input?.noun ? `${capital(verb)} a ${input.noun}` : capital(verb));
    const most = input.sizes.at(-1);
    const noun = view.board.surface === "stones" ? "stone" : "piece";
    if (input.sizes.length > 1) return `Place up to ${count(most, noun)}`;
    return `Place ${most === 1 && noun === "stone" ? "a stone" : count(most, noun)}${most < input.asked ? ", the most that fit" : ""}`;
  }

  // On a phone the board takes the height that the seats and the prompt leave it. If that is too little, the page scrolls.
  const fit = new ResizeObserver(() => {
    const room = innerHeight - (table.getBoundingClientRect().top + scrollY) - prompt.offsetHeight - 20;
    screen.style.setProperty("--room", `${Math.max(room, SMALLEST_BOARD_PIXELS)}px`);
    prompt.classList.toggle("below-board", room < SMALLEST_BOARD_PIXELS);
  });
  [seats, onTable, prompt].forEach((element) => fit.observe(element));

  const more = h("div.more.stack.tight", tools);
  const title = h("h1.game-title");
  const screen = h("div.game", title, table, h("div.side", connection, seats, onTable, prompt, legend, more));
  await load();
  if (signal.aborted) return screen;
  const role = guest && (guest.seat === null ? "Watching" : `You are ${session.players[guest.seat].name}`);
  render(title, session.full_label, " ", round, [role, session.practice && "Practice"].map((text) => text && [" ", h("span.tag", text)]));
  more.append(guest ? h("details", h("summary", "The rules"), sheet(session.sheet)) : foldedSheet(session), h("details", h("summary", "Moves"), typing, moves));
  (table.querySelector("#board") ?? table.firstChild).autofocus = true;
  return screen;
}
