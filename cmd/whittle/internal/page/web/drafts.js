// Keeps the models that the user types or opens, sound or not, each as its text under a key of its own.
//
// Editing a model changes its entry. Typing another in its place, all at once or line by line, starts a new
// entry and leaves the old one whole. Only forget() removes one.

import { numbered, shorten } from "./names.js";
import * as storage from "./storage.js";

const prefix = "whittle.model.";
const shortestModel = "x in 1,2".length;

const linesOf = (text) => text.split("\n").map((line) => line.trim()).filter(Boolean);
const titleOf = (text) => linesOf(text)[0]?.replace(/^#+\s*/, "") || "Untitled";
const keys = () => storage.keysFrom(prefix).sort();

export const isDraft = (key) => key.startsWith(prefix);
export const onChange = (action) => storage.onChange(prefix, action);

/** The key and the title of each, the latest first. */
export function list() {
  const all = keys();
  const titles = shorten(numbered(all.map((key) => titleOf(storage.get(key)))), 40);
  return all.map((key, i) => ({ key, title: titles[i] })).reverse();
}

/** How many letters of a text one edit has taken out. */
function removed(before, after) {
  const most = Math.min(before.length, after.length);
  let [head, tail] = [0, 0];
  while (head < most && before[head] === after[head]) head++;
  while (head + tail < most && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  return before.length - head - tail;
}

function keepsHalfTheLines(before, after) {
  const [lines, left] = [linesOf(before), new Set(linesOf(after))];
  return 2 * lines.filter((line) => left.has(line)).length >= lines.length;
}

/** The text in one tab's editor. It has no key while it is not the user's own, as a sample is not. */
export class Draft {
  #finished = ""; // the text when it was last opened or searched
  #fullest = ""; // the text before the deleting that is going on

  constructor(text, key = keys().find((other) => storage.get(other) === text)) {
    Object.assign(this, { text, key });
    this.finish();
  }

  static load(key) {
    const text = storage.get(key);
    return text ? new Draft(text, key) : null;
  }

  get isStored() {
    return storage.isStored(this.key);
  }

  /** Puts the text in the list, if it is not there. */
  keep() {
    this.key ??= prefix + storage.newId();
    storage.set(this.key, this.text);
    this.finish();
  }

  /** Notes that the text is a whole model. One that is in the list already is not listed twice. */
  finish() {
    if (!this.key) return;
    [this.#finished, this.#fullest] = [this.text, this.text];
    const twin = keys().find((key) => key !== this.key && storage.get(key) === this.text);
    if (!twin || storage.get(this.key) !== this.text) return;
    storage.remove(this.key);
    this.key = twin;
  }

  // The model that an edit would do away with, if any.
  #displaced(after, selected) {
    const before = this.text;
    if (2 * Math.max(selected, removed(before, after)) > before.length && this.#fullest) return before;
    if (2 * after.length < this.#fullest.length) return this.#fullest;
    return keepsHalfTheLines(this.#finished, after) ? "" : this.#finished;
  }

  /** Takes the text after an edit, and the length of the selection that the edit replaced. */
  edit(after, selected) {
    const isOurs = this.key && storage.get(this.key) === this.text; // another tab may have changed it
    const displaced = isOurs ? this.#displaced(after, selected) : "";
    const isWorthKeeping = displaced.trim().length >= shortestModel;
    if (isWorthKeeping) storage.set(this.key, displaced);
    if (isWorthKeeping || !isOurs) [this.key, this.#finished, this.#fullest] = [prefix + storage.newId(), "", ""];
    if (after.length > this.text.length - selected || removed(after, this.text) > 0) this.#fullest = after;
    this.text = after;
    if (after.trim()) storage.set(this.key, after);
    else this.forget();
  }

  forget() {
    storage.remove(this.key);
    this.key = undefined;
  }
}
