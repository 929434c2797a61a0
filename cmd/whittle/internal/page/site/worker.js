// Runs the solver. In the site, Go's wasm_exec.js stands before this.
// Each message is a question, and gets {ok, text}, or null if the solver has died.

/* global Go */

let started = null;

async function start(module) {
  const go = new Go();
  go.run(await WebAssembly.instantiate(module, go.importObject)).finally(() => postMessage(null));
}

addEventListener("message", async ({ data: { module, path, question } }) => {
  try {
    started ??= start(module);
    await started;
    self.answer(path, new Uint8Array(question), (ok, bytes) => postMessage({ ok, text: new TextDecoder().decode(bytes) }));
  } catch {
    postMessage(null);
  }
});
