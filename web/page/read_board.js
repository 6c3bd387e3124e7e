import { Board, InputError } from "../core/board.js";
import { asTyped } from "./pasted.js";
import { quoted } from "./words.js";

const MAX_BOARD_CHARACTERS = 2000;

/** A label is words, and perhaps a small number, so it cannot take any cells away with it. */
const LABEL = /^[\s{"']*\p{L}[\p{L}\p{M}_ ]*\d{0,2}["' ]*[:=]/u;

/** This is the part of a type that holds numbers which are not cells, as in `int b[3][3]`. */
const DIMENSIONS = /(?<=\p{L}\d?)(<[\w:<, >]*>|(\[\d{0,2}\])+)/gu;

/** This is what stands before an array in source code, once its dimensions are gone. */
const DECLARATION = /^[\p{L}_:\s]+\d?\s*(=\s*(new \w+\s*)?)?(?=[{[])/u;

/**
 * Reads one board of the goal's size as people type or paste it: as digits, a list, rows or a grid.
 * Throws an InputError that names the fault.
 * @param {string} text
 * @param {Board} goal
 */
export function readBoard(text, goal) {
  if (text.length > MAX_BOARD_CHARACTERS) {
    throw new InputError("This is far too long for one board.");
  }
  if (/\b(goal|target|final|end)(\b|_|\d|state|board)/i.test(text)) {
    throw new InputError("This names a goal, and the page has its own. Give only the start.");
  }
  const rows = splitIntoCells(rowsOfWords(withPlainBlank(withoutFrills(text))), goal);
  const cells = rows.flat().map(tileOf);
  if (cells.length === 0) {
    throw new InputError(`Type a board, such as ${goal.cells.join("")}, with 0 for the blank.`);
  }
  if (cells.length === goal.cells.length - 1 && !cells.includes(0)) {
    throw new InputError("This has no blank. Write 0 or _ where the gap is.");
  }
  const board = Board.fromCells(cells, goal);
  const isFlat = rows.length === 1 || rows.length === cells.length;
  if (!isFlat && rows.some((row) => row.length !== goal.columns)) {
    const lengths = rows.map((row) => row.length).join(", ");
    throw new InputError(
      `These rows have ${lengths} cells, and each row of a ${goal.size} board has ${goal.columns}.`,
    );
  }
  return board;
}

/**
 * Takes away what stands round the cells: comments, a declaration or a label, the name of a call, a
 * frame, and a spreadsheet's empty rows.
 * @param {string} text
 */
function withoutFrills(text) {
  return asTyped(text)
    .replace(/[\p{Pd}−]/gu, "-")
    .replace(/(#|\/\/).*/g, "")
    .replace(DIMENSIONS, "")
    .replace(DECLARATION, "")
    .replace(LABEL, "")
    .replace(/,\s*dtype=[\w.]+/, "")
    .replace(/\b[a-z][\w.]*\(/gi, "(")
    .replace(/^[ +=\u2500-\u257f-]{3,}$/gm, "")
    .replace(/^[,\t]+$/gm, "")
    .replace(/[│║┃]/g, "|");
}

/**
 * Writes each way of marking the blank as 0.
 * @param {string} text
 */
function withPlainBlank(text) {
  // Several points come from an array of floats, as in "1. 2. 0.".
  const plain = (/\.[^]*\./.test(text) ? text.replace(/(?<=\d)\.0*(?!\d)/g, "") : text)
    .replace(/\b(none|null|nan|blank)\b|(?<![\w-])-1(?!\d)|[_*]|(?<![a-z])x(?![a-z])/gi, "0")
    .replace(/([,|]) *(?=\1)|\t(?=\t)/g, "$&0");
  // A spreadsheet's empty cell at the end of a row leaves only a separator.
  const bare = /^(?=[,\t])|(?<=[,\t])$/gm;
  if (!/[-.0]/.test(plain) && plain.match(bare)?.length === 1) return plain.replace(bare, "0");
  // A dash or a point is the blank if it is the only one and nothing else is. Otherwise it separates.
  return plain.replace(/[-.]/g, /0|[-.][^]*[-.]/.test(plain) ? " " : "0");
}

/** @param {string} text */
function rowsOfWords(text) {
  return text
    .split(/[\n\r/;\])}]/)
    .map((row) => row.split(/[\s,|[({"'‘’“”]+/).filter(Boolean))
    .filter((row) => row.length > 0);
}

/**
 * No tile has two digits, so where there are fewer words than cells, each digit is a cell.
 * @param {string[][]} rows
 * @param {Board} goal
 */
function splitIntoCells(rows, goal) {
  const hasSizeLine = rows.length === goal.rows + 1 && rows[0].join() === String(goal.columns);
  const grid = hasSizeLine ? rows.slice(1) : rows;
  const words = grid.flat();
  if (words.length >= goal.cells.length || words.some((word) => /\D/.test(word))) return grid;
  const areWordsRows = grid.length === 1 && words.every((word) => word.length > 1);
  return (areWordsRows ? words : grid.map((row) => row.join(""))).map((row) => [...row]);
}

/** @param {string} word */
function tileOf(word) {
  if (/\D/.test(word)) {
    throw new InputError(
      `${quoted(word)} is not a tile. Write numbers, with 0 or _ for the blank.`,
    );
  }
  return Number(word);
}
