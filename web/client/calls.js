// The calls of an oracle, and their types. index.js makes them at once, and worker.js in a thread.

import { InputError } from "../core/board.js";
/** @import { Request } from "./instance.js" */

/**
 * @typedef {ArrayLike<number> | readonly ArrayLike<number>[] | string} BoardLike The cells in row
 *   order with 0 for the blank, or their rows, or any text that the commands read as one board.
 */

/**
 * @typedef {object} Puzzle
 * @property {string} [size] Rows and columns, as in "3x4". By default the goal's, or else 3x3.
 * @property {BoardLike} [goal] A board, or "blank-last" (the default), "blank-first" or "spiral".
 * @property {string} [metric] What a move costs: "single-tile" (the default), "multi-tile",
 *   "tile-number", "tiles:5,1,1,2,..." or "directions:U1,D3,L2,R2".
 */

/**
 * @typedef {object} Limits
 * @property {number} [timeout] In seconds. By default none up to 12 cells and on 4x4 without costs,
 *   and 10 elsewhere.
 * @property {number} [maxNodes] Takes its place, and gives the same result on every run.
 */

/**
 * @typedef {Limits & {notation?: "blank" | "tile" | "number"}} PathOptions The notation says what a
 *   move names: the blank's direction (the default), the tile's direction, or the tile.
 */

/**
 * @typedef {object} Finding A report has the keys of the command's JSON, and its boards are text.
 * @property {string} board
 * @property {string} goal
 * @property {boolean} solvable
 * @property {number | null} distance Null unless it is proved.
 * @property {string} [metric] Only if it is not the default.
 */

/**
 * @typedef {object} Bounds All are null for an unsolvable board.
 * @property {number | null} lower_bound The distance is proved to be at least this.
 * @property {number | null} upper_bound The length of `found_moves`.
 * @property {string | null} found_moves The shortest path that was found.
 */

/**
 * @typedef {object} Option A legal move.
 * @property {string} move
 * @property {number} tile Of several that slide together, the one to click.
 * @property {string} board The board after the move.
 * @property {number | null} distance That board's, or null unless it is proved.
 * @property {number} [cost] Only in another metric than the default.
 * @property {number} [lower_bound] Only at a limit, as is `upper_bound`.
 * @property {number} [upper_bound]
 */

/**
 * @typedef {Finding & Partial<Bounds> & {options: Option[], solution_count: number | null}} Hint The
 *   options come best first. At a limit `solution_count` is null, and that order is not proved.
 */

/** @typedef {Finding & Bounds & {moves: string | null, source: string}} NearOptimal */

/**
 * @typedef {object} Grade
 * @property {string} board
 * @property {string} goal
 * @property {"optimal" | "too-long" | "too-short" | "illegal-move" | "wrong-end" | "false-unsolvable"
 *   | "false-solvable" | "unreadable" | null} verdict Null if a limit left it open.
 * @property {number | null} length
 * @property {number | null} distance
 * @property {number | null} first_wasted_move Moves count from 1.
 * @property {number | null} first_illegal_move
 * @property {number | null} distance_left
 * @property {number | null} wasted_moves
 * @property {string | null} final_board
 * @property {string[]} hints
 * @property {number | null} lower_bound Only at a limit, as is `upper_bound`.
 * @property {number | null} upper_bound
 * @property {boolean | null} [passed] Only with `accept`.
 * @property {string} [metric]
 */

/**
 * @typedef {object} GradeOptions
 * @property {"any" | "moves" | "length" | "boards" | "steps" | "solvable"} [answer] What the answer
 *   is, if its look does not tell.
 * @property {string} [unsolvableText] An answer that contains this means unsolvable.
 * @property {string} [accept] Lets longer paths pass: "any-path", or a factor such as "1.5x".
 */

/**
 * @typedef {object} SampleOptions
 * @property {number | string | number[]} [distance] A proved distance, a range such as "8-20", or a
 *   list, of which each gets the count.
 * @property {number} [count] By default 10.
 * @property {number | string} [seed] By default 1. A seed gives the same boards as in the command.
 * @property {number} [walk] Scrambles of so many random moves.
 * @property {boolean} [unsolvable]
 * @property {boolean} [all] Every such board.
 * @property {"korf100" | "korf-felner50"} [set] The boards of a paper.
 */

