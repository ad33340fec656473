// Each screen has an address of its own, so that reloading, going back and sharing all work.

import { address } from "./api.js";
import { emptyState, h, render } from "./dom.js";

const UNDER_ASK = /^\/(ask|hunt|solve|study|sweep)$/;

let routes = [];
let leaving = new AbortController();
let returning = null;

/** `table` pairs a pattern with a screen: an async function that gives the screen's elements. */
export function start(table) {
  routes = table;
  addEventListener("popstate", carryRules);
  addEventListener("popstate", () => (returning?.path === location.pathname ? returning.follow(new URLSearchParams(location.search)) : show()));
  document.addEventListener("click", (event) => {
    const link = event.target.closest("a[href^='/']");
    if (!link || link.target || link.hasAttribute("download") || event.metaKey || event.ctrlKey || event.shiftKey) return;
    event.preventDefault();
    if (event.detail < 2) go(link.getAttribute("href"));
  });
  show();
}

export function go(path) {
  history.pushState(null, "", path);
  return show();
}

export const reload = () => show();

/** Keep the address in step with the screen, without drawing it again. */
export function remember(path, state = null) {
  history.replaceState(state, "", path);
  carryRules();
}

/** As `remember`, but Back comes back here. */
export function advance(path, state = null) {
  history.pushState(state, "", path);
  carryRules();
}

/** Ask, in the masthead, is about the rules on screen. Of several, it takes the last, which is usually the newest. */
function carryRules() {
  const query = new URLSearchParams(location.search);
  document.getElementById("ask")?.setAttribute("href", address("/ask", { rules: query.get("spec") ?? query.getAll("rules").at(-1) }));
}

/** Until this screen is left, Back and Forward between its addresses call `follow(query)` instead of drawing it anew. */
export function onReturn(follow) {
  returning = { path: location.pathname, follow };
}

async function show() {
  leaving.abort();
  returning = null;
  const { signal } = (leaving = new AbortController());
  const path = location.pathname === "/" ? "/rules" : location.pathname;
  const [pattern, screen] = routes.find(([pattern]) => pattern.test(path));
  document.title = "Gridwright";
  carryRules();
  for (const link of document.querySelectorAll(".masthead nav a, #ask")) {
    link.ariaCurrent = path.replace(UNDER_ASK, "/ask").startsWith(link.pathname) ? "page" : null;
    if (link.ariaCurrent) document.title = `${link.textContent} · Gridwright`;
  }
  const main = document.getElementById("screen");
  main.ariaBusy = "true";
  let content;
  try {
    const ids = path.match(pattern).slice(1);
    content = await screen({ ids, query: new URLSearchParams(location.search), signal });
  } catch (error) {
    const isGuest = path.startsWith("/join/");
    const start = isGuest ? path : (document.querySelector(".masthead [aria-current]")?.pathname ?? "/");
    const back = h("a.button", { href: start }, isGuest ? "Try again" : "Start again");
    content = emptyState("That did not work", error.message, back);
  }
  if (signal.aborted) return;
  document.querySelector("dialog")?.close();
  render(main, content);
  main.ariaBusy = "false";
  scrollTo(0, 0);
  (main.querySelector("[autofocus]") ?? main).focus({ preventScroll: true });
}
