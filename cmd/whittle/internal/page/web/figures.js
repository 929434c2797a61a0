// Draws a variant's lines, dots and numbers, from the shapes that the server sends. A cell is one unit wide.

import { svg } from "./dom.js";

// The paper may be dark.
const colour = (name) => (name === "white" ? "var(--card)" : name ?? "none");

function figure({ path, fill, stroke, width, dashed, text, x = 0, y = 0, height }) {
  // Browsers will not set text as small as a cell's unit, so it is scaled down.
  const element = path
    ? svg("path", { d: path, "stroke-width": width, "stroke-dasharray": dashed && "0.05 0.075" })
    : svg("text", { transform: `translate(${x} ${y + 0.35 * height}) scale(${height / 100})` }, text);
  Object.assign(element.style, { fill: colour(fill), stroke: colour(stroke) });
  return element;
}

/** The figures that go behind the grid's walls, or those in front. */
export const figureLayer = ({ size, figures = [] }, front) =>
  svg("svg", { class: `figures ${front ? "front" : "back"}`, viewBox: `0 0 ${size} ${size}`, "aria-hidden": "true" },
    figures.filter((f) => Boolean(f.front) === front).map(figure));

/** The share of a board's width that one side's figures need outside the grid. */
export function marginOf({ size, figures = [] }, least) {
  const margin = figures.reduce((widest, f) => Math.max(widest, f.margin ?? 0), least);
  return margin / (size + 2 * margin);
}
