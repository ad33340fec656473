// Building elements. Strings only ever become text nodes, so people's words cannot become markup.

function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes ?? {})) {
    if (value === null || value === undefined || value === false) continue;
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else element.setAttribute(name, value === true ? "" : value);
  }
  element.append(...nodes(children));
  return element;
}

const nodes = (children) => children.flat(Infinity).filter((child) => child || child === 0);

function build(create) {
  return (selector, attributes, ...children) => {
    const [tag, ...classes] = selector.split(".");
    const isAttributes = attributes?.constructor === Object;
    const element = fill(create(tag), isAttributes ? attributes : null, isAttributes ? children : [attributes, children]);
    element.classList.add(...classes.filter(Boolean));
    return element;
  };
}

/** h("button.primary", { onclick }, "Play") */
export const h = build((tag) => document.createElement(tag));
export const svg = build((tag) => document.createElementNS("http://www.w3.org/2000/svg", tag));

/** Replace an element's children, keeping the focus on the control with the same id. */
export function render(element, ...children) {
  const focused = element.contains(document.activeElement) && document.activeElement.id;
  element.replaceChildren(...nodes(children));
  if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
}

let clickDone = Promise.resolve();
addEventListener("pointerdown", ({ target }) => {
  if (target.closest("select")) return;
  clickDone = new Promise((resolve) => {
    addEventListener("pointerup", () => setTimeout(resolve, 30), { once: true });
    setTimeout(resolve, 2000); // A scroll can swallow the release.
  });
}, true);

/** Drawing again between a press and its release would lose the click. */
export const afterAnyClick = () => clickDone;

/** A button for which a double click acts once, even if another button has appeared under the pointer. */
export function button(selector, label, action, attributes = {}) {
  const onclick = (event) => event.detail < 2 && action(event);
  return h(`button${selector}`, { type: "button", onclick, ...attributes }, label);
}

export const field = (label, control) => h("label.field", h("span", label), control);

/** Say in place why something failed. */
export function showProblem(element, error) {
  element.textContent = error.message;
  element.classList.toggle("unanswered", Boolean(error.unanswered));
}

/** Wherever the server is said to be silent, say that it is back. */
export function sayReconnected() {
  for (const element of document.querySelectorAll(".unanswered:not(:empty)")) showProblem(element, new Error("The connection is back. Try that again."));
}

/** A form that submits once at a time, and shows in place why it was refused. */
export function form(selector, submit, ...children) {
  const problem = h("p.problem", { role: "alert" });
  let busy = false;
  async function onsubmit(event) {
    event.preventDefault();
    if (busy) return;
    busy = true;
    problem.textContent = "";
    try {
      await submit(event.submitter);
    } catch (error) {
      showProblem(problem, error);
      if (problem.closest("dialog")) problem.scrollIntoView({ block: "nearest" });
    } finally {
      busy = false;
    }
  }
  const onclick = (event) => event.detail > 1 && event.target.type === "submit" && event.preventDefault();
  return h(`form${selector}`, { onsubmit, onclick }, children.slice(0, -1), problem, children.at(-1));
}

/** Once something has been entered in a dialog, Escape leaves it open, and the browser asks before a reload. */
function guardUnsent(element, warning) {
  let isTouched = false;
  function hold(event) {
    if (!isTouched || !element.open) return;
    event.preventDefault();
    element.querySelector("form > .problem").textContent = warning;
  }
  element.addEventListener("input", () => (isTouched = true));
  element.addEventListener("click", ({ target }) => (isTouched ||= target.matches(".chip")));
  element.addEventListener("cancel", hold);
  // A browser lets `cancel` be refused only once in a row.
  element.addEventListener("keydown", (event) => event.key === "Escape" && hold(event));
  addEventListener("beforeunload", hold);
  element.addEventListener("close", () => removeEventListener("beforeunload", hold));
}

/** Gives the element, which fires `drop-entries` when Cancel is pressed. */
export function dialog(title, submitLabel, submit, ...children) {
  const close = () => element.close();
  const drop = () => element.dispatchEvent(new Event("drop-entries")) && close();
  const buttons = h("div.row", h("button.primary", submitLabel), button("", "Cancel", drop));
  const body = form(".stack", () => submit().then(close), h("h2", title), children, buttons);
  const element = h("dialog", { "aria-label": title, onclose: () => element.remove() }, body);
  guardUnsent(element, `This is not saved yet. Press “${submitLabel}” to keep it, or Cancel to drop it.`);
  document.body.append(element);
  element.showModal();
  return element;
}

/** A dialog with nothing to submit. */
export function panel(title, ...children) {
  const top = h("div.row.spread", h("h2", title), button("", "Close", () => element.close()));
  const element = h("dialog.wide", { "aria-label": title, onclose: () => element.remove() }, h("div.stack", top, children));
  document.body.append(element);
  element.showModal();
  return element;
}

/** Chips of which one or none is pressed. `chosen()` gives its value. */
export function chips(label, values, value = null, changed = () => null) {
  const all = values.map((it) => h("button.chip", { type: "button", onclick: () => changed(press(it === value ? null : it)) }, String(it)));
  function press(to) {
    all.forEach((chip, index) => (chip.ariaPressed = String(values[index] === to)));
    return (value = to);
  }
  press(value);
  return { element: h("div.row", { role: "group", "aria-label": label }, all), chosen: () => value };
}

let toastTimer;
export function toast(...children) {
  const element = document.getElementById("toast");
  render(element, h("div", children));
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => render(element), 7000);
}

export const emptyState = (title, text, ...actions) =>
  h("div.empty", h("h2", title), h("p", text), h("div.row", actions));

export const heading = (title, lead, ...actions) =>
  h("div.heading", h("div", h("h1", title), lead && h("p.lead", lead)), actions.length > 0 && h("div.row", actions));
