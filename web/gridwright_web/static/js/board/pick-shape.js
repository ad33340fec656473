// Choosing among listed placements: take a piece from the tray, and its ghost snaps to the nearest legal place.

import { button, h, render, svg } from "../lib/dom.js";
import { glyph, seatClass } from "../lib/seats.js";
import { count } from "../lib/words.js";
import { cellsOf, centre, formOf, unwrapped } from "./cells.js";
import { choiceOf, trayButtons, trayOf } from "./tray.js";

const FEW = 8;
const REST_MS = 250;
const REST_PIXELS = 6;
const HEADINGS = { N: [0, -1], E: [1, 0], S: [0, 1], W: [-1, 0] };

const signed = (points) => `${points < 0 ? "" : "+"}${points}`;

const rect = (selector, [x, y, width, height], inset, rx) =>
  svg(`rect.${selector}`, { x: x + inset, y: y + inset, width: width - 2 * inset, height: height - 2 * inset, rx });

const ghostStrip = (seat, boxes) => svg(`g.strip.ghost.${seatClass(seat)}`,
  boxes.map((box) => rect("body", box, 0.04, 0.1)), glyph(seat, ...centre(boxes), Math.min(...boxes[0].slice(2)) * 0.2));

/** An arrow in the end that a shape heads for. */
function arrow({ cells: [box], heading }) {
  const [[right, down], across] = [HEADINGS[heading], Math.min(box[2], box[3])];
  const [x, y] = centre([box]).map((middle, axis) => middle + ([right, down][axis] * (box[axis + 2] - across)) / 2);
  return svg("path.way-on", { d: "M-.15-.28.2 0-.15.28", "data-heading": heading, transform: `matrix(${[right * across, down * across, -down * across, right * across, x, y]})` });
}

/** How far a point is from a shape, and a little more for being off its middle. */
function distance(shape, [x, y]) {
  const outside = Math.min(...shape.whole.map(([left, top, width, height]) =>
    Math.hypot(Math.max(left - x, 0, x - left - width), Math.max(top - y, 0, y - top - height))));
  const [across, down] = centre(shape.whole).map((middle, axis) => Math.abs(middle - [x, y][axis]));
  const [, , width, height] = shape.whole[0];
  const sideways = shape.whole.length > 1 ? Math.hypot(across, down) : width > height ? down : across;
  // Of two shapes on the same cells, the one that starts at the pointer's end is nearer.
  const ahead = (HEADINGS[shape.heading] ?? []).reduce((sum, way, axis) => sum + way * ([x, y][axis] - centre(shape.whole)[axis]), 0);
  return outside + 0.5 * sideways + 0.02 * Math.hypot(across, down) + 0.0001 * ahead;
}

