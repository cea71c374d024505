// Runs actions.py in Pyodide. It posts the bytes that have come so far, and then whether it loaded.

import createPyodideModule from "../pyodide/pyodide.asm.js";
import { loadPyodide } from "../pyodide/pyodide.js";

let received = 0;
const plainFetch = fetch;
globalThis.fetch = async (...request) => {
  const response = await plainFetch(...request);
  const write = (chunk) => postMessage((received += chunk.length));
  response.clone().body?.pipeTo(new WritableStream({ write })).catch(console.error);
  return response;
};

// The streaming form refuses a host that does not know .wasm, and Pyodide then waits for ever.
WebAssembly.instantiateStreaming = async (response, imports) => {
  try {
    return await WebAssembly.instantiate(await (await response).arrayBuffer(), imports);
  } catch (error) {
    postMessage(false);
    throw error;
  }
};

async function load() {
  const indexURL = new URL("../pyodide/", import.meta.url).href;
  const [pyodide, code] = await Promise.all([
    loadPyodide({ indexURL, createPyodideModule }),
    fetch("../python.zip").then((response) => response.arrayBuffer()),
  ]);
  postMessage("starting");
  pyodide.unpackArchive(code, "zip");
  return pyodide.runPython(`
    import json
    from actions import respond, warm_up

    warm_up()
    lambda action, fields: json.dumps(respond(action, fields.to_py())[0])
  `);
}

try {
  const respond = await load();
  onmessage = async ({ data: { action, fields }, ports: [port] }) => {
    try {
      if (fields.file) fields.file = await fields.file.arrayBuffer();
      port.postMessage(JSON.parse(respond(action, fields)));
    } catch (error) {
      console.error(error);
      port.postMessage(null);
    }
  };
  postMessage(true);
} catch (error) {
  console.error(error);
  postMessage(false);
}
