// Brings puzzles into a view: typed, pasted, chosen or dropped, as text or as a screenshot.

import { Line, sentence } from "./api.js";
import { html, say } from "./dom.js";

export class Source {
  #line = new Line();
  #boards = [];

  /**
   * problem is the view's list of problems. open(board, extra) hears of each puzzle chosen,
   * and refuse(text) of a request that failed.
   */
  constructor(view, problem, { open, refuse }) {
    Object.assign(this, { problem, open, refuse });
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
    this.kind = html("select", {}, html("option", { value: "" }, "Tell from the text"), [...this.problem.options].map(({ value, text }) => html("option", { value }, text)));
    this.text = html("textarea", { rows: 11, spellcheck: "false", autofocus: true, "aria-label": "The puzzle as text", placeholder: "Type or paste a puzzle" });
    this.error = html("p", { class: "status", role: "alert" });
    const file = html("input", { type: "file", change: async () => {
      if (file.files.length) await this.#read(file.files[0]);
      file.value = "";
    } });
    this.dialog = html("dialog", { class: "card", "aria-label": "Open a puzzle", close: () => (this.kind.value = "") },
      html("h2", {}, "Open a puzzle"), html("label", {}, "Problem", this.kind), this.text,
      html("label", {}, "Or a file, or a screenshot of Queens", file), this.error,
      html("div", { class: "group" },
        html("button", { class: "primary", click: () => this.#read(new Blob([this.text.value])) }, "Open"),
        html("button", { click: () => this.dialog.close() }, "Cancel")));
    return this.dialog;
  }

  #showDialog(text) {
    if (!this.dialog.open) this.dialog.showModal();
    say(this.error, { text, tone: "bad" });
  }

  #receive(event, transfer) {
    const [file] = transfer.files;
    const text = transfer.getData("text/plain");
    const isTyping = event.target.closest?.(/^\s*\d{1,3}\s*$/.test(text) ? "textarea, [type=number]" : "textarea");
    if (!file && (!text || isTyping)) return;
    event.preventDefault();
    // A spreadsheet puts both its cells and a picture of them on the clipboard.
    const typed = !file || (event.type === "paste" && text.includes("\t"));
    if (typed) this.text.value = text;
    this.#read(typed ? new Blob([text]) : file);
  }

  async #read(blob) {
    const likeliestFirst = new Set([...this.problem.selectedOptions, ...this.problem.options].map(({ value }) => value));
    const query = new URLSearchParams({ problem: this.kind.value || [...likeliestFirst].join(), file: blob.name ?? "pasted" });
    const reply = await this.#line.ask(`read?${query}`, blob);
    if (reply?.answer) this.#offer(reply.answer);
    else if (reply) this.#showDialog(reply.error || "It could not be sent. Try again when Whittle is back.");
  }

  /** Opens text as a problem. Resolves to what is wrong with it, if anything. */
  async readText(problem, text, file, extra) {
    const reply = await this.#line.ask(`read?${new URLSearchParams({ problem, file })}`, new Blob([text]));
    if (reply?.answer) this.#offer(reply.answer, extra);
    return reply?.error;
  }

  #offer({ boards, notes = [] }, extra) {
    this.dialog.close();
    this.#boards = boards.map((board) => (notes.length ? { ...board, fileNotes: notes.map(sentence) } : board));
    this.list.replaceChildren(...boards.map(({ name }, i) => html("option", {}, `${i + 1}. ${name}`)));
    this.list.hidden = boards.length < 2;
    this.open(this.#boards[0], extra);
  }

  /** Shows the remarks on the file that a board came from, and picks out the puzzle of the open file for which isShown(board) holds. */
  draw({ fileNotes = [] }, isShown) {
    this.notes.replaceChildren(...fileNotes.map((note) => html("li", {}, note)));
    this.remarks.hidden = fileNotes.length === 0;
    this.list.selectedIndex = this.#boards.findIndex(isShown);
  }

  /** Opens the board that the server answers with, in place of any that is still on its way. */
  async request(path, question, extra) {
    const reply = await this.#line.ask(path, question);
    if (reply?.answer) this.#offer({ boards: [reply.answer] }, extra);
    else if (reply) this.refuse(reply.error);
  }

  sample(order, extra) {
    return this.request("sample", { problem: this.problem.value, ...order }, extra);
  }

  /** Opens the puzzle in an address's query. The solver checks all of it, and builds the board anew. */
  async follow(query, extra) {
    const problem = query.get("problem") || this.problem.value || this.problem.options[0].value;
    if (query.has("board")) return this.request("describe", new Blob([`{"board": ${query.get("board")}}`]), extra);
    if (!query.has("text")) return this.sample({ problem, size: Number(query.get("size")) }, extra);
    const error = await this.readText(problem, query.get("text"), "pasted", extra);
    return error && this.refuse(error);
  }
}
