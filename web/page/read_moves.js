import { InputError, MOVES, OPPOSITE } from "../core/board.js";
import { asTyped } from "./pasted.js";
import { DIRECTION, quoted, withCommas } from "./words.js";
/** @import { Move } from "../core/board.js" */

/**
 * @typedef {"blank" | "tile" | "number"} Notation This says what a written move names: the blank's
 *   direction, the tile's direction, or the tile.
 * @typedef {Move | number} WrittenMove This is the blank's direction, or the tile that is to slide.
 */

const MAX_MOVES = 1_000_000;
const MAX_MOVE_CHARACTERS = 16 * MAX_MOVES;

/** @type {Readonly<Record<string, Move>>} */
const MOVE_OF_ARROW = { "↓": "D", "←": "L", "→": "R", "↑": "U" };

/** `tilebase solve` prints this before a path. */
const SOLVE_HEADING = /^\s*\d+ moves? from ([\d /]+) to [^:\n]+:/;

/**
 * Returns the board that a solver's answer says it starts from, if it says so.
 * @param {string} text
 */
export function startNamedIn(text) {
  return SOLVE_HEADING.exec(text)?.[1];
}

/**
 * Tells whether a solver's whole answer is that there is no solution.
 * @param {string} text
 */
export function claimsUnsolvable(text) {
  const claim = /^(-1|unsolvable|no solution( possible| found)?)[.!]?$|^unsolvable: no moves/i;
  return claim.test(asTyped(text).trim());
}

/**
 * Reads a solver's moves: letters, runs such as R2, words, arrows or tiles, in any kind of list.
 * Throws an InputError that names the first thing that is no move.
 * @param {string} text
 * @param {Notation} notation
 * @returns {WrittenMove[]}
 */
export function readMoves(text, notation) {
  requireWithinLimit(text.length <= MAX_MOVE_CHARACTERS);
  if (/unsolvable|no solution/i.test(text)) {
    throw new InputError("If the solver found no solution, write only “unsolvable”.");
  }
  /** @type {WrittenMove[]} */
  const moves = [];
  for (const word of wordsOf(withoutLabel(text))) {
    for (const [move, count] of notation === "number" ? tileRuns(word) : directionRuns(word)) {
      requireWithinLimit(moves.length + count <= MAX_MOVES);
      const meant = notation === "tile" && typeof move === "string" ? OPPOSITE[move] : move;
      for (let made = 0; made < count; made++) moves.push(meant);
    }
  }
  return moves;
}

/** @param {boolean} isWithin */
function requireWithinLimit(isWithin) {
  if (!isWithin) {
    throw new InputError(`This is too long: the page reads up to ${withCommas(MAX_MOVES)} moves.`);
  }
}

/**
 * Takes away the numbers of a numbered list, the verb of "move up", and a label such as "path:" that
 * holds no move.
 * @param {string} text
 */
function withoutLabel(text) {
  const plain = asTyped(text)
    .replace(/^[ \t]*\d+[.):][ \t]/gm, "")
    .trim()
    .replace(/\bmove (?=(up|down|left|right)\b)/gi, "")
    .replace(SOLVE_HEADING, "");
  const label = /^[{"' ]*\p{L}[\p{L}_ ]*["']? ?[:=]/u.exec(plain)?.[0] ?? "";
  const holdsAMove = wordsOf(label.slice(0, -1)).some((word) => /^[dlru]+$/i.test(asLetter(word)));
  return holdsAMove ? plain : plain.slice(label.length);
}

/**
 * Arrows are moves where they stand alone. Among letters or numbers, "→" only separates them.
 * @param {string} text
 */
function wordsOf(text) {
  const spelt = /\w/.test(text) ? text : text.replace(/[↓←→↑]/g, (arrow) => MOVE_OF_ARROW[arrow]);
  return spelt.split(/[\s,;.|>[\](){}"'`‘’“”→-]+/).filter(Boolean);
}

/** @param {string} word */
function asLetter(word) {
  return MOVES.find((move) => DIRECTION[move] === word.toLowerCase()) ?? word;
}

/**
 * @param {string} word
 * @returns {Iterable<[WrittenMove, number]>}
 */
function* directionRuns(word) {
  const letters = asLetter(word);
  if (/^\d+$/.test(letters)) {
    throw new InputError(
      `${quoted(word)} is no direction. Leave out a length, or for tiles choose “the tile”.`,
    );
  }
  if (/^\d|[^dlru\d]|[dlru]0/i.test(letters)) {
    // In a long path, the stray letter would be hard to find.
    const stray = /^[dlru]{4,}([^dlru\d])/iu.exec(word)?.[1];
    const subject = stray ? `${quoted(stray)} in ${quoted(word)}` : quoted(word);
    throw new InputError(`${subject} is not a move. Write U, D, L and R, or words like “up”.`);
  }
  for (const [, letter, count] of letters.toUpperCase().matchAll(/([DLRU])(\d*)/g)) {
    yield [/** @type {Move} */ (letter), Number(count || 1)];
  }
}

/**
 * No tile has two digits, so each digit of a word is a move.
 * @param {string} word
 * @returns {Iterable<[WrittenMove, number]>}
 */
function* tileRuns(word) {
  if (/[^1-9]/.test(word)) throw new InputError(`${quoted(word)} is not a tile.`);
  for (const digit of word) yield [Number(digit), 1];
}
