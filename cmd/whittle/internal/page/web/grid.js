// How a square board looks: queens on a chessboard or in regions, or digits.

import { hasQueens, isRegion, tint } from "./cells.js";
import { html, icon, range } from "./dom.js";
import { figureLayer, marginOf } from "./figures.js";
import { gridLines } from "./lines.js";

export class Grid {
  #layers = [];
  #drawnFor = [];

  /** Lays out the cells' elements, with rulers if the board is more than a picture, and with a least margin in cells. */
  constructor(board, cells, ruled, margin = 0) {
    Object.assign(this, { board, cells, margin, down: board.size });
    const { size, values, labels } = board;
    const look = hasQueens(board) ? (labels ? "regions" : "chess") : "digits";
    const ruler = (side) => html("div", { class: `ruler ${side}`, "aria-hidden": "true" }, range(size).map((i) => html("span", {}, i + 1)));
    this.field = html("div", { class: "cells" }, range(size).map((r) => html("div", { role: "row" }, cells.slice(r * size, (r + 1) * size))));
    this.element = html("div", { class: `board ${look}` }, ruled && [ruler("top"), ruler("left")], this.field);
    this.element.style.setProperty("--size", size);
    this.element.style.setProperty("--across", Math.ceil(Math.sqrt(values)));
    this.element.style.setProperty("--across-under-sum", Math.ceil(Math.sqrt(2 * values)));
    this.element.classList.toggle("two-digit", values > 9);
    this.draw();
  }

  /** Draws the regions and the clues, which a setter may have changed. */
  draw() {
    const { board, element } = this;
    const needs = [String(board.regions), board.labels, board.rules, board.cages, board.figures, board.shaded];
    if (needs.every((need, i) => need === this.#drawnFor[i])) return;
    this.#drawnFor = needs;
    for (const layer of this.#layers) layer.remove();
    this.#layers = [figureLayer(board, false), gridLines(board), figureLayer(board, true)];
    this.field.append(...this.#layers);
    element.style.setProperty("--margin", marginOf(board, this.margin));
    element.classList.toggle("figured", Boolean(board.figures) || this.margin > 0);
    element.classList.toggle("caged", board.cages?.length > 0);
    this.cells.forEach((_, cell) => this.#drawGround(cell));
  }

  // A cell's colour, and the label or the sums in its corner.
  #drawGround(cell) {
    const { size, regions, labels, cages = [], shaded = [] } = this.board;
    const element = this.cells[cell];
    const isDark = !regions && (Math.floor(cell / size) + (cell % size)) % 2 === 1;
    element.classList.toggle("shaded", isDark || shaded.includes(cell));
    const isInOne = Boolean(labels) && isRegion(this.board, regions[cell]);
    if (labels) tint(element, regions[cell]).classList.toggle("tinted", isInOne);
    const text = isInOne ? labels[regions[cell]] : cages.filter(({ sum, cells }) => sum && Math.min(...cells) === cell).map(({ sum }) => sum).join(" ");
    element.querySelector(".corner")?.remove();
    if (text || labels) element.append(html("span", { class: "corner", "aria-hidden": "true" }, text));
  }

  content(_, { value, candidates, struck, crossed }) {
    const { board } = this;
    if (hasQueens(board)) {
      if (value) return [icon(board.stars > 1 ? "star" : "queen")];
      if (struck.length) return [html("s", {}, icon("cross"))];
      return crossed ? [icon("cross")] : candidates.map(() => icon("dot"));
    }
    if (value) return [html("b", {}, value)];
    const small = (v) => {
      if (struck.includes(v)) return html("s", { "data-value": v }, v);
      return candidates.includes(v) ? html("i", { "data-value": v }, v) : html("span");
    };
    return [html("span", { class: "candidates" }, range(board.values).map((i) => small(i + 1)))];
  }
}
