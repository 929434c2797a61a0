// What a press, a drag or a key does to the board in the Play view.
//
// A tool has BoardView's handlers, a palette of controls, a line of help, and perhaps attach(view) and draw(), which
// sets the palette from the state. It keeps no setting itself. The desk has the view's state, update(changes)
// for that, move(change, continues) for the game, cursor(), and for clues a reviser.

import { hasQueens, isRegion, tint } from "./cells.js";
import { byId, html, icon, range } from "./dom.js";
import { drawClues } from "./pen.js";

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

const letters = [..."ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz"];

// Queens also has brushes for no region and for a new one, whose labels join the board's when they are first used.
function paintRegions({ state, update, move }) {
  const { board } = state.game;
  const { size, regions, stars } = board;
  const labels = () => board.labels ?? range(size).map((i) => String(i + 1));
  const choices = () => (board.labels ? [...labels().filter((label) => label !== "."), ...letters.filter((letter) => !labels().includes(letter)).slice(0, 1), "."] : labels());
  const brush = () => (choices().includes(state.brush) ? state.brush : labels()[0]);
  const starChoice = stars && html("select", { "aria-label": "Stars in each row, column and region", change: () => move(() => (board.stars = Number(starChoice.value))) },
    range(Math.max(stars, Math.ceil(size / (board.rules?.includes("touching") ? 2 : 4)))).map((i) => html("option", { value: i + 1, selected: i + 1 === stars }, i ? `${i + 1} stars` : "1 queen")));
  const button = (label) => {
    const [region, click] = [labels().indexOf(label), () => update({ brush: label })];
    if (label === "." && (region < 0 || !isRegion(board, region))) return html("button", { class: "wide", "aria-label": "Paint no region", "data-brush": label, click }, "None");
    if (region < 0) return html("button", { class: "wide", "aria-label": "Paint a new region", "data-brush": label, click }, "New");
    return tint(html("button", { "aria-label": `Paint region ${label}`, "data-brush": label, click }, label), region);
  };
  const brushes = html("span", { class: "brushes" });
  let [painted, listed] = [false, null];
  const paint = (cell, continues) => move(() => {
    const label = brush();
    if (!labels().includes(label)) board.labels = [...board.labels, label];
    regions[cell] = labels().indexOf(label);
  }, continues);
  return {
    help: `Choose a region, then click or drag to paint. Or type a region’s ${board.labels ? "letter" : "number"} in a cell.`,
    palette: [brushes, starChoice || ""],
    dragsByTouch: true,
    draw() {
      if (listed !== String(labels())) brushes.replaceChildren(...choices().map(button));
      listed = String(labels());
      for (const choice of brushes.children) choice.ariaPressed = choice.dataset.brush === brush();
      if (!board.labels) byId("table").querySelectorAll(".cell").forEach((element, cell) => tint(element, regions[cell]));
    },
    press: (cell) => (painted = paint(cell, false)),
    drag: (cell) => (painted = paint(cell, painted) || painted),
    key(cell, key) {
      const label = [key, key.toUpperCase()].find((typed) => (typed === "." ? choices() : labels()).includes(typed));
      if (!label) return false;
      update({ brush: label });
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
  const { game, editing, tool } = desk.state;
  if (hasQueens(game.board)) return editing ? paintRegions(desk) : markQueens(desk);
  if (!editing || tool.name === "digits") return writeDigits(desk);
  return tool.name === "regions" ? paintRegions(desk) : drawClues(desk);
}
