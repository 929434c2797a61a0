// How a graph or a model looks: a card for each vertex or variable, with its values. A constraint on three
// or more variables is a hub, joined to each. A board without spots has rows and grids instead, and no lines.
// Text never shrinks below a size that can be read: a large board scrolls.

import { tint, valueName } from "./cells.js";
import { html, svg } from "./dom.js";
import { asGraph, asTables } from "./layout.js";

const namedHues = { red: 25, orange: 60, yellow: 100, green: 145, cyan: 195, blue: 250, purple: 300, violet: 300, pink: 345 };

export class Graph {
  #focus = -1;

  constructor(board, cells) {
    const { size: [width, height], cards, markers, links } = board.spots ? asGraph(board) : asTables(board);
    const lastAxes = board.arrays?.[0].axes.slice(1) ?? [];
    Object.assign(this, { board, cells, cards, down: lastAxes.at(-1)?.length ?? 1 });
    cells.forEach((element, cell) => this.#fitCard(element, cell));
    const texts = markers.map(({ kind, label, title }) => html("span", { class: `marker ${kind}`, title }, label));
    const at = [...cards, ...markers].map((part) => part.at);
    [...cells, ...texts].forEach((element, i) => {
      [element.style.left, element.style.top] = [`${(100 * at[i][0]) / width}%`, `${(100 * at[i][1]) / height}%`];
      element.addEventListener("pointerenter", () => this.#light((ends) => ends.includes(i)));
      element.addEventListener("pointerleave", () => this.#light(() => false));
    });
    this.links = links.map((ends) => ({ ends, line: svg("path", { class: "edge", d: `M${at[ends[0]]}L${at[ends[1]]}` }) }));
    const lines = svg("svg", { class: "lines", viewBox: `0 0 ${width} ${height}`, "aria-hidden": "true" }, this.links.map(({ line }) => line));
    this.field = html("div", { class: "cells" }, lines, texts, html("div", { role: "row" }, cells));
    this.element = html("div", { class: `board graph${width > 26 ? " wide" : ""}${board.spots ? "" : " tables"}` }, this.field);
    this.element.style.setProperty("--width", width);
    this.element.style.setProperty("--height", height);
  }

  #fitCard(element, cell) {
    const { name, size, across, isUpright } = this.cards[cell];
    [element.style.width, element.style.height] = size.map((ems) => `${ems}em`);
    element.style.setProperty("--across", across);
    element.title = this.board.names?.[cell] ?? "";
    if (name === undefined) element.classList.add("nameless", isUpright ? "upright" : "square");
    else element.append(html("span", { class: "corner", "aria-hidden": "true" }, name));
  }

  #light(test) {
    for (const { ends, line } of this.links) line.classList.toggle("lit", test(ends));
  }

  /** Lights the edges between the cells that a step is about, and keeps those in view. */
  draw(looks) {
    const { cells, element, board } = this;
    const involved = (cell) => ["focus", "dead", "because"].some((flag) => looks[cell].flags[flag]);
    const party = [...cells.keys()].filter(involved);
    const active = (end) => (end < cells.length ? involved(end) : party.length > 1 && party.every((cell) => board.hubs[end - cells.length].cells.includes(cell)));
    this.#light((ends) => ends.every(active));
    const focus = looks.findIndex(({ flags }) => flags.focus || flags.dead);
    if (focus < 0 || focus === this.#focus) return;
    this.#focus = focus;
    const [card, frame] = [cells[focus].getBoundingClientRect(), element.getBoundingClientRect()];
    const beyond = (low, high) => Math.min(0, card[low] - frame[low] - 20) + Math.max(0, card[high] - frame[high] + 20);
    element.scrollBy(beyond("left", "right"), beyond("top", "bottom"));
  }

  content(cell, { value, candidates, struck }) {
    const { board } = this;
    const { labels, isUpright } = this.cards[cell];
    const chip = (tag, v) => {
      const name = valueName(board, cell, v);
      const element = html(tag, { "data-value": v, title: name !== labels[v - 1] && name }, labels[v - 1]);
      if (tag === "s") return element;
      if (!board.domains) return tint(element, v - 1);
      return Object.hasOwn(namedHues, name.toLowerCase()) ? tint(element, 0, namedHues[name.toLowerCase()]) : element;
    };
    if (value && !isUpright) return [chip("b", value)];
    const small = (v) => {
      if (v === value) return chip("b", v);
      return struck.includes(v) ? chip("s", v) : candidates.includes(v) ? chip("i", v) : html("span");
    };
    return [html("span", { class: "candidates" }, labels.map((_, i) => small(i + 1)))];
  }
}
