// Drawing part of a screen again without disturbing whoever is using it.

import { h, render } from "./dom.js";

/** The elements from just inside `root` down to `element`. */
function pathTo(element, root) {
  return element === root ? [] : [...pathTo(element.parentElement, root), element];
}

/**
 * As `render`, but a number field that has the focus is left in place and all else is replaced around it.
 * A new field would lose the selection and the caret, which a number field cannot report, and any half-typed number.
 */
export function renderAroundTyping(root, ...children) {
  const [typing, fresh] = [document.activeElement, h("div", children)];
  const twin = typing.matches("input[type=number][id]") && root.contains(typing) && fresh.querySelector(`#${CSS.escape(typing.id)}`);
  const [kept, made] = twin ? [pathTo(typing, root), pathTo(twin, fresh)] : [];
  if (!twin || kept.length !== made.length) return render(root, [...fresh.childNodes]);
  for (const [depth, element] of kept.entries()) {
    const siblings = [...made[depth].parentElement.childNodes];
    const index = siblings.indexOf(made[depth]);
    [...element.parentElement.childNodes].filter((node) => node !== element).forEach((node) => node.remove());
    element.before(...siblings.slice(0, index));
    element.after(...siblings.slice(index + 1));
    if (element === typing && !typing.dataset.edited && typing.value !== twin.value) typing.value = twin.value;
    for (const { name, value } of made[depth].attributes) element.setAttribute(name, value);
  }
}

/** Call `draw`, and scroll so that the focused control stays where it was on the screen. */
export function keepingPlace(draw) {
  const { id } = document.activeElement;
  const top = () => document.activeElement.getBoundingClientRect().top;
  const before = top();
  draw();
  const isInSight = before >= 0 && before < innerHeight;
  if (id && id === document.activeElement.id && isInSight) scrollBy(0, top() - before);
}
