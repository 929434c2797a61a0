// Plays recorded searches side by side. It needs no server, so an exported file uses it too.

import { html, icon } from "./dom.js";
import { isTabbing, onKeys } from "./keys.js";
import { Pane } from "./pane.js";

const speeds = [1, 2, 4, 8, 30, 120, 1000];
const fewVariables = 16; // the graph of more would not fit a pane
const isSolution = (step) => step.kind === "found";
const isDecision = (step) => step.kind === "decided" || isSolution(step);

export class Viewer {
  panes = [];
  #timer = 0;
  #board = null;

  /** decide(candidates, paneIndex), if given, lets the user make decisions. Each pane may have its own controls. */
  constructor(view, decide, controls = []) {
    Object.assign(this, { decide, controls });
    const actions = {};
    onKeys(view, (key, event) => {
      // A board has the arrows only once Tab has led to it, and never the space bar.
      const board = this.panes.find((pane) => pane.view.hasFocus)?.view;
      if (key !== " " && (isTabbing() || !key.startsWith("arrow")) && board?.takeKey(event)) return true;
      actions[key]?.();
      return key in actions;
    });
    const button = (id, key, title, action, ...content) => {
      actions[key] = action;
      return html("button", { id, title, "aria-label": title, click: action }, content);
    };
    const jump = (direction, test) => () => this.#jump(direction, test);
    const shown = (step) => this.#shown(step);
    this.toggle = button("run", " ", "Play or pause (space)", () => (this.#timer ? this.pause() : this.play()), icon("play"));
    this.toggle.classList.add("primary");
    this.speed = html("select", { id: "speed" }, speeds.map((n) => html("option", { value: n, selected: n === 4 }, `${n} ${n > 1 ? "steps" : "step"}/s`)));
    this.everyArc = html("input", { type: "checkbox", id: "every-arc" });
    this.asGraph = html("input", { type: "checkbox", id: "as-graph", change: () => this.#layOut(this.panes.map(({ trace }) => trace), this.panes.map(({ replay }) => replay.at)) });
    this.stage = html("div", { class: "panes" });
    this.element = html("div", { class: "viewer" },
      html("div", { class: "transport", role: "group", "aria-label": "Move through the search" },
        html("div", { class: "group" },
          button("rewind", "home", "Back to the start (Home)", jump(-1, () => false), icon("start")),
          button("back", "arrowleft", "Step back (←)", jump(-1, shown), icon("back")),
          this.toggle,
          button("forward", "arrowright", "Step forward (→)", jump(1, shown), icon("forward"))),
        html("div", { class: "group" },
          button("next-decision", "d", "Next decision (D)", jump(1, isDecision), "Next decision"),
          button("next-solution", "s", "Next solution (S)", jump(1, isSolution), "Next solution"),
          button("finish", "end", "End (End)", jump(1, () => false), "End"))),
      html("label", {}, "Speed", this.speed),
      html("label", {}, this.everyArc, "Stop at every arc revised"),
      this.stage,
      html("p", { class: "legend" },
        html("span", { class: "key candidate" }, "still possible"), html("span", { class: "key struck" }, "just removed"),
        html("span", { class: "key cause" }, "the cause"), html("span", { class: "key failure" }, "dead end"),
        html("span", { class: "key found" }, "solution"),
        decide && html("span", {}, "Click a square or a value to decide yourself."), html("label", {}, this.asGraph, "Constraint graph")));
  }

  show(board, traces) {
    const hasChoice = Boolean(board.spots && board.domains);
    if (!hasChoice || board.text !== this.#board?.text) this.asGraph.checked = !hasChoice || board.size <= fewVariables;
    this.asGraph.parentElement.hidden = !hasChoice;
    this.#board = board;
    this.#layOut(traces, []);
  }

  #layOut(traces, steps) {
    const board = this.asGraph.checked ? this.#board : { ...this.#board, spots: undefined };
    this.pause();
    const moved = () => {
      this.pause();
      this.#draw();
    };
    const { activeElement } = document;
    this.panes = traces.map((trace, i) =>
      new Pane(board, trace, { moved, controls: this.controls[i], decide: this.decide && ((choices) => this.decide(choices, i)) }));
    steps.forEach((step, i) => this.panes[i].replay.seek(step));
    this.stage.replaceChildren(...this.panes.map((pane) => pane.element));
    if (this.stage.contains(activeElement)) activeElement.focus({ preventScroll: true }); // a control that has moved to a new pane
    this.#draw();
  }

  /** Goes to the user's last decision, and plays what follows from it. */
  follow() {
    const stops = this.panes.map(({ replay, trace }) => {
      replay.seek(trace.resume);
      const next = replay.find(1, (step) => step.kind === "decided" || step.kind === "backtracked");
      return Math.max(replay.at, replay.steps[next].kind === "end" ? next : next - 1);
    });
    this.#draw();
    this.#playTo(stops);
  }

  #shown(step) {
    return this.everyArc.checked || step.kind !== "revised";
  }

  #draw() {
    for (const pane of this.panes) pane.draw();
  }

  #jump(direction, test) {
    this.pause();
    for (const { replay } of this.panes) replay.seek(replay.find(direction, test));
    this.#draw();
  }

  play() {
    if (this.panes.every(({ replay }) => replay.ended)) this.#jump(-1, () => false);
    this.#playTo(this.panes.map(({ replay }) => replay.steps.length - 1));
  }

  #playTo(stops) {
    const tick = (steps) => {
      this.panes.forEach(({ replay }, i) => {
        for (let n = 0; n < steps; n++) replay.seek(Math.min(stops[i], replay.find(1, (step) => this.#shown(step))));
      });
      this.#draw();
      if (this.panes.every(({ replay }, i) => replay.at >= stops[i])) this.pause();
      else schedule();
    };
    // Past 30 steps a second, several go by in each frame.
    const schedule = () => {
      const steps = Math.ceil(this.speed.value / 30);
      this.#setTimer(setTimeout(tick, (1000 * steps) / this.speed.value, steps));
    };
    schedule();
  }

  pause() {
    this.#setTimer(0);
  }

  #setTimer(timer) {
    clearTimeout(this.#timer);
    const changed = !timer !== !this.#timer;
    this.#timer = timer;
    if (!changed) return;
    this.toggle.replaceChildren(icon(timer ? "pause" : "play"));
    this.element.classList.toggle("running", timer !== 0);
    // A screen reader would fall far behind a running search.
    for (const pane of this.panes) pane.story.setAttribute("aria-live", timer ? "off" : "polite");
  }
}
