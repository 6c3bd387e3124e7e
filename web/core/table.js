import { Board, InputError, MOVES } from "./board.js";
/** @import { StoredTable } from "./stored.js" */

/**
 * A Table knows the distance of every board that can reach one goal.
 *
 * The entries come in a run for each cell of the blank, ordered by the Lehmer rank of the tiles.
 * Ranks 2k and 2k + 1 differ by a swap of the last two tiles, so just one of them is solvable, and
 * it has entry k. An entry is half of the distance. Each move takes the blank one step, so the
 * blank's cell tells whether the distance is odd.
 */
export class Table {
  /** @param {StoredTable} source */
  constructor({ columns, goal, counts, bits, entries }) {
    this.goal = new Board(goal, columns);
    this.counts = counts;
    this.boardCount = counts.reduce((sum, count) => sum + count);
    this.bytes = atob(entries);
    this.bits = bits;
    this.goalParity = this.goal.parity();
    this.runLength = this.boardCount / goal.length;
  }

  /**
   * Returns the fewest moves to the goal, or null if the board is unsolvable.
   * @param {Board} board
   */
  distance(board) {
    return board.parity() === this.goalParity ? this.#lookUp(board) : null;
  }

  /**
   * Returns the alphabetically first of the optimal paths, or null if the board is unsolvable.
   * @param {Board} start
   */
  solve(start) {
    const length = this.distance(start);
    return length === null ? null : this.#pathFrom(start, length);
  }

  /**
   * Draws one of the boards at a distance, each as likely as any other.
   * @param {number} wanted
   * @param {() => number} random Returns a number from 0 up to, but not including, 1.
   */
  sample(wanted, random) {
    if (!Number.isInteger(wanted) || wanted < 0 || wanted >= this.counts.length) {
      throw new InputError(`A distance is a whole number from 0 to ${this.counts.length - 1}.`);
    }
    let toSkip = Math.floor(random() * this.counts[wanted]);
    for (let blank = 0; blank < this.goal.cells.length; blank++) {
      for (let entry = 0; entry < this.runLength; entry++) {
        if (this.#distanceAt(blank, entry) === wanted && toSkip-- === 0) {
          return this.#boardAt(blank, entry);
        }
      }
    }
    throw new InputError("A random number must be at least 0, and below 1.");
  }

  /**
   * @param {Board} board
   * @param {number} left Its distance. Only from the goal does no move lead nearer.
   * @returns {string}
   */
  #pathFrom(board, left) {
    for (const move of MOVES) {
      const next = board.moved(move);
      if (next && this.#lookUp(next) < left) return move + this.#pathFrom(next, left - 1);
    }
    return "";
  }

  /** @param {Board} board The caller promises that this is solvable. */
  #lookUp(board) {
    const code = board.lehmerCode();
    const rank = code.reduce((sum, digit, place) => sum * (code.length - place) + digit);
    return this.#distanceAt(board.blank, rank >> 1);
  }

  /**
   * @param {number} blank
   * @param {number} entry
   */
  #distanceAt(blank, entry) {
    const firstBit = (blank * this.runLength + entry) * this.bits;
    const byte = firstBit >> 3;
    // An entry may end in the next byte. Past the last one that is NaN, which counts as 0 here.
    const twoBytes = (this.bytes.charCodeAt(byte) << 8) | this.bytes.charCodeAt(byte + 1);
    const half = (twoBytes >> (16 - this.bits - (firstBit & 7))) & ((1 << this.bits) - 1);
    const { goal } = this;
    const steps =
      goal.row(blank) + goal.column(blank) + goal.row(goal.blank) + goal.column(goal.blank);
    return 2 * half + (steps % 2);
  }

  /**
   * @param {number} blank
   * @param {number} entry
   */
  #boardAt(blank, entry) {
    const [even, odd] = [2 * entry, 2 * entry + 1].map((rank) => {
      const cells = tilesOfRank(rank, this.goal.cells.length - 1);
      cells.splice(blank, 0, 0);
      return new Board(cells, this.goal.columns);
    });
    return even.parity() === this.goalParity ? even : odd;
  }
}

/**
 * Returns the order of the tiles 1 to `count` that has this Lehmer rank.
 * @param {number} rank
 * @param {number} count
 */
function tilesOfRank(rank, count) {
  const code = [];
  for (let radix = 1, rest = rank; radix <= count; radix++) {
    code.unshift(rest % radix);
    rest = Math.floor(rest / radix);
  }
  const unused = code.map((_, place) => place + 1);
  return code.flatMap((smaller) => unused.splice(smaller, 1));
}
