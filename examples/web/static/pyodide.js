// Reaches Python in a worker, so that the page stays alive while it loads and thinks.

const sign = document.getElementById("loading");
let worker = start();

function start() {
  const started = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  sign.hidden = false;
  started.ready = new Promise((resolve) => {
    started.onmessage = ({ data }) => resolve(data);
    started.onerror = () => resolve(false);
  }).finally(() => (sign.hidden = true));
  return started;
}

export async function send(action, fields) {
  const asked = (worker ??= start());
  if (await asked.ready) {
    const { port1, port2 } = new MessageChannel(); // for this one answer
    asked.postMessage({ action, fields }, [port2]);
    const answer = await new Promise((resolve) => (port1.onmessage = ({ data }) => resolve(data)));
    port1.close();
    if (answer) return answer;
  }
  asked.terminate();
  if (worker === asked) worker = null; // The next request starts a new one.
  throw new Error("Python did not load, or has stopped. Your game is kept.");
}
