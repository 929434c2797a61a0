// One algorithm at work: its board, what it just did, its queue, its tree and its counts.

import { BoardView } from "./board.js";
import { candidate, cellName, cellOf, hasQueens, isGraph, valueName, valueOf } from "./cells.js";
import { html, number, range } from "./dom.js";
import { looseCells, tableOf } from "./layout.js";
import { initials } from "./names.js";
import { Replay } from "./replay.js";
import { TreeView } from "./tree.js";

const counted = ["nodes", "checks", "failures", "solutions"];
const arcsShown = 9;
const headings = {
  start: "Start", decided: "Decision", revised: "Revise an arc", removed: "Removed", queued: "Queue",
  failed: "Dead end", backtracked: "Backtrack", found: "Solution", deferred: "Not yet", end: "End",
};

function solutionAsText(board, values) {
  const name = (cell) => valueName(board, cell, values.get(cell));
  const table = ({ corner, columns, rows }) => html("table", {},
    html("tr", {}, [corner, ...columns].map((label) => html("th", {}, label))),
    rows.map(({ label, cells }) => html("tr", {}, html("th", {}, label), cells.map((cell) => html("td", {}, name(cell))))));
  const item = (cell) => html("li", {}, `${board.names?.[cell] ?? `v${cell + 1}`} = ${name(cell)}`);
  const arrays = (board.arrays ?? []).filter(({ axes }) => axes.length > 1 || axes[0].every((label) => label.length < 4)); // long labels need a list
  return [...arrays.map(tableOf).map(table), html("ul", {}, looseCells({ ...board, arrays }).map(item))];
}

function whyRuledOut({ steps, at }, id) {
  const removal = steps.findLastIndex(({ remove }, i) => i <= at && remove?.includes(id));
  return removal < 0 ? "The puzzle itself rules that out." : `That was ruled out at step ${number(removal)}: ${steps[removal].text}`;
}

export class Pane {
  #shownSolution = null;
  #initials = new Map(); // by a list of names

