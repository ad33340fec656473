// Sets of cells. The server sends them as boxes: [x, y, width, height].

export function cellsOf(boxes) {
  return boxes.flatMap(([left, top, width, height]) =>
    Array.from({ length: width * height }, (_, index) => [left + (index % width), top + Math.floor(index / width)]));
}

export const holds = (boxes, [x, y]) =>
  boxes.some(([left, top, width, height]) => x >= left && x < left + width && y >= top && y < top + height);

export const same = (one, other) => one[0] === other[0] && one[1] === other[1];

/** The middle of some boxes, weighted by their area. */
export function centre(boxes) {
  const area = boxes.reduce((sum, [, , width, height]) => sum + width * height, 0);
  return [0, 1].map((axis) => boxes.reduce((sum, box) => sum + (box[axis] + box[axis + 2] / 2) * box[2] * box[3], 0) / area);
}

/** A shape's cells on a board whose edges join, with those that lie across a seam moved to beyond it. */
export function unwrapped(cells, sides) {
  const starts = sides.map((side, axis) => {
    const used = [...new Set(cells.map((cell) => cell[axis]))].sort((one, other) => one - other);
    const gapBefore = (index) => (used[index] - used.at(index - 1) + side) % side;
    return used[used.reduce((widest, _, index) => (gapBefore(index) > gapBefore(widest) ? index : widest), 0)];
  });
  return cells.map((cell) => cell.map((at, axis) => (at < starts[axis] ? at + sides[axis] : at)));
}

/** Cells pushed into the top-left corner and sorted, so that equal forms are equal as text. */
export function formOf(cells) {
  const [left, top] = [0, 1].map((axis) => Math.min(...cells.map((cell) => cell[axis])));
  return cells.map(([x, y]) => [x - left, y - top]).sort((one, other) => one[1] - other[1] || one[0] - other[0]);
}
