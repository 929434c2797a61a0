// The tool that draws and erases clues: it turns the pointer and keys into the hand's gestures, and shows what is in hand.

import { html, range, svg } from "./dom.js";
import { Hand, valueName } from "./hand.js";
import { cellAt, distance, middleOf, squareAt } from "./shapes.js";

// A drag enters a square only away from its corners, so that it can pass through one to the square beyond.
const isWellInside = (point) => point.reduce((sum, n) => sum + Math.abs(n - Math.floor(n) - 0.5), 0) < 0.55;

/** Adds to a trail the squares between two points. Going back takes a square off. */
function lengthen(trail, from, to) {
  const steps = Math.ceil(10 * distance(from, to));
  for (const point of range(steps).map((i) => from.map((n, axis) => n + ((to[axis] - n) * (i + 1)) / steps)).filter(isWellInside)) {
    const square = squareAt(point);
    if (String(square) === String(trail.at(-2))) trail.pop();
    else if (String(square) !== String(trail.at(-1))) trail.push(square);
  }
}

/** Calls moved(trail) while a pointer is down on a board, and then lifted(trail, the point where it went down). */
function follow(view, moved, lifted) {
  const { element, board: { size }, shape: { field } } = view;
  const pointOf = ({ clientX, clientY }) => {
    const { x, y, width } = field.getBoundingClientRect();
    return [clientX - x, clientY - y].map((n) => (n * size) / width);
  };
  let stroke = null;
  const on = (type, action) => element.addEventListener(type, (event) => event.isPrimary && (stroke || type === "pointerdown") && action(event));
  on("pointerdown", (event) => {
    if (event.button !== 0) return;
    const start = pointOf(event);
    stroke = { start, last: start, trail: [squareAt(start)] };
    element.setPointerCapture(event.pointerId);
  });
  on("pointermove", (event) => {
    const point = pointOf(event);
    lengthen(stroke.trail, stroke.last, point);
    stroke.last = point;
    moved(stroke.trail);
  });
  for (const type of ["pointerup", "pointercancel"]) {
    on(type, () => {
      const { trail, start } = stroke;
      stroke = null;
      moved([]);
      if (type === "pointerup") lifted(trail, start);
    });
  }
  element.classList.add("penned");
}

const middles = (squares) => squares.map((square) => square.map((n) => n + 0.5));
const line = (points) => points.length > 1 && svg("polyline", { points: points.join(" ") });
const ring = ([cx, cy], r, kind) => svg("circle", { cx, cy, r, class: kind });

function sketchOf(size, shape, { cells, isOpen }) {
  const points = cells.filter((cell) => cell >= 0).map((cell) => middleOf(size, cell));
  return [
    ...points.map(([x, y]) => svg("rect", { x: x - 0.5, y: y - 0.5, width: 1, height: 1 })),
    shape.isOrdered && line(points),
    shape.spot && !isOpen ? ring(shape.spot(size, cells), shape.isOutside ? 0.46 : 0.33) : shape.isCopied && ring(points[0], 0.33),
  ];
}

function freePlacesOutside({ board: { size, figures = [] } }, shape) {
  const isFree = (point) => !figures.some(({ text, x = 0, y = 0 }) => text && distance([x, y], point) < 0.1);
  const points = range((size + 2) ** 2).map((i) => middleOf(size + 2, i).map((n) => n - 1));
  return points.filter((point) => shape.near(size, point).length && isFree(point)).map((point) => ring(point, 0.05, "place"));
}

