// Reaches Python in a worker, so that the page stays alive while it loads and thinks.

import { $ } from "./page.js";

const PATIENCE_MS = 15_000; // with no byte received

let loading = load();

// Gives a worker that is ready, or null. A download that stalls is not ended, since it may only be
// slow: the player is told, and may start it again.
function load() {
  return new Promise(function start(resolve) {
    const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    let timer;

    function report(progress, isDownloading) {
      clearTimeout(timer);
      Object.assign($("loading"), { textContent: progress, hidden: !progress });
      $("stalled").hidden = true;
      if (isDownloading) timer = setTimeout(stall, PATIENCE_MS);
    }

    function stall() {
      $("loading").hidden = true;
      $("stalled").hidden = false;
    }

    function finish(isReady) {
      worker.onmessage = worker.onerror = null;
      report("");
      if (!isReady) worker.terminate();
      return isReady ? worker : null;
    }

    worker.onmessage = ({ data }) => {
      if (typeof data === "number") report(`Loading Python… ${(data / 1e6).toFixed(1)} MB`, true);
      else if (data === "starting") report("Starting Python…");
      else resolve(finish(data));
    };
    worker.onerror = () => resolve(finish(false));
    $("reload").onclick = () => {
      finish(false);
      start(resolve);
    };
    report("Loading Python…", true);
  });
}

export async function send(action, fields) {
  const asked = (loading ??= load());
  const worker = await asked;
  if (worker) {
    const { port1, port2 } = new MessageChannel(); // for this one answer
    worker.postMessage({ action, fields }, [port2]);
    const answer = await new Promise((resolve) => (port1.onmessage = ({ data }) => resolve(data)));
    port1.close();
    if (answer) return answer;
    worker.terminate();
  }
  if (loading === asked) loading = null; // The next request starts a new one.
  throw new Error("Python did not load, or has stopped.");
}
