import { Board } from "./board.js";
import { stored } from "./stored.js";
import { Table } from "./table.js";

const table = new Table(stored);

/** The board that every answer leads to, in row order and with 0 for the blank. */
export const goal = Object.freeze([...table.goal.cells]);
export const rows = table.goal.rows;
export const columns = table.goal.columns;

/**
 * Returns the fewest moves from a board to the goal.
 * @param {ArrayLike<number>} cells The tiles in row order, with 0 for the blank.
 * @returns {number | null} Null if the board is unsolvable.
 * @throws {Error} An InputError says why the cells are not a board of the goal's size.
 */
export function distance(cells) {
  return table.distance(Board.fromCells(cells, table.goal));
}

/**
 * Returns an optimal path such as "ULDR", in which each letter is a direction of the blank.
 * @param {ArrayLike<number>} cells The tiles in row order, with 0 for the blank.
 * @returns {string | null} Null if the board is unsolvable, and empty for the goal.
 * @throws {Error} An InputError says why the cells are not a board of the goal's size.
 */
export function solve(cells) {
  return table.solve(Board.fromCells(cells, table.goal));
}

/**
 * Picks a board whose distance is exactly `moves`. All such boards are equally likely.
 * @param {number} moves
 * @param {() => number} [random] A seeded generator in place of Math.random repeats its boards.
 * @returns {number[]}
 * @throws {Error} An InputError says that no board is that far away.
 */
export function sample(moves, random = Math.random) {
  return [...table.sample(moves, random).cells];
}
