// Reaches Python through the Flask routes. pyodide.js does the same job with no server.

const PATIENCE_MS = 15_000;

export async function send(action, fields) {
  const body = new FormData();
  for (const [name, value] of Object.entries(fields)) {
    for (const item of [value].flat()) body.append(name, item);
  }
  const signal = AbortSignal.timeout(PATIENCE_MS);
  const response = await fetch(`api/${action}`, { method: "POST", body, signal }).catch(() => null);
  const answer = await response?.json().catch(() => null);
  if (answer && response.status < 500) return answer;
  throw new Error("The server does not answer.");
}
