// Runs in a worker of a browser or of Node. The first message is the engine, and the rest requests.

import { instantiate } from "./instance.js";

const scope = /** @type {any} */ (globalThis);
const port = scope.process?.getBuiltinModule("node:worker_threads").parentPort ?? scope;

/** @param {MessageEvent} first */
port.onmessage = (first) => {
  const starting = instantiate(first.data);
  // A browser tells the page of an error that is reported, and not of a promise that is rejected.
  port.onmessage = (/** @type {MessageEvent} */ { data }) =>
    starting.then((engine) => port.postMessage(engine.call(data))).catch(scope.reportError);
};
