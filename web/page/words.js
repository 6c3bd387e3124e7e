import { OPPOSITE } from "../core/board.js";
/** @import { Board, Move } from "../core/board.js" */

/** @type {Readonly<Record<Move, string>>} */
export const DIRECTION = { D: "down", L: "left", R: "right", U: "up" };

/**
 * Returns the direction in which a move slides its tiles, which is against the blank's.
 * @param {string} moves
 */
export function tileDirection(moves) {
  return DIRECTION[OPPOSITE[/** @type {Move} */ (moves[0])]];
}

/**
 * Writes one move as "R", or as "R2" if two tiles slide together.
 * @param {string} moves
 */
export function moveName(moves) {
  return moves[0] + (moves.length > 1 ? moves.length : "");
}

/**
 * The library's messages are parts of a sentence.
 * @param {string} text
 */
export function sentence(text) {
  return text.replace(/^[a-z]/, (first) => first.toUpperCase()).replace(/[^.?…]$/, "$&.");
}

/**
 * Writes a number as in "181,440". `toLocaleString` would first load its locale, which takes longer
 * than all the rest of the page's start.
 * @param {number} number
 */
export function withCommas(number) {
  return String(number).replace(/\B(?=(\d{3})+$)/g, ",");
}

/**
 * @param {number} count
 * @param {string} noun
 */
export function counted(count, noun) {
  return `${withCommas(count)} ${noun}${count === 1 ? "" : "s"}`;
}

/**
 * Quotes some of a visitor's text for a message, and cuts it short if it is long.
 * @param {string} text
 */
export function quoted(text) {
  return `“${text.length > 20 ? `${text.slice(0, 20)}…` : text}”`;
}

/**
 * Writes a board as "1 2 3/4 5 0", which the programs read too.
 * @param {Board} board
 */
export function boardText({ cells, columns }, betweenCells = " ", betweenRows = "/") {
  const gapBefore = (/** @type {number} */ cell) => (cell % columns ? betweenCells : betweenRows);
  return cells.map((tile, cell) => (cell > 0 ? gapBefore(cell) : "") + tile).join("");
}

/**
 * Writes a board for a link. Rows keep a 2x5 board from being read as a 5x2 one.
 * @param {Board} board
 */
export function linkText(board) {
  const isSmallSquare = board.cells.length < 10 && board.rows === board.columns;
  return boardText(board, board.cells.length > 10 ? "," : "", isSmallSquare ? "" : "/");
}

/**
 * Writes a board for a screen reader to speak.
 * @param {Board} board
 */
export function spokenBoard(board) {
  return boardText(board, " ", ", ").replace(/\b0/, "blank");
}

/**
 * Explains by parity why no moves lead from a board to the goal.
 * @param {Board} board
 * @param {Board} goal
 */
export function whyUnsolvable(board, goal) {
  const isEvenWidth = board.columns % 2 === 0;
  const working = (/** @type {Board} */ each) => {
    const row = isEvenWidth ? each.row(each.blank) + 1 : 0;
    const parity = (each.inversions() + row) % 2 === 0 ? "even" : "odd";
    return `${each.inversions()}${row ? ` + ${row}` : ""}, which is ${parity}`;
  };
  const [a, b] = board.cells.filter((tile) => tile !== 0).slice(-2);
  return (
    "Count the inversions: the pairs of tiles in which, read row by row, the larger comes first. " +
    (isEvenWidth ? "Add the blank’s row, of which the top one is 1. " : "") +
    `This board has ${working(board)}, and the goal has ${working(goal)}. ` +
    "No move turns odd into even or back, so no moves lead from one to the other. " +
    `Swapping any two tiles, such as ${a} and ${b}, would make it solvable. ` +
    "Or it may be meant for another goal than this page’s, since courses differ."
  );
}
