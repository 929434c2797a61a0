// Changes a puzzle's clues. The solver checks each change before it becomes a move, and draws the result.
// Changes wait their turn, so each starts from what the one before has left.

import { Line } from "./api.js";

const stated = ["rules", "cages", "variant"];
const drawn = ["figures", "sentences", "shaded", "units", "unread"];

export class Reviser {
  #line = new Line();
  #turns = Promise.resolve();
  #waiting = 0;
  #known = {}; // the game and the layout that the state's rules and clues are for

  /** Takes the view's state, update(changes) for that, and move(change, continues) for the game. */
  constructor({ state, update, move }) {
    Object.assign(this, { state, update, move });
  }

  /** Runs an action once the state has the puzzle's rules and clues, unless another game is open by then. */
  inTurn(action = () => {}) {
    const { id } = this.state.game;
    this.#waiting++;
    this.#turns = this.#turns.then(async () => {
      if (this.state.game.id === id && (await this.#catchUp()) && this.state.game.id === id) await action();
    }).catch(reportError).finally(() => this.#waiting--);
  }

  /** Runs an action now, or after the changes that are under way. */
  afterwards(action) {
    if (this.#waiting) this.#turns = this.#turns.then(action).catch(reportError);
    else action();
  }

  #isOn({ game, layout }) {
    return game === this.state.game && layout === game.layout;
  }

  async #catchUp() {
    return this.#isOn(this.#known) || Boolean((await this.#ask()).answer);
  }

  // Regions may be painted while the solver answers, and then it is asked again.
  async #ask(clues, continues) {
    const { game } = this.state;
    const asked = { game, layout: game.layout };
    const { answer, error } = await this.#line.ask("revise", { board: game.puzzle, clues });
    if (!answer || game.id !== this.state.game.id) return { error };
    if (!this.#isOn(asked)) return this.#ask(clues, continues);
    const { board, fault, rules } = answer;
    if (clues && fault) return { error: fault };
    const take = (keys) => keys.forEach((key) => (game.board[key] = board[key]));
    if (board) take(drawn);
    if (clues) this.move(() => take(stated), continues);
    game.isStale = !board;
    this.#known = { game, layout: game.layout };
    this.update({ rules, clues: answer.clues });
    return { answer };
  }

  /** Gives the puzzle other clues, within a turn. Resolves to why it could not, or else to undefined. */
  async revise(clues, continues) {
    const { answer, error } = await this.#ask(clues, continues);
    return answer ? undefined : error || "Whittle did not answer";
  }
}
