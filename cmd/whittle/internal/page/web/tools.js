// What a press, a drag or a key does to the board in the Play view.
// A tool has BoardView's handlers, a palette of buttons and a line of help.

import { tint } from "./board.js";
import { html, icon, range } from "./dom.js";

/** One button is down at a time, and choose(index) hears which. */
function pick(buttons, chosen, choose) {
  const press = (index) => {
    buttons.forEach((button, i) => button.setAttribute("aria-pressed", i === index));
    choose(index);
  };
  buttons.forEach((button, i) => button.addEventListener("click", () => press(i)));
  press(chosen);
  return press;
}

function markQueens({ game, changed }) {
  const { marks, stars } = game.board;
  let stroke = 0;
  const put = (cell, mark) => {
    game.begin();
    marks[cell] = mark;
    changed();
    return true;
  };
  return {
    help: html("span", {}, "Click once for ", icon("cross"), " and again for ", icon(stars > 1 ? "star" : "queen"), ". Drag to cross out many."),
    palette: [],
    press(cell, _, event) {
      stroke = event.button === 2 ? (marks[cell] === 1 ? 0 : 1) : { 0: -1, [-1]: 1, 1: 0 }[marks[cell]];
      put(cell, stroke);
    },
    drag(cell) {
      if (stroke !== -1 || marks[cell]) return;
      marks[cell] = -1;
      changed();
    },
    key(cell, key) {
      const mark = { q: 1, x: -1, backspace: 0, delete: 0 }[key.toLowerCase()];
      return mark !== undefined && put(cell, marks[cell] === mark ? 0 : mark);
    },
  };
}

function paintRegions({ game, changed, view, rebuild }) {
  const { regions, labels, stars } = game.board;
  const setStars = ({ target }) => {
    game.begin();
    game.board.stars = Number(target.value);
    rebuild();
  };
  const starChoice = html("select", { "aria-label": "Stars in each row, column and region", change: setStars },
    range(Math.max(stars, Math.ceil(labels.length / 4))).map((i) => html("option", { value: i + 1, selected: i + 1 === stars }, i ? `${i + 1} stars` : "1 queen")));
  let brush = 0;
  const palette = labels.map((label, region) => tint(html("button", { "aria-label": `Paint region ${label}` }, label), region));
  const dip = pick(palette, brush, (region) => (brush = region));
  const drag = (cell) => {
    regions[cell] = brush;
    view().repaint(cell);
    changed();
  };
  const press = (cell) => {
    game.begin();
    drag(cell);
  };
  return {
    help: "Choose a region, then click or drag to paint. Or type a region’s letter in a cell.",
    palette: [...palette, starChoice],
    press, drag,
    key(cell, key) {
      const region = labels.includes(key) ? labels.indexOf(key) : labels.indexOf(key.toUpperCase());
      if (region < 0) return false;
      dip(region);
      press(cell);
      return true;
    },
  };
}

function writeDigits({ game, changed, view }, editing) {
  const { givens, marks, values } = game.board;
  const pencil = html("button", { class: "wide", "aria-pressed": "false", title: "Pencil marks (P)", click: () => togglePencil() }, "Pencil");
  const pencilling = () => pencil.getAttribute("aria-pressed") === "true";
  const togglePencil = () => pencil.setAttribute("aria-pressed", !pencilling());
  const write = (cell, digit) => {
    if (givens[cell] && !editing) return;
    game.begin();
    if (editing) [givens[cell], marks[cell]] = [digit, 0];
    else if (digit && pencilling()) game.toggleNote(cell, digit);
    else if (digit || marks[cell]) marks[cell] = digit;
    else game.notes[cell] = [];
    changed();
  };
  const button = (digit, text) => html("button", { class: !digit && "wide", click: () => write(view().cursor, digit) }, text);
  // Above 9×9, two digits typed quickly in one cell are one number.
  let last = {};
  return {
    help: editing ? "Choose a cell, then type or erase its given digit." : "Choose a cell, then type or tap a digit.",
    palette: [...range(values).map((i) => button(i + 1, i + 1)), button(0, "Erase"), ...(editing ? [] : [pencil])],
    key(cell, key) {
      if (key.toLowerCase() === "p" && !editing) togglePencil();
      else if (key === "Backspace" || key === "Delete") write(cell, 0);
      else if (/^\d$/.test(key)) {
        const joined = last.cell === cell && performance.now() - last.time < 1000 ? 10 * last.digit + Number(key) : Infinity;
        const continues = joined >= 10 && joined <= values;
        if (continues && pencilling()) game.toggleNote(cell, last.digit);
        last = { cell, digit: continues ? joined : Number(key), time: performance.now() };
        if (last.digit <= values) write(cell, last.digit);
      } else return false;
      return true;
    },
  };
}

/** The desk has the game, view() for its BoardView, changed() to call after a move, and rebuild() after a change of rules. */
export function toolFor(desk, editing) {
  if (desk.game.board.problem === "sudoku") return writeDigits(desk, editing);
  return editing ? paintRegions(desk) : markQueens(desk);
}
