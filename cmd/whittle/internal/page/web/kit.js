// What a setter has beside the board: the choice of tool, the rules of the whole grid, the list of clues and the title.

import { hasQueens } from "./cells.js";
import { byId, html, say } from "./dom.js";
import { Hand, isSameClue, mistyped, refusal, shapeOf, valueName, valuesOf } from "./hand.js";
import { shapes } from "./shapes.js";

const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);
const titleOf = ({ name }) => capitalised(name.replaceAll("-", " "));

export class Kit {
  #shown = new Map(); // what each element's children were made for

  constructor({ state, update, move, reviser }) {
    Object.assign(this, { state, update, move, reviser });
    byId("clue-kinds").addEventListener("change", ({ target }) => this.#take({ rule: target.value }));
    byId("clue-list").addEventListener("change", ({ target }) => {
      const clue = state.clues[target.value];
      this.#take({ rule: clue.rule });
      reviser.inTurn(() => new Hand(this, clue.rule).pick(clue));
    });
    byId("puzzle-title").addEventListener("input", ({ target }) => {
      const { past } = state.game;
      move(() => (state.game.board.name = target.value), past.length > 0 && past.at(-1).every(([, place]) => place === "name"));
    });
  }

  // The next gesture is for the new tool, but the clue stays in hand for those that still wait.
  #take(tool) {
    this.update({ tool });
    this.reviser.afterwards(() => this.update({ held: null, remark: {} }));
  }

  #cluesOf({ name }) {
    return this.state.clues.filter(({ rule }) => rule === name);
  }

  // A rule with numbers has a clue for each part of a text, between commas.
  #switch(rule, text = "") {
    const { state, reviser } = this;
    reviser.inTurn(async () => {
      const own = this.#cluesOf(rule);
      const typed = text.split(",").map((part) => valuesOf(rule, state.game.board.size, part)).filter(Boolean);
      const wanted = (rule.values || own.length ? typed : [undefined]).map((values) => ({ rule: rule.name, values }));
      const fault = mistyped(text) || (await reviser.revise([...state.clues.filter((clue) => !own.includes(clue)), ...wanted]));
      this.update({ remark: refusal(fault) });
      if (fault) byId("remark").scrollIntoView({ block: "nearest" });
    });
  }

  #makeSwitch(rule) {
    const [title, named] = [capitalised(rule.name), { title: rule.sentence, "data-rule": rule.name }];
    if (!rule.values) return html("button", { ...named, click: () => this.#switch(rule) }, title);
    const change = ({ target }) => this.#switch(rule, target.value);
    return html("label", {}, `${title}: ${valueName(rule)}`, html("input", { ...named, type: "text", placeholder: "off", autocomplete: "off", change }));
  }

  #drawSwitches(rules) {
    this.#fill("switches", rules, (rule) => this.#makeSwitch(rule)).forEach((element, i) => {
      const [own, field] = [this.#cluesOf(rules[i]), element.control];
      if (!field) element.ariaPressed = own.length > 0;
      else if (document.activeElement !== field) field.value = own.map(({ values }) => values.join(" ")).join(", ");
    });
  }

  // A control that is made anew loses the focus.
  #fill(id, items, make) {
    const key = JSON.stringify(items);
    if (key !== this.#shown.get(id)) byId(id).replaceChildren(...items.map(make));
    this.#shown.set(id, key);
    return [...byId(id).children];
  }

  draw() {
    const { game: { board }, editing, remark, rules } = this.state;
    byId("play").classList.toggle("editing", editing);
    say(byId("remark"), remark);
    if (!editing) return;
    for (const id of ["tools", "clues"]) byId(id).hidden = hasQueens(board);
    if (document.activeElement !== byId("puzzle-title")) byId("puzzle-title").value = board.name;
    this.#drawSwitches(rules.filter(({ shape }) => shape === "grid"));
    this.#drawTools(rules.filter(({ shape }) => shape in shapes));
    this.#drawClues();
  }

  #drawTools(drawable) {
    const { tool } = this.state;
    const used = drawable.filter((rule) => rule.name === tool.rule || this.#cluesOf(rule).length);
    const tools = [...["digits", "regions", "eraser"].map((name) => [titleOf({ name }), { name }]), ...used.map((rule) => [titleOf(rule), { rule: rule.name }])];
    this.#fill("tool-buttons", tools, ([title, choice]) => html("button", { "data-tool": choice.name ?? choice.rule, click: () => this.#take(choice) }, title))
      .forEach((button, i) => (button.ariaPressed = JSON.stringify(tools[i][1]) === JSON.stringify(tool)));
    const headings = [...new Set(Object.values(shapes).map(({ heading }) => heading))];
    const groups = headings.map((heading) => [heading, drawable.filter(({ shape }) => shapes[shape].heading === heading)]).filter(([, members]) => members.length);
    this.#fill("clue-kinds", [null, ...groups], (group) => (group
      ? html("optgroup", { label: group[0] }, group[1].map((rule) => html("option", { value: rule.name }, titleOf(rule))))
      : html("option", { value: "", hidden: true }, "Add a clue…")));
    byId("clue-kinds").value = tool.rule ?? "";
  }

  #drawClues() {
    const { rules, clues, held } = this.state;
    const listed = clues.map((clue, i) => [i, clue.label ?? clue.rule]).filter(([i]) => shapeOf(rules, clues[i]));
    const heading = `${listed.length || "No"} clue${listed.length === 1 ? "" : "s"}`;
    this.#fill("clue-list", [[-1, heading], ...listed], ([value, label]) => html("option", { value, hidden: value < 0 }, capitalised(label)));
    byId("clue-list").value = clues.findIndex((clue) => isSameClue(clue, held?.placed));
    byId("clue-list").disabled = !listed.length;
  }
}
