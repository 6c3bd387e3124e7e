// The page's readers and its judge need no browser, so they are tested here on many inputs.

import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { Board, InputError, MOVES } from "../../web/core/board.js";
import { Table } from "../../web/core/table.js";
import { judge } from "../../web/page/judge.js";
import { claimsUnsolvable, readBoard, readMoves } from "../../web/page/pasted.js";
import { whyUnsolvable } from "../../web/page/words.js";
import { ROOT, cellsOf, exported, records, seeded, tilebase } from "./programs.js";

const EIGHT = new Board(cellsOf("123456780"), 3);
const WIDE = new Board(cellsOf("1234567890"), 5);

function exportedTable() {
  const text = readFileSync(new URL(exported("puzzle.mjs")), "utf8");
  return new Table(JSON.parse(/const stored = (.*);/.exec(text)[1]));
}

/** Returns what a reader gives, or null if it refuses. */
function unlessRefused(read) {
  try {
    return read();
  } catch (error) {
    assert.ok(error instanceof InputError, error);
    return null;
  }
}

test("a plain board is read, as the program reads it", () => {
  const forms = [
    "123456708",
    " 1 2 3 4 5 6 7 0 8\n",
    "1,2,3,4,5,6,7,0,8,",
    "123 456 7x8",
    "1 2 3/4 5 6/7 _ 8",
    "123\n456\n708",
    ",,\r\n1,2,3\r\n4,5,6\r\n7,0,8\r\n,,\r\n",
    "[[1, 2, 3],\n [4, 5, 6],\n [7, 0, 8]]",
    "('1', '2', '3', '4', '5', '6', '7', '_', '8')",
    "\ufeff１２３\u00a0４５６\u200b ７０８",
  ];
  for (const text of forms) {
    assert.equal(readBoard(text, EIGHT).cells.join(""), "123456708", text);
    assert.equal(records(["distance"], text)[0].board, "123456708", text);
  }
});

test("anything else is explained", () => {
  const cases = [
    ["", /Paste just the cells/],
    ["1 2 3 4 5 7 8 6.", /“6.” is not a tile. Paste just the cells/],
    ["goal: 123804765", /“goal:” is not a tile/],
    ["np.array([[1, 4, 7], [2, 5, 8], [3, 6, 0]]).T", /“np.array” is not a tile/],
    ["12345678", /9 cells, and this has 8/],
    ["123\n456\n7 8", /9 cells, and this has 4/],
    ["1,2,3\n4,,5\n6,7,8", /9 cells, and this has 8/],
    ["1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 0", /9 cells, and this has 16/],
    ["1 2 3 4 5 6 7 8 10", /no tile 10/],
    ["123456789", /no tile 9/],
    ["123456770", /tile 7 twice, and lacks tile 8/],
    ["1234567O8", /“1234567O8” is not a tile/],
    ["1 2 3 4/5 6/7 0 8", /Each row of a 3x3 board has 3/],
  ];
  for (const [text, message] of cases) assert.throws(() => readBoard(text, EIGHT), message, text);
});

test("the rows of a 5x2 board are not taken for a 2x5 one", () => {
  assert.deepEqual(readBoard("12345/67890", WIDE), WIDE);
  for (const text of ["1 2/3 4/5 6/7 8/9 0", "12 34 56 78 90", "[[1,2],[3,4],[5,6],[7,8],[9,0]]"]) {
    assert.throws(() => readBoard(text, WIDE), /Each row of a 2x5 board has 5/, text);
  }
});

test("a sample file that the page takes for a board is the board that the program reads", () => {
  let taken = 0;
  for (const folder of ["forms", "layouts", "misreads"].map((name) =>
    join(ROOT, "tests/data", name),
  )) {
    for (const file of readdirSync(folder).map((name) => join(folder, name))) {
      const board = unlessRefused(() => readBoard(readFileSync(file, "utf8"), EIGHT));
      if (board === null) continue;
      const boards = records(["distance", "-f", file]).map((answer) => answer.board);
      assert.deepEqual([board.cells.join("")], boards, file);
      taken++;
    }
  }
  assert.ok(taken >= 2, `${taken}`);
});

