// The clue in a setter's hand, and what taps, drags and typed numbers do to it. No rule is known here but by its description.
//
// The state's held is {rule, cells, text, isOpen, isTraced, isTyped, placed, move}. Text is its numbers. Taps add cells while it is open.
// Each change is offered to the puzzle: placed is the clue that was last accepted, and move its place in the history.

import { sentence } from "./api.js";
import { cellAt, copied, distance, shapes, squareAt, squareOf, touches } from "./shapes.js";

const same = (a = [], b = []) => String(a) === String(b);
const sorted = (cells) => cells.toSorted((a, b) => a - b);
export const isSameClue = (a, b) => a.rule === b?.rule && same(a.cells, b.cells) && same(a.values, b.values);

/** The shape of a clue, which has none if it is a rule of the whole grid. */
export const shapeOf = (rules, clue) => shapes[rules.find(({ name }) => name === clue.rule)?.shape];

const needsCommas = ({ values }, size) => values === "any" || (values === "digits" && size > 9);
export const valuesOf = (rule, size, text) => text.match(rule.values === "digits" && !needsCommas(rule, size) ? /\d/g : /-?\d+/g)?.map(Number) ?? rule.usual;
export const mistyped = (text) => (/^[\s,]*(-?\d{1,9}([\s,]+|$))*$/.test(text) ? "" : "only whole numbers of up to nine digits can be typed");

const reach = 0.3; // of a tap, round a dot or a corner's circle

export class Hand {
  /** A hand draws the clues of one rule, or with none erases. So a gesture that waits its turn keeps its meaning. */
  constructor({ state, update, move, reviser }, ruleName) {
    Object.assign(this, { state, update, move, reviser, ruleName });
  }

