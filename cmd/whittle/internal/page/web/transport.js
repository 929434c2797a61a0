// Carries a question to the server of "whittle play". The static site has site/transport.js in this file's place.

export const outage = "Whittle does not answer. Is “whittle play” still running?";

/** Resolves to {ok, text}: JSON, or else a sentence. Rejects in an outage, or when the signal ends it. */
export async function send(path, body, signal) {
  const response = await fetch(`api/${path}`, { method: "POST", signal, body });
  return { ok: response.ok, text: await response.text() };
}

export const isBack = () => fetch("icon.svg", { cache: "no-store" }).then((response) => response.ok, () => false);
