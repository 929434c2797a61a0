// Shows the view that the address names, with what the address holds. Each view starts when it is first shown.

import { queryFor, takeAddress } from "./address.js";
import { byId } from "./dom.js";
import { Play } from "./play.js";
import { Watch } from "./watch.js";

const views = {};
const starts = {
  watch: () => new Watch(),
  play: () => new Play((board) => (location.hash = `#watch?${new URLSearchParams(queryFor(board))}`)),
};

function route() {
  const { view, query } = takeAddress();
  for (const name of Object.keys(starts)) byId(name).hidden = name !== view;
  for (const link of document.querySelectorAll("nav a")) link.ariaCurrent = link.hash === `#${view}` ? "page" : null;
  views.watch?.viewer.pause();
  views[view] ??= starts[view]();
  views[view].follow(query);
}

async function copyLink({ target }) {
  try {
    await navigator.clipboard.writeText(location.href);
    target.textContent = "Copied";
    setTimeout(() => (target.textContent = "Copy link"), 2000);
  } catch {
    prompt("Copy this link:", location.href); // a site under plain http has no clipboard
  }
}

byId("unstarted").remove();
byId("copy-link").addEventListener("click", copyLink);
addEventListener("hashchange", route);
route();
