// A game in progress, with its history. It lasts across reloads.
//
// The board's marks have, for each cell, the value played, or -1 for a cross.
// Notes are a Sudoku's pencil marks: a list for each cell, and an empty list rules nothing out.

import { candidate, cellCount, cellOf, hasQueens, valueOf } from "./board.js";
import { range } from "./dom.js";

const storageKey = "whittle.game";
const historyLimit = 1000;

export class Game {
  board = null;
  notes = [];
  #past = [];
  #future = [];

  get canUndo() {
    return this.#past.length > 0;
  }

  get canRedo() {
    return this.#future.length > 0;
  }

  #snapshot() {
    return JSON.stringify({ board: this.board, notes: this.notes });
  }

  /** Starts a move: whatever changes until the next call is undone as one. */
  begin() {
    if (this.board) this.#past = [...this.#past.slice(1 - historyLimit), this.#snapshot()];
    this.#future = [];
  }

  #travel(from, to) {
    if (!from.length) return;
    to.push(this.#snapshot());
    Object.assign(this, JSON.parse(from.pop()));
  }

  undo() {
    this.#travel(this.#past, this.#future);
  }

  redo() {
    this.#travel(this.#future, this.#past);
  }

  /** Opening a puzzle is a move too, so a game that it replaces is not lost. */
  open(board) {
    this.begin();
    const cells = range(cellCount(board));
    this.board = { marks: cells.map(() => 0), ...structuredClone(board) };
    this.notes = cells.map(() => []);
  }

  // A browser may refuse storage. The game then lasts as long as the tab.
  save() {
    try {
      localStorage.setItem(storageKey, this.#snapshot());
    } catch {}
  }

  load() {
    try {
      Object.assign(this, JSON.parse(localStorage.getItem(storageKey)));
    } catch {}
    return this.board !== null;
  }

  #allValues() {
    return range(this.board.values).map((i) => i + 1);
  }

  /** The candidates that the player's pencil marks leave out. */
  get struck() {
    const { board } = this;
    return this.notes.flatMap((notes, cell) => {
      if (!notes.length || board.marks[cell] || board.givens[cell]) return [];
      return this.#allValues().filter((value) => !notes.includes(value)).map((value) => candidate(board, cell, value));
    });
  }

  toggleNote(cell, value) {
    const notes = this.notes[cell];
    this.board.marks[cell] = 0;
    this.notes[cell] = this.#allValues().filter((v) => notes.includes(v) !== (v === value));
  }

  /** Makes the move that a hint describes. */
  follow({ place = [], remove = [], pencil = {} }) {
    const { board } = this;
    for (const id of remove) {
      const [cell, value] = [cellOf(board, id), valueOf(board, id)];
      if (hasQueens(board)) board.marks[cell] = -1;
      else if (board.marks[cell] === value) board.marks[cell] = 0;
      else this.notes[cell] = (this.notes[cell].length ? this.notes[cell] : pencil[cell]).filter((v) => v !== value);
    }
    for (const id of place) board.marks[cellOf(board, id)] = valueOf(board, id);
  }
}