/**
 * @template More Options that every call takes.
 * @typedef {object} Calls
 * @property {(board: BoardLike, options?: Limits & More) => number | null} distance The least length
 *   of a path, or null if the board is unsolvable. At a limit it throws LimitReached.
 * @property {(board: BoardLike, options?: PathOptions & More) => string | null} solve An optimal path
 *   such as "ULDR", or null likewise. At a limit it throws LimitReached.
 * @property {(board: BoardLike, options?: PathOptions & More) => Hint} hint Ranks every legal move.
 * @property {(board: BoardLike, options?: PathOptions & More) => NearOptimal} nearOptimal Spends the
 *   time, by default 1 s, on a short path.
 * @property {(options?: SampleOptions & Limits & More) => number[][]} sample Picks different random boards.
 * @property {(board: BoardLike, answer: string | number | readonly unknown[] | null, options?:
 *   GradeOptions & PathOptions & More) => Grade} grade Judges a path, a length, or all that a solver
 *   printed. Null says that the board is unsolvable.
 */

/** @typedef {{goal: number[], rows: number, columns: number}} Facts */

/** A LimitReached says that the time or the nodes ran out. After a proof, it has what is known. */
export class LimitReached extends Error {
  /** @override */
  name = "LimitReached";

  /** @param {{message: string} & Partial<Bounds>} reply */
  constructor({ message, lower_bound, upper_bound, found_moves }) {
    super(message);
    this.lower_bound = lower_bound;
    this.upper_bound = upper_bound;
    this.found_moves = found_moves;
  }
}

/**
 * Returns the engine's reply, or throws the error that it holds.
 * @param {any} reply
 */
export function unlessError(reply) {
  if (reply.error === "LimitReached") throw new LimitReached(reply);
  if (reply.error) throw new (reply.error === "InputError" ? InputError : Error)(reply.message);
  return reply;
}

/**
 * Writes a value as it would stand in a file. JSON would turn NaN into null, which is a blank.
 * @param {unknown} value
 * @returns {string}
 */
function textOf(value) {
  if (!(value && typeof value === "object" && "length" in value))
    return String(value).toWellFormed();
  return `[${Array.from(/** @type {ArrayLike<unknown>} */ (value), textOf).join(", ")}]`;
}

/**
 * The engine checks the options, so this only writes them as text.
 * @param {any} options
 */
export function textsOf(options = {}) {
  if (typeof options !== "object") throw new InputError("the options must be an object");
  const given = Object.entries(options ?? {}).filter(([, value]) => (value ?? null) !== null);
  const texts = given.map(([key, value]) => [key, textOf(key === "goal" ? value : `${value}`)]);
  return Object.fromEntries(texts);
}

/**
 * @typedef {(request: Omit<Request, "puzzle" | "options">, options: any, pick: (reply: any) => unknown)
 *   => any} Send Asks the engine, and gives what is picked from its reply, or a promise of that.
 */

/** @param {{boards: number[][], warnings: string[]}} reply */
function boardsOf({ boards, warnings }) {
  for (const warning of warnings) console.warn(`tilebase: ${warning}`);
  return boards;
}

/**
 * @param {Send} send
 * @returns {Calls<{}>}
 */
export function callsBy(send) {
  /** @type {(call: string, pick?: (reply: any) => unknown) => (board: BoardLike, options?: object) => any} */
  const about = (call, pick) => (board, options) =>
    send({ call, board: textOf(board) }, options, pick ?? Object);
  return {
    distance: about("distance", (reply) => reply.distance),
    solve: about("solve", (reply) => reply.moves),
    hint: about("hint"),
    nearOptimal: about("nearOptimal"),
    grade(board, said, options) {
      const answer = textOf(said === null ? "unsolvable" : said);
      return send({ call: "grade", board: textOf(board), answer }, options, Object);
    },
    sample: (options) => send({ call: "sample" }, options, boardsOf),
  };
}
