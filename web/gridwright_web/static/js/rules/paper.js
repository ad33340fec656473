// The size of paper to print on, which the browser remembers.

import { field, h } from "../lib/dom.js";

const PAPERS = { A4: [210, 297], Letter: [215.9, 279.4], A3: [297, 420] };

/** Gives a `menu`, the `style` that sizes the pages, and their `size()` in millimetres. */
export function paperChoice(changed = () => null) {
  let paper = localStorage.paper ?? (/-(US|CA)$/.test(navigator.language) ? "Letter" : "A4");
  const style = h("style");
  function resize() {
    const [width, height] = PAPERS[paper];
    style.textContent = `@page { size: ${width}mm ${height}mm; margin: 0; } .pages { --width: ${width}mm; --height: ${height}mm; }`;
  }
  function onchange({ target }) {
    localStorage.paper = paper = target.value;
    resize();
    return changed();
  }
  resize();
  const menu = field("Paper", h("select", { onchange }, Object.keys(PAPERS).map((name) => h("option", { selected: name === paper }, name))));
  return { menu, style, size: () => PAPERS[paper] };
}
