// The Watch view: chooses what to search and how, and has the server record it.

import { Line } from "./api.js";
import { byId, say } from "./dom.js";
import { Source } from "./source.js";
import { Viewer } from "./viewer.js";

export class Watch {
  #board = null;
  #choices = [];
  #lines = [new Line(), new Line()];

  constructor() {
    this.form = byId("watch-setup");
    this.fields = this.form.elements;
    this.status = byId("watch-status");
    this.viewer = new Viewer(byId("watch"), (choices, pane) => this.#decide(choices, pane));
    byId("watch").append(this.viewer.element);
    this.source = new Source(byId("watch"), this.fields.problem, this.status, (board) => this.open(board));
    this.form.addEventListener("submit", (event) => event.preventDefault());
    this.form.addEventListener("change", ({ target }) => {
      if (!this.form.reportValidity()) return;
      if (target.name === "problem") this.source.sample();
      else if (target.name === "size") this.open({ problem: "nqueens", name: "", size: target.valueAsNumber, values: 1 });
      else if (target.name === "colors") this.open({ ...this.#board, values: target.valueAsNumber });
      else this.#record();
    });
    byId("undo-decision").addEventListener("click", () => this.#decide(this.#choices.slice(0, -1)));
    this.source.sample();
  }

  open(board) {
    // In reading order, a Sudoku's later givens would go unused for thousands of steps.
    if (board.problem !== this.#board?.problem) this.fields.order.value = board.problem === "sudoku" ? "mrv" : "input";
    this.#board = board;
    this.#choices = [];
    this.form.dataset.problem = this.fields.problem.value = board.problem;
    this.fields.size.disabled = board.problem !== "nqueens";
    this.fields.colors.disabled = board.problem !== "coloring";
    this.fields.size.value = board.size;
    this.fields.colors.value = board.values;
    return this.#record();
  }

  async #decide(choices, pane) {
    const cursor = this.viewer.panes[pane]?.view.cursor;
    this.#choices = choices;
    if (await this.#record()) this.viewer.panes[pane]?.view.moveCursor(cursor);
  }

  async #record() {
    const { left, right, order } = this.fields;
    const [board, place] = [this.#board, this.#choices];
    this.viewer.pause();
    this.viewer.element.setAttribute("aria-busy", "true");
    byId("watch-title").textContent = board.name || (board.problem === "nqueens" ? `${board.size}-queens` : "Untitled");
    byId("undo-decision").hidden = place.length === 0;
    try {
      const traces = await Promise.all([left, right].map(({ value }, i) =>
        this.#lines[i].ask("trace", { board, algorithm: value, order: order.value, place })));
      if (traces.includes(null)) return false;
      this.viewer.show(board, traces);
      if (place.length) this.viewer.follow();
      say(this.status, place.length ? `The search starts with your ${place.length > 1 ? `${place.length} decisions` : "decision"}.` : "");
    } catch (error) {
      this.viewer.show(board, []);
      say(this.status, error.message, "bad");
    }
    this.viewer.element.removeAttribute("aria-busy");
    return true;
  }
}
