// Where a model is typed, chosen from the samples and the user's own, and sent to be searched.

import { Line } from "./api.js";
import { CodeBox } from "./codebox.js";
import { byId, html, say } from "./dom.js";
import { Draft, isDraft, list, onChange } from "./drafts.js";
import { tab } from "./storage.js";

const file = "My model";
const tabKey = "whittle.typing";
const noChoice = "-";

export class Editor {
  #box = new CodeBox(byId("model-text"));
  #menu = byId("model-sample");
  #draft = new Draft("");
  #sample = noChoice; // which one the text is
  #searched = null; // the text of the search on show
  #origin = null; // of that search
  #error = "";
  #beforeReload = JSON.parse(tab.get(tabKey) ?? "{}");

  constructor(source) {
    this.source = source;
    const { textarea } = this.#box;
    let selected = 0;
    textarea.addEventListener("beforeinput", () => (selected = textarea.selectionEnd - textarea.selectionStart));
    textarea.addEventListener("input", () => {
      this.#draft.edit(textarea.value, selected);
      [selected, this.#sample, this.#error] = [0, noChoice, ""];
      this.#draw();
    });
    textarea.addEventListener("keydown", (event) => event.key === "Enter" && (event.ctrlKey || event.metaKey) && this.#run());
    byId("model-run").addEventListener("click", () => this.#run());
    byId("model-forget").addEventListener("click", () => this.#forget());
    this.#menu.addEventListener("change", () => this.#choose(this.#menu.value));
    onChange(() => this.#draw());
  }

  async #listSamples() {
    if (byId("model-samples").children.length) return;
    const { answer = [] } = await new Line().ask("samples", {});
    byId("model-samples").replaceChildren(...answer.map(({ variant, title }) => html("option", { value: variant }, title)));
    this.#draw();
  }

  #hold(draft, sample = noChoice) {
    this.#box.text = draft.text;
    draft.text = draft.key ? draft.text : this.#box.text; // the box has its own line ends
    [this.#draft, this.#sample, this.#error] = [draft, sample, ""];
  }

  #choose(key) {
    if (!isDraft(key)) return this.source.request("sample", { problem: "model", variant: key }, { sample: key });
    this.#hold(Draft.load(key) ?? this.#draft);
    return this.#run();
  }

  #forget() {
    if (!confirm("Forget this model for good?")) return;
    this.#draft.forget();
    this.#hold(new Draft(""));
    this.#draw();
  }

  /** Searches a link's text. After a reload, the box goes back to what was being typed. */
  follow(text, origin) {
    const { searched, key } = this.#beforeReload;
    this.#beforeReload = {};
    this.#hold((searched === text && Draft.load(key)) || new Draft(text));
    this.#listSamples();
    return this.#run(this.#draft.key && this.#draft.key === key ? text : this.#box.text, origin);
  }

  async #run(text = this.#box.text, origin = {}) {
    this.#draft.finish();
    const error = await this.source.readText("model", text, file, { ...origin, typed: text });
    const [, line, column, cause] = new RegExp(`^${file}(?::(?: line )?(\\d+))?: (?:column (\\d+): )?(.*)`, "s").exec(error) ?? [];
    this.#error = line ? `Line ${line}${column ? `, column ${column}` : ""}: ${cause}` : cause ?? error ?? "";
    this.#draw();
    if (text !== this.#box.text) return;
    if (line) this.#box.mark(Number(line), Number(column ?? 1));
    else if (!this.#error) this.#box.textarea.blur(); // so that the keys step through the search
  }

  /** Hears of the board on show, and where that came from. The box takes its text, unless the text came from the box. */
  show({ text }, origin) {
    if (origin === this.#origin) return;
    this.#origin = origin;
    if (text !== undefined && origin.typed === undefined) {
      this.#hold(new Draft(text), origin.sample);
      if (origin.sample === undefined && !origin.link) this.#draft.keep(); // it came from a file or a paste
    }
    if (text !== undefined) this.#listSamples();
    this.#searched = text === undefined ? null : origin.typed ?? this.#box.text;
    this.#draw();
  }

  #draw() {
    const { key, isStored } = this.#draft;
    const drafts = list();
    byId("model-drafts").replaceChildren(...drafts.map((draft) => html("option", { value: draft.key }, draft.title)));
    byId("model-drafts").hidden = !drafts.length;
    byId("model-forget").hidden = !key;
    this.#menu.value = key ?? this.#sample;
    const isNewer = this.#searched !== null && this.#searched !== this.#box.text;
    byId("watch").classList.toggle("outdated", isNewer);
    const warning = isStored ? isNewer && "The text is newer than the search. Press Search, or Ctrl+Enter." : "The browser cannot keep this text. Copy it before you leave.";
    say(byId("model-status"), this.#error ? { text: this.#error, tone: "bad" } : { text: warning || "", tone: "warn" });
    if (this.#searched !== null) tab.set(tabKey, JSON.stringify({ searched: this.#searched, key }));
  }
}
