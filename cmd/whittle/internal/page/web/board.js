// Shows a board of any problem, and turns the pointer and keys into cells.
//
// A candidate is one thing that a cell might hold, as a number:
// cell * board.values + value - 1. A queen is a cell's only value, 1.

import { html, icon, range } from "./dom.js";
import { graphLines, gridLines, vertexAt } from "./lines.js";

export const candidate = (board, cell, value) => cell * board.values + value - 1;
export const cellOf = (board, id) => Math.floor(id / board.values);
export const valueOf = (board, id) => (id % board.values) + 1;
export const cellCount = (board) => (board.problem === "coloring" ? board.size : board.size ** 2);
export const hasQueens = (board) => board.problem.endsWith("queens");

export function cellName(board, cell) {
  if (board.problem === "coloring") return `vertex ${cell + 1}`;
  return `row ${Math.floor(cell / board.size) + 1}, column ${(cell % board.size) + 1}`;
}

const hues = [300, 60, 250, 145, 25, 100, 195, 345, 80, 275, 170, 225];

/** Gives an element the colour of a region, or of a graph's colour, counted from 0. */
export function tint(element, index) {
  element.classList.add("tinted");
  element.style.setProperty("--hue", hues[index % hues.length] + 13 * Math.floor(index / hues.length));
  element.style.setProperty("--chroma", index % (2 * hues.length) < 8 ? 1 : 0.5);
  return element;
}

export class BoardView {
  #looks = [];
  #drag = null;

  /**
   * Every handler is optional, and with none the board is only a picture:
   * press(cell, value, event), with the value of a candidate that was hit;
   * drag(cell), for each further cell; and key(cell, key), true if it took the key.
   */
  constructor(board, label, handlers = null) {
    this.board = board;
    this.cursor = 0;
    this.cells = range(cellCount(board)).map((cell) => this.#makeCell(cell, handlers));
    const graph = board.problem === "coloring";
    const rows = graph ? [this.cells] : range(board.size).map((r) => this.cells.slice(r * board.size, (r + 1) * board.size));
    const grid = html("div", { class: "cells", role: handlers ? "grid" : "table", "aria-label": label },
      rows.map((row) => html("div", { role: "row" }, row)), graph ? graphLines(board) : gridLines(board));
    const ruler = (side) => html("div", { class: `ruler ${side}`, "aria-hidden": "true" }, range(board.size).map((i) => html("span", {}, i + 1)));
    this.element = html("div", { class: `board ${board.problem}` }, handlers && !graph && [ruler("top"), ruler("left")], grid);
    this.element.style.setProperty("--size", graph ? Math.max(6, board.size / 2.3) : board.size);
    this.element.style.setProperty("--across", Math.ceil(Math.sqrt(board.values)));
    this.#decorate();
    if (handlers) this.#listen(grid, handlers);
  }

  #makeCell(cell, handlers) {
    return html("div", { class: "cell", role: handlers ? "gridcell" : "cell", "data-cell": cell, tabindex: handlers && (cell ? -1 : 0) },
      html("span", { class: "content" }));
  }

