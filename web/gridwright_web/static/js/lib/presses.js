// Ignoring presses that nobody meant: a held key, and a second press on a control that has just replaced the first.

const SETTLE_MS = 700;
const FINGER_PIXELS = 32;
const SAME_CELL_PIXELS = 8;
const CONTROLS = "button, a[href], summary, label, .board[tabindex]";

/** The last press that was let through. Its `point` is null if a key made it. */
let last = null;
/** The slider that a stray press is on, and its value before that. */
let held = null;

const controlOf = (element) => element?.closest?.(CONTROLS);

/** A control that is drawn again keeps its name, unless it now answers another step of a game. */
const nameOf = (control) => `${control.closest("[data-step]")?.dataset.step} ${control.id || control.ariaLabel || control.textContent}`;

const isLastPressed = (control) => Boolean(control) && (control === last.control || nameOf(control) === last.name);

function isInLastPlace(point) {
  if (!point || !last.point) return point === last.point;
  const reach = last.control.matches(".board") ? SAME_CELL_PIXELS : FINGER_PIXELS;
  return Math.hypot(point[0] - last.point[0], point[1] - last.point[1]) <= reach;
}

/** The wait starts when the control is replaced, which is later than the press if the server is slow. */
function noteReplacement() {
  if (!last || last.replacedAt) return;
  const inItsPlace = last.point ? document.elementFromPoint(...last.point) : document.activeElement;
  if (!isLastPressed(controlOf(inItsPlace))) last.replacedAt = performance.now();
}

function ignore(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

function isStray(control, point) {
  const isSoon = last && performance.now() - (last.replacedAt ?? last.pressedAt) < SETTLE_MS;
  return isSoon && isInLastPlace(point) && !isLastPressed(control);
}

function checkPress(event, point) {
  const control = controlOf(event.target);
  if (!control) return;
  if (isStray(control, point)) ignore(event);
  else last = { control, name: nameOf(control), point, pressedAt: performance.now() };
}

/** A slider moves as soon as it is touched, with no click to ignore. So it is held in place until the next press. */
function checkSlider({ target, clientX, clientY }) {
  const isHeld = target.matches('input[type="range"]') && isStray(target, [clientX, clientY]);
  held = isHeld ? { slider: target, value: target.value } : null;
}

function holdSlider(event) {
  if (event.target !== held?.slider) return;
  held.slider.value = held.value;
  ignore(event);
}

function checkKey(event) {
  const { key, target, repeat } = event;
  held = null;
  const isPress = key === "Enter" ? !target.matches("textarea") : key === " " && target.matches(CONTROLS);
  if (!isPress) last = null;
  else if (repeat) ignore(event);
  else checkPress(event, null);
}

/** Guard every control on the page. Pressing the same control again, or one somewhere else, never waits. */
export function ignoreStrayPresses() {
  // A click that a key or a script made has a `detail` of 0.
  addEventListener("click", (event) => event.detail > 0 && checkPress(event, [event.clientX, event.clientY]), true);
  addEventListener("keydown", checkKey, true);
  addEventListener("pointerdown", checkSlider, true);
  addEventListener("input", holdSlider, true);
  new MutationObserver(noteReplacement).observe(document.body, { childList: true, subtree: true });
}
