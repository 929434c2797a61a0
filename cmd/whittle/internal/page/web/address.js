// The page's address: a view, and after it a query that holds the puzzle, as in "#watch?problem=nqueens&size=8".
// All of it follows the "#", so no server sees it. People keep these links, so every form must go on opening.

import { attempt } from "./storage.js";

// What the solver works out from the rest of a board, or what is the player's own.
const unsent = new Set(["units", "figures", "sentences", "shaded", "spots", "hubs", "domains", "arrays", "unread", "notes", "fileNotes"]);

/** A board with only what states its puzzle. */
export const puzzleOf = (board) => Object.fromEntries(Object.entries(board).filter(([key, value]) => !unsent.has(key) && (value ?? "").length !== 0));

let followed = null; // the address that the page last read or wrote

/** Reads the address in order to show what it holds. */
export function takeAddress() {
  followed = location.hash;
  return readAddress();
}

export function readAddress() {
  const [view, ...rest] = location.hash.slice(1).split("?");
  return { view: view === "play" ? "play" : "watch", query: new URLSearchParams(rest.join("?")) };
}

/** The part of a query that Source.follow turns back into the board. */
export function queryFor(board) {
  const { problem, text, size } = board;
  if (text) return { problem, text };
  const json = JSON.stringify(puzzleOf(board));
  return json === JSON.stringify({ problem, name: `${size}-queens`, size, values: 1, stars: 1 }) ? { problem, size } : { board: json };
}

/** Changes the address, if it is the view's, without adding to the browser's history. One that the page has yet to hear of stays. */
export function writeAddress(view, query) {
  const hash = `#${view}?${String(new URLSearchParams(query)).replaceAll("%2C", ",")}`;
  if (readAddress().view !== view || location.hash !== followed || location.hash === hash) return;
  attempt(() => history.replaceState(null, "", hash)); // some browsers throw after many changes in a few seconds
  followed = location.hash;
}