  #decorate() {
    const { problem, size, cages = [], shaded = [] } = this.board;
    const corner = (cell, text) => this.cells[cell].append(html("span", { class: "corner", "aria-hidden": "true" }, text));
    this.cells.forEach((element, cell) => {
      if (problem === "nqueens") element.classList.toggle("shaded", (Math.floor(cell / size) + (cell % size)) % 2 === 1);
      if (problem === "queens") {
        tint(element, this.board.regions[cell]);
        corner(cell, this.board.labels[this.board.regions[cell]]);
      }
      if (problem === "coloring") {
        [element.style.left, element.style.top] = vertexAt(cell, size).map((at) => `${at}%`);
        corner(cell, cell + 1);
      }
    });
    for (const cell of shaded) this.cells[cell].classList.add("shaded");
    for (const { sum, cells } of cages) if (sum) corner(Math.min(...cells), sum);
    this.element.classList.toggle("two-digit", this.board.values > 9);
    this.element.classList.toggle("caged", cages.length > 0);
  }

  #listen(grid, { press, drag, key }) {
    const cellAt = (element) => Number(element?.closest(".cell")?.dataset.cell ?? -1);
    // A drag must start as the pointer goes down; otherwise wait for the click, so that a finger can scroll.
    grid.classList.toggle("draggable", Boolean(drag));
    grid.addEventListener(drag ? "pointerdown" : "click", (event) => {
      const cell = cellAt(event.target);
      if (cell < 0) return;
      this.moveCursor(cell);
      this.#drag = cell;
      press?.(cell, Number(event.target.dataset.value ?? 0), event);
    });
    if (drag) {
      grid.addEventListener("contextmenu", (event) => event.preventDefault());
      grid.addEventListener("pointerleave", () => (this.#drag = null));
      grid.addEventListener("pointermove", (event) => {
        const cell = cellAt(document.elementFromPoint(event.clientX, event.clientY));
        if (event.buttons && this.#drag !== null && cell >= 0 && cell !== this.#drag) drag((this.#drag = cell));
      });
    }
    grid.addEventListener("keydown", (event) => {
      if (event.ctrlKey || event.metaKey || event.altKey) return;
      const down = this.board.problem === "coloring" ? 1 : this.board.size;
      const move = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -down, ArrowDown: down }[event.key];
      if (move) this.moveCursor((this.cursor + move + this.cells.length) % this.cells.length);
      else if (event.key === "Enter" || event.key === " ") press?.(this.cursor, 0, event);
      else if (!key?.(this.cursor, event.key)) return;
      event.preventDefault();
    });
  }

  moveCursor(cell, focus = true) {
    this.cells[this.cursor].tabIndex = -1;
    this.cursor = cell;
    this.cells[cell].tabIndex = 0;
    if (focus) this.cells[cell].focus({ preventScroll: true });
  }

  /** Shows a cell's region after it has been painted. */
  repaint(cell) {
    const region = this.board.regions[cell];
    tint(this.cells[cell], region).querySelector(".corner").textContent = this.board.labels[region];
    this.element.querySelector(".lines").replaceWith(gridLines(this.board));
  }

  /**
   * Draws each cell as lookOf(cell) says: {value, candidates, struck, crossed, flags}, all optional.
   * Struck values were removed just now. Flags become the words of data-flags, for the style sheet.
   */
  draw(lookOf) {
    this.cells.forEach((element, cell) => {
      const { value = 0, candidates = [], struck = [], crossed = false, flags = {} } = lookOf(cell);
      const words = Object.keys(flags).filter((flag) => flags[flag]);
      const look = [value, candidates, struck, crossed, words, this.board.regions?.[cell]].join("|");
      if (look === this.#looks[cell]) return;
      this.#looks[cell] = look;
      element.dataset.flags = words.join(" ");
      element.setAttribute("aria-label", this.#describe(cell, value, candidates, crossed, flags));
      element.firstChild.replaceChildren(...this.#content(value, candidates, struck, crossed));
    });
  }

  #content(value, candidates, struck, crossed) {
    const { board } = this;
    if (hasQueens(board)) {
      if (value) return [icon(board.stars > 1 ? "star" : "queen")];
      if (struck.length) return [html("s", {}, icon("cross"))];
      return crossed ? [icon("cross")] : candidates.map(() => icon("dot"));
    }
    const coloured = (element, v) => (board.problem === "coloring" ? tint(element, v - 1) : element);
    if (value) return [coloured(html("b", {}, value), value)];
    const small = (v) => {
      if (struck.includes(v)) return html("s", {}, v);
      return candidates.includes(v) ? coloured(html("i", { "data-value": v }, v), v) : html("span");
    };
    return [html("span", { class: "candidates" }, range(board.values).map((i) => small(i + 1)))];
  }

  #describe(cell, value, candidates, crossed, flags) {
    const { board } = this;
    const region = board.problem === "queens" ? `, region ${board.labels[board.regions[cell]]}` : "";
    let state = crossed ? "crossed out" : "empty";
    if (value) state = hasQueens(board) ? "queen" : value;
    else if (candidates.length) state = hasQueens(board) ? "possible" : `could be ${candidates.join(" ")}`;
    return `${cellName(board, cell)}${region}: ${state}${flags.given ? ", given" : ""}${flags.wrong ? ", wrong" : ""}`;
  }
}
