// The Play view: a game, with the server's hints and its verdict on the board.
// All that it shows is in one state. Events change that, and the desk is drawn from it.

import { queryFor, readAddress, writeAddress } from "./address.js";
import { Line, onReturn } from "./api.js";
import { Desk } from "./desk.js";
import { byId, html, showFieldsFor } from "./dom.js";
import { Game } from "./game.js";
import { onKeys } from "./keys.js";
import { Reviser } from "./reviser.js";
import { download, ExportDialog } from "./share.js";
import * as shelf from "./shelf.js";
import { Source } from "./source.js";
import { newId, tab } from "./storage.js";

const editingKey = "whittle.editing"; // the id of the game that this tab edits

// What a setter has in hand, and the solver's list of the puzzle's clues, are no part of another game.
const freshKit = { tool: { name: "digits" }, held: null, remark: {}, rules: [], clues: [] };

const cluesOf = (puzzle) => JSON.stringify({ ...puzzle, name: undefined });

export class Play {
  #state = {
    game: null,
    games: [], // all on the shelf
    ahead: [], // the ids of the games that Undo has gone back from
    editing: false,
    pencil: false,
    brush: "",
    ...freshKit,
    status: {},
    verdict: {},
    advice: {},
    possible: {}, // the candidates, and the clues that they are for
  };
  #lines = { verdict: new Line(), advice: new Line(), save: new Line(), possible: new Line() };
  #judged = "";
  #opened = new WeakMap(); // the id of the game on each board of a file

  /** watch(board) opens a puzzle in the other view. */
  constructor(watch) {
    const state = this.#state;
    this.form = byId("play-setup");
    const access = { state, update: (changes) => this.#update(changes), move: (change, continues) => this.#move(change, continues) };
    this.reviser = new Reviser(access);
    this.desk = new Desk({ ...access, reviser: this.reviser });
    const exporting = new ExportDialog();
    this.source = new Source(byId("play"), this.form.elements.problem, {
      open: (board, changes) => this.reviser.afterwards(() => this.#open(board, changes)),
      refuse: (text) => this.#refuse(text),
    });
    this.form.addEventListener("change", ({ target }) => target.name === "problem" && this.#fitForm());
    this.form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.#create(event.submitter?.value ?? "generate");
    });
    this.#listen({
      undo: () => this.#undo(),
      redo: () => this.#redo(),
      restart: () => this.#move(() => state.game.restart()),
      hint: () => this.#hint(),
      mistakes: () => this.#review(true),
      "use-stars": () => this.#move(() => (state.game.board.stars = state.verdict.stars)),
      save: () => this.#save(),
      export: () => exporting.show(state.game.puzzle),
      forget: () => this.#forget(),
      "watch-this": () => watch(structuredClone(state.game.puzzle)),
    });
    this.#fitForm();
  }

  /** Shows the puzzle that an address holds, as a game of its own, or else goes on with this tab's game. */
  follow(link) {
    const held = this.#state.game ?? shelf.current();
    const isElsewhere = link.has("problem") || (link.has("board") && link.get("board") !== (held && queryFor({ ...held.board, marks: undefined }).board));
    if (isElsewhere) this.source.follow(link, {});
    else if (this.#state.game) this.#update({});
    else this.#start(held);
  }

  // A link that cannot be opened leaves the tab with its own game.
  #refuse(text) {
    const held = text && !this.#state.game && shelf.current();
    if (held) this.#resume(held);
    this.#update({ status: { text, tone: "bad" } });
  }

  #listen(actions) {
    const state = this.#state;
    for (const [id, action] of Object.entries(actions)) byId(id).addEventListener("click", () => state.game && this.reviser.afterwards(action));
    const buttons = { h: "hint", m: "mistakes", u: "undo", "ctrl+z": "undo", "ctrl+y": "redo", "ctrl+shift+z": "redo" };
    onKeys(byId("play"), (key, event) => {
      if (this.desk.view?.takeKey(event)) return true;
      byId(buttons[key])?.click();
      return key in buttons;
    });
    byId("modes").addEventListener("change", () => {
      this.#update({ editing: byId("mode-edit").checked });
      this.reviser.afterwards(() => this.#update({ held: null, remark: {} }));
      if (state.game) this.#consultOnClues();
    });
    byId("games").addEventListener("change", ({ target: { value } }) => this.reviser.afterwards(() => this.#resume(shelf.load(value), { ahead: [] })));
    shelf.onChange((id) => {
      const changed = id === state.game?.id && shelf.load(id);
      if (changed) this.#resume(changed);
      else this.#update({ games: shelf.list() });
    });
    onReturn(() => (state.game ? this.#consult() : this.follow(byId("play").hidden ? new URLSearchParams() : readAddress().query)));
  }

  #update(changes) {
    Object.assign(this.#state, changes);
    this.desk.draw();
    const { game, editing } = this.#state;
    if (!game) return;
    writeAddress("play", queryFor(game.puzzle));
    tab.set(editingKey, editing ? game.id : "");
  }

  #start(stored = shelf.current()) {
    if (stored) this.#resume(stored, { editing: stored.id === tab.get(editingKey) });
    else this.source.sample();
  }

  // The form orders the next puzzle. It is no part of the state, but starts from the problem in hand.
  #fitForm() {
    const { problem, size } = this.form.elements;
    const { sizes, usual } = problem.selectedOptions[0].dataset;
    size.replaceChildren(...sizes.split(" ").map((n) => html("option", { value: n, selected: n === usual }, `${n}×${n}`)));
    showFieldsFor(this.form, problem.value);
  }

  #create(how) {
    const { problem, size, stars, grade, variant, rule } = this.form.elements;
    this.#update({ status: {} });
    const order = { problem: problem.value, size: Number(size.value), stars: Number(stars.value), grade: grade.value, variant: (problem.value === "queens" ? rule : variant).value };
    this.source.request(how, order, { editing: how === "blank" });
  }

  // A puzzle that has a game already goes back to it, unless it is to be edited or brings moves of its own.
  #open(board, { editing = false } = {}) {
    if (![...this.form.elements.problem.options].some(({ value }) => value === board.problem)) return this.#refuse("Only Queens and Sudoku can be played.");
    const known = shelf.load(this.#opened.get(board)) ?? (!editing && !board.marks && shelf.gameOn(board));
    const game = new Game(known || { id: newId(), before: (this.#state.game ?? shelf.current())?.id, board, isStale: false });
    if (!known) shelf.store(game);
    this.#opened.set(board, game.id);
    this.#resume(game, { ahead: [], editing });
    return this.desk.reveal();
  }

  #resume(stored, changes) {
    const game = new Game(stored ?? this.#state.game);
    const { problem } = this.form.elements;
    const isAnother = game.id !== this.#state.game?.id;
    if (isAnother && problem.value !== game.board.problem) {
      problem.value = game.board.problem;
      this.#fitForm();
    }
    if (isAnother) this.#lines.possible.hangUp();
    shelf.hold(game.id);
    this.source.draw(game.board, (board) => this.#opened.get(board) === game.id);
    this.#update({ game, games: shelf.list(), status: {}, advice: {}, held: null, remark: {}, ...(isAnother && { ...freshKit, editing: false, possible: {} }), ...changes });
    this.#consult();
  }

  #move(change, continues) {
    const moved = this.#state.game.move(change, continues);
    if (moved) this.#changed();
    return moved;
  }

  #changed(changes) {
    const { game, games } = this.#state;
    shelf.store(game);
    const isRenamed = games.some(({ id, board }) => id === game.id && board.name !== game.board.name);
    this.#update({ games: isRenamed ? shelf.list() : games, status: {}, advice: {}, remark: {}, ...changes });
    this.#consult();
  }

  // Before a game's first move comes the game that was open before it.
  #undo() {
    const { game, ahead } = this.#state;
    if (!game.past.length) return this.#resume(shelf.load(game.before), { ahead: [...ahead, game.id] });
    game.undo();
    this.#changed({ held: null });
  }

  #redo() {
    const { game, ahead } = this.#state;
    if (!game.future.length) return this.#resume(shelf.load(ahead.at(-1)), { ahead: ahead.slice(0, -1) });
    game.redo();
    this.#changed({ held: null });
  }

  #forget() {
    const { game } = this.#state;
    if (game.touched && !confirm("Forget this game and its moves for good?")) return;
    shelf.forget(game.id);
    this.#update({ ahead: [] });
    this.#start();
  }

  // Asks the server whatever the game as it stands leaves open.
  #consult() {
    const { game, editing } = this.#state;
    this.#lines.advice.hangUp();
    this.#judge();
    this.#consultOnClues();
    if (game.isFull && !editing) this.#review(false);
  }

  #consultOnClues() {
    const { game, editing } = this.#state;
    if (editing || game.isStale) this.reviser.inTurn();
    this.#findCandidates();
  }

  // Whether the puzzle has one solution depends on its clues alone, so moves ask nothing.
  async #judge() {
    const board = this.#state.game.puzzle;
    const clues = cluesOf(board);
    if (clues === this.#judged) return;
    this.#judged = clues;
    this.#update({ verdict: { text: "Counting solutions…" } });
    const reply = await this.#lines.verdict.ask("verdict", { board });
    if (!reply) return;
    if (reply.error === "") this.#judged = "";
    this.#update({ verdict: reply.answer ?? { status: "unknown", text: reply.error } });
  }

  // A setter works from the digits that occur in some solution. A player must not see them.
  async #findCandidates() {
    const { game, editing, possible } = this.#state;
    const clues = editing && game.board.givens ? cluesOf(game.puzzle) : undefined;
    if (clues === possible.clues) return;
    this.#lines.possible.hangUp();
    this.#update({ possible: clues ? { candidates: possible.candidates, clues, awaited: true } : {} }); // the last ones stay, faint, so that the board does not flash
    const reply = clues && (await this.#lines.possible.ask("candidates", { board: game.puzzle }));
    if (reply?.answer) this.#update({ possible: { clues, ...reply.answer } });
    else if (reply) this.#update({ possible: { error: reply.error } });
  }

  async #ask(path, reword = (advice) => advice) {
    const { board, struck } = this.#state.game;
    this.#update({ advice: { awaited: true } });
    const reply = await this.#lines.advice.ask(path, { board, struck });
    if (reply) this.#update({ advice: reply.answer ? reword(reply.answer) : { text: reply.error, tone: "bad" } });
  }

  // The first press explains, and the second makes the move.
  #hint() {
    const { game, advice } = this.#state;
    if (advice.technique) this.#move(() => game.follow(advice));
    else this.#ask("hint");
  }

  // Unless asked, it tells only that a full board is right or wrong, and not where.
  #review(asked) {
    this.#ask("review", (review) => (asked || !review.wrong ? review : { text: "The board is full, but something is wrong.", tone: "warn" }));
  }

  async #save() {
    const { board, notes, rubbed } = this.#state.game;
    const reply = await this.#lines.save.ask("save", { board: { ...board, notes, rubbed } });
    if (!reply?.answer) return this.#update({ status: { text: reply?.error, tone: "bad" } });
    return download(board, reply.answer.text);
  }
}
