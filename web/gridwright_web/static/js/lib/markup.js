// Pictures that the server has drawn. It escapes any text in them; no other string may be given to these.

/** The elements of a chart or a board. */
export function drawn(markup) {
  const template = document.createElement("template");
  template.innerHTML = markup;
  return [...document.importNode(template.content, true).children];
}

/** One element to put inside an SVG drawing. */
export const drawnShape = (markup) => drawn(`<svg>${markup}</svg>`)[0].firstElementChild;
