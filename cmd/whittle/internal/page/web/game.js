// A game in progress, with its history. It is stored as its JSON.
//
// The board's marks have, for each cell, the value played, or -1 for a cross.
// Notes are a Sudoku's pencil marks: a list for each cell, and an empty list rules nothing out.
// Rubbed are the pencil marks, by cell, that played digits have rubbed out. They come back when those digits go.
// A move in the history is a list of [part, place, the value that was there]. Of one of the board's own lists it has
// only what was between the items that stayed, and then how many of those are at the start and at the end.
// A game is stale while what the solver draws for its board may be that of other clues.

import { puzzleOf } from "./address.js";
import { candidate, cellCount, cellOf, hasQueens, valueOf } from "./cells.js";
import { range } from "./dom.js";

const historyLimit = 1000;
const layoutKeys = ["stars", "labels", "rules", "cages", "variant"];

const isSame = (a, b) => JSON.stringify(a) === JSON.stringify(b);

/** How many items two lists share at their start, and then at their end. */
function sharedEnds(a, b) {
  const most = Math.min(a.length, b.length);
  let [head, tail] = [0, 0];
  while (head < most && isSame(a[head], b[head])) head++;
  while (head + tail < most && isSame(a.at(-1 - tail), b.at(-1 - tail))) tail++;
  return [head, tail];
}

const between = (list, [head, tail]) => list.slice(head, list.length - tail);

export class Game {
  past = [];
  future = [];

  /** Takes {id, board}, and whatever else was stored. The board may bring a game so far. */
  constructor(stored) {
    Object.assign(this, structuredClone(stored));
    const { board } = this;
    const cells = range(cellCount(board));
    this.touched ??= Boolean(board.marks);
    this.isStale ??= true;
    this.notes ??= cells.map((cell) => board.notes?.[cell] ?? []);
    this.rubbed ??= cells.map((cell) => board.rubbed?.[cell] ?? []);
    board.marks ??= cells.map(() => 0);
    delete board.notes;
    delete board.rubbed;
  }

  // All that a move can change.
  #parts() {
    const { board, notes, rubbed } = this;
    return { marks: board.marks, givens: board.givens ?? [], regions: board.regions, notes, rubbed, board };
  }

  #entries() {
    const { board, ...lists } = this.#parts();
    return Object.entries(lists).flatMap(([part, list]) => list.map((value, cell) => [part, cell, value]))
      .concat([...layoutKeys, "name", "remarks"].map((key) => ["board", key, board[key]]));
  }

  /** Makes what change() does a move to undo, or with continues a part of the last. It must replace notes, remarks and lists of clues, not alter them. */
  move(change, continues = false) {
    const { board, layout } = this;
    const [before, givens] = [this.#entries(), String(board.givens)];
    change();
    this.isStale ||= layout !== this.layout;
    // The file's own solution is no longer this puzzle's.
    if (board.remarks?.solution && (layout !== this.layout || givens !== String(board.givens))) board.remarks = { ...board.remarks, solution: undefined };
    this.#restoreRubbed();
    const parts = this.#parts();
    const undoing = before.filter(([part, place, value]) => !isSame(parts[part][place], value)).map(([part, place, value]) => {
      const ends = part === "board" && Array.isArray(value) && sharedEnds(value, board[place] ?? []);
      return ends ? [part, place, between(value, ends), ends] : [part, place, value];
    });
    if (!undoing.length) return false;
    this.past = this.past.slice(1 - historyLimit);
    this.past.push(continues ? [...undoing, ...(this.past.pop() ?? [])] : undoing);
    [this.future, this.touched] = [[], true];
    return true;
  }

  #travel(from, to) {
    const [parts, { layout }] = [this.#parts(), this];
    const back = [];
    for (const [part, place, value, ends] of from.pop()) {
      const now = parts[part][place];
      if (ends) {
        const [list, [head, tail]] = [now ?? [], ends];
        back.unshift([part, place, between(list, ends), ends]);
        parts[part][place] = list.toSpliced(head, list.length - head - tail, ...value);
      } else {
        back.unshift([part, place, now]);
        parts[part][place] = value ?? undefined; // which was stored as null
      }
    }
    to.push(back);
    this.isStale ||= layout !== this.layout;
  }

  undo() {
    this.#travel(this.past, this.future);
  }

  redo() {
    this.#travel(this.future, this.past);
  }

  /** Sets a given digit, or with 0 takes it out. */
  give(cell, digit) {
    const { board } = this;
    [board.givens[cell], board.marks[cell]] = [digit, 0];
  }

  restart() {
    this.board.marks.fill(0);
    this.notes.fill([]);
    this.rubbed.fill([]);
  }

  /** The puzzle without the game so far, and without what the server works out itself. */
  get puzzle() {
    return puzzleOf({ ...this.board, marks: undefined });
  }

  /** A text that changes with the regions, the rules and the clues, but not with the givens. */
  get layout() {
    return JSON.stringify([this.board.regions, ...layoutKeys.map((key) => this.board[key])]);
  }

  get isFull() {
    const { size, stars, marks, givens } = this.board;
    return hasQueens(this.board) ? marks.filter((mark) => mark > 0).length === size * stars : marks.every((mark, cell) => mark || givens[cell]);
  }

  #allValues() {
    return range(this.board.values).map((i) => i + 1);
  }

  /** The candidates that the player has left out of the pencil marks. */
  get struck() {
    const { board } = this;
    return this.notes.flatMap((notes, cell) => {
      if (!notes.length || board.marks[cell] || board.givens[cell]) return [];
      return this.#allValues().filter((value) => !notes.includes(value) && !this.rubbed[cell].includes(value)).map((value) => candidate(board, cell, value));
    });
  }

  toggleNote(cell, value) {
    const notes = this.notes[cell];
    this.board.marks[cell] = 0;
    this.notes[cell] = this.#allValues().filter((v) => notes.includes(v) !== (v === value));
    this.rubbed[cell] = this.rubbed[cell].filter((v) => v !== value);
  }

  /** Takes out a cell's digit, or else its pencil marks. */
  erase(cell) {
    if (this.board.marks[cell]) this.board.marks[cell] = 0;
    else [this.notes[cell], this.rubbed[cell]] = [[], []];
  }

  #peers(cell) {
    return (this.board.units ?? []).filter((unit) => unit.includes(cell)).flat().filter((peer) => peer !== cell);
  }

  #restoreRubbed() {
    this.rubbed.forEach((values, cell) => {
      const freed = values.filter((value) => this.#peers(cell).every((peer) => this.board.marks[peer] !== value));
      if (!freed.length) return;
      this.notes[cell] = this.#allValues().filter((value) => this.notes[cell].includes(value) || freed.includes(value));
      this.rubbed[cell] = values.filter((value) => !freed.includes(value));
    });
  }

  /** Plays a value, and rubs it out of the pencil marks of the cells that it rules out. */
  place(cell, value) {
    this.board.marks[cell] = value;
    for (const peer of new Set(this.#peers(cell))) {
      if (!this.notes[peer].includes(value)) continue;
      this.notes[peer] = this.notes[peer].filter((v) => v !== value);
      this.rubbed[peer] = [...this.rubbed[peer], value];
    }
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
    for (const id of place) this.place(cellOf(board, id), valueOf(board, id));
  }
}
