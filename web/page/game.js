import { OPPOSITE } from "../core/board.js";
/** @import { Board, Move } from "../core/board.js" */
/** @import { Bounds, Puzzle } from "./explorer.js" */

/**
 * @typedef {object} Step One move of the puzzle's metric, and what comes of it.
 * @property {string} moves A letter for each tile that slides.
 * @property {number} tile Of several, the farthest from the blank.
 * @property {Board} board
 * @property {Bounds} bounds Those of that board.
 * @property {"best" | "best found" | "worse" | ""} worth Only "best" and "worse" are proved.
 */

/** @type {Bounds} */
const UNSOLVABLE = { lower: Infinity, upper: Infinity };

/**
 * Returns the distance, or null if the board is unsolvable or its distance is not proved.
 * @param {Bounds} bounds
 */
export function distanceOf({ lower, upper }) {
  return lower === upper && upper < Infinity ? upper : null;
}

/** A Game is a starting board, a line of moves from it, and a place in that line. */
export class Game {
  /** The line has a letter for each tile that slides. Only legal moves get into it. */
  moves = "";
  /** So many of those have been made. The rest have been undone, or are yet to come. */
  made = 0;
  /** The length of what has been made, in the puzzle's metric. */
  spent = 0;

  /**
   * @param {Puzzle} puzzle
   * @param {Board} start
   */
  constructor(puzzle, start) {
    this.puzzle = puzzle;
    this.start = start;
    this.board = start;
    this.isSolvable = start.parity() === puzzle.goal.parity();
    this.isMultiTile = puzzle.metric === "multi-tile";
  }

  /** The number of moves that have been made, where a row that slides together may count as one. */
  get count() {
    return this.isMultiTile ? this.spent : this.made;
  }

  bounds(board = this.board) {
    return this.isSolvable ? this.puzzle.bounds(board) : UNSOLVABLE;
  }

  /**
   * Returns what one move would lead to, or null if it is illegal.
   * @param {string} moves
   * @returns {Step | null}
   */
  preview(moves) {
    const { board, made } = this.board.follow(moves);
    if (made < moves.length) return null;
    const tile = this.board.cells[board.blank];
    const [before, bounds] = [this.bounds(), this.bounds(board)];
    const left = before.upper - this.puzzle.cost(tile, moves[0]);
    const best = distanceOf(before) === null ? "best found" : "best";
    const unlessWorse = bounds.upper <= left && left < Infinity ? best : "";
    return { moves, tile, board, bounds, worth: bounds.lower > left ? "worse" : unlessWorse };
  }

  /** Returns the legal moves. Their order is fixed, and so gives away no hidden mark. */
  options() {
    /** @type {(moves: string) => Step[]} */
    const from = (moves) => {
      const step = this.preview(moves);
      return step ? [step, ...(this.isMultiTile ? from(moves + moves[0]) : [])] : [];
    };
    return [..."UDLR"].flatMap(from);
  }

  /**
   * Returns the moves of the line that are near the board, each with its end and its number. A
   * depth-first search makes tens of thousands, which no one wants to see at once.
   */
  stepsNear(end = this.moves.length) {
    const walker = Object.assign(new Game(this.puzzle, this.start), this);
    walker.moves = this.moves.slice(0, end);
    walker.goTo(Math.max(this.made - (this.made % 100) - 49, 0));
    walker.step(-1);
    const steps = [];
    for (let step = walker.ahead(); step && steps.length < 200; step = walker.ahead()) {
      walker.step(1);
      steps.push({ ...step, end: walker.made, number: walker.count });
    }
    return steps;
  }

  /** Returns the next move of the line, or null at its end. */
  ahead() {
    const moves = this.moves.slice(this.made, this.#placeAfter(1));
    return moves ? this.preview(moves) : null;
  }

  /** @param {number} stride 1 makes the next move, and -1 undoes the last. An infinite one goes to an end. */
  step(stride) {
    this.goTo(this.#placeAfter(stride));
  }

  /**
   * Makes moves up to the first illegal one, and tells whether all were made. One that leaves the
   * line replaces the rest of it.
   * @param {string} moves
   */
  play(moves) {
    const { made } = this.board.follow(moves);
    const line = this.moves.slice(0, this.made) + moves.slice(0, made);
    if (!this.moves.startsWith(line)) this.moves = line;
    this.goTo(line.length);
    return made === moves.length;
  }

  /**
   * Goes to the board after so many letters of the line, or else to its nearer end.
   * @param {number} place
   */
  goTo(place) {
    while (this.made < Math.min(place, this.moves.length)) this.#slide(this.made++, 1);
    while (this.made > Math.max(place, 0)) this.#slide(--this.made, -1);
  }

  /** @param {number} stride */
  #placeAfter(stride) {
    let place = this.made + stride;
    while (this.#continuesRun(place)) place += stride;
    return place;
  }

  /** @param {number} place */
  #continuesRun(place) {
    return this.isMultiTile && this.moves[place] && this.moves[place] === this.moves[place - 1];
  }

  /**
   * @param {number} place
   * @param {number} sign 1 makes that move, and -1 undoes it.
   */
  #slide(place, sign) {
    const [move, { blank }] = [/** @type {Move} */ (this.moves[place]), this.board];
    this.board = /** @type {Board} */ (this.board.moved(sign > 0 ? move : OPPOSITE[move]));
    const cost = this.#continuesRun(place) ? 0 : this.puzzle.cost(this.board.cells[blank], move);
    this.spent += sign * cost;
  }
}
