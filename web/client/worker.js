import { callsBy } from "./calls.js";
import { Connection } from "./connection.js";

export { InputError } from "../core/board.js";
export { LimitReached } from "./calls.js";

/**
 * @typedef {import("./calls.js").Calls<{signal?: AbortSignal}>} Calls
 * @typedef {{[Name in keyof Calls]: (...given: Parameters<Calls[Name]>) =>
 *   Promise<ReturnType<Calls[Name]>>}} Promises
 * @typedef {Promises & import("./calls.js").Facts} Oracle An Oracle answers for one goal and one metric.
 */

/** @param {any} options */
const withoutSignal = (options) => (options?.signal ? { ...options, signal: null } : options);

/** Starts an engine in a worker. Each call returns a promise, and takes the option `signal`. */
export async function load() {
  const connection = new Connection();
  return {
    /**
     * The promise has the oracle's calls too, so they need not wait for it.
     * @param {import("./calls.js").Puzzle & {signal?: AbortSignal}} [choice]
     * @returns {Promise<Oracle> & Promises}
     */
    oracle(choice) {
      const puzzle = withoutSignal(choice);
      /** @type {import("./calls.js").Send} */
      const send = (request, given, pick) => {
        const options = withoutSignal(given);
        return connection.ask({ ...request, puzzle, options }, given?.signal).then(pick);
      };
      const calls = /** @type {any} */ (callsBy(send));
      const withCalls = (/** @type {object} */ target) => Object.assign(target, calls);
      return withCalls(send({ call: "oracle" }, { signal: choice?.signal }, withCalls));
    },
    /** Ends the worker and frees its memory. Calls that have no answer yet fail, and a later one starts another. */
    close: () => connection.close(),
  };
}
