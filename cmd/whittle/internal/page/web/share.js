// Hands a puzzle over: as a file with the game so far, or bare, in one of the command's formats.

import { Line } from "./api.js";
import { hasQueens } from "./cells.js";
import { byId, html, say } from "./dom.js";

const types = { json: "application/json", svg: "image/svg+xml" };

export function download(board, text, format) {
  const href = URL.createObjectURL(new Blob([text], { type: types[format] }));
  html("a", { href, download: `${board.problem}.${format in types ? format : "txt"}` }).click();
  URL.revokeObjectURL(href);
}

export class ExportDialog {
  #line = new Line();
  #board = null;

  constructor() {
    byId("export-format").addEventListener("change", () => this.#write());
    byId("export-copy").addEventListener("click", () => this.#copy());
    byId("export-download").addEventListener("click", () => download(this.#board, byId("export-text").value, byId("export-format").value));
    byId("export-close").addEventListener("click", () => byId("export-dialog").close());
  }

  show(board) {
    const format = byId("export-format");
    this.#board = board;
    format.querySelector("[value=link]").disabled = hasQueens(board);
    if (format.selectedOptions[0].disabled) format.value = "text";
    byId("export-dialog").showModal();
    this.#write();
  }

  #draw(text, status) {
    byId("export-text").value = text;
    for (const id of ["export-copy", "export-download"]) byId(id).disabled = !text;
    say(byId("export-status"), status);
  }

  async #write() {
    this.#draw("", {});
    const reply = await this.#line.ask("save", { board: this.#board, format: byId("export-format").value });
    if (reply) this.#draw(reply.answer?.text ?? "", { text: reply.error, tone: "bad" });
  }

  async #copy() {
    byId("export-text").select();
    try {
      await navigator.clipboard.writeText(byId("export-text").value);
      say(byId("export-status"), { text: "Copied.", tone: "good" });
    } catch {
      say(byId("export-status"), { text: "The text is selected: copy it yourself.", tone: "warn" }); // a site under plain http has no clipboard
    }
  }
}
