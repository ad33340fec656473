// Each screen has an address of its own, so that reloading, going back and sharing all work.

import { emptyState, h, render } from "./dom.js";

let routes = [];
let leaving = new AbortController();
let returning = null;

/** `table` pairs a pattern with a screen: an async function that gives the screen's elements. */
export function start(table) {
  routes = table;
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
export const remember = (path) => history.replaceState(null, "", path);

/** As `remember`, but Back comes back here. */
export const advance = (path) => history.pushState(null, "", path);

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
  for (const link of document.querySelectorAll(".masthead nav a")) {
    link.ariaCurrent = path.startsWith(link.pathname) ? "page" : null;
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
