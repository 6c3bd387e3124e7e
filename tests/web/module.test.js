// The exported module must give the C++ program's answers.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { copyFileSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { stored } from "../../web/core/stored.js";
import { FOLDER, ROOT, cellsOf, exported, records, seeded, tilebase } from "./programs.js";

const eight = await import(exported("puzzle.mjs"));

function assertSameAnswers(module, answers) {
  for (const { board, distance, moves } of answers) {
    const cells = cellsOf(board);
    if (module.distance(cells) !== distance || module.solve(cells) !== moves) {
      assert.deepEqual([module.distance(cells), module.solve(cells)], [distance, moves], board);
    }
  }
}

test("every 3x3 board has the program's distance and path", () => {
  const answers = [
    ...records(["sample", "--all"]),
    ...records(["sample", "--all", "--unsolvable"]),
  ];
  assert.equal(new Set(answers.map(({ board }) => board)).size, 362_880);
  assertSameAnswers(eight, answers);
});

const GOALS = {
  "2x2": ["blank-last", "0 3/1 2"],
  "2x3": ["spiral", "4 0 1/2 5 3"],
  "3x2": ["blank-first"],
  "2x4": ["blank-last"],
  "4x2": ["1 2/0 3/4 5/7 6"],
  "3x3": ["spiral", "blank-first", "807654321"],
  "2x5": ["blank-last"],
  "5x2": ["9 8/7 6/5 0/4 3/2 1"],
};
for (const [size, goals] of Object.entries(GOALS)) {
  for (const [number, goal] of goals.entries()) {
    test(`${size} with the goal ${goal}`, async () => {
      const puzzle = ["--size", size, "--goal", goal];
      const module = await import(exported(`${size}-${number}.mjs`, ...puzzle));
      const [stats] = records(["stats", ...puzzle]);
      assert.deepEqual(module.goal, cellsOf(stats.goal));
      assert.equal(`${module.rows}x${module.columns}`, size);

      const sample = ["sample", "--count", "2000", ...puzzle];
      const boards = [tilebase(sample), tilebase([...sample, "--unsolvable"]), ...stats.hardest];
      // The program's own path may follow a mirrored table, so each of ours is judged by it.
      const answers = boards
        .flatMap((text) => text.trim().split("\n"))
        .map((board) => ({ board, moves: module.solve(cellsOf(board)) }));
      const input = answers.map((answer) => JSON.stringify(answer)).join("\n");
      const grades = records(["grade", "-f", "-", ...puzzle], input);
      assert.equal(grades.length, answers.length);
      for (const { board, verdict, distance } of grades) {
        assert.deepEqual([verdict, module.distance(cellsOf(board))], ["optimal", distance], board);
      }
      for (const distance of stats.counts.keys()) {
        assert.equal(module.distance(module.sample(distance, seeded(distance + 1))), distance);
      }
    });
  }
}

test("equal steps of the random number draw each board at a distance once", () => {
  for (const distance of [0, 7, 31]) {
    const all = tilebase(["sample", "--all", "--distance", `${distance}`]).match(/\d+/g);
    const drawn = all.map((_, step) => eight.sample(distance, () => (step + 0.5) / all.length));
    assert.deepEqual(drawn.map((cells) => cells.join("")).sort(), all);
  }
});

test("a typed array will do, and no array is changed or shared", () => {
  assert.equal(eight.distance(Uint8Array.of(8, 6, 7, 2, 5, 4, 3, 0, 1)), 31);
  assert.equal(eight.solve(Object.freeze([1, 2, 3, 4, 0, 5, 7, 8, 6])), "RD");
  eight.sample(0).reverse();
  assert.equal(eight.solve(eight.goal), "");
});

test("what is no board or no distance is an error that says why", () => {
  const cases = [
    ["123456780", /flat array/],
    [null, /flat array/],
    [
      [
        [1, 2, 3],
        [4, 5, 6],
        [7, 8, 0],
      ],
      /a flat array/,
    ],
    [[..."123456780"], /of type string/],
    [[1, 2, 3, 4, 5, 6, 7, 8, null], /of type object/],
    [Array(9), /of type undefined/],
    [[1, 2, 3, 4, 5, 6, 7, 8, 9], /no tile 9/],
    [[1, 2, 3, 4, 5, 6, 7, 8, -1], /no tile -1/],
    [[1, 2, 3, 4, 5, 6, 7, 8, 0.5], /no tile 0.5/],
    [[1, 2, 3, 4, 5, 6, 7, 8, NaN], /no tile NaN/],
    [[1, 2, 3, 4, 5, 6, 7, 7, 0], /tile 7 twice, and lacks tile 8/],
    [[1, 2, 3, 4, 5, 6, 7, 0, 0], /the blank twice/],
  ];
  for (const [cells, message] of cases) {
    assert.throws(() => eight.distance(cells), { name: "InputError", message });
    assert.throws(() => eight.solve(cells), { name: "InputError", message });
  }
  for (const distance of [-1, 32, 1.5, "3", undefined]) {
    assert.throws(() => eight.sample(distance), /from 0 to 31/);
  }
  assert.throws(() => eight.sample(3, () => 1), /below 1/);
});

test("TypeScript finds the module's types in its JSDoc", () => {
  const use = `import { distance, solve } from "./puzzle.mjs";
    export const right: [number | null, string | null] = [distance([0]), solve(new Uint8Array(9))];
    export const wrong: number = distance([0]);`;
  writeFileSync(join(FOLDER, "use.mts"), use);
  const options = ["--checkJs", "--strict", "--noEmit", "--module", "nodenext", "use.mts"];
  const { stdout } = spawnSync(join(ROOT, "node_modules/.bin/tsc"), options, { cwd: FOLDER });
  assert.deepEqual(String(stdout).match(/^\S+: error \w+/gm), ["use.mts(3,18): error TS2322"]);
});

test("the table in the source is the one that is exported for 2x2", () => {
  const text = readFileSync(new URL(exported("small.mjs", "--size", "2x2")), "utf8");
  assert.deepEqual(JSON.parse(/const stored = (.*);/.exec(text)[1]), stored);
});

test("the manual's example prints what the manual shows", () => {
  const example = join(ROOT, "docs/examples/game.mjs");
  copyFileSync(example, join(FOLDER, "game.mjs"));
  const { stdout } = spawnSync(process.execPath, ["game.mjs"], { cwd: FOLDER, encoding: "utf8" });
  const manual = readFileSync(join(ROOT, "docs/browser.md"), "utf8");
  assert.equal(stdout, /^\$ node game.mjs\n([^`]*)/m.exec(manual)[1]);
});
