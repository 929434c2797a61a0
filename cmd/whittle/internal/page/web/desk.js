// Draws the Play view from its state: the board, the tool's palette and the messages.

import { BoardView } from "./board.js";
import { cellOf, hasQueens, valueOf } from "./cells.js";
import { byId, html, say } from "./dom.js";
import { Kit } from "./kit.js";
import { numbered } from "./names.js";
import { SetterNotes } from "./setter.js";
import { isStored } from "./shelf.js";
import { toolFor } from "./tools.js";

const tones = { unique: "good", multiple: "warn", none: "bad", unknown: "warn" };
const unstored = { text: "The browser cannot keep this game. Save it before you leave, or forget some older ones.", tone: "warn" };

// The first release stored titles with the stars at their end, as files have them.
const titleOf = ({ name }) => name.replace(/ --stars \d+$/, "") || "Untitled";

export class Desk {
  #builtFor = [];
  #listed = null;
  #told = new WeakSet();

  /** Takes what the tools need of the view. */
  constructor({ state, update, move, reviser }) {
    Object.assign(this, { state, update, move, reviser, cursor: () => this.view.cursor });
    this.kit = new Kit(this);
    this.setter = new SetterNotes(byId("play-setter"), (decoration) => move(() => (state.game.board.remarks = { ...state.game.board.remarks, decoration })));
  }

  draw() {
    const { game, games, ahead, editing, tool, status, verdict, advice } = this.state;
    byId(editing ? "mode-edit" : "mode-play").checked = true;
    this.#tell(byId("play-status"), game && !isStored(game.id) && !status.text ? unstored : status);
    if (!game) return;
    const needs = [game, editing, tool.name, tool.rule, game.board.stars, hasQueens(game.board) && game.board.rules];
    if (needs.some((need, i) => need !== this.#builtFor[i])) this.#build(game.board);
    this.#builtFor = needs;
    this.tool.draw?.();
    this.#drawCells(game);
    this.kit.draw();
    byId("play-title").textContent = titleOf(game.board);
    byId("rules").textContent = rulesOf(game.board);
    this.setter.draw(game.board);
    this.#drawGames(games, game);
    say(byId("verdict"), { text: this.#isSetting ? this.#settersVerdict() : verdict.text, tone: tones[verdict.status] });
    Object.assign(byId("use-stars"), { hidden: !verdict.stars, textContent: `Use ${verdict.stars > 1 ? `${verdict.stars} stars` : "one queen"}, which gives exactly one` });
    this.#drawAdvice(advice);
    byId("undo").disabled = !game.past.length && !games.some(({ id }) => id === game.before);
    byId("redo").disabled = !game.future.length && !ahead.length;
  }

  get #isSetting() {
    return this.state.editing && !hasQueens(this.state.game.board);
  }

  // The candidates tell a setter more than where some two solutions differ, and outlines would look like cages.
  #settersVerdict() {
    const { verdict: { status, text }, possible: { candidates, awaited, error } } = this.state;
    const open = candidates && !awaited ? `: ${candidates.filter((digits) => digits.length > 1).length} cells are open` : "";
    const verdict = status === "multiple" ? `More than one solution${open}.` : text;
    return error && status && status !== "unknown" ? `${verdict} No candidates are shown. ${error}` : verdict;
  }

  /** Brings the board into view. On a phone, the button that opened it is far below. */
  reveal() {
    if (byId("play-title").getBoundingClientRect().top < 0) scrollTo(0, 0);
  }

  #build(board) {
    const [cursor, focused] = [this.view?.cursor ?? 0, this.view?.hasFocus];
    this.tool = toolFor(this);
    this.view = new BoardView(board, "The puzzle", this.tool);
    this.tool.attach?.(this.view);
    byId("table").replaceChildren(this.view.element);
    this.view.moveCursor(cursor < this.view.cells.length ? cursor : 0, Boolean(focused));
    byId("palette").replaceChildren(...this.tool.palette);
    byId("help").replaceChildren(this.tool.help);
    (this.state.editing ? byId("undo").parentElement : byId("rules")).after(byId("help"));
  }

  #drawGames(games, current) {
    const when = (saved) => new Date(saved).toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "short" });
    if (games !== this.#listed) {
      const titles = numbered(games.map(({ board, saved }) => `${titleOf(board)} (${when(saved)})`));
      byId("games").replaceChildren(...games.map(({ id }, i) => html("option", { value: id }, titles[i])));
    }
    this.#listed = games;
    byId("games").value = current.id;
  }

  #drawAdvice(advice) {
    const box = byId("advice");
    this.#tell(box, advice);
    box.ariaBusy = advice.awaited ? "true" : null;
    byId("hint").textContent = advice.technique ? "Make this move" : "Hint";
  }

  // On a phone, a new message may be off the screen.
  #tell(element, message) {
    say(element, message);
    if (message.text && !this.#told.has(message)) element.scrollIntoView({ block: "nearest" });
    this.#told.add(message);
  }

  #drawCells({ board, notes }) {
    const { advice, verdict, possible } = this.state;
    const { place = [], remove = [], because = [], wrong = [], ruledOut = [], solved = false, pencil = {} } = advice;
    const setting = this.#isSetting && !advice.technique;
    byId("table").classList.toggle("awaited", Boolean(possible.awaited));
    const doubtful = verdict.cells ?? [];
    const valuesIn = (ids, cell) => ids.filter((id) => cellOf(board, id) === cell).map((id) => valueOf(board, id));
    this.view.draw((cell) => {
      const struck = valuesIn(remove, cell);
      const value = board.givens?.[cell] || Math.max(board.marks[cell], 0);
      return {
        value, struck,
        candidates: setting ? possible.candidates?.[cell] : notes[cell].length ? notes[cell] : pencil[cell],
        crossed: board.marks[cell] < 0 || ruledOut.includes(cell),
        flags: {
          solved,
          implied: ruledOut.includes(cell),
          given: board.givens?.[cell] > 0,
          focus: valuesIn(place, cell).length > 0,
          because: because.includes(cell) || (verdict.status === "multiple" && !this.#isSetting && doubtful.includes(cell)),
          wrong: wrong.includes(cell) || (value > 0 && struck.includes(value)) || (verdict.status === "none" && doubtful.includes(cell)),
        },
      };
    });
  }
}

function rulesOf(board) {
  const { stars, sentences } = board;
  if (hasQueens(board)) {
    // The first sentence is made here, since the stars can be changed.
    const others = sentences?.slice(1) ?? ["No two may touch, even at a corner."];
    return [`Put ${stars > 1 ? `${stars} stars` : "one queen"} in each row, column and region.`, ...others].join(" ");
  }
  return ["Put each digit once in each row, column and outlined region.", ...(sentences ?? [])].join(" ");
}
