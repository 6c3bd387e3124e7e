import { textsOf, unlessError } from "./calls.js";
import { unpack } from "./compiled.js";

/**
 * Only ending a thread can stop the engine, and its tables are then lost. So a call that is aborted
 * may go on unseen for this long.
 */
const GRACE_MILLISECONDS = 500;
const CLOSED = "the engine was closed";

/** A Connection asks an engine in a worker, which answers one request after another. */
export class Connection {
  /** @type {[ArrayBuffer, string]} The engine, and the source of its worker. */
  #parts = [new ArrayBuffer(0), ""];
  /** @type {Promise<unknown>} */
  #queue = Promise.all([unpack("wasm").arrayBuffer(), unpack("thread").text()]).then(
    (parts) => (this.#parts = parts),
  );
  /** @type {(Worker & {ref?: () => void, unref?: () => void}) | null} */
  #thread = null;
  #closings = 0;
  /** @type {(reply: object) => void} Ends the request that is running. */
  #settle = () => {};

  /**
   * @param {{call: string, puzzle?: object, options?: object, board?: string, answer?: string}} request
   * @param {AbortSignal} [signal]
   * @returns {Promise<any>}
   */
  ask(request, signal) {
    return new Promise((resolve, reject) => {
      signal?.throwIfAborted();
      const [puzzle, options] = [request.puzzle, request.options].map(textsOf);
      const closings = this.#closings;
      let [isRunning, timer] = [false, 0];
      const abort = () => {
        reject(signal?.reason);
        if (isRunning) timer = setTimeout(() => this.#end(CLOSED), GRACE_MILLISECONDS);
      };
      signal?.addEventListener("abort", abort);
      this.#queue = this.#queue.then(async () => {
        isRunning = !signal?.aborted && closings === this.#closings;
        if (isRunning) await this.#run({ ...request, puzzle, options }).then(resolve, reject);
        else reject(new Error(CLOSED));
        clearTimeout(timer);
        signal?.removeEventListener("abort", abort);
        this.#thread?.unref?.(); // Node stays alive for a reply, and not for an idle thread.
      });
    });
  }

  /** Every request so far that has no answer fails. A later one starts another worker. */
  close() {
    this.#closings++;
    this.#end(CLOSED);
  }

  /** @param {string} message */
  #end(message) {
    this.#thread?.terminate();
    this.#thread = null;
    this.#settle({ error: "Error", message });
  }

  /** @param {object} request */
  async #run(request) {
    const thread = (this.#thread ??= this.#start(...this.#parts));
    thread.ref?.();
    thread.postMessage(request);
    return unlessError(await new Promise((resolve) => (this.#settle = resolve)));
  }

  /**
   * @param {ArrayBuffer} wasm
   * @param {string} source
   */
  #start(wasm, source) {
    const node = /** @type {any} */ (globalThis).process?.getBuiltinModule?.("node:worker_threads");
    const url = () => URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
    const thread = node ? new node.Worker(source, { eval: true }) : new Worker(url());
    const listen = (node ? thread.on : thread.addEventListener).bind(thread);
    /** @type {(event: any) => unknown} A reply may still arrive from a thread that was ended. */
    const onReply = (event) => thread === this.#thread && this.#settle(node ? event : event.data);
    listen("message", onReply);
    listen("error", (/** @type {Error} */ error) =>
      this.#end(error.message ?? "no worker started"),
    );
    thread.postMessage(wasm);
    return thread;
  }
}
