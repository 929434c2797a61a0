// Asks the server. The page itself solves nothing.

/**
 * A line carries one question at a time. A new one cuts off the last, which
 * stops its search on the server.
 */
export class Line {
  #pending = new AbortController();

  hangUp() {
    this.#pending.abort();
  }

  /** Resolves to the answer, or to null if the question was cut off. The body is a Blob or becomes JSON. */
  async ask(path, body) {
    this.hangUp();
    const { signal } = (this.#pending = new AbortController());
    let response, text;
    try {
      response = await fetch(`api/${path}`, { method: "POST", signal, body: body instanceof Blob ? body : JSON.stringify(body) });
      text = await response.text();
    } catch {
      if (!signal.aborted) throw new Error("Whittle does not answer. Is “whittle play” still running?");
    }
    if (signal.aborted) return null;
    if (!response.ok) throw new Error(text.trim());
    return JSON.parse(text);
  }
}
