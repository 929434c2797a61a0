// Carries a question to the solver in a worker, with the same exports as web/transport.js.
//
// A busy worker hears no message, so each question has one to itself, and is stopped by ending it.

import { byId, html } from "./dom.js";

export const outage = "The solver could not be loaded. Whittle needs the network for its first visit, and a browser with WebAssembly.";

const keptIdle = 3; // a change to a puzzle asks for its picture, its verdict and its candidates
const idle = [];
let loading = null;

async function download(name) {
  const response = await fetch(name, { cache: "no-cache" });
  if (!response.ok) throw new Error(`${name}: ${response.status}`);
  return response;
}

// The solver comes compressed, since a plain file server would not compress it. The worker's script is held
// too, so that it still matches the solver when a newer site arrives.
async function loadSolver() {
  const [solver, worker] = await Promise.all(["solver.bin", "worker.js"].map(download));
  const code = new Response(solver.body.pipeThrough(new DecompressionStream("gzip")), { headers: { "Content-Type": "application/wasm" } });
  const [module, script] = await Promise.all([WebAssembly.compileStreaming(code), worker.blob()]);
  keepForOffline(); // only now, or the solver would come twice
  return { module, script: URL.createObjectURL(new Blob([script], { type: "text/javascript" })) };
}

const { serviceWorker } = navigator; // only under https, or on localhost
let edition = serviceWorker?.controller;

serviceWorker?.addEventListener("controllerchange", () => {
  if (edition && !byId("newer")) {
    byId("outage").after(html("p", { id: "newer", role: "status" }, "A newer Whittle has arrived. ", html("button", { click: () => location.reload() }, "Reload")));
  }
  edition = serviceWorker.controller;
});

// Offline, or where the browser refuses, the page goes on with what it has.
function keepForOffline() {
  serviceWorker?.register("offline.js", { updateViaCache: "none" }).then((registration) => registration.update()).catch(() => {});
}

function load() {
  loading ??= loadSolver().catch((error) => {
    loading = null;
    throw error;
  });
  return loading;
}

export const isBack = () => load().then(() => true, () => false);

export async function send(path, body, signal) {
  const [{ module, script }, question] = await Promise.all([load(), body.arrayBuffer()]);
  signal.throwIfAborted();
  const worker = idle.pop() ?? new Worker(script);
  return new Promise((resolve, reject) => {
    const stop = () => {
      worker.terminate();
      reject(signal.reason);
    };
    const finish = (reply, isSound) => {
      signal.removeEventListener("abort", stop);
      if (isSound && idle.length < keptIdle) idle.push(worker);
      else worker.terminate();
      resolve(reply);
    };
    const fail = () => finish({ ok: false, text: "the solver broke off, perhaps for want of memory" }, false);
    signal.addEventListener("abort", stop);
    worker.onmessage = ({ data }) => (data ? finish(data, true) : fail());
    worker.onerror = fail;
    worker.postMessage({ module, path, question }, [question]);
  });
}
