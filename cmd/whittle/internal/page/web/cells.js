// What a board's cells are. The page goes by what a board has, never by its problem's name.
//
// A candidate is one thing that a cell might hold, as a number:
// cell * board.values + value - 1. A queen is a cell's only value, 1.

export const isGraph = (board) => Boolean(board.spots ?? board.domains);
export const hasQueens = (board) => board.stars > 0;

export const candidate = (board, cell, value) => cell * board.values + value - 1;
export const cellOf = (board, id) => Math.floor(id / board.values);
export const valueOf = (board, id) => (id % board.values) + 1;
export const cellCount = (board) => (isGraph(board) ? board.size : board.size ** 2);

export function cellName(board, cell) {
  if (isGraph(board)) return board.names?.[cell] ?? `vertex ${cell + 1}`;
  return `row ${Math.floor(cell / board.size) + 1}, column ${(cell % board.size) + 1}`;
}

export const valueName = (board, cell, value) => board.domains?.[cell][value - 1] ?? String(value);

/** Cells in no region are labelled ".". But among as many labels as rows that is a region like any other, and hints name it. */
export const isRegion = ({ labels, size, rules = "" }, region) => labels[region] !== "." || (labels.length === size && !rules.includes("spare-regions"));

export const regionName = (board, region) => (isRegion(board, region) ? `region ${board.labels[region]}` : "no region");

const hues = [300, 60, 250, 145, 25, 100, 195, 345, 80, 275, 170, 225];

/** Gives an element the colour of a region, or of a graph's colour, counted from 0. */
export function tint(element, index, hue = hues[index % hues.length] + 13 * Math.floor(index / hues.length)) {
  element.classList.add("tinted");
  element.style.setProperty("--hue", hue);
  element.style.setProperty("--chroma", index % (2 * hues.length) < 8 ? 1 : 0.5);
  return element;
}
