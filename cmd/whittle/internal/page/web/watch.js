// The Watch view: chooses what to search and how, and has the solver record it.
//
// Its state is the search on show. A change becomes the state only once the solver has recorded it,
// and the controls and the address are set from the state, so a refusal leaves them all as they were.

import { queryFor, readAddress, writeAddress } from "./address.js";
import { Line, onReturn } from "./api.js";
import { byId, say, showFieldsFor } from "./dom.js";
import { Editor } from "./editor.js";
import { MethodControls, parseMethod } from "./method.js";
import { SetterNotes } from "./setter.js";
import { Source } from "./source.js";
import { Viewer } from "./viewer.js";

const sides = ["left", "right"];

export class Watch {
  // The origin is what came with the board: {sample} or {typed} for the editor, and {link} for a link's query.
  #state = { board: null, origin: {}, left: ["forward", "input", "min"], right: ["mac", "input", "min"], choices: [] };
  #wanted = null; // the next state, while it is being recorded
  #unopened = null; // a link's query, while its model has a mistake
  #noted = null; // the board whose setter's notes are shown
  #lines = sides.map(() => new Line());

  constructor() {
    this.form = byId("watch-setup");
    this.fields = this.form.elements;
    this.controls = sides.map((side) => new MethodControls(side, (method) => this.#change({ [side]: method })));
    this.viewer = new Viewer(byId("watch"), (choices, pane) => this.#decide(choices, pane), this.controls.map(({ elements }) => elements));
    byId("bench").append(Object.assign(this.viewer.element, { hidden: true }));
    this.source = new Source(byId("watch"), this.fields.problem, { open: (board, origin) => this.#open(board, origin), refuse: (text) => this.#refuse(text) });
    this.editor = new Editor(this.source);
    this.setter = new SetterNotes(byId("watch-setter"), (decoration) => this.#open({ ...this.#noted, remarks: { ...this.#noted.remarks, decoration } }));
    this.form.addEventListener("submit", (event) => event.preventDefault());
    this.form.addEventListener("change", ({ target }) => this.#edit(target));
    byId("undo-decision").addEventListener("click", () => this.#decide(this.#state.choices.slice(0, -1)));
    onReturn(() => this.#state.board || this.follow(byId("watch").hidden ? new URLSearchParams() : readAddress().query));
  }

  /** Shows what an address holds. If it holds no puzzle, the view keeps its own. */
  follow(link) {
    const isEmpty = !link.has("problem") && !link.has("board");
    if (this.#state.board && (isEmpty || String(link) === String(new URLSearchParams(this.#query)))) return this.#draw({});
    if (link.get("problem") !== "model" || !link.has("text")) return this.source.follow(link, { link, sample: link.has("board") ? undefined : "" });
    this.#unopened = link;
    this.fields.problem.value = "model";
    showFieldsFor(byId("watch"), "model");
    return this.editor.follow(link.get("text"), { link });
  }

  get #query() {
    const { board, left, right, choices } = this.#state;
    return { ...queryFor(board), ...(choices.length ? { place: choices } : {}), left, right };
  }

  #edit(field) {
    const { name, value, min, max, valueAsNumber } = field;
    if (!field.checkValidity()) this.#refuse(`The page takes ${field.dataset.noun} from ${min} to ${max}.`);
    else if (name === "problem") this.source.sample({}, value === "model" ? { sample: "" } : {});
    else if (name === "size") this.source.sample({ size: valueAsNumber });
    else if (name === "colors") this.#open({ ...(this.#wanted ?? this.#state).board, values: valueAsNumber });
  }

  #open(board, origin = {}) {
    const link = origin.link ?? (origin.typed === undefined ? null : this.#unopened);
    this.#unopened = null;
    const changes = { board, origin, choices: origin.link?.get("place")?.split(",").map(Number) ?? [] };
    const { order = "input" } = [...this.fields.problem.options].find(({ value }) => value === board.problem).dataset;
    for (const side of sides) {
      const [algorithm, ...orders] = (this.#wanted ?? this.#state)[side];
      const usual = link?.has(side) || board.problem !== this.#state.board?.problem ? [order, "min"] : orders;
      changes[side] = parseMethod(link?.get(side), [algorithm, ...usual]);
    }
    this.#change(changes);
  }

  async #decide(choices, pane) {
    const { cursor, hasFocus } = this.viewer.panes[pane]?.view ?? {};
    if (await this.#change({ choices })) this.viewer.panes[pane]?.view.moveCursor(cursor, hasFocus);
  }

  // Resolves to whether the change was made.
  async #change(changes) {
    const wanted = { ...(this.#wanted ?? this.#state), ...changes };
    const { board, choices } = wanted;
    if (!board) return false;
    this.#wanted = wanted;
    this.viewer.pause();
    this.viewer.element.ariaBusy = "true";
    const replies = await Promise.all(sides.map((side, i) => {
      const [algorithm, variable, value] = wanted[side];
      return this.#lines[i].ask("trace", { board, algorithm, variable, value, place: choices });
    }));
    if (this.#wanted !== wanted) return false;
    this.#wanted = null;
    this.viewer.element.ariaBusy = null;
    const refusal = replies.find((reply) => !reply.answer);
    if (refusal) {
      this.#refuse(refusal.error);
      if (board.unread) this.#note(board); // so that the user can say that it is decoration
      return false;
    }
    const traces = replies.map(({ answer }) => answer);
    const isMade = (choice) => traces.some(({ passed = [] }) => passed.every((pass) => pass.choice !== choice));
    this.#state = { ...wanted, choices: choices.filter(isMade) };
    this.viewer.show(board, traces);
    if (choices.length) this.viewer.follow();
    this.#draw(statusOf(choices.length, traces));
    return true;
  }

  #refuse(text) {
    this.#draw({ text, tone: "bad" });
  }

  #note(board) {
    this.#noted = board;
    this.setter.draw(board);
    this.source.draw(board, (offered) => offered === board);
  }

  #draw(status) {
    const { board, origin, choices } = this.#state;
    say(byId("watch-status"), status);
    this.viewer.element.hidden = !board;
    if (!board) {
      if (byId("model").hidden) this.fields.problem.value = ""; // so that any problem can be chosen
      return;
    }
    const values = { problem: board.problem, size: board.size, colors: board.values };
    for (const [name, value] of Object.entries(values)) this.fields[name].value = value;
    sides.forEach((side, i) => this.controls[i].draw(this.#state[side]));
    showFieldsFor(byId("watch"), board.problem);
    this.editor.show(board, origin);
    this.#note(board);
    byId("watch-title").textContent = board.name || "Untitled";
    byId("undo-decision").hidden = choices.length === 0;
    writeAddress("watch", this.#query);
  }
}

function statusOf(decisions, traces) {
  const passes = new Set(traces.flatMap(({ passed = [] }) => passed.map(({ text }) => text)));
  if (passes.size) return { text: [...passes].join(" "), tone: "warn" };
  return { text: decisions ? `The search starts with your ${decisions > 1 ? `${decisions} decisions` : "decision"}.` : "" };
}
