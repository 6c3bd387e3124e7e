// Starts explorer.html, which has any puzzle, and asks the library in a worker.

import { Connection } from "../client/connection.js";
import { Board, InputError, OPPOSITE } from "../core/board.js";
import { find } from "./dom.js";
import { Game, distanceOf } from "./game.js";
import { startPage } from "./main.js";
import { MAX_MOVES } from "./pasted.js";
import { boardText } from "./words.js";
/** @import { Move } from "../core/board.js" */
/** @import { Bounds, Puzzle } from "./explorer.js" */

const MAX_SIDE = 10;
/**
 * A study goes in rounds. Each spends so many seconds on a short path, and then on a hint, which ranks
 * the moves by that path and raises the lower bound. More time for a path would take too much memory.
 */
const PATH_SECONDS = [0, 0.4, 1.6, 0];
const HINT_SECONDS = [0.1, 0.2, 0.2, 10];
const REVERSAL = /UD|DU|LR|RL/;
const FIRST_SEED = Math.random();

const connection = new Connection();
/** The worker does one thing at a time, so a study or a slow request gives way to the next. */
let task = new AbortController();
/** @type {{game: Game, board: Board, isOver: boolean} | null} */
let studied = null;

function newTask() {
  task.abort();
  return (task = new AbortController()).signal;
}

/**
 * Asks for a visitor who waits. The study that this interrupts begins again at a later redraw.
 * @param {Parameters<Connection["ask"]>[0]} request
 */
function askFirst(request, isSlow = true) {
  const signal = newTask();
  const reply = connection.ask(request, isSlow ? signal : undefined);
  return reply.finally(() => signal.aborted || (studied = null));
}

/** @implements {Puzzle} */
class EnginePuzzle {
  /** @type {Map<string, Bounds & {path?: string}>} A path is as long as the upper bound. */
  #known = new Map();

  /** @param {Omit<Puzzle, "goal"> & {goal: number[], columns: number, costs: number[][]}} facts */
  constructor({ goal, columns, name, metric, costs, counts }) {
    this.goal = new Board(goal, columns);
    this.name = name;
    this.metric = metric;
    this.counts = counts;
    /** @type {Puzzle["cost"]} */
    this.cost = (tile, move) => costs[tile - 1]["DLRU".indexOf(move)];
  }

  /** @param {Board} board */
  bounds = (board) => this.#known.get(String(board.cells)) ?? { lower: 0, upper: Infinity };

  /** @type {NonNullable<Puzzle["study"]>} */
  study(game, onNews) {
    if (studied?.game !== game || studied.board !== game.board) {
      const signal = newTask();
      studied = { game, board: game.board, isOver: !game.isSolvable };
      this.#narrow(studied, signal, onNews).catch((error) => signal.aborted || reportError(error));
    }
    return !studied.isOver;
  }

  /** @param {Board} board */
  async solve(board) {
    const bounds = this.bounds(board);
    if (bounds.path !== undefined) return bounds.path;
    const [call, timeout] = distanceOf(bounds) === null ? ["nearOptimal", 0.1] : ["solve", 60];
    this.#learn(board, await askFirst(this.#request(call, { timeout }, board)));
    return this.bounds(board).path ?? "";
  }

  /** @param {number} [distance] */
  async sample(distance, seed = Math.random()) {
    const request = this.#request("sample", { distance, seed, count: 1 });
    const { boards } = await askFirst(request, distance !== undefined);
    if (boards.length === 0) throw new InputError(`No board at distance ${distance} was found.`);
    return new Board(boards[0], this.goal.columns);
  }

  /** @type {Puzzle["judge"]} */
  async judge(start, text, notation) {
    const request = this.#request("judge", { notation, timeout: 3 }, start);
    const grade = await askFirst({ ...request, answer: text.toWellFormed() });
    if (grade.verdict === "unreadable") throw new InputError(grade.hints.join(". "));
    const advice = grade.hints.join(" ").replace(/(\w+): "(.*?)"/g, "the $1 “$2”");
    const summary = `${grade.summary.replace(/^(\w+)-/, "$1 ")}. ${advice}`.trim();
    return { ...grade, summary, moves: grade.moves.slice(0, MAX_MOVES) };
  }

  /**
   * @param {string} call
   * @param {object} options
   * @param {Board} [board]
   */
  #request(call, options, board) {
    const puzzle = { size: this.goal.size, goal: this.goal.cells, metric: this.metric };
    return { call, puzzle, options, board: board && boardText(board) };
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
      this.#learn(about, await connection.ask(this.#request(call, { timeout }, about), signal));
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
   * Notes a report. After any move, the way back and then the report's path is a path too.
   * @param {Board} board
   * @param {any} report
   */
  #learn(board, report) {
    const path = report.found_moves ?? report.moves;
    this.#note(board, report, path);
    for (const next of report.options ?? []) {
      let way =
        path && OPPOSITE[/** @type {Move} */ (next.move[0])].repeat(next.move.length) + path;
      while (REVERSAL.test(way)) way = way.replace(REVERSAL, "");
      this.#note(board.follow(next.move).board, next, way);
    }
  }

  /**
   * Notes bounds, and what they imply along their path, as far as that is the best that is known.
   * @param {Board} board
   * @param {{distance: number | null, lower_bound: number, upper_bound: number}} report
   * @param {string} [path]
   */
  #note(board, { distance, lower_bound, upper_bound }, path) {
    const walker = Object.assign(new Game(this, board), { moves: path ?? "" });
    while (true) {
      const old = this.bounds(walker.board);
      const lower = Math.max((distance ?? lower_bound) - walker.spent, old.lower);
      const upper = (distance ?? upper_bound) - walker.spent;
      const isBest = upper < old.upper || (upper === old.upper && !old.path);
      const best = isBest ? { upper, path: path?.slice(walker.made) } : old;
      this.#known.set(String(walker.board.cells), { ...best, lower });
      if (!isBest || walker.made === walker.moves.length) return;
      walker.step(1);
    }
  }
}

/**
 * A link has a board of two columns as "12/34/50", which the library would take for three cells.
 * @param {string} [text]
 */
function withPairsSplit(text) {
  return text?.replace(/^\d\d(\/\d\d)+$/, (rows) => rows.replace(/\B/g, " "));
}

find("#puzzle-form", HTMLElement).hidden = false;
startPage(async (choice, text) => {
  const [goal, board] = [choice.goal, text?.toWellFormed()].map(withPairsSplit);
  const size = choice.size ?? (/\d/.test(goal ?? "") ? null : "4x4");
  const request = { call: "describe", puzzle: { size, goal, metric: choice.metric }, board };
  const facts = await askFirst(request, false);
  if (Math.max(facts.rows, facts.columns) > MAX_SIDE) {
    throw new InputError(`This page shows up to ${MAX_SIDE} rows and as many columns.`);
  }
  const puzzle = new EnginePuzzle(facts);
  const typed = facts.start && new Board(facts.start, facts.columns);
  return new Game(puzzle, typed ?? (await puzzle.sample(undefined, FIRST_SEED)));
});
