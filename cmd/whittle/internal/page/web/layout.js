// Where the cards of a graph or a model go. All lengths are in ems.
//
// A layout has the board's size; for each card its centre, its size, the values across it, their labels and
// perhaps its name; markers, which are other text; and links, each between two cards or markers by number.

import { valueName } from "./cells.js";
import { range } from "./dom.js";
import { shorten } from "./names.js";

const longestLabel = 20;
const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);

const ruler = document.createElement("canvas").getContext("2d");

function widthFor(labels) {
  ruler.font = `700 100px ${getComputedStyle(document.body).fontFamily}`;
  return 0.45 + Math.max(...labels.map((label) => ruler.measureText(label).width / 100));
}

const labelsOf = (board, cell) =>
  shorten(range(board.domains?.[cell].length ?? board.values).map((i) => valueName(board, cell, i + 1)), longestLabel);

const namesOf = (board, cells) => shorten(cells.map((cell) => board.names?.[cell] ?? `v${cell + 1}`), longestLabel);

function namedCard(board, cell, name) {
  const labels = labelsOf(board, cell);
  const chip = widthFor(labels);
  const across = Math.min(labels.length, Math.max(labels.length <= 4 && chip < 2 ? 4 : 1, Math.round(Math.sqrt((2 * labels.length) / chip))));
  return { name, labels, across, size: [Math.max(widthFor([name]), across * chip) + 0.4, 1.7 + 1.25 * Math.ceil(labels.length / across)] };
}

/** Puts each card and hub at the spot that the solver chose. */
export function asGraph(board) {
  const { spots, size, edges = [], hubs = [] } = board;
  const cards = namesOf(board, range(size)).map((name, cell) => namedCard(board, cell, name));
  // An edge keeps 0.42 of the pitch from a vertex, so the cards must take up less than twice that.
  const pitch = [0, 1].map((axis) => Math.max(...cards.map((card) => card.size[axis])) * 1.3 + 1.3);
  const at = spots.map((spot) => spot.map((step, axis) => (step + 0.5) * pitch[axis]));
  return {
    size: [0, 1].map((axis) => Math.max(...at.map((point) => point[axis])) + pitch[axis] / 2),
    cards: cards.map((card, cell) => ({ ...card, at: at[cell] })),
    markers: hubs.map(({ label, text }, i) => ({ kind: "hub", label, title: text, at: at[size + i] })),
    links: [...edges, ...hubs.flatMap((hub, i) => hub.cells.map((cell) => [size + i, cell]))],
  };
}

/** An array's rows and columns, each as its label, and the cell at each crossing. A row of one dimension has the array's name. */
export function tableOf({ name, first, axes }) {
  const columns = axes.at(-1);
  const rows = axes.slice(0, -1).reduce((above, axis) => above.flatMap((start) => axis.map((label) => [...start, label])), [[]]);
  return {
    corner: axes.length > 1 ? name : "",
    columns,
    rows: rows.map((labels, row) => ({ label: labels.join(",") || name, cells: columns.map((_, column) => first + row * columns.length + column) })),
  };
}

/** The cells that are in no array. */
export function looseCells({ size, arrays = [] }) {
  const listed = new Set(arrays.flatMap((array) => tableOf(array).rows.flatMap((row) => row.cells)));
  return range(size).filter((cell) => !listed.has(cell));
}

// A lone row lists each variable's values downwards, so that N-Queens looks like its board.
function arrayBlock(board, array) {
  const table = tableOf(array);
  const labels = new Map(table.rows.flatMap((row) => row.cells).map((cell) => [cell, labelsOf(board, cell)]));
  const most = Math.max(...[...labels.values()].map((list) => list.length));
  const chip = Math.max(...[...labels.values()].map(widthFor)) - 0.1;
  const [columns, rows] = [table.columns, table.rows.map((row) => row.label)].map((list) => shorten(list, longestLabel));
  const isUpright = board.arrays.length === 1 && rows.length === 1 && most <= Math.max(4, 2 * columns.length);
  const across = isUpright ? 1 : Math.min(most, Math.max(Math.floor(widthFor(columns) / chip), Math.round(Math.sqrt((1.1 * most) / chip)), 1));
  const size = [Math.max(across * chip + 0.3, widthFor(columns), 1.6), Math.max(1.6, 0.3 + (isUpright ? 1.5 : 1) * Math.ceil(most / across))];
  const [left, top, gap] = [widthFor([table.corner, ...rows]), 1.4, 0.15];
  const [x, y] = [left, top].map((start, axis) => (step) => start + (step + 0.5) * (size[axis] + gap));
  return {
    size: [x(columns.length - 0.5), y(rows.length - 0.5)],
    cards: table.rows.flatMap((row, r) => row.cells.map((cell, c) => ({ cell, labels: labels.get(cell), across, isUpright, size, at: [x(c), y(r)] }))),
    markers: [
      { kind: "array", label: table.corner, at: [left / 2, top / 2] },
      ...columns.map((label, c) => ({ kind: "index", label, at: [x(c), top / 2] })),
      ...rows.map((label, r) => ({ kind: table.corner ? "index" : "array", label, at: [left / 2, y(r)] })),
    ],
  };
}

/** Sets each array as a row or a grid, and each other variable as a card, one after another as words are on a page. */
export function asTables(board) {
  const loose = looseCells(board);
  const cards = namesOf(board, loose).map((name, i) => namedCard(board, loose[i], name));
  const blocks = [...(board.arrays ?? []).map((array) => arrayBlock(board, array)), ...cards.map((card, i) => {
    const size = [Math.max(...cards.map((other) => other.size[0])), card.size[1]]; // so that they line up
    return { size, cards: [{ ...card, size, cell: loose[i], at: size.map((length) => length / 2) }], markers: [] };
  })];
  const gap = 0.5;
  const room = Math.max(...blocks.map(({ size }) => size[0]), Math.sqrt(1.8 * sum(blocks.map(({ size }) => (size[0] + gap) * (size[1] + gap)))));
  const layout = { size: [0, 0], cards: [], markers: [], links: [] };
  let [x, y] = [0, 0];
  for (const { size, ...block } of blocks) {
    if (x + size[0] > room) [x, y] = [0, layout.size[1]];
    const moved = (part) => ({ ...part, at: [x + part.at[0] + gap / 2, y + part.at[1] + gap / 2] });
    for (const card of block.cards) layout.cards[card.cell] = moved(card);
    layout.markers.push(...block.markers.map(moved));
    x += size[0] + gap;
    layout.size = [Math.max(layout.size[0], x), Math.max(layout.size[1], y + size[1] + gap)];
  }
  return layout;
}