test("an unsolvable board of even width is explained in the command's terms", () => {
  const text = whyUnsolvable(new Board([0, 1, 2, 3], 2), new Board([1, 2, 3, 0], 2));
  assert.match(text, /has 0 \+ 1, which is odd, and the goal has 0 \+ 2, which is even/);
  const working = tilebase(["solve", "0 1/2 3", "--steps"]);
  assert.match(working, /0 \+ 1 = 1, which is odd.*0 \+ 2 = 2, which is even/s);
});

test("a plain list of moves is read", () => {
  const forms = [
    "UULDR",
    "u2ldr\n",
    "U U L D R",
    "['Up', 'Up', 'Left', 'Down', 'Right']",
    "↑↑ ← ↓ →",
    "Up\r\nUp\r\nLeft\r\nDown\r\nRight",
  ];
  for (const text of forms) assert.equal(readMoves(text, "blank").join(""), "UULDR", text);
  assert.deepEqual(readMoves("U L", "tile"), ["D", "R"]);
  assert.deepEqual(readMoves("[8, 21]", "number"), [8, 2, 1]);
});

test("what is not moves is named, and nothing is passed over", () => {
  const cases = [
    ["UL sideways", /“sideways” is not a move. Paste just the moves/],
    ["path: ULDR", /“path:” is not a move/],
    ["LRRD\nRD", /several answers/],
    ["123405786\n123450786\n123456780", /“123405786” is not a move/],
    ["8D", /“8D” is not a move/],
    ["U0", /“U0” is not a move/],
    ["U1000001", /up to 1,000,000 moves/],
    [`U${"9".repeat(400)}`, /up to 1,000,000 moves/],
  ];
  for (const [text, message] of cases) assert.throws(() => readMoves(text, "blank"), message, text);
  for (const text of [
    "Nodes expanded: 8",
    "Moves: 2\n5 6",
    "2\n5 6",
    "123405786\n123450786",
    "8 up",
  ]) {
    assert.throws(() => readMoves(text, "number"), /Paste just the moves/, text);
  }
});

test("a sample answer gets the verdict of `tilebase grade`, or is refused", () => {
  const table = exportedTable();
  const lines = readFileSync(join(ROOT, "tests/data/verdicts.jsonl"), "utf8").trim().split("\n");
  const manual = readFileSync(join(ROOT, "docs/grading.md"), "utf8");
  const answers = [
    ...lines.map((line) => JSON.parse(line)),
    ...[...manual.matchAll(/^\| [^|]+ \| `(.+)` \|$/gm)].map(([, text]) => ({
      board: "123405786",
      response: text.replaceAll("⏎", "\n"),
    })),
  ];
  let taken = 0;
  for (const notation of ["blank", "tile", "number"]) {
    const input = answers.map((answer) => JSON.stringify(answer)).join("\n");
    const grades = records(["grade", "-f", "-", "--notation", notation], input);
    for (const [index, { board, response }] of answers.entries()) {
      assert.ok(!claimsUnsolvable(response) || grades[index].length === null, response);
      const moves = unlessRefused(() => readMoves(response, notation));
      if (!moves?.length) continue;
      const { verdict } = judge(table, new Board(cellsOf(board), 3), response, notation);
      assert.equal(verdict, grades[index].verdict, `${notation}: ${response}`);
      taken++;
    }
  }
  assert.ok(taken >= 8, `${taken}`);
});

test("the judge agrees with `tilebase grade` on right, spoilt and cut paths", () => {
  const table = exportedTable();
  const random = seeded(7);
  const below = (limit) => Math.floor(random() * limit);
  const answers = records(["sample", "--count", "1500"]).map(({ board, moves }) => {
    const place = below(moves.length);
    const extra = ["", "LR", "UD", MOVES[below(4)]][below(4)];
    const rest = below(4) === 0 ? moves[place] : moves.slice(place);
    return { board, moves: moves.slice(0, place) + extra + rest };
  });
  const grades = records(["grade", "-f", "-"], answers.map((a) => JSON.stringify(a)).join("\n"));
  assert.equal(new Set(grades.map(({ verdict }) => verdict)).size, 4);

  for (const [index, { board, moves }] of answers.entries()) {
    const judged = judge(table, new Board(cellsOf(board), 3), moves, "blank");
    const grade = grades[index];
    assert.deepEqual(
      [judged.verdict, judged.first_wasted_move, judged.moves.length + 1],
      [grade.verdict, grade.first_wasted_move, grade.first_illegal_move ?? moves.length + 1],
      `${board} ${moves}`,
    );
  }
});
