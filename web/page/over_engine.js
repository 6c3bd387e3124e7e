// Starts explorer.html, which has any puzzle, and asks the library in a worker.

import { Connection } from "../client/connection.js";
import { Board, InputError } from "../core/board.js";
import { find } from "./dom.js";
import { Game, distanceOf } from "./game.js";
import { startPage } from "./main.js";
import { MAX_MOVES } from "./pasted.js";
import { linkText } from "./words.js";
/** @import { Bounds, Puzzle } from "./explorer.js" */

const MAX_SIDE = 10;
/**
 * A study goes in rounds. Each spends so many seconds on a short path, and then on a hint, which ranks
 * the moves by that path and raises the lower bound. More time for a path would take too much memory.
 */
const PATH_SECONDS = [0, 0.4, 1.6, 0];
const HINT_SECONDS = [0.1, 0.2, 0.2, 10];
const FIRST_SEED = Math.random();

const connection = new Connection();
/** The worker does one thing at a time, so a study gives way to the next, and to all else. */
let studying = new AbortController();
/** @type {{game: Game, board: Board, isOver: boolean} | null} */
let studied = null;

/** @param {Parameters<Connection["ask"]>[0]} request */
function askFirst(request) {
  studying.abort();
  studied = null;
  return connection.ask(request);
}

/** @implements {Puzzle} */
class EnginePuzzle {
  /** @type {Map<string, Bounds & {path?: string}>} A path is as long as the upper bound. */
  #known = new Map();
  #costs;

  /** @param {Omit<Puzzle, "goal"> & {goal: number[], columns: number, costs: number[][]}} facts */
  constructor({ goal, columns, name, metric, costs, counts }) {
    this.goal = new Board(goal, columns);
    this.name = name;
    this.metric = metric;
    this.counts = counts;
    this.#costs = costs;
  }

  /** @type {Puzzle["cost"]} */
  cost = (tile, move) => this.#costs[tile - 1]["DLRU".indexOf(move)];

  /** @param {Board} board */
  bounds = (board) => this.#known.get(String(board.cells)) ?? { lower: 0, upper: Infinity };

  /** @type {NonNullable<Puzzle["study"]>} */
  study(game, onNews) {
    if (studied?.game !== game || studied.board !== game.board) {
      studying.abort();
      const { signal } = (studying = new AbortController());
      studied = { game, board: game.board, isOver: !game.isSolvable };
      this.#narrow(studied, signal, onNews).catch((error) => signal.aborted || reportError(error));
    }
    return !studied.isOver;
  }

  /** @param {Board} board */
  async solve(board) {
    const request = this.#request("nearOptimal", { timeout: 0.5 }, board);
    return this.bounds(board).path ?? (await askFirst(request)).found_moves;
  }

  /** @param {number} [distance] */
  async sample(distance, seed = Math.random()) {
    const { boards } = await askFirst(this.#request("sample", { distance, seed, count: 1 }));
    if (boards.length === 0) throw new InputError(`No board at distance ${distance} was found.`);
    return new Board(boards[0], this.goal.columns);
  }

  /** @type {Puzzle["judge"]} */
  async judge(start, text, notation) {
    const request = this.#request("judge", { notation, timeout: 3 }, start);
    const grade = await askFirst({ ...request, answer: text.toWellFormed() });
    if (grade.verdict === "unreadable") throw new InputError(grade.hints.join(". "));
    const summary = [`${grade.summary.replace(/^(\w+)-/, "$1 ")}.`, ...grade.hints].join(" ");
    return { ...grade, summary, moves: grade.moves.slice(0, MAX_MOVES) };
  }

  /**
   * @param {string} call
   * @param {object} options
   * @param {Board} [board]
   */
  #request(call, options, board) {
    const puzzle = { size: this.goal.size, goal: this.goal.cells, metric: this.metric };
    return { call, puzzle, options, board: board && linkText(board) };
  }

  /**
   * Asks about the board and its moves, and once that board is proved, about those of the line.
   * @param {NonNullable<typeof studied>} study
   * @param {AbortSignal} signal
   * @param {() => void} onNews
   */
  async #narrow(study, signal, onNews) {
    if (study.isOver) return;
    const { game, board } = study;
    const [near, line] = [game.options(), [{ board: game.start }, ...game.stepsNear()]];
    /** @param {{board: Board}} each */
    const isOpen = (each) => distanceOf(this.bounds(each.board)) === null;
    /** @type {(call: string, about: Board, timeout: number) => Promise<void>} */
    const learn = async (call, about, timeout) => {
      const report = await connection.ask(this.#request(call, { timeout }, about), signal);
      this.#note(about, report, report.found_moves);
      for (const next of report.options ?? []) this.#note(about.follow(next.move).board, next);
      onNews();
    };
    for (const [round, timeout] of PATH_SECONDS.entries()) {
      if (timeout && isOpen(study)) await learn("nearOptimal", board, timeout);
      if ([study, ...near].some(isOpen)) await learn("hint", board, HINT_SECONDS[round]);
      for (const step of round < 2 && !isOpen(study) ? line : []) {
        if (isOpen(step)) await learn("nearOptimal", step.board, HINT_SECONDS[round]);
      }
    }
    study.isOver = true;
    queueMicrotask(onNews);
  }

  /**
   * @param {Board} board
   * @param {{distance: number | null, lower_bound: number, upper_bound: number}} report
   * @param {string} [path]
   */
  #note(board, { distance, lower_bound, upper_bound }, path) {
    const old = this.bounds(board);
    const [lower, upper] = [distance ?? lower_bound, distance ?? upper_bound];
    const best = upper < old.upper || (upper === old.upper && !old.path) ? { upper, path } : old;
    this.#known.set(String(board.cells), { ...best, lower: Math.max(lower, old.lower) });
  }
}

find("#puzzle-card", HTMLElement).hidden = false;
startPage(async ({ size, goal, metric }, text) => {
  const choice = { size: size ?? (/\d/.test(goal ?? "") ? null : "4x4"), goal, metric };
  const facts = await askFirst({ call: "describe", puzzle: choice, board: text?.toWellFormed() });
  if (Math.max(facts.rows, facts.columns) > MAX_SIDE) {
    throw new InputError(`This page shows up to ${MAX_SIDE} rows and as many columns.`);
  }
  const puzzle = new EnginePuzzle(facts);
  const typed = facts.start && new Board(facts.start, facts.columns);
  return new Game(puzzle, typed ?? (await puzzle.sample(undefined, FIRST_SEED)));
});
