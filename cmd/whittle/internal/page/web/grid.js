// How a square board looks: queens on a chessboard or in regions, or digits.

import { hasQueens, isRegion, tint } from "./cells.js";
import { html, icon, range } from "./dom.js";
import { figureLayer, marginOf } from "./figures.js";
import { gridLines } from "./lines.js";

export class Grid {
  #regions = "";

  /** Lays out the cells' elements, with rulers if the board is more than a picture. */
  constructor(board, cells, ruled) {
    Object.assign(this, { board, cells, down: board.size, lines: html("span") });
    const { size, values, labels, cages = [], shaded = [] } = board;
    const look = hasQueens(board) ? (labels ? "regions" : "chess") : "digits";
    const ruler = (side) => html("div", { class: `ruler ${side}`, "aria-hidden": "true" }, range(size).map((i) => html("span", {}, i + 1)));
    this.field = html("div", { class: "cells" }, range(size).map((r) => html("div", { role: "row" }, cells.slice(r * size, (r + 1) * size))),
      figureLayer(board, false), this.lines, figureLayer(board, true));
    this.element = html("div", { class: `board ${look}` }, ruled && [ruler("top"), ruler("left")], this.field);
    this.element.style.setProperty("--size", size);
    this.element.style.setProperty("--across", Math.ceil(Math.sqrt(cages.length ? 2 * values : values)));
    this.element.classList.toggle("two-digit", values > 9);
    this.element.style.setProperty("--margin", marginOf(board));
    this.element.classList.toggle("figured", Boolean(board.figures));
    this.element.classList.toggle("caged", cages.length > 0);

    const corner = (cell, text) => cells[cell].append(html("span", { class: "corner", "aria-hidden": "true" }, text));
    cells.forEach((element, cell) => {
      if (look === "chess") element.classList.toggle("shaded", (Math.floor(cell / size) + (cell % size)) % 2 === 1);
      if (labels) corner(cell, "");
    });
    for (const cell of shaded) cells[cell].classList.add("shaded");
    for (const cage of cages) if (cage.sum) corner(Math.min(...cage.cells), cage.sum);
  }

  /** Draws what belongs to no one cell. The regions may have been painted. */
  draw() {
    const { regions, labels } = this.board;
    if (String(regions) === this.#regions) return;
    this.#regions = String(regions);
    const lines = gridLines(this.board);
    this.lines.replaceWith(lines);
    this.lines = lines;
    if (!labels) return;
    this.cells.forEach((element, cell) => {
      const isInOne = isRegion(this.board, regions[cell]);
      tint(element, regions[cell]).classList.toggle("tinted", isInOne);
      element.querySelector(".corner").textContent = isInOne ? labels[regions[cell]] : "";
    });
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
