// Play: a game in progress, on the host's screen or on a phone. The server says what may be done; this only shows it.

import { get, patch, post } from "../../lib/api.js";
import { awaitedPeople, botTrouble, passingRound, waitingForAnswers } from "../at-once.js";
import { cellsOf } from "../cells.js";
import { guestEnding, hostEnding } from "../ending.js";
import { onTheTable } from "../holdings.js";
import { INPUTS, pressByKey, typed } from "../inputs.js";
import { boardsOf } from "../own-boards.js";
import { chanceThisTurn, seatCards, turnBefore, turnLine, turnsCutShort, turnsOf } from "../panels.js";
import { button, dialog, h, render, sayReconnected, showProblem } from "../../lib/dom.js";
import { noteButton } from "../../sessions/notes.js";
import { showPhones } from "../phones.js";
import { seatClass, seatName } from "../../lib/seats.js";
import { foldedSheet, sheet } from "../../lib/sheet.js";
import { refusedRow } from "../tray.js";
import { capital, cellName, count, sentence } from "../../lib/words.js";

const PASS_AFTER_MS = 900;
const PULSE_MS = 350;
const PATIENCE_MS = 4000;
const SMALLEST_BOARD_PIXELS = 176;

/** Not if there is something else to do, or a row on offer whose reasons take time to read. */
const passesByItself = ({ must_pass: mustPass, extras, input }) => mustPass && extras.length === 0 && !input.offers?.length;

export const playScreen = ({ ids: [id], signal }) => game(`/_/sessions/${id}`, signal);
export const joinScreen = ({ ids: [token], signal }) => game(`/_/links/${token}`, signal);

