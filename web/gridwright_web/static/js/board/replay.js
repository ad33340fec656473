// Stepping through a game that has been played.

import { latestOnly } from "../lib/api.js";
import { h, render } from "../lib/dom.js";
import { sentence } from "../lib/words.js";
import { onTheTable } from "./holdings.js";
import { boardsOf } from "./own-boards.js";
import { seatCards, turnLine, turnsOf } from "./panels.js";

const STEP_MS = 700;

/** `fetchView(step)` gives the game after that many actions, or at its end. It opens at the step `from`, or at the end. */
export async function replay(players, fetchView, from = null) {
  const end = await fetchView();
  const [table, seats, onTable, caption] = [h("div.table"), h("div"), h("div.on-table-place"), h("p.hint.caption", { "aria-live": "polite" })];
  const turns = turnsOf(end.history);
  const slider = h("input", { type: "range", min: 0, max: end.steps, value: end.steps, "aria-label": "Step", oninput: () => load(slider.valueAsNumber) });
  const entries = turns.map((turn) => h("button.bare", { disabled: Boolean(end.frozen), onclick: () => goTo(turn.end) }, turnLine(turn)));
  const moves = h("ol.moves", entries.map((entry) => h("li", entry)));

  const watchers = [];
  let [shown, boards] = [end, null];

  function drawBoards(view) {
    boards = boardsOf(view, { looking: boards?.looking() });
    boards.head(players);
    render(table, boards.element, boards.legend);
  }

  function draw(view) {
    table.className = "table";
    watchers.forEach((watcher) => watcher(view.step));
    drawBoards((shown = view));
    render(seats, seatCards(players, view));
    render(onTable, onTheTable(view));
    const last = view.history[view.step - 1];
    // A cell's name does not say whose board it is on.
    const who = view.board.boards > 1 && players[last?.seat] ? `${players[last.seat].name}, ` : "";
    caption.textContent = last ? `${view.step} of ${view.steps}: ${who}${last.action}` : "The start";
    turns.forEach((turn, index) => {
      const current = turn.start < view.step && view.step <= turn.end;
      entries[index].ariaCurrent = String(current);
      if (current) moves.scrollTop = entries[index].offsetTop - moves.clientHeight / 2;
    });
  }

  const load = latestOnly(fetchView, draw);

  function goTo(step) {
    slider.value = step;
    return load(slider.valueAsNumber);
  }

  /** Point out the move that led to a step or, with a `drawing`, one that could have been made there instead. */
  async function pointOut(step, text, drawing = null) {
    await goTo(step);
    if (slider.valueAsNumber !== step) return;
    table.classList.add("pointing");
    table.classList.toggle("supposed", Boolean(drawing));
    if (drawing) drawBoards({ ...shown, drawing });
    table.append(h("p.pointed-out", text));
    table.scrollIntoView({ block: "nearest" });
  }

  /** `watcher(step)` is called now, and whenever another step is shown. */
  function watch(watcher) {
    watchers.push(watcher);
    watcher(slider.valueAsNumber);
  }

  let playing = false;
  async function playThrough({ target }) {
    playing = !playing;
    target.textContent = playing ? "Pause" : "Play it through";
    if (playing && slider.valueAsNumber === end.steps) await goTo(0);
    for (const run = (playThrough.run = {}); playing && playThrough.run === run && table.isConnected;) {
      await new Promise((resolve) => setTimeout(resolve, STEP_MS));
      if (playing && playThrough.run === run) await goTo(turns.find((turn) => turn.end > slider.valueAsNumber)?.end ?? end.steps);
      if (playing && slider.valueAsNumber === end.steps) playThrough({ target });
    }
  }

  const stepper = (label, name, to) => h("button", { "aria-label": name, onclick: () => goTo(to()) }, label);
  const controls = end.frozen ? h("p.hint", sentence(end.frozen)) : [
    h("div.stepper",
      stepper("«", "To the start", () => 0),
      stepper("‹", "Step back", () => slider.valueAsNumber - 1),
      slider,
      stepper("›", "Step on", () => slider.valueAsNumber + 1),
      stepper("»", "To the end", () => end.steps)),
    h("div.row.spread", caption, h("button.link", { onclick: playThrough }, "Play it through")),
  ];
  /** Whether the board shows a move that could have been made, and was not. */
  const isSupposed = () => table.classList.contains("supposed");

  draw(end);
  if (from !== null && !end.frozen) await goTo(from);
  return { step: () => slider.valueAsNumber, steps: end.steps, isSupposed, goTo, pointOut, watch, table, seats: [seats, onTable], controls: h("div.controls", controls), moves, frozen: Boolean(end.frozen) };
}
