// Brings puzzles into a view: typed, pasted, chosen or dropped, as text or as a screenshot.

import { Line } from "./api.js";
import { html, say } from "./dom.js";

const examples = {
  nqueens: ".Q..\n....\nx...\n....",
  queens: "BABB\nBBBB\nCCCC\nDDDD",
  sudoku: "1 . . 4\n. 4 . .\n. . . 1\n. 2 . 3",
  coloring: "p edge 3 2\ne 1 2\ne 2 3",
};

export class Source {
  #line = new Line();
  #boards = [];

  /** problem is the view's choice of problem, and open(board) hears of each puzzle chosen. */
  constructor(view, problem, status, open) {
    Object.assign(this, { problem, status, open });
    this.list = html("select", { "aria-label": "Puzzle in the file", hidden: true, change: () => open(this.#boards[this.list.selectedIndex]) });
    this.notes = html("ul");
    this.remarks = html("details", { class: "remarks", hidden: true }, html("summary", {}, "Remarks on the file"), this.notes);
    view.querySelector(".heading").append(this.list, this.remarks);
    view.append(this.#makeDialog());
    view.querySelector(".open").addEventListener("click", () => this.#showDialog(""));

    const whenShown = (type, action) => document.addEventListener(type, (event) => view.hidden || action(event));
    whenShown("dragover", (event) => event.preventDefault());
    whenShown("drop", (event) => this.#receive(event, event.dataTransfer));
    whenShown("paste", (event) => this.#receive(event, event.clipboardData));
  }

  #makeDialog() {
    this.kind = this.problem.cloneNode(true);
    this.kind.addEventListener("change", () => (this.text.placeholder = examples[this.kind.value]));
    this.text = html("textarea", { rows: 11, spellcheck: "false", autofocus: true, "aria-label": "The puzzle as text" });
    this.error = html("p", { class: "status", role: "alert" });
    const file = html("input", { type: "file", change: async () => {
      if (file.files.length) await this.#read(file.files[0], this.kind.value);
      file.value = "";
    } });
    this.dialog = html("dialog", { class: "card", "aria-label": "Open a puzzle" },
      html("h2", {}, "Open a puzzle"), html("label", {}, "Problem", this.kind), this.text,
      html("label", {}, "Or a file, or a screenshot of Queens", file), this.error,
      html("div", { class: "group" },
        html("button", { class: "primary", click: () => this.#read(new Blob([this.text.value]), this.kind.value) }, "Open"),
        html("button", { click: () => this.dialog.close() }, "Cancel")));
    return this.dialog;
  }

  #showDialog(error) {
    if (!this.dialog.open) {
      this.kind.value = this.problem.value;
      this.text.placeholder = examples[this.kind.value];
      this.dialog.showModal();
    }
    say(this.error, error, "bad");
  }

  #receive(event, transfer) {
    const [file] = transfer.files;
    const text = transfer.getData("text/plain");
    if (!file && (!text || event.target.closest?.("input, textarea"))) return;
    event.preventDefault();
    // A spreadsheet puts both its cells and a picture of them on the clipboard.
    const typed = !file || (event.type === "paste" && text.includes("\t"));
    if (typed) this.text.value = text;
    this.#read(typed ? new Blob([text]) : file, (this.dialog.open ? this.kind : this.problem).value);
  }

  async #read(blob, problem) {
    if (blob.type.startsWith("image/")) problem = "queens";
    try {
      const query = new URLSearchParams({ problem, file: blob.name ?? "pasted" });
      // The plain form does not hold the stars.
      const { stars } = this.problem.form.elements;
      if (stars?.value > 1) query.set("stars", stars.value);
      this.#offer(await this.#line.ask(`read?${query}`, blob));
    } catch (error) {
      this.#showDialog(error.message);
    }
  }

  #offer(answer) {
    if (!answer) return;
    const { boards, notes = [] } = answer;
    this.dialog.close();
    this.#boards = boards;
    this.list.replaceChildren(...boards.map(({ name }, i) => html("option", {}, `${i + 1}. ${name}`)));
    this.list.hidden = boards.length < 2;
    this.notes.replaceChildren(...notes.map((note) => html("li", {}, note)));
    this.remarks.hidden = notes.length === 0;
    this.open(boards[0]);
  }

  /** Opens a board that came from no file, in place of any that is still on its way. */
  give(board) {
    this.#line.hangUp();
    this.#offer({ boards: [board] });
  }

  /** Opens the board that the server answers with. */
  async request(path, question) {
    try {
      const board = await this.#line.ask(path, question);
      if (board) this.give(board);
    } catch (error) {
      say(this.status, error.message, "bad");
    }
  }

  sample() {
    return this.request("sample", { problem: this.problem.value });
  }
}