export function pickShape({ board, decision, act, hasScores }) {
  const { input, seat } = decision;
  const onPaper = board.surface === "paper";
  // `whole` is a shape in one part, even if it lies across the edges of a board that wraps.
  const inOnePart = (boxes) => (board.wraps ? unwrapped(cellsOf(boxes), [board.width, board.height]).map((cell) => [...cell, 1, 1]) : boxes);
  const shapes = input.shapes.map((shape) => {
    const whole = inOnePart(shape.cells);
    return { ...shape, choice: choiceOf(shape), whole, form: onPaper ? null : formOf(cellsOf(whole)) };
  });
  const tray = trayOf(input, shapes);
  const pieces = tray.filter(({ refusal }) => refusal === null).map(({ choice }) => choice);
  const controls = h("div.placing");
  const spoken = h("span.unseen", { "aria-live": "polite" });
  let ghost = shapes.find((shape) => shape.choice === pieces[0]);
  let pointer = centre(ghost.whole);
  // Where the ghost goes back to when the mouse leaves the board: the last place that was chosen or rested on.
  let [settled, still] = [ghost, null];

  const like = (piece, form) => shapes.filter((shape) => shape.choice === piece && (!form || `${shape.form}` === `${form}`));
  const shifts = board.wraps ? cellsOf([[0, 0, 2, 2]]) : [[0, 0]];
  const away = (shape) => Math.min(...shifts.map(([right, down]) => distance(shape, [pointer[0] + right * board.width, pointer[1] + down * board.height])));
  const nearest = (among) => among.reduce((best, shape) => (away(shape) < away(best) ? shape : best));
  const lay = () => act(ghost.action);

  function show(shape, { inPassing } = {}) {
    if (!inPassing) settled = shape;
    if (shape === ghost) return;
    ghost = shape;
    spoken.textContent = hasScores ? `${ghost.action}, ${count(ghost.points, "point")}` : ghost.action;
    draw();
  }

  const take = (piece) => piece && show(nearest(like(piece)));

  function step(by) {
    const places = like(ghost.choice).sort((one, other) => side(one) - side(other));
    show(places.at((places.indexOf(ghost) + by) % places.length));
    pointer = centre(ghost.whole);
  }

  /** To the nearest place in a higher or lower row. */
  function climb(by) {
    pointer = centre(ghost.whole);
    const beyond = like(ghost.choice, ghost.form).filter((shape) => Math.sign(centre(shape.whole)[1] - pointer[1]) === by);
    pointer[1] += by;
    if (beyond.length > 0) show(nearest(beyond));
  }

  /** Orders places clockwise round the board, so that a step is a small shift. */
  function side(shape) {
    const [x, y] = centre(shape.whole);
    const [, , width, height] = shape.cells[0];
    const [left, top] = [x < board.width / 2, y < board.height / 2];
    if (!onPaper) return y * board.width + x;
    return height > width ? (top ? x : 3000 - x) : left ? 4000 - y : 1000 + y;
  }

  /** Turn or flip, passing over any way round in which the piece fits nowhere. */
  function reorient(change) {
    let form = formOf(ghost.form.map(change));
    for (let turns = 0; turns < 6; turns += 1, form = formOf(form.map(turned))) {
      if (like(ghost.choice, form).length) return show(nearest(like(ghost.choice, form)));
    }
  }
  // Hexagons turn by sixths.
  const [turned, flipped] = board.shape === "hex" ? [([x, y]) => [-y, x + y], ([x, y]) => [-x - y, y]] : [([x, y]) => [-y, x], ([x, y]) => [-x, y]];
  const [turn, flip] = [() => reorient(turned), () => reorient(flipped)];
  const canTurn = !onPaper && shapes.some((shape) => `${shape.form}` !== `${ghost.form}`);

  function points(shape, selector) {
    if (!hasScores) return null;
    // On tiles the badge sits at a corner, where it hides none of the shape.
    const [x, y] = board.point(onPaper ? centre(shape.cells) : shape.cells[0]);
    const size = board.type * (selector ? 1.1 : 1.5);
    return svg(`g.points.${selector}`, rect("pill", [x - size * 1.15, y - size * 0.7, size * 2.3, size * 1.4], 0, size * 0.7),
      svg("text", { x, y, "font-size": size }, signed(shape.points)));
  }

  function draw() {
    const places = like(ghost.choice, ghost.form);
    const others = places.length <= FEW ? places.filter((shape) => shape !== ghost) : [];
    render(board.layer,
      others.map((shape) => (onPaper
        ? [shape.cells.map((box) => rect("place", box, 0.08, 0.1)), points(shape, "other")]
        : cellsOf(shape.cells).map((cell) => board.mark("place", cell)))),
      onPaper ? ghostStrip(seat, ghost.cells) : cellsOf(ghost.cells).map((cell) => board.picked(seat, cell)),
      ghost.heading && onPaper && arrow(ghost),
      points(ghost, ""));
    render(controls,
      (onPaper || tray.length > 1 || input.offers.length > 0) && trayButtons(tray, { board, noun: input.noun, ghost, take }),
      h("div.row",
        h("button", { id: "earlier", "aria-label": "Previous place", onclick: () => step(-1) }, "‹"),
        h("button", { id: "later", "aria-label": "Next place", onclick: () => step(1) }, "›"),
        canTurn && [h("button", { id: "turn", onclick: turn }, "Turn"), h("button", { id: "flip", onclick: flip }, "Flip")],
        button(".primary", hasScores ? `Lay it: ${signed(ghost.points)}` : "Lay it", lay, { id: "lay" })),
      spoken);
  }

  function noteRest({ timeStamp, clientX, clientY }) {
    if (still && timeStamp - still.timeStamp > REST_MS) settled = ghost;
    if (!still || Math.hypot(clientX - still.clientX, clientY - still.clientY) > REST_PIXELS) still = { timeStamp, clientX, clientY };
  }

  function aim(event) {
    noteRest(event);
    pointer = board.position(event);
    show(nearest(like(ghost.choice, ghost.form)), { inPassing: event.pointerType === "mouse" });
  }

  function leave(event) {
    noteRest(event);
    [still, pointer] = [null, centre(settled.whole)];
    show(settled);
  }

  const climbs = !onPaper && pieces.length === 1;
  const upOrDown = (by) => () => (climbs ? climb(by) : take(pieces.at((pieces.indexOf(ghost.choice) + by) % pieces.length)));
  let mouse = false;
  board.operate(climbs ? `Arrow keys move the ${input.noun}, Enter lays it.` : `Left and right move the ${input.noun}, up and down change it, Enter lays it.`, {
    ArrowLeft: () => step(-1), ArrowRight: () => step(1), ArrowUp: upOrDown(-1), ArrowDown: upOrDown(1), Enter: lay, " ": lay,
    ...(!onPaper && { r: turn, f: flip }),
  }, {
    pointerdown(event) {
      mouse = event.pointerType === "mouse";
      if (!mouse) aim(event);
    },
    pointermove: aim,
    pointerleave: leave,
    // A finger cannot hover, so a tap only aims, and the button lays.
    click: (event) => mouse && event.detail < 2 && lay(),
  });
  draw();
  return controls;
}
