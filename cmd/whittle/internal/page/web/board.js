// Shows a board of any problem, as a Grid or a Graph, and turns the pointer and keys into cells.

import { cellCount, cellName, hasQueens, isGraph, regionName, valueName } from "./cells.js";
import { html, range } from "./dom.js";
import { Graph } from "./graph.js";
import { Grid } from "./grid.js";

export class BoardView {
  cursor = 0;
  #drawn = [];

  /**
   * Without handlers the board is only a picture. They are press(cell, value, event), with the value
   * of a candidate that was hit; and optionally drag(cell), for each further cell, which takes a
   * finger too if dragsByTouch is set; key(cell, key), true if it took the key; and step(from, to, event) for an arrow key.
   * Their margin is room to keep round a grid, in cells.
   */
  constructor(board, label, handlers = null) {
    Object.assign(this, { board, handlers });
    this.cells = range(cellCount(board)).map((cell) =>
      html("div", { class: "cell", role: handlers ? "gridcell" : "cell", "data-cell": cell, tabindex: handlers && (cell ? -1 : 0) },
        html("span", { class: "content" })));
    this.shape = new (isGraph(board) ? Graph : Grid)(board, this.cells, Boolean(handlers), handlers?.margin);
    this.element = this.shape.element;
    Object.assign(this.shape.field, { role: handlers ? "grid" : "table", ariaLabel: label });
    if (handlers) this.#listen(this.shape.field, handlers);
  }

  // A drag starts as the pointer goes down. Anything else waits for the click, so that a finger can scroll.
  #listen(field, { press, drag, dragsByTouch }) {
    const cellAt = (element) => Number(element?.closest(".cell")?.dataset.cell ?? -1);
    let [pressed, dragged] = [false, -1];
    const hit = (event) => {
      const cell = cellAt(event.target);
      if (cell >= 0) {
        this.moveCursor(cell);
        press(cell, Number(event.target.dataset.value ?? 0), event);
      }
      return cell;
    };
    field.addEventListener("click", (event) => pressed || hit(event));
    if (!drag) return;
    field.classList.toggle("draggable", Boolean(dragsByTouch));
    field.addEventListener("pointerdown", (event) => {
      pressed = dragsByTouch || event.pointerType === "mouse";
      dragged = pressed ? hit(event) : -1;
    });
    field.addEventListener("contextmenu", (event) => event.preventDefault());
    field.addEventListener("pointerleave", () => (dragged = -1));
    field.addEventListener("pointermove", (event) => {
      const cell = cellAt(document.elementFromPoint(event.clientX, event.clientY));
      if (!event.buttons || dragged < 0 || cell < 0 || cell === dragged) return;
      dragged = cell;
      drag(cell);
    });
  }

  get hasFocus() {
    return this.element.contains(document.activeElement);
  }

  /** Moves the cursor or acts on its cell, and returns whether the key was the board's. */
  takeKey(event) {
    if (event.ctrlKey || event.metaKey) return false;
    const { cells, handlers, shape: { down } } = this;
    const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -down, ArrowDown: down }[event.key] ?? 0;
    if (this.hasFocus && (event.key === "Enter" || event.key === " ")) handlers.press(this.cursor, 0, event);
    else if (!step && !handlers.key?.(this.cursor, event.key)) return false;
    const next = (this.cursor + step + cells.length) % cells.length;
    if (step) handlers.step?.(this.cursor, next, event);
    this.moveCursor(next);
    return true;
  }

  moveCursor(cell, focus = true) {
    this.cells[this.cursor].tabIndex = -1;
    this.cursor = cell;
    this.cells[cell].tabIndex = 0;
    if (focus) this.cells[cell].focus({ preventScroll: !isGraph(this.board) });
  }

  /**
   * Draws each cell as lookOf(cell) says: {value, candidates, struck, crossed, flags}, all optional.
   * Struck values were removed just now. Flags become the words of data-flags, for the style sheet.
   */
  draw(lookOf) {
    const looks = this.cells.map((element, cell) => {
      const { value = 0, candidates = [], struck = [], crossed = false, flags = {} } = lookOf(cell);
      const look = { value, candidates, struck, crossed, flags };
      const words = Object.keys(flags).filter((flag) => flags[flag]);
      const summary = [value, candidates, struck, crossed, words, this.board.regions?.[cell], this.board.stars].join("|");
      if (summary !== this.#drawn[cell]) {
        this.#drawn[cell] = summary;
        element.dataset.flags = words.join(" ");
        element.setAttribute("aria-label", this.#describe(cell, look));
        element.firstChild.replaceChildren(...this.shape.content(cell, look));
      }
      return look;
    });
    this.shape.draw(looks);
  }

  #describe(cell, { value, candidates, crossed, flags }) {
    const { board } = this;
    const region = board.labels ? `, ${regionName(board, board.regions[cell])}` : "";
    const name = (v) => valueName(board, cell, v);
    let state = crossed ? "crossed out" : "empty";
    if (value) state = hasQueens(board) ? "queen" : name(value);
    else if (candidates.length) state = hasQueens(board) ? "possible" : `could be ${candidates.map(name).join(" ")}`;
    return `${cellName(board, cell)}${region}: ${state}${flags.given ? ", given" : ""}${flags.wrong ? ", wrong" : ""}`;
  }
}
