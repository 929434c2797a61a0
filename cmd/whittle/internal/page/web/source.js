// Brings puzzles into a view: typed, pasted, chosen or dropped, as text or as a screenshot.

import { Line, sentence } from "./api.js";
import { html, say } from "./dom.js";

// A reader refuses a board of Queens beside text that may be a rule, and names the command's flag for that.
const flag = "pass --decoration";
const decorationTitle = "It is only decoration";
const forPage = (text) => text.replace(flag, `press “${decorationTitle}”`);

export class Source {
  #line = new Line();
  #boards = [];
  #lastRead = null; // a function that reads the same again, as decoration

  /**
   * problem is the view's list of problems. open(board, extra) hears of each puzzle chosen,
   * and refuse(text) of a request that failed.
   */
  constructor(view, problem, { open, refuse }) {
    Object.assign(this, { problem, open, refuse });
    this.list = html("select", { "aria-label": "Puzzle in the file", hidden: true, change: () => open(this.#boards[this.list.selectedIndex]) });
    this.notes = html("ul");
    this.remarks = html("details", { class: "remarks", hidden: true }, html("summary", {}, "Remarks on the file"), this.notes);
    [this.decideOnRefusal, this.decideOnNotes] = [0, 1].map(() => html("button", { class: "decoration", click: () => this.#lastRead() }, decorationTitle));
    this.remarks.append(this.decideOnNotes);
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
        html("button", { class: "primary", click: () => this.#read(new Blob([this.text.value])) }, "Open"), this.decideOnRefusal,
        html("button", { click: () => this.dialog.close() }, "Cancel")));
    return this.dialog;
  }

  #showDialog(text) {
    if (!this.dialog.open) this.dialog.showModal();
    say(this.error, { text: forPage(text), tone: "bad" });
    this.decideOnRefusal.hidden = !text.includes(flag);
  }

  #receive(event, transfer) {
    const [file] = transfer.files;
    const text = transfer.getData("text/plain");
    const isTyping = event.target.closest?.(/^\s*\d{1,3}\s*$/.test(text) ? "textarea, [type=text], [type=number]" : "textarea, [type=text]");
    if (!file && (!text || isTyping)) return;
    event.preventDefault();
    // A spreadsheet puts both its cells and a picture of them on the clipboard.
    const typed = !file || (event.type === "paste" && text.includes("\t"));
    if (typed) this.text.value = text;
    this.#read(typed ? new Blob([text]) : file);
  }

  async #send(query, blob, extra) {
    const reply = await this.#line.ask(`read?${new URLSearchParams(query)}`, blob);
    if (reply?.answer || reply?.error.includes(flag)) this.#lastRead = () => this.#read(blob, { ...query, decoration: true });
    if (reply?.answer) this.#offer(reply.answer, extra);
    return reply?.error;
  }

  async #read(blob, settings) {
    const likeliestFirst = new Set([...this.problem.selectedOptions, ...this.problem.options].map(({ value }) => value));
    const error = await this.#send({ problem: this.kind.value || [...likeliestFirst].join(), file: blob.name ?? "pasted", ...settings }, blob);
    if (error !== undefined) this.#showDialog(error || "It could not be sent. Try again when Whittle is back.");
  }

  /** Opens text as a problem. Resolves to what is wrong with it, if anything. */
  readText(problem, text, file, extra) {
    return this.#send({ problem, file }, new Blob([text]), extra);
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
    this.notes.replaceChildren(...fileNotes.map((note) => html("li", {}, forPage(note))));
    this.remarks.hidden = fileNotes.length === 0;
    this.list.selectedIndex = this.#boards.findIndex(isShown);
    this.decideOnNotes.hidden = this.list.selectedIndex < 0 || !fileNotes.some((note) => note.includes(flag));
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
    if (error?.includes(flag)) this.#showDialog(error);
    return error && this.refuse(forPage(error));
  }
}
