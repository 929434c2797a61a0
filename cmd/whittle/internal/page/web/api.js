// Asks the solver, wherever that is. The page itself solves nothing.

import { byId } from "./dom.js";
import { isBack, outage, send } from "./transport.js";

const activities = {
  sample: "Loading…", read: "Reading…", generate: "Making a puzzle…", trace: "Searching…",
  verdict: "Counting solutions…", candidates: "Finding candidates…", hint: "Looking for a hint…",
};
const stopped = Symbol("stopped by the user");
const underWay = new Map(); // {activity, began} of each question, by its AbortController
const returning = [];
let nextDrawing = 0;

/** Calls action each time that the solver is back after an outage. */
export const onReturn = (action) => returning.push(action);

async function waitForSolver() {
  const notice = byId("outage");
  if (!notice.hidden) return;
  Object.assign(notice, { textContent: outage, hidden: false });
  do await new Promise((resolve) => setTimeout(resolve, 1000));
  while (!(await isBack()));
  notice.hidden = true;
  for (const action of returning) action();
}

// Most answers come too soon to be worth a notice. The longest wait gets one.
function drawWork() {
  const [oldest] = underWay.values();
  clearTimeout(nextDrawing);
  byId("working").hidden = !oldest;
  if (!oldest) return;
  const seconds = (performance.now() - oldest.began) / 1000;
  byId("working").classList.toggle("brief", seconds < 0.5);
  byId("activity").textContent = `${oldest.activity ?? "Working…"} ${Math.round(seconds)} s`;
  nextDrawing = setTimeout(drawWork, 500);
}

byId("stop").addEventListener("click", () => underWay.forEach((_, question) => question.abort(stopped)));

/** Words an error or a note for the page. It may start with a file's name, whose letters must stay as they are. */
export function sentence(error) {
  const text = error.trim().replace(/^pasted:(\d+): /, "Line $1: ").replace(/^pasted: /, "");
  return /^[a-z]+(-[a-z]+)? /.test(text) ? `${text[0].toUpperCase()}${text.slice(1)}${/\w$/.test(text) ? "." : ""}` : text;
}

/** A line carries one question at a time. A new one cuts off the last, which stops its search. */
export class Line {
  #pending = new AbortController();

  hangUp() {
    this.#pending.abort();
  }

  /**
   * Resolves to {answer} or {error}, or to null if the question was cut off. The body is a Blob or
   * becomes JSON. In an outage the error is empty, since one notice tells of that for the whole page.
   */
  async ask(path, body) {
    this.hangUp();
    const question = new AbortController();
    const { signal } = question;
    this.#pending = question;
    underWay.set(question, { activity: activities[path.split("?")[0]], began: performance.now() });
    drawWork();
    const sent = send(path, body instanceof Blob ? body : new Blob([JSON.stringify(body)]), signal).catch(() => null);
    const reply = await Promise.race([sent, new Promise((resolve) => signal.addEventListener("abort", resolve))]);
    underWay.delete(question);
    drawWork();
    if (signal.aborted) return signal.reason === stopped ? { error: "Stopped." } : null;
    if (reply) return reply.ok ? { answer: JSON.parse(reply.text) } : { error: sentence(reply.text) };
    waitForSolver();
    return { error: "" };
  }
}
