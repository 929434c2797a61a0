// The Play view: a game, with the server's hints and its verdict on the board.

import { Line } from "./api.js";
import { BoardView, cellOf, hasQueens, valueOf } from "./board.js";
import { byId, html, range, say, shortcuts } from "./dom.js";
import { Game } from "./game.js";
import { Source } from "./source.js";
import { toolFor } from "./tools.js";

const tones = { unique: "good", multiple: "warn", none: "bad" };

export class Play {
  #game = new Game();
  #lines = { verdict: new Line(), advice: new Line(), save: new Line() };
  #judged = "";
  #verdict = {};
  #advice = {};

  /** watch(board) opens a puzzle in the other view. */
  constructor(watch) {
    const game = this.#game;
    this.form = byId("play-setup");
    this.fields = this.form.elements;
    this.source = new Source(byId("play"), this.fields.problem, byId("play-status"), (board) => this.#rebuildAfter(() => game.open(board)));
    this.form.addEventListener("change", ({ target }) => target.name === "problem" && this.#fitForm());
    this.form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.#create(event.submitter?.value === "blank");
    });
    const actions = {
      undo: () => this.#rebuildAfter(() => game.undo()),
      redo: () => this.#rebuildAfter(() => game.redo()),
      restart: () => this.#rebuildAfter(() => game.open({ ...game.board, marks: game.board.marks.map(() => 0) })),
      hint: () => this.#hint(),
      mistakes: () => this.#review(true),
      save: () => this.#save(),
      "watch-this": () => watch({ ...structuredClone(game.board), marks: undefined }),
    };
    for (const [id, action] of Object.entries(actions)) byId(id).addEventListener("click", () => game.board && action());
    const click = (id) => () => byId(id).click();
    shortcuts(byId("play"), {
      h: click("hint"), m: click("mistakes"), u: click("undo"),
      "ctrl+z": click("undo"), "ctrl+y": click("redo"), "ctrl+shift+z": click("redo"),
    });
    byId("modes").addEventListener("change", () => game.board && this.#rebuildAfter());
    if (game.load()) this.#rebuildAfter();
    else this.source.sample();
  }

  get #editing() {
    return byId("mode-edit").checked;
  }

