// How a setter's gestures become a clue's cells, for each shape that a rule may have.
//
// A point is [x, y], in cells from the grid's top left corner. A square is the corner of a cell, or of a place round the grid.

import { range } from "./dom.js";

export const squareAt = (point) => point.map(Math.floor);
export const squareOf = (size, cell) => [cell % size, Math.floor(cell / size)];
export const middleOf = (size, cell) => squareOf(size, cell).map((n) => n + 0.5);
export const distance = ([ax, ay], [bx, by]) => Math.hypot(ax - bx, ay - by);
export const touches = (size, a, b) => a !== b && distance(squareOf(size, a), squareOf(size, b)) < 2;

/** The cell at a point, or -1. */
export function cellAt(size, point) {
  const [x, y] = squareAt(point);
  return Math.min(x, y) >= 0 && Math.max(x, y) < size ? y * size + x : -1;
}

const moved = ([x, y], [dx, dy], times = 1) => [x + times * dx, y + times * dy];
const clamp = (n, least, most) => Math.max(least, Math.min(n, most));
const amid = (points) => points.reduce((sum, point) => moved(sum, point, 1 / points.length), [0, 0]);
const amidCells = (size, cells) => amid(cells.map((cell) => middleOf(size, cell)));

const straight = [[1, 0], [-1, 0], [0, 1], [0, -1]];
const slanting = [[1, 1], [-1, 1], [1, -1], [-1, -1]];

/** The cells from edge to edge that a square lies in line with. */
const across = (size, square, step) => range(2 * size + 1).map((i) => cellAt(size, moved(square, step, i - size))).filter((cell) => cell >= 0);

function round(size, point) {
  const corner = point.map((n) => clamp(Math.round(n), 1, size - 1));
  return [[-1, -1], [0, -1], [-1, 0], [0, 0]].map((step) => cellAt(size, moved(corner, step)));
}

const outside = (steps, help) => ({
  heading: "Outside the grid", help, isOutside: true,
  between: (size, from, to) => across(size, from, moved(to, from, -1).map(Math.sign)),
  near(size, point) {
    const square = squareAt(point).map((n) => clamp(n, -1, size));
    return cellAt(size, square) >= 0 ? [] : steps.filter((step) => cellAt(size, moved(square, step)) >= 0).map((step) => across(size, square, step));
  },
  spot(size, cells) {
    const [first, second] = cells.map((cell) => middleOf(size, cell));
    // A lone cell cuts off a corner, in the direction that the solver draws it.
    return moved(first, second ? moved(second, first, -1) : [first[0] === first[1] ? -1 : 1, 1], -1);
  },
});

/**
 * A shape that two squares fix has between(size, from, to), for its cells; near(size, point), for those that
 * a tap may mean; and spot(size, cells), for where it is drawn. Any other is traced cell by cell.
 */
export const shapes = {
  path: { heading: "Lines", isOrdered: true, fewest: 2, help: "Drag through the cells, or tap them in order." },
  group: { heading: "Groups of cells", help: "Drag over the cells, or tap each." },
  twins: { heading: "Groups of cells", isCopied: true, help: "Drag over a shape, then tap where its first cell’s copy goes, or drag over the copy." },
  domino: {
    heading: "Between cells", isAloneAtSpot: true, spot: amidCells,
    help: "Tap the side between two cells, or drag from the first to the second. Tap again to remove it.",
    between: (size, ...squares) => squares.map((square) => cellAt(size, square)),
    near(size, point) {
      const square = squareAt(point);
      const [nearest] = straight.map((step) => moved(square, step)).filter((next) => cellAt(size, next) >= 0)
        .sort((a, b) => distance(moved(a, [0.5, 0.5]), point) - distance(moved(b, [0.5, 0.5]), point));
      return cellAt(size, square) < 0 ? [] : [[cellAt(size, square), cellAt(size, nearest)]];
    },
  },
  corner: {
    heading: "Between cells", spot: amidCells, help: "Tap the corner where four cells meet.",
    between: (size, ...squares) => round(size, moved(amid(squares), [0.5, 0.5])),
    near: (size, point) => (cellAt(size, point) < 0 ? [] : [round(size, point)]),
  },
  row: outside(straight, "Tap beside a row or column, or drag along it."),
  slant: outside(slanting, "Tap beside the grid, and again to turn the clue. Or drag along the diagonal."),
  cell: { heading: "Single cells", isEach: true, help: "Tap cells, or drag over them." },
  any: { heading: "Other rules", isOrdered: true, mayLeap: true, help: "Drag through the cells, or tap them in order." },
};

/** The cells of a shape, moved so that the first is on another. Those that leave the grid are -1. */
export function copied(size, cells, onto) {
  const shift = moved(squareOf(size, onto), squareOf(size, cells[0]), -1);
  return cells.map((cell) => cellAt(size, moved(squareOf(size, cell), shift)));
}