async function game(base, signal) {
  const [seats, table, prompt, tools, moves, typing] = ["", ".table", ".prompt.card", ".row", "", ""].map((selector) => h(`div${selector}`));
  const round = h("span.tag.round-number");
  const [legend, onTable] = [h("div.legend-place"), h("div.on-table-place")];
  const problem = h("p.problem", { role: "alert" });
  const connection = h("p.caution.connection", { role: "status" });
  let session, view, guest, questions, tags;
  let position, board, answers, drawnFor;
  let viewer = null;
  let busy, passing, waited, listening, ending, ended;
  let [loads, latestLoad] = [0, 0];
  /** On the host's screen: who has said that nobody else is looking, and for which secret. */
  let looking = null;
  /** The seats that have answered on the host's screen, the latest last, and the one that has asked to be next. */
  let [seatsHere, chosen] = [[], null];

  /** One seat's secrets in a row, such as a hand of cards, count as one until another seat moves. */
  function secretIn({ at_once: atOnce, history, decision }) {
    if (atOnce) return `together ${atOnce.since}`;
    return `alone ${history.findLastIndex(({ seat }) => ![null, decision?.secret_to].includes(seat))}`;
  }

  /** Whose secrets the host's screen may show. Someone who plays only bots has nobody to hide from. */
  function viewerOf({ guest, session, view }) {
    const { at_once: atOnce, decision } = view;
    const people = session.players.flatMap(({ bot }, index) => (bot ? [] : index));
    const asked = atOnce?.awaited ?? [decision?.secret_to];
    if (guest) return null;
    if (people.length === 1) return atOnce || asked.includes(people[0]) ? people[0] : null;
    return looking?.secret === secretIn(view) && asked.includes(looking.seat) ? looking.seat : null;
  }

  async function load() {
    const number = ++loads;
    let [loaded, seat] = [await get(`${base}/view`, { seat: viewer }), viewer];
    // The game may have moved on, so nothing is drawn until it has been loaded for the seat that may see it.
    while (viewerOf(loaded) !== seat) loaded = await get(`${base}/view`, { seat: (seat = viewerOf(loaded)) });
    if (signal.aborted || number < latestLoad || loaded.view.version < view?.version) return;
    ({ session, view, guest, questions, tags } = loaded);
    [latestLoad, viewer] = [number, seat];
    if (seat === null && looking?.since <= number) looking = null;
    draw();
  }

  function look(seat) {
    [looking, chosen] = [{ seat, secret: secretIn(view), since: loads + 1 }, null];
    seatsHere = [...seatsHere.filter((other) => other !== seat), seat];
    return load().catch((error) => {
      looking = null;
      throw error;
    });
  }

  /** Notice others' moves, without disturbing the screen until one comes. A lost connection is tried again. */
  async function listen() {
    if (listening || busy || !view) return;
    listening = true;
    try {
      const { version, early = null, onward, stuck, moved_to: movedTo } = await get(`${base}/pulse`, {}, AbortSignal.timeout(PATIENCE_MS));
      if (movedTo) return location.replace(`/join/${movedTo}`);
      if (connection.textContent) sayReconnected();
      connection.textContent = "";
      if (!busy && (version > view.version || early !== view.early || stuck !== view.bot_trouble)) await load();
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

  /** While all decide at once, a request names its question, and so outlasts the versions that others' answers make. */
  const answering = (ticket = view.at_once?.ticket, seat = viewer) => (ticket ? { ticket, ...(!guest && { seat }) } : {});

  /** One change at a time, against the version on show. True if it was made. */
  async function change(request, { quietly } = {}) {
    if (busy) return false;
    busy = true;
    clearTimeout(passing);
    const moved = view.at_once ? "This game has moved on. Here it is now." : "This game moved on in another window. Here it is now.";
    try {
      await ending?.saveNotes?.(); // Saving them makes a version too.
      await request({ version: view.version });
      await load();
      return true;
    } catch (error) {
      if (error.status === 409) await load();
      showProblem(problem, error.status !== 409 ? error : new Error(quietly ? "" : moved));
      // A forced pass has no button, so one that was lost on the way is sent again.
      if (quietly && !error.status) passing = setTimeout(() => change(request, { quietly }), PATIENCE_MS);
      return false;
    } finally {
      busy = false;
    }
  }

  const act = (action, manner, asked = answering()) => change((at) => post(`${base}/actions`, { action, ...at, ...asked }), manner);
  function takeBack(seat) {
    if (seat !== viewer) [looking, chosen] = [null, seat]; // The host's screen goes back to them.
    return change((at) => post(`${base}/undo`, { ...at, ...answering(view.at_once.take_back[seat], seat) }));
  }
  /** The seat whose answer Undo takes back while all decide at once: this phone's, or the last on this screen. */
  const lastAnswerer = () => (guest ? [guest.seat] : [...seatsHere, viewer]).findLast((seat) => view.at_once?.take_back[seat]) ?? null;
  const canUndo = () => view.can_undo || lastAnswerer() !== null;
  const undo = () => (lastAnswerer() === null ? change((at) => post(`${base}/undo`, at)) : takeBack(lastAnswerer()));
  const setStatus = (status) => change((at) => patch(`/api/sessions/${session.id}`, { status, ...at }));
  const extensions = async (picked) => (await get(`${base}/extensions`, { picked, ...answering() })).lit;
  const whyNot = async (picked) => (await post(`${base}/why-not`, { picked, ...answering() })).reason;

  /** If all that this turn has done is to pick one of the seat's pieces, a way to put it down or pick another. */
  function wayToPickAgain() {
    const { decision, history, turn, board } = view;
    const [first, ...others] = history.filter((event) => event.turn === turn);
    if (decision?.input?.kind !== "cell" || decision.seat === null || first?.seat !== decision.seat || others.length > 0 || !canUndo()) return null;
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
    if (view.at_once) return viewer;
    const asked = view.decision?.seat ?? view.decision?.secret_to ?? view.owner;
    const people = [...view.history.map(({ owner }) => owner), asked].filter((seat) => seat !== null && !session.players[seat].bot);
    return view.decision ? (people.at(-1) ?? null) : null;
  }

  /** Who the screen is for while all decide at once. The host's goes next to someone who has used it before, if it can. */
  function seatAtOnce() {
    if (guest || viewer !== null) return guest ? guest.seat : viewer;
    const awaited = awaitedPeople(view, session.players);
    return awaited.find((seat) => seat === chosen) ?? awaited.find((seat) => seatsHere.includes(seat)) ?? awaited[0] ?? null;
  }

  function choose(seat) {
    chosen = seat;
    draw();
  }

  function draw() {
    screen.dataset.version = view.version;
    render(seats, seatCards(session.players, view));
    // Another seat's answer changes nothing for someone who is still choosing, so not even a finger on a slider is disturbed.
    const question = view.at_once?.ticket && JSON.stringify([view.at_once.ticket, session.players, canUndo(), view.bot_trouble]);
    if (question && question === drawnFor && !passesByItself(view.decision)) return;
    drawnFor = question;
    clearTimeout(passing);
    const wasOnBoard = [table, prompt].some((it) => it.contains(document.activeElement)) || (waited && document.activeElement === document.body);
    waited = isBotToMove() || ((guest || view.at_once) && !view.decision?.input);
    const focused = document.activeElement;
    // An edit that leaves the position as it was must not drop a half-entered move.
    const latest = JSON.stringify([view.history, view.board, view.at_once ? [view.at_once.ticket, seatAtOnce()] : view.decision]);
    if (latest !== position) [position, board, answers] = [latest, boardsOf(view, { own: ownSeat(), looking: board?.looking() }), null];
    board.head(session.players);
    const asked = answering(); // A dialog may outlast its question.
    const context = { board, players: session.players, decision: view.decision, hasScores: view.has_scores, act: (action) => act(action, {}, asked), extensions, whyNot, pickAgain: wayToPickAgain(), refuse: (text) => showProblem(problem, new Error(text)) };
    const seat = view.at_once ? seatAtOnce() : (view.decision?.seat ?? view.decision?.secret_to ?? view.owner);
    problem.textContent = "";
    screen.className = `game ${seat === null ? "" : seatClass(seat)}`;
    table.dataset.step = prompt.dataset.step = view.step;
    round.textContent = `Round ${view.round}`;
    round.hidden = !view.round || view.over;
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
      button("", "Undo", undo, { id: "undo", disabled: !canUndo() }),
      !view.frozen && noteButton(guest ? base : `/api/sessions/${session.id}`, tags, () => view.at_once?.since ?? view.step),
      !guest && session.status === "playing" && [button("", "Phones", () => showPhones(session)), button("", "Abandon", () => setStatus("abandoned"))],
    ]);
    render(moves, h("ol.moves", turnsOf(view.history).reverse().map((turn) => h("li", turnLine(turn)))));
    render(typing, (guest || view.at_once ? view.decision?.input : view.decision) && !isBotToMove() && typed(context));
    // The keyboard stays where the next move is made. On a feedback form, the focus would look like an answer.
    if (wasOnBoard && focused !== document.body && focused.isConnected) focused.focus({ preventScroll: true });
    else if (wasOnBoard && !(guest && ending)) (table.querySelector("[tabindex]") ?? prompt.querySelector("input:not([tabindex]), button"))?.focus({ preventScroll: true });
  }

  function asking(context, seat) {
    const { decision } = context;
    const name = seat !== null && session.players[seat].name;
    const previous = !view.at_once && turnBefore(view);
    const title = h("div.asking", chanceThisTurn(view), h("div", { "aria-live": "polite" }, name && seatName(seat, name), h("h2", wording(decision))));
    if (view.at_once && !decision.input) {
      if (guest || viewer !== null || seat === null) return [waitingForAnswers(view, session.players, seat, takeBack), botTrouble(view)];
      return [passingRound(view, session.players, seat, { title: decision.prompt || "Your move", look, choose, takeBack }), botTrouble(view)];
    }
    if (isBotToMove() || (guest && !decision.input)) {
      const waiting = h("h2", isBotToMove() ? "Thinking…" : name ? "Waiting for their move…" : "Waiting for chance…");
      return [h("div.asking", chanceThisTurn(view), h("div", { "aria-live": "polite" }, name && seatName(seat, name),
        view.bot_trouble ? h("p.problem", sentence(view.bot_trouble)) : [waiting, isBotToMove() && h("progress.thinking", { "aria-label": "The bot is thinking" })])),
      turnsCutShort(view, session)];
    }
    if (!decision.input) {
      return [title, h("p.hint", "This is secret. Everyone else, look away."), button(".primary", `Only ${name} is looking`, () => look(seat))];
    }
    if (passesByItself(decision)) passing = setTimeout(() => act("pass", { quietly: true }), PASS_AFTER_MS);
    const others = [
      decision.must_pass && !passesByItself(decision) && button("", "Pass", () => act("pass")),
      decision.extras.map((extra) => button("", extra.label, () => takeExtra(extra, name))),
      decision.seat === null && button("", "Leave it to the computer", () => change((at) => post(`${base}/draw`, { ...at, ...answering() }))),
    ];
    // Buttons hold nothing half-entered, and may show a name that has been edited.
    if (!answers || decision.input.kind === "buttons") answers = (decision.must_pass ? refusedRow : INPUTS[decision.input.kind])(context);
    return [
      title,
      h("div.answers", answers, others),
      turnsCutShort(view, session),
      previous && h("p.previous.hint", "Before:", turnLine(previous)),
    ];
  }

  function wording({ prompt, verb, input, must_pass: mustPass, extras }) {
    if (mustPass && input.offers?.length) return "You can take none of these";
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
  });
  [seats, onTable, prompt].forEach((element) => fit.observe(element));

  const more = h("div.more.stack.tight", tools);
  const title = h("h1.game-title");
  const screen = h("div.game", title, table, h("div.side", connection, seats, onTable, prompt, legend, more));
  await load();
  if (signal.aborted) return screen;
  const role = guest && (guest.seat === null ? "Watching" : `You are ${session.players[guest.seat].name}`);
  render(title, session.heading, " ", round, [role, session.practice && "Practice"].map((text) => text && [" ", h("span.tag", text)]));
  more.append(guest ? h("details", h("summary", "The rules"), sheet(session.sheet)) : foldedSheet(session), h("details", h("summary", "Moves"), typing, moves));
  (table.querySelector("#board") ?? table.firstChild).autofocus = true;
  return screen;
}
