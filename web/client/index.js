import { callsBy, textsOf, unlessError } from "./calls.js";
import { unpack } from "./compiled.js";
import { instantiate } from "./instance.js";

export { InputError } from "../core/board.js";
export { LimitReached } from "./calls.js";

/**
 * @typedef {import("./calls.js").Calls<{}> & import("./calls.js").Facts} Oracle An Oracle answers for
 *   one goal and one metric.
 * @typedef {import("./calls.js").BoardLike} BoardLike
 * @typedef {import("./calls.js").Hint} Hint
 * @typedef {import("./calls.js").NearOptimal} NearOptimal
 * @typedef {import("./calls.js").Grade} Grade
 */

const MAX_LOOKED_UP_CELLS = 10;

/** Starts an engine. Its oracles share their tables, and their calls block until they are done. */
export async function load() {
  const engine = await instantiate(await unpack("wasm").arrayBuffer());
  /** @type {object | null} The engine looks a board up for the puzzle that it last answered for. */
  let current = null;
  return {
    /**
     * @param {import("./calls.js").Puzzle} [choice]
     * @returns {Oracle}
     */
    oracle(choice) {
      const puzzle = textsOf(choice);
      /** @type {import("./calls.js").Send} */
      const send = (request, options, pick) => {
        current = puzzle;
        return pick(unlessError(engine.call({ ...request, options: textsOf(options), puzzle })));
      };
      const [facts, calls] = [send({ call: "oracle" }, {}, Object), callsBy(send)];
      const count = facts.goal.length <= MAX_LOOKED_UP_CELLS ? facts.goal.length : NaN;
      /** @type {Oracle["distance"]} A look-up takes far less time than its JSON would. */
      const distance = (board, options) => {
        const isPlain = current === puzzle && !options && board?.length === count;
        const found = isPlain ? engine.lookUp(board) : -2;
        return found >= 0 ? found : found === -1 ? null : calls.distance(board, options);
      };
      return { ...facts, ...calls, distance };
    },
  };
}
