// Starts the page that `tilebase export` writes, which has one puzzle and its whole table.

import { Board, InputError } from "../core/board.js";
import { stored } from "../core/stored.js";
import { Table } from "../core/table.js";
import { Game } from "./game.js";
import { judge } from "./judge.js";
import { choiceOf } from "./link.js";
import { startPage } from "./main.js";
import { readBoard } from "./pasted.js";
import { linkText, quoted } from "./words.js";

const table = new Table(stored);

/** @type {import("./explorer.js").Puzzle} */
const onlyPuzzle = {
  goal: table.goal,
  name: linkText(table.goal),
  metric: "single-tile",
  counts: table.counts,
  cost: () => 1,
  bounds(board) {
    const distance = table.distance(board) ?? Infinity;
    return { lower: distance, upper: distance };
  },
  solve: async (board) => table.solve(board) ?? "",
  async sample(distance) {
    let toSkip = Math.random() * table.boardCount;
    const usual = table.counts.findIndex((count) => (toSkip -= count) < 0);
    return table.sample(distance ?? usual, Math.random);
  },
  judge: async (start, text, notation) => judge(table, start, text, notation),
};

/** The board that the page was exported with, or else one that is halfway to the farthest. */
const firstBoard = stored.start
  ? new Board(stored.start, stored.columns)
  : table.sample(Math.floor(table.counts.length / 2), Math.random);

startPage(async (choice, text) => {
  for (const [key, own] of Object.entries(choiceOf(onlyPuzzle))) {
    if (choice[key] === undefined || choice[key] === own) continue;
    throw new InputError(`Its ${key} is ${quoted(choice[key])}, and this page has only ${own}.`);
  }
  return new Game(onlyPuzzle, text === null ? firstBoard : readBoard(text, table.goal));
});
