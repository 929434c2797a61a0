// Keeps every game in the browser, each under a key of its own, so that no game and no tab overwrites another.

import { puzzleOf } from "./address.js";
import * as storage from "./storage.js";

const prefix = "whittle.game.";
const firstReleaseKey = "whittle.game";
const tabKey = "whittle.current";
const untouchedLimit = 20;

const read = (key) => storage.attempt(() => JSON.parse(storage.get(key)));

export const load = (id) => read(prefix + id);

export const isStored = (id) => storage.isStored(prefix + id);

export function store(game) {
  game.saved = Date.now();
  storage.set(prefix + game.id, JSON.stringify(game));
}

export const forget = (id) => storage.remove(prefix + id);

/** Every game, the latest first. Of those with no move in them, only the latest few are kept. */
export function list() {
  const games = storage.keysFrom(prefix).map(read).filter((game) => game?.board).sort((a, b) => b.saved - a.saved);
  const surplus = games.filter((game) => !game.touched).slice(untouchedLimit);
  for (const { id } of surplus) forget(id);
  return games.filter((game) => !surplus.includes(game));
}

function cluesOf(board) {
  const { words, extras } = board.remarks ?? {};
  return JSON.stringify(Object.entries(puzzleOf({ ...board, name: undefined, marks: undefined, remarks: [words, extras] })).sort());
}

/** The latest game on a board's puzzle: one with moves, under any name, or else one of the same name. */
export function gameOn(board) {
  const games = list().filter((game) => cluesOf(game.board) === cluesOf(board));
  return games.find((game) => game.touched) ?? games.find((game) => game.board.name === board.name);
}

/** Notes which game this tab is on. */
export const hold = (id) => storage.tab.set(tabKey, id);

/** The game that this tab was on, or else the latest of any tab. */
export function current() {
  const inherited = read(firstReleaseKey);
  if (inherited?.board) {
    const game = { ...inherited, id: storage.newId(), touched: true };
    store(game);
    if (isStored(game.id)) storage.remove(firstReleaseKey);
    return game;
  }
  return load(storage.tab.get(tabKey)) ?? list()[0];
}

/** Calls action(id) when another tab changes a game. This tab's version, if the browser had no room for it, becomes a game of its own. */
export const onChange = (action) => storage.onChange(prefix, (key) => {
  if (!storage.isStored(key)) store({ ...read(key), id: storage.newId() });
  storage.dropUnstored(key);
  action(key.slice(prefix.length));
});
