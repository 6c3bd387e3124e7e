/** @typedef {"D" | "L" | "R" | "U"} Move A move is the direction in which the blank goes. */

/**
 * In alphabetical order, so that the first optimal move is the one that tables store.
 * @type {readonly Move[]}
 */
export const MOVES = ["D", "L", "R", "U"];

/** @type {Readonly<Record<Move, Move>>} */
export const OPPOSITE = { D: "U", L: "R", R: "L", U: "D" };

/** An InputError says what is wrong with a board, a move or a distance, in words for its author. */
export class InputError extends Error {
  /** @override */
  name = "InputError";
}

/** A Board holds each tile and the blank once, and never changes. */
export class Board {
  /**
   * The caller promises that the cells are a board. `fromCells` checks that.
   * @param {readonly number[]} cells The tiles in row order, with 0 for the blank.
   * @param {number} columns
   */
  constructor(cells, columns) {
    this.cells = cells;
    this.columns = columns;
    this.rows = cells.length / columns;
    this.blank = cells.indexOf(0);
  }

  /**
   * Makes a board of the goal's size, or throws an InputError that names the fault.
   * @param {ArrayLike<number>} cells
   * @param {Board} goal
   */
  static fromCells(cells, goal) {
    if (Array.isArray(cells) ? Array.isArray(cells[0]) : !ArrayBuffer.isView(cells)) {
      throw new InputError("A board is a flat array of numbers, with 0 for the blank.");
    }
    const count = goal.cells.length;
    if (cells.length !== count) {
      throw new InputError(
        `A ${goal.size} board has ${count} cells, and this has ${cells.length}.`,
      );
    }
    const copy = Array.from(cells);
    requireEachTileOnce(copy);
    return new Board(copy, goal.columns);
  }

  get size() {
    return `${this.rows}x${this.columns}`;
  }

  /** @param {number} cell */
  row(cell) {
    return Math.floor(cell / this.columns);
  }

  /** @param {number} cell */
  column(cell) {
    return cell % this.columns;
  }

  /**
   * Returns the cell to which a move takes the blank, or null if that is off the board.
   * @param {Move} move
   */
  target(move) {
    const row = this.row(this.blank) + Number(move === "D") - Number(move === "U");
    const column = this.column(this.blank) + Number(move === "R") - Number(move === "L");
    const isInside = row >= 0 && row < this.rows && column >= 0 && column < this.columns;
    return isInside ? row * this.columns + column : null;
  }

  /**
   * Returns the board after a move, or null if the move is illegal.
   * @param {Move} move
   */
  moved(move) {
    const target = this.target(move);
    if (target === null) return null;
    const cells = this.cells.slice();
    cells[this.blank] = cells[target];
    cells[target] = 0;
    return new Board(cells, this.columns);
  }

  /**
   * Makes moves up to the first illegal one. Returns the board that they reach, and their number.
   * @param {string} moves
   */
  follow(moves) {
    let [board, made] = [/** @type {Board} */ (this), 0];
    for (const move of moves) {
      const next = board.moved(/** @type {Move} */ (move));
      if (!next) break;
      [board, made] = [next, made + 1];
    }
    return { board, made };
  }

  /**
   * Returns the Lehmer code of the tiles: for each, in row order and without the blank, how many
   * smaller tiles follow it.
   */
  lehmerCode() {
    const { cells } = this;
    const code = [];
    for (let cell = 0; cell < cells.length; cell++) {
      let smaller = 0;
      for (let later = cell + 1; later < cells.length; later++) {
        smaller += Number(cells[later] !== 0 && cells[later] < cells[cell]);
      }
      if (cell !== this.blank) code.push(smaller);
    }
    return code;
  }

  /** Returns the number of pairs of tiles in which the larger comes first. */
  inversions() {
    return this.lehmerCode().reduce((sum, smaller) => sum + smaller);
  }

  /**
   * Returns 0 or 1. No move changes this, and two boards that agree in it can reach each other.
   *
   * A move up or down takes a tile past one tile fewer than there are columns. So on an even width
   * it turns the inversions from odd to even or back, and the blank's row makes up for that.
   */
  parity() {
    return (this.inversions() + (this.columns % 2 === 0 ? this.row(this.blank) : 0)) % 2;
  }
}

/** @param {number[]} cells */
function requireEachTileOnce(cells) {
  const last = cells.length - 1;
  for (const [cell, tile] of cells.entries()) {
    if (typeof tile !== "number") {
      throw new InputError(
        `A cell is of type ${typeof tile}. Each must be a number, with 0 for the blank.`,
      );
    }
    if (!Number.isInteger(tile) || tile < 0 || tile > last) {
      throw new InputError(`There is no tile ${tile}: they are 1 to ${last}, and 0 is the blank.`);
    }
    if (cells.indexOf(tile) !== cell) {
      const missing = cells.findIndex((_, each) => !cells.includes(each));
      const name = (/** @type {number} */ each) => (each === 0 ? "the blank" : `tile ${each}`);
      throw new InputError(`This has ${name(tile)} twice, and lacks ${name(missing)}.`);
    }
  }
}
