// What a press, a drag or a key does to the board in the Play view.
//
// A tool has BoardView's handlers, a palette of controls, a line of help, and perhaps draw(), which sets
// the palette from the state. It keeps no setting itself. The desk has the view's state, update(changes)
// for that, move(change, continues) for the game, and cursor().

import { hasQueens, isRegion, regionName, tint } from "./cells.js";
import { html, icon, range } from "./dom.js";

function markQueens({ state, move }) {
  const { marks, stars } = state.game.board;
  let stroke = 0;
  return {
    help: html("span", {}, "Click once for ", icon("cross"), " and again for ", icon(stars > 1 ? "star" : "queen"), ". Drag the mouse to cross out many."),
    palette: [],
    press(cell, _, event) {
      stroke = event.button === 2 ? (marks[cell] === 1 ? 0 : 1) : { 0: -1, [-1]: 1, 1: 0 }[marks[cell]];
      move(() => (marks[cell] = stroke));
    },
    drag(cell) {
      if (stroke === -1 && !marks[cell]) move(() => (marks[cell] = -1), true);
    },
    key(cell, key) {
      const mark = { q: 1, x: -1, backspace: 0, delete: 0 }[key.toLowerCase()];
      if (mark !== undefined) move(() => (marks[cell] = marks[cell] === mark ? 0 : mark));
      return mark !== undefined;
    },
  };
}

function paintRegions({ state, update, move }) {
  const { board } = state.game;
  const { size, regions, labels, stars } = board;
  const starChoice = html("select", { "aria-label": "Stars in each row, column and region", change: () => move(() => (board.stars = Number(starChoice.value))) },
    range(Math.max(stars, Math.ceil(size / 4))).map((i) => html("option", { value: i + 1, selected: i + 1 === stars }, i ? `${i + 1} stars` : "1 queen")));
  const brushes = labels.map((label, brush) => {
    const button = html("button", { "aria-label": `Paint ${regionName(board, brush)}`, click: () => update({ brush }) }, isRegion(board, brush) ? label : "None");
    return isRegion(board, brush) ? tint(button, brush) : button;
  });
  const brush = () => Math.min(state.brush, labels.length - 1);
  let painted = false;
  const paint = (cell, continues) => move(() => (regions[cell] = brush()), continues);
  return {
    help: "Choose a region, then click or drag to paint. Or type a region’s letter in a cell.",
    palette: [...brushes, starChoice],
    dragsByTouch: true,
    draw: () => brushes.forEach((button, region) => button.setAttribute("aria-pressed", region === brush())),
    press: (cell) => (painted = paint(cell, false)),
    drag: (cell) => (painted = paint(cell, painted) || painted),
    key(cell, key) {
      const region = labels.includes(key) ? labels.indexOf(key) : labels.indexOf(key.toUpperCase());
      if (region < 0) return false;
      update({ brush: region });
      paint(cell, false);
      return true;
    },
  };
}

function writeDigits({ state, update, move, cursor }) {
  const { game, editing } = state;
  const { givens, values } = game.board;
  const togglePencil = () => update({ pencil: !state.pencil });
  const pencil = html("button", { class: "wide", id: "pencil", title: "Pencil marks (P)", click: togglePencil }, "Pencil");
  const write = (cell, digit) => move(() => {
    if (editing) game.give(cell, digit);
    else if (givens[cell]) return;
    else if (digit && state.pencil) game.toggleNote(cell, digit);
    else if (digit) game.place(cell, digit);
    else game.erase(cell);
  });
  const button = (digit, text) => html("button", { class: !digit && "wide", click: () => write(cursor(), digit) }, text);
  // Above 9×9, two digits typed quickly in one cell are one number.
  let last = {};
  const type = (cell, digit) => {
    const joined = last.cell === cell && performance.now() - last.time < 1000 ? 10 * last.digit + digit : Infinity;
    const continues = joined >= 10 && joined <= values;
    if (continues && last.moved && last.move === game.past.at(-1)) game.undo();
    last = { cell, digit: continues ? joined : digit, time: performance.now() };
    last.moved = last.digit <= values && write(cell, last.digit);
    last.move = game.past.at(-1);
  };
  return {
    help: editing ? "Choose a cell, then type or erase its given digit. The small digits are those that occur in some solution." : "Choose a cell, then type or tap a digit.",
    palette: [...range(values).map((i) => button(i + 1, i + 1)), button(0, "Erase"), ...(editing ? [] : [pencil])],
    draw: () => pencil.setAttribute("aria-pressed", state.pencil),
    press() {},
    key(cell, key) {
      if (key.toLowerCase() === "p" && !editing) togglePencil();
      else if (key === "Backspace" || key === "Delete") write(cell, 0);
      else if (/^\d$/.test(key)) type(cell, Number(key));
      else return false;
      return true;
    },
  };
}

export function toolFor(desk) {
  if (!hasQueens(desk.state.game.board)) return writeDigits(desk);
  return desk.state.editing ? paintRegions(desk) : markQueens(desk);
}