  /**
   * decide(candidates), if given, hears of the decisions that the user wants; moved() of a jump in this pane alone.
   * Any controls stand in the title's place.
   */
  constructor(board, trace, { decide, moved, controls }) {
    Object.assign(this, { board, trace, decide, replay: new Replay(board, trace) });
    const jump = (step) => {
      this.replay.seek(step);
      moved();
    };
    this.view = new BoardView(board, `The board under ${trace.title}`, {
      press: (cell, value) => this.#press(cell, hasQueens(board) ? 1 : value),
      key: (cell, key) => /^[1-9]$/.test(key) && !board.domains && Number(key) <= board.values && board.values < 10 && (this.#press(cell, Number(key)), true),
    });
    this.tree = new TreeView((node) => this.#nodeLabel(node), jump);
    this.counts = counted.map((name) => html("dd", { "data-count": name }));
    this.kind = html("h4");
    this.text = html("p", { class: "why" });
    this.story = html("div", { class: "story", "aria-live": "polite" }, this.kind, this.text);
    this.chooser = html("div", { class: "chooser" });
    this.queueLength = html("span");
    this.queue = html("ol", { class: "queue" });
    this.solution = html("div", { class: "solution" });
    this.position = html("output");
    this.slider = html("input", {
      type: "range", max: trace.steps.length - 1, "aria-label": `Step of ${trace.title}`, input: () => jump(this.slider.valueAsNumber),
    });
    this.element = html("section", { class: "pane card", "aria-label": trace.title },
      html("header", {}, html("h3", { class: controls && "unseen" }, trace.title), controls,
        html("dl", { class: "counts" }, counted.map((name, i) =>
          html("div", { hidden: name === "checks" && !trace.checked }, html("dt", {}, name), this.counts[i])))),
      html("div", { class: "stage" }, this.view.element, this.chooser),
      html("div", { class: "side" }, this.story,
        trace.arcs && html("div", {}, html("h4", {}, "AC-3 queue", this.queueLength), this.queue),
        html("div", { class: "last" }, html("h4", {}, "Last solution"), this.solution)),
      html("footer", {}, html("h4", {}, "Search tree"), this.tree.element, html("div", { class: "scrub" }, this.slider, this.position)),
      trace.remark && html("p", { class: "status remark", "data-tone": trace.cut && "warn" }, trace.remark));
  }

  #nodeLabel({ choice }) {
    if (choice === undefined) return "";
    const { board } = this;
    const cell = cellOf(board, choice);
    const names = board.labels ?? board.domains?.[cell];
    if (!names) return hasQueens(board) ? (cell % board.size) + 1 : valueOf(board, choice);
    if (!this.#initials.has(names)) this.#initials.set(names, initials(names));
    return this.#initials.get(names)[board.labels ? board.regions[cell] : valueOf(board, choice) - 1];
  }

  #valuesIn(cell, set) {
    return range(this.board.values).map((i) => i + 1).filter((value) => set[candidate(this.board, cell, value)]);
  }

  #press(cell, value) {
    const { board } = this;
    if (!this.decide) return;
    const { choices, replay } = this.replay.standing();
    const place = cellName(board, cell);
    if (this.#valuesIn(cell, replay.placed).length) return this.chooser.replaceChildren(`There is nothing left to decide in ${place}.`);
    const left = this.#valuesIn(cell, replay.possible);
    if (left.includes(value)) return this.decide([...choices, candidate(board, cell, value)]);
    const choose = (v) => html("button", { "aria-label": `Try ${valueName(board, cell, v)} in ${place}`, click: () => this.#press(cell, v) }, valueName(board, cell, v));
    const refusal = value ? whyRuledOut(replay, candidate(board, cell, value)) : `There is nothing left to try in ${place}.`;
    this.chooser.replaceChildren(value || !left.length ? refusal : "Try:", ...(value ? [] : left.map(choose)));
  }

  draw() {
    const { step, at, steps } = this.replay;
    this.#drawBoard(step);
    counted.forEach((name, i) => (this.counts[i].textContent = number(step[name] ?? 0)));
    this.story.dataset.kind = step.kind;
    this.kind.textContent = headings[step.kind];
    this.text.textContent = step.text;
    this.chooser.replaceChildren();
    this.slider.value = at;
    const total = number(steps.length - 2); // the start and the end are not steps
    this.position.textContent = `${this.replay.ended ? `after ${total} steps` : `step ${number(at)} of ${total}`}${this.trace.cut ? ", cut short" : ""}`;
    if (this.trace.arcs) this.#drawQueue(step, steps[at - 1]?.tail ?? 0);
    this.#drawSolution();
    this.tree.draw(this.replay);
  }

  #drawBoard({ kind, remove = [], focus = [], because = [] }) {
    const { board, replay } = this;
    const struck = new Uint8Array(replay.possible.length);
    if (kind !== "decided") for (const id of remove) struck[id] = 1;
    const [inFocus, inCause] = [new Set(focus), new Set(because)];
    this.view.draw((cell) => ({
      value: this.#valuesIn(cell, replay.placed)[0],
      candidates: this.#valuesIn(cell, replay.possible),
      struck: this.#valuesIn(cell, struck),
      crossed: board.marks?.[cell] < 0,
      flags: {
        given: board.givens?.[cell] > 0,
        out: hasQueens(board) && !replay.possible[cell] && !replay.placed[cell],
        focus: inFocus.has(cell) && kind !== "failed",
        dead: kind === "failed" && inFocus.has(cell),
        because: inCause.has(cell),
        solved: kind === "found",
      },
    }));
  }

  // The queue is first in, first out, so at any step it is a stretch of all the arcs ever queued.
  #drawQueue({ kind, head = 0, tail = 0 }, oldTail) {
    const { arcs, ends } = this.trace;
    const arc = (i) => html("li", { class: i < head ? "current" : i >= oldTail && "new" }, `${ends[arcs[i][0]]}→`, html("wbr"), ends[arcs[i][1]]);
    const length = tail - head;
    const items = length <= arcsShown
      ? range(length).map((i) => arc(head + i))
      : [...range(arcsShown - 3).map((i) => arc(head + i)), html("li", { class: "more" }, "…"), ...range(3).map((i) => arc(tail - 3 + i))];
    if (head && (kind === "revised" || kind === "removed")) items.unshift(arc(head - 1));
    this.queueLength.textContent = length ? ` · ${number(length)} ${length > 1 ? "arcs" : "arc"}` : " · empty";
    this.queue.replaceChildren(...items);
  }

  #drawSolution() {
    const { board, replay: { solution } } = this;
    if (solution === this.#shownSolution) return;
    this.#shownSolution = solution;
    if (!solution) return this.solution.replaceChildren("None yet");
    const values = new Map(solution.map((id) => [cellOf(board, id), valueOf(board, id)]));
    if (isGraph(board)) return this.solution.replaceChildren(...solutionAsText(board, values));
    const picture = new BoardView(board, "Last solution");
    picture.draw((cell) => ({ value: values.get(cell), flags: { given: board.givens?.[cell] > 0 } }));
    this.solution.replaceChildren(picture.element);
  }
}
