// The page reads a plain board and a plain list of moves, and guesses nothing. Finding them among
// other text is the job of the commands.

import { Board, InputError, MOVES, OPPOSITE } from "../core/board.js";
import { DIRECTION, quoted, withCommas } from "./words.js";
/** @import { Move } from "../core/board.js" */

/**
 * @typedef {"blank" | "tile" | "number"} Notation What a written move names: the blank's direction,
 *   the tile's direction, or the tile.
 * @typedef {Move | number} WrittenMove The blank's direction, or the tile that is to slide.
 */

export const MAX_MOVES = 1_000_000;

/** @type {Readonly<Record<string, Move>>} */
const MOVE_OF_ARROW = { "↓": "D", "←": "L", "→": "R", "↑": "U" };

/**
 * Cuts a text into rows of words, without the odd and invisible characters that copying adds.
 * @param {string} text
 * @param {RegExp} rowEnd
 */
function wordsByRow(text, rowEnd) {
  const rows = text
    .normalize("NFKC")
    .replace(/\p{Cf}/gu, "")
    .split(rowEnd);
  return rows.map((row) => row.match(/[^\s,[\](){}"']+/g) ?? []).filter((row) => row.length > 0);
}

/**
 * Reads one board of the goal's size: its cells on a line or in rows, with 0, _ or x for the blank.
 * Throws an InputError that names the fault.
 * @param {string} text
 * @param {Board} goal
 */
export function readBoard(text, goal) {
  const advice = `Paste just the cells, such as ${goal.cells.join("")}, with 0 for the blank.`;
  const written = wordsByRow(text, /[\n\r/\])}]/);
  const stray = written.flat().find((word) => /[^\d_x]/.test(word));
  if (stray !== undefined || written.length === 0) {
    throw new InputError(stray ? `${quoted(stray)} is not a tile. ${advice}` : advice);
  }
  // No tile has two digits, so a word of several is a row, or the whole board.
  const isPacked = written.flat().every((word) => word.length > 1);
  const rows = isPacked ? written.flat().map((word) => [...word]) : written;
  const cells = rows.flat().map((cell) => Number(cell.replace(/[_x]/, "0")));
  const board = Board.fromCells(cells, goal);
  if (rows.length > 1 && rows.some((row) => row.length !== goal.columns)) {
    throw new InputError(`Each row of a ${goal.size} board has ${goal.columns} cells. ${advice}`);
  }
  return board;
}

/**
 * Tells whether a solver's whole answer is that there is no solution.
 * @param {string} text
 */
export function claimsUnsolvable(text) {
  return /^(-1|unsolvable|no solution( possible| found)?)[.!]?$/i.test(text.trim());
}

/**
 * Reads moves that stand on one line, or one to a line: letters, runs such as R2, words, arrows or
 * tiles. Throws an InputError that names the first thing that is no move.
 * @param {string} text
 * @param {Notation} notation
 * @returns {WrittenMove[]}
 */
export function readMoves(text, notation) {
  const example = notation === "number" ? "8 2 1" : "ULDR or “up, left”";
  const advice = `Paste just the moves, such as ${example}. “tilebase grade” reads a whole output.`;
  const spelt = /\w/.test(text) ? text : text.replace(/[↓←→↑]/g, (arrow) => MOVE_OF_ARROW[arrow]);
  /** @type {WrittenMove[]} */
  const moves = [];
  const lines = wordsByRow(spelt, /[\n\r]/);
  for (const word of lines.flat()) {
    const letters = MOVES.find((move) => DIRECTION[move] === word.toLowerCase()) ?? word;
    if ((notation === "number" ? /[^1-9]/ : /^\d|[^dlru\d]|[dlru]0/i).test(letters)) {
      throw new InputError(`${quoted(word)} is not a move. ${advice}`);
    }
    const run = notation === "number" ? /(.)/g : /(.)(\d*)/g;
    for (const [, name, count] of letters.toUpperCase().matchAll(run)) {
      const move = /** @type {Move} */ (name);
      if (moves.length + Number(count || 1) > MAX_MOVES) {
        throw new InputError(
          `This is too long: the page reads up to ${withCommas(MAX_MOVES)} moves.`,
        );
      }
      const meant = { blank: move, tile: OPPOSITE[move], number: Number(name) }[notation];
      for (let made = 0; made < Number(count || 1); made++) moves.push(meant);
    }
  }
  if (lines.length > 1 && lines.length !== moves.length) {
    throw new InputError(`These lines may be several answers. ${advice}`);
  }
  return moves;
}
