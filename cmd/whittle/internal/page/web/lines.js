// Draws what lies between a grid's cells: region walls, cages and diagonals.

import { range, svg } from "./dom.js";

const sides = [[0, -1], [1, 0], [0, 1], [-1, 0]];

/** The path around some cells, set in from their edge. */
function outline(size, cells, inset) {
  const members = new Set(cells);
  const inside = (x, y) => x >= 0 && x < size && members.has(y * size + x);
  let path = "";
  for (const cell of cells) {
    const [x, y] = [cell % size, Math.floor(cell / size)];
    for (const [dx, dy] of sides) {
      if (inside(x + dx, y + dy)) continue;
      // Each end stops short at an outer corner, and runs over at an inner one.
      const ends = [[dy, -dx], [-dy, dx]].map(([ex, ey]) => {
        const reach = !inside(x + ex, y + ey) ? -inset : inside(x + ex + dx, y + ey + dy) ? inset : 0;
        return [x + 0.5 + dx * (0.5 - inset) + ex * (0.5 + reach), y + 0.5 + dy * (0.5 - inset) + ey * (0.5 + reach)];
      });
      path += `M${ends[0]}L${ends[1]}`;
    }
  }
  return path;
}

export function gridLines({ size, regions = [], cages = [], rules = "", givens }) {
  const cellsOf = (region) => range(regions.length).filter((cell) => regions[cell] === region);
  const walls = [...new Set(regions)].map((region) => outline(size, cellsOf(region), 0));
  return svg("svg", { class: "lines", viewBox: `0 0 ${size} ${size}`, "aria-hidden": "true" },
    Boolean(givens) && rules.includes("diagonal") && svg("path", { class: "diagonal", d: `M0,0L${size},${size}M${size},0L0,${size}` }),
    cages.map(({ cells }) => svg("path", { class: "cage", d: outline(size, cells, 0.07) })),
    svg("path", { class: "wall", d: `M0,0H${size}V${size}H0Z${walls.join("")}` }));
}