  get #size() {
    return this.state.game.board.size;
  }

  get rule() {
    return this.state.rules.find(({ name }) => name === this.ruleName);
  }

  get shape() {
    return shapes[this.rule?.shape];
  }

  #shapeOf(clue) {
    return shapeOf(this.state.rules, clue);
  }

  /** Whether the rule's numbers need something between them. */
  get needsCommas() {
    return needsCommas(this.rule, this.#size);
  }

  get #fellows() {
    return this.state.clues.filter((clue) => clue.rule === this.rule.name);
  }

  release() {
    this.update({ held: null, remark: {} });
  }

  /** Takes a clue of the puzzle in hand. */
  pick(clue) {
    const { spot, isCopied, isEach } = this.shape;
    const text = same(clue.values, this.rule.usual) ? "" : clue.values?.join(" ") ?? "";
    this.update({ held: { rule: clue.rule, cells: clue.cells ?? [], text, placed: clue, isOpen: !spot && !isCopied && !isEach }, remark: {} });
  }

  /** Acts on a tap at a point. One that is not exact, as a key's is not, means no side or corner. */
  tap(point, isExact) {
    const [{ held }, { shape }, cell] = [this.state, this, cellAt(this.#size, point)];
    if (!shape) return this.erase(point, isExact);
    if (shape.spot) return this.#tapSpot(point, isExact);
    if (cell < 0) return this.release();
    const found = this.#fellows.findLast(({ cells }) => cells?.includes(cell));
    if (shape.isEach && found && !this.rule.values) return this.#remove(found, cell);
    if (held?.isOpen && shape.isCopied && this.#isCopy(held, cell)) return this.#complete(copied(this.#size, held.cells, cell));
    const cells = held?.isOpen && this.#extended(held, cell, found);
    if (cells) return this.#offer({ ...held, cells });
    return found ? this.pick(found) : this.begin(cell);
  }

  /** Starts a clue at a cell, even one that has such a clue already. */
  begin(cell) {
    return this.#offer({ cells: [cell], text: "", isOpen: !this.shape.isEach });
  }

  // A tap beside a shape that was tapped out adds to it.
  #isCopy({ cells, isTraced }, cell) {
    return !cells.includes(cell) && (isTraced || !cells.some((other) => touches(this.#size, other, cell)));
  }

  #complete(copy) {
    const { held } = this.state;
    return this.#offer({ ...held, cells: [...held.cells, ...copy], isOpen: false });
  }

  // The cells of an open clue after a tap, or nothing if the tap is meant for another clue.
  #extended({ cells }, cell, found) {
    const { isOrdered, mayLeap } = this.shape;
    if (isOrdered && cell === cells.at(-1)) return cells.slice(0, -1);
    if (isOrdered) return (touches(this.#size, cells.at(-1), cell) || (mayLeap && !found)) && [...cells, cell];
    if (cells.includes(cell)) return cells.filter((other) => other !== cell);
    return !found && [...cells, cell];
  }

  #tapSpot(point, isExact) {
    const [{ held }, { shape }, size, cell] = [this.state, this, this.#size, cellAt(this.#size, point)];
    const places = isExact ? shape.near(size, point) : [];
    const turn = places.findIndex((cells) => same(cells, held?.cells));
    if (places.length > 1 && turn >= 0) return this.#offer({ ...held, cells: places[(turn + 1) % places.length] });
    if (places.length) return this.#toggle(places);
    if (cell < 0 || (held?.isOpen && cell === held.cells[0])) return this.release();
    if (held?.isOpen) return this.#toggle([shape.between(size, squareOf(size, held.cells[0]), squareAt(point))]);
    return this.begin(cell);
  }

  // A clue with a number of its own is taken in hand before it is removed.
  #toggle(places) {
    const order = this.shape.isOutside ? (cells) => cells : sorted;
    const found = this.#fellows.find((clue) => places.some((cells) => same(order(cells), order(clue.cells))));
    if (!found) return this.#offer({ cells: places[0], text: "" });
    return same(found.values, this.rule.usual) || isSameClue(found, this.state.held?.placed) ? this.#remove(found) : this.pick(found);
  }

  /** Acts on a drag through two or more squares. */
  trace(squares) {
    const [{ held }, { shape }, size] = [this.state, this, this.#size];
    const path = squares.map((square) => cellAt(size, square)).filter((cell) => cell >= 0);
    if (!path.length) return this.release();
    if (shape.spot) return this.#toggle([shape.between(size, squares[0], squares.at(-1))]);
    const cells = shape.isOrdered ? path : [...new Set(path)];
    if (shape.isCopied && held?.isOpen) return this.#complete(cells.length === held.cells.length ? cells : copied(size, held.cells, cells[0]));
    if (shape.isCopied) return this.#offer({ cells, text: "", isOpen: true, isTraced: true });
    if (!shape.isOrdered && held?.cells.includes(cells[0])) return this.#offer({ ...held, cells: [...new Set([...held.cells, ...cells])] });
    return this.#offer({ cells, text: "" });
  }

  /** Gives the clue in hand the numbers that edit(text, isTyped) returns. */
  type(edit) {
    const { held } = this.state;
    if (!held || !this.rule.values) return undefined;
    return this.#offer({ ...held, text: edit(held.text, held.isTyped), isTyped: true, isOpen: held.isOpen && Boolean(this.#lack(held)) });
  }

  /** Removes the clue in hand. */
  discard() {
    return this.state.held?.placed ? this.#remove(this.state.held.placed) : this.release();
  }

  /** Removes what is at a point: a dot or a number if one is near, or else the smallest thing in that cell. If nothing is, it tries further points. */
  erase(point, isExact, ...further) {
    const [{ game }, size, cell] = [this.state, this.#size, cellAt(this.#size, point)];
    const clues = this.state.clues.filter((clue) => this.#shapeOf(clue) && clue.cells).reverse().sort((a, b) => a.cells.length - b.cells.length);
    const isAtSpot = (clue) => {
      const { spot, isOutside, near } = this.#shapeOf(clue);
      if (!isExact) return spot && (isOutside ? clue.cells[0] === cell : clue.cells.includes(cell));
      return spot && (isOutside ? near(size, point).some((cells) => same(cells, clue.cells)) : distance(spot(size, clue.cells), point) < reach);
    };
    const spotted = clues.find(isAtSpot);
    if (!spotted && !this.rule && game.board.givens[cell]) return this.move(() => game.give(cell, 0));
    const found = spotted ?? clues.find((clue) => !this.#shapeOf(clue).spot && clue.cells.includes(cell));
    if (found) return this.#remove(found, cell);
    return further.length ? this.erase(further[0], isExact, ...further.slice(1)) : this.update({ remark: { text: "There is no clue there." } });
  }

  async #remove(clue, cell) {
    const left = this.#shapeOf(clue).isEach && cell !== undefined ? clue.cells.filter((other) => other !== cell) : [];
    const fault = await this.reviser.revise(this.state.clues.flatMap((other) => (!isSameClue(other, clue) ? other : left.length ? { ...clue, cells: left } : [])));
    this.update({ held: null, remark: refusal(fault) });
  }

  // What the setter has still to do about a clue's cells.
  #lack({ cells, isOpen }) {
    const { spot, isCopied, fewest = 1 } = this.shape;
    if (isOpen && isCopied) return "Now choose where the copy of the first cell goes.";
    return cells.length < fewest || (isOpen && spot) ? "Now choose the next cell." : "";
  }

  // The puzzle's clues with another in place of the one that was placed, and without what it would hide.
  #cluesWith(clue, placed) {
    const { isEach, isAloneAtSpot } = this.shape;
    const clues = this.state.clues.flatMap((other) => {
      if (isSameClue(other, placed)) return clue;
      if (isAloneAtSpot && this.#shapeOf(other) === this.shape && same(sorted(other.cells), sorted(clue.cells))) return [];
      if (other.rule !== clue.rule) return other;
      const cells = isEach ? other.cells.filter((cell) => !clue.cells.includes(cell)) : other.cells;
      return cells?.length === 0 || same(cells, clue.cells) ? [] : { ...other, cells };
    });
    return clues.includes(clue) ? clues : [...clues, clue];
  }

  async #offer(draft) {
    const [{ game }, { rule }] = [this.state, this];
    const [held, values] = [{ ...draft, rule: rule.name }, valuesOf(rule, this.#size, draft.text)];
    const head = rule.hasHead ? values[0] : 0;
    const clue = { rule: rule.name, cells: [...sorted(held.cells.slice(0, head)), ...held.cells.slice(head)], values };
    const lack = this.#lack(held);
    if (!held.cells.length || (lack && held.placed)) return this.discard();
    const needsNumber = !clue.values && ["one", "digits"].includes(rule.values);
    this.update({ held, remark: {} });
    if (mistyped(held.text)) return this.update({ remark: refusal(mistyped(held.text)) });
    if (lack || needsNumber) return this.update({ remark: { text: lack || `Now type its ${valueName(rule)}.`, tone: "warn" } });
    const before = game.past.at(-1);
    const fault = await this.reviser.revise(this.#cluesWith(clue, held.placed), Boolean(held.move) && held.move === before);
    if (this.state.held !== held) return undefined;
    const move = game.past.at(-1) === before ? held.move : game.past.at(-1);
    return this.update({ held: fault ? held : { ...held, placed: clue, move }, remark: refusal(fault) });
  }
}

export const valueName = (rule) => rule.valueName ?? { one: "number", digits: "digits", any: "numbers" }[rule.values];

export const refusal = (fault) => (fault ? { text: `Refused. ${sentence(fault)}`, tone: "bad" } : {});
