// A textarea with line numbers and a mark for a mistake. Both are drawn on an unseen copy of the text behind
// it, which wraps as it does and gives it its height. Typing, undo and screen readers stay the browser's own.

import { html } from "./dom.js";

export class CodeBox {
  #lines = [];

  /** The textarea stands alone in an element that it may share with the copy. */
  constructor(textarea) {
    this.textarea = textarea;
    this.copy = html("div", { class: "numbered", "aria-hidden": "true" });
    textarea.before(this.copy);
    textarea.addEventListener("input", () => this.#draw());
    this.#draw();
  }

  get text() {
    return this.textarea.value;
  }

  set text(text) {
    this.textarea.value = text;
    this.#draw();
    this.textarea.closest(".code").scrollTo(0, 0);
  }

  #draw() {
    const lines = this.text.split("\n");
    const rows = [...this.copy.children];
    rows.slice(lines.length).forEach((row) => row.remove());
    lines.forEach((line, i) => {
      if (!rows[i]) this.copy.append(html("div", {}, line));
      else if (line !== this.#lines[i] || rows[i].className) Object.assign(rows[i], { textContent: line, className: "" });
    });
    this.#lines = lines;
  }

  /** Marks a line, and the word at a column, until the next edit. Both count from 1. The caret goes there too. */
  mark(line, column) {
    this.#draw();
    const row = Math.min(line, this.#lines.length) - 1;
    const text = this.#lines[row];
    const before = [...text].slice(0, column - 1).join("");
    const [word] = /^(?:[\p{L}\p{N}_]+|.?)/u.exec(text.slice(before.length));
    const mark = html("mark", {}, word);
    this.copy.children[row].className = "mistaken";
    this.copy.children[row].replaceChildren(before, mark, text.slice(before.length + word.length));
    const start = this.#lines.slice(0, row).reduce((sum, above) => sum + above.length + 1, before.length);
    this.textarea.setSelectionRange(start, start);
    this.textarea.focus({ preventScroll: true });
    mark.scrollIntoView({ block: "nearest" });
  }
}