function numberPad(hand, inTurn) {
  const type = (edit) => inTurn(() => hand.type(edit));
  const append = (key) => type((text, isTyped) => (isTyped ? text : "") + key);
  const field = html("input", { type: "text", id: "clue-number", inputmode: "numeric", autocomplete: "off", input: ({ target: { value } }) => type(() => value) });
  const keys = [..."1234567890", ...(hand.needsCommas ? [","] : [])];
  const buttons = [
    ...keys.map((key) => html("button", { click: () => append(key) }, key)),
    html("button", { "aria-label": "Take back a digit", click: () => type((text) => text.slice(0, -1)) }, "⌫"),
  ];
  field.placeholder = hand.rule.usual?.[0] || "";
  return { field, append, keys, buttons, label: html("label", {}, valueName(hand.rule), field) };
}

export function drawClues(desk) {
  const { state, reviser } = desk;
  const hand = new Hand(desk, state.tool.rule);
  const { size } = state.game.board;
  const { rule, shape } = hand;
  const inTurn = (action) => reviser.inTurn(action);
  const pad = rule?.values && numberPad(hand, inTurn);
  const action = (id, title, click) => html("button", { id, class: "wide", title, click: () => inTurn(click) }, title.split(" ")[0]);
  const actions = rule ? [action("clue-done", "Done with this clue (Esc)", () => hand.release()), action("clue-delete", "Delete this clue (Delete)", () => hand.discard())] : [];
  const [places, held, trail] = [svg("g"), svg("g"), svg("g")];
  const tapCell = (cell) => hand.tap(middleOf(size, cell), false);
  pad?.field.addEventListener("keydown", ({ key }) => (key === "Enter" || key === "Escape") && actions[0].click());
  return {
    help: rule ? `${rule.sentence ?? ""} ${shape.help}` : "Tap a clue or a given to remove it.",
    palette: [pad && html("div", { class: "keypad" }, pad.buttons), pad?.label, ...actions].filter(Boolean),
    margin: shape?.isOutside ? 1 : 0,
    attach(view) {
      view.shape.field.append(svg("svg", { class: "sketch", viewBox: `0 0 ${size} ${size}`, "aria-hidden": "true" }, places, held, trail));
      follow(view, (squares) => trail.replaceChildren(line(middles(squares)) || ""), (squares, start) => {
        view.moveCursor(Math.max(0, cellAt(size, squares.at(-1).map((n) => Math.max(0, Math.min(n, size - 1))))));
        if (!shape) inTurn(() => hand.erase(start, true, ...middles(squares.slice(1))));
        else inTurn(() => (squares.length > 1 ? hand.trace(squares) : hand.tap(start, true)));
      });
    },
    draw() {
      const own = rule && state.held?.rule === rule.name ? state.held : null; // the last tool may still be at work
      if (shape?.isOutside) places.replaceChildren(...freePlacesOutside(state.game, shape));
      held.replaceChildren(...(own ? sketchOf(size, shape, own).filter(Boolean) : []));
      held.dataset.tone = state.remark.tone ?? "";
      for (const control of [...actions, ...(pad ? [pad.field, ...pad.buttons] : [])]) control.disabled = !own;
      if (pad && document.activeElement !== pad.field) pad.field.value = own?.text ?? "";
    },
    press(cell, _, event) {
      if (event.type === "keydown") inTurn(() => (state.held && !state.held.isOpen ? hand.release() : tapCell(cell)));
    },
    step: (from, to, { shiftKey }) => inTurn(async () => {
      const [isOpen, draws] = [state.held?.isOpen, shiftKey && rule];
      if (draws && !isOpen) await hand.begin(from);
      if (draws) await (shape.isEach ? hand.begin(to) : tapCell(to));
      else if (state.held && !isOpen) hand.release();
    }),
    key(cell, key) {
      const erase = () => (state.held ? hand.discard() : hand.erase(middleOf(size, cell), false));
      if (pad?.keys?.includes(key)) pad.append(key);
      else if (key === "Escape") inTurn(() => hand.release());
      else if (key === "Delete") inTurn(erase);
      else if (key === "Backspace") inTurn(() => (state.held?.text || state.held?.isTyped ? hand.type((text) => text.slice(0, -1)) : erase()));
      else return false;
      return true;
    },
  };
}