  #fitForm() {
    const { problem, size, stars, variant } = this.fields;
    const sudoku = problem.value === "sudoku";
    this.form.dataset.problem = problem.value;
    const sizes = sudoku ? [4, 6, 8, 9, 12, 16] : range(10).map((i) => i + 5);
    size.replaceChildren(...sizes.map((n) => html("option", { value: n, selected: n === (sudoku ? 9 : 8) }, `${n}×${n}`)));
    [stars.disabled, variant.disabled] = [sudoku, !sudoku];
  }

  async #create(blank) {
    const { problem, size, stars, grade, variant } = this.fields;
    byId(blank ? "mode-edit" : "mode-play").checked = true;
    say(byId("play-status"), blank ? "" : "Making a puzzle…");
    await this.source.request(blank ? "blank" : "generate", {
      problem: problem.value, size: Number(size.value), stars: Number(stars.value), grade: grade.value, variant: variant.value,
    });
  }

  // For changes that may replace the board or the tool, not just marks.
  #rebuildAfter(change) {
    const [cursor, focused] = [this.view?.cursor ?? 0, this.view?.element.contains(document.activeElement)];
    change?.();
    const { board } = this.#game;
    if (this.form.dataset.problem !== board.problem) {
      this.fields.problem.value = board.problem;
      this.#fitForm();
    }
    const desk = { game: this.#game, view: () => this.view, changed: () => this.#changed(), rebuild: () => this.#rebuildAfter() };
    const tool = toolFor(desk, this.#editing);
    this.view = new BoardView(board, "The puzzle", tool);
    this.view.moveCursor(cursor < this.view.cells.length ? cursor : 0, false);
    byId("table").replaceChildren(this.view.element);
    if (focused) this.view.moveCursor(this.view.cursor);
    byId("palette").replaceChildren(...tool.palette);
    byId("help").replaceChildren(tool.help);
    byId("play-title").textContent = board.name || "Untitled";
    byId("rules").textContent = rulesOf(board);
    say(byId("play-status"), "");
    this.#changed();
  }

  #changed() {
    const game = this.#game;
    game.save();
    [byId("undo").disabled, byId("redo").disabled] = [!game.canUndo, !game.canRedo];
    this.#lines.advice.hangUp();
    this.#judge();
    this.#advise({});
    const { size, stars, marks, givens } = game.board;
    const full = hasQueens(game.board) ? marks.filter((mark) => mark > 0).length === size * stars : marks.every((mark, cell) => mark || givens[cell]);
    if (full && !this.#editing) this.#review(false);
  }

  // Whether the puzzle has one solution depends on its clues alone, so moves ask nothing.
  async #judge() {
    const board = { ...this.#game.board, marks: undefined };
    const clues = JSON.stringify(board);
    if (clues === this.#judged) return;
    this.#judged = clues;
    this.#verdict = {};
    say(byId("verdict"), "Counting solutions…");
    const verdict = await this.#lines.verdict.ask("verdict", { board }).catch((error) => ({ status: "none", text: error.message }));
    if (!verdict) return;
    this.#verdict = verdict;
    say(byId("verdict"), verdict.text, tones[verdict.status]);
    this.#draw();
  }

  async #ask(path) {
    const { board, struck } = this.#game;
    byId("advice").setAttribute("aria-busy", "true");
    return this.#lines.advice.ask(path, { board, struck }).catch((error) => ({ text: error.message, tone: "bad" }));
  }

  // The first press explains, and the second makes the move.
  async #hint() {
    if (this.#advice.technique) {
      this.#game.begin();
      this.#game.follow(this.#advice);
      this.#changed();
      return;
    }
    const hint = await this.#ask("hint");
    if (hint) this.#advise(hint);
  }

  // Unless asked, it tells only that a full board is right or wrong, and not where.
  async #review(asked) {
    const review = await this.#ask("review");
    if (!review) return;
    this.#advise(asked || !review.wrong ? review : { text: "The board is full, but something is wrong.", tone: "warn" });
  }

  #advise(advice) {
    this.#advice = advice;
    byId("advice").removeAttribute("aria-busy");
    say(byId("advice"), advice.text ?? "", advice.tone);
    byId("hint").textContent = advice.technique ? "Make this move" : "Hint";
    this.#draw();
  }

  #draw() {
    const { board, notes } = this.#game;
    const { place = [], remove = [], because = [], wrong = [], ruledOut = [], solved = false, pencil = {} } = this.#advice;
    const doubtful = this.#verdict.cells ?? [];
    const valuesIn = (ids, cell) => ids.filter((id) => cellOf(board, id) === cell).map((id) => valueOf(board, id));
    this.view.draw((cell) => {
      const struck = valuesIn(remove, cell);
      const value = board.givens?.[cell] || Math.max(board.marks[cell], 0);
      return {
        value, struck,
        candidates: notes[cell].length ? notes[cell] : pencil[cell],
        crossed: board.marks[cell] < 0 || ruledOut.includes(cell),
        flags: {
          solved,
          implied: ruledOut.includes(cell),
          given: board.givens?.[cell] > 0,
          focus: valuesIn(place, cell).length > 0,
          because: because.includes(cell) || (this.#verdict.status === "multiple" && doubtful.includes(cell)),
          wrong: wrong.includes(cell) || (value > 0 && struck.includes(value)) || (this.#verdict.status === "none" && doubtful.includes(cell)),
        },
      };
    });
  }

  async #save() {
    const { board } = this.#game;
    try {
      const saved = await this.#lines.save.ask("save", { board });
      if (!saved) return;
      const href = URL.createObjectURL(new Blob([saved.text]));
      html("a", { href, download: `${board.problem}.txt` }).click();
      URL.revokeObjectURL(href);
    } catch (error) {
      say(byId("play-status"), error.message, "bad");
    }
  }
}

function rulesOf({ problem, stars, rules, cages }) {
  if (problem === "queens") return `Put ${stars > 1 ? `${stars} stars` : "one queen"} in each row, column and region. No two may touch, even at a corner.`;
  return "Put each digit once in each row, column and outlined region."
    + (cages ? " The digits in a dashed cage differ and add up to its number." : "")
    + (rules ? ` Extra rules: ${rules.replaceAll(",", ", ")}.` : "");
}
