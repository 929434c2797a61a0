// What a Sudoku's file has besides the clues that were read: the setter's rules in words, and a warning
// that a rule may be hiding there. Both come with the board, so they stay with its game and with no other.

import { html, say } from "./dom.js";

export class SetterNotes {
  #words = html("blockquote");
  #warning = html("p", { class: "status" });
  #button;
  #isDecoration = false;

  /** decide(isDecoration) hears of the user's word on the parts that were not read. */
  constructor(element, decide) {
    this.element = element;
    this.#button = html("button", { click: () => decide(!this.#isDecoration) });
    element.append(this.#words, this.#warning, this.#button);
  }

  draw({ unread, remarks: { words = "", decoration } = {} }) {
    const parts = unread?.join(", ") ?? "parts of the file";
    this.#isDecoration = Boolean(decoration);
    this.element.hidden = !words && !unread && !decoration;
    Object.assign(this.#words, { textContent: words, hidden: !words });
    say(this.#warning, decoration ? { text: `Taken as decoration: ${parts}.` } : { text: `Not read: ${parts}. A rule may be missing.`, tone: "warn" });
    this.#button.textContent = decoration ? "It may be a rule" : "It is only decoration";
    this.#warning.hidden = !unread && !decoration;
    this.#button.hidden = this.#warning.hidden;
  }
}
