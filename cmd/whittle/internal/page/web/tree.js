// Draws the search tree as far as it has grown. It is a canvas, since a tree may have tens of thousands of nodes.

import { html, number } from "./dom.js";

const margin = 12;

export class TreeView {
  #replay = null;
  #drawn = [];

  /** label(node) is the text in a node that has room; seek(step) hears of a click on one. */
  constructor(label, seek) {
    this.label = label;
    this.element = html("canvas", { class: "tree", role: "img", click: (event) => this.#click(event, seek) });
    const redraw = () => this.#replay && this.draw(this.#replay);
    new ResizeObserver(redraw).observe(this.element);
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", redraw);
  }

  #click({ offsetX, offsetY }, seek) {
    const distance = (node) => Math.hypot(node.x - offsetX, node.y - offsetY);
    const nearest = this.#drawn.reduce((a, b) => (distance(b) < distance(a) ? b : a), this.#drawn[0]);
    if (nearest && distance(nearest) < 2 * margin) seek(nearest.born);
  }

  // Leaves are spread evenly, and a parent sits over the middle of its children. Returns the room for a node.
  #layOut(nodes, width, height) {
    const isLeaf = (i) => nodes[i + 1]?.parent !== nodes[i];
    const leaves = nodes.filter((_, i) => isLeaf(i)).length;
    const across = Math.min(36, (width - 2 * margin) / leaves);
    const down = Math.min(36, (height - 2 * margin) / nodes.reduce((most, node) => Math.max(most, node.depth), 1));
    for (const node of nodes) node.right = null;
    let x = width / 2 + (across * (leaves + 1)) / 2;
    for (let i = nodes.length - 1; i >= 0; i--) {
      const node = nodes[i];
      node.x = isLeaf(i) ? (x -= across) : (nodes[i + 1].x + node.right) / 2;
      node.y = margin + node.depth * down;
      if (node.parent) node.parent.right ??= node.x;
    }
    return Math.min(across, down);
  }

  draw(replay) {
    this.#replay = replay;
    const canvas = this.element;
    const { clientWidth: width, clientHeight: height } = canvas;
    const nodes = (this.#drawn = replay.nodes.filter((node) => node.born <= replay.at));
    const { path } = replay;
    const ending = (kind) => nodes.filter(({ end }) => end?.kind === kind && end.at <= replay.at);
    const [decisions, failures, solutions] = [nodes.filter((node) => node.isDecision), ending("failed"), ending("found")];
    canvas.ariaLabel = `Search tree: ${number(decisions.length)} nodes, ${number(failures.length)} dead ends, `
      + `${number(solutions.length)} solutions, now at depth ${path.length - 1}`;
    if (!width) return;
    [canvas.width, canvas.height] = [width * devicePixelRatio, height * devicePixelRatio];
    const pen = canvas.getContext("2d");
    pen.scale(devicePixelRatio, devicePixelRatio);
    const style = getComputedStyle(canvas);
    const colour = (name) => style.getPropertyValue(`--${name}`);
    const radius = Math.max(1, Math.min(9, this.#layOut(nodes, width, height) * 0.42));

    const branches = (list, name, lineWidth) => {
      Object.assign(pen, { strokeStyle: colour(name), lineWidth }).beginPath();
      for (const { x, y, parent } of list.slice(1)) {
        pen.moveTo(parent.x, parent.y);
        pen.lineTo(x, y);
      }
      pen.stroke();
    };
    // Shapes differ as well as colours: a dead end is a square and a solution a diamond.
    const dots = (list, name, r, shape) => {
      pen.fillStyle = colour(name);
      for (const { x, y } of list) {
        pen.beginPath();
        if (shape === "square") pen.rect(x - 0.85 * r, y - 0.85 * r, 1.7 * r, 1.7 * r);
        else if (shape === "diamond") [[-1, 0], [0, -1], [1, 0], [0, 1]].forEach(([dx, dy]) => pen.lineTo(x + 1.3 * r * dx, y + 1.3 * r * dy));
        else pen.arc(x, y, r, 0, 2 * Math.PI);
        pen.fill();
      }
    };
    const open = (list) => list.filter(({ end }) => !end || end.at > replay.at);
    branches(nodes, "faint", radius > 2 ? 1 : 0.5);
    branches(path, "accent", 2);
    dots(open(nodes), "muted", radius);
    dots(failures, "bad", radius, "square");
    dots(open(path), "accent", Math.max(radius, 2.5));
    dots(solutions, "good", Math.max(radius, 4), "diamond");
    if (radius < 6) return;
    Object.assign(pen, { fillStyle: colour("card"), font: `600 ${1.25 * radius}px ${style.fontFamily}`, textAlign: "center", textBaseline: "middle" });
    for (const node of nodes.slice(1)) pen.fillText(this.label(node), node.x, node.y + 0.5, 1.8 * radius);
  }
}
