// The packed npm package must give the commands' answers, in Node and in its worker.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { ROOT, cellsOf, projectWithPackage, records, tilebase } from "./programs.js";

const PROJECT = projectWithPackage();
const entry = join(PROJECT, "entry.js");
writeFileSync(
  entry,
  'export * from "tilebase-wasm"; export * as worker from "tilebase-wasm/worker";',
);
const { load, InputError, LimitReached, worker } = await import(pathToFileURL(entry));
const engine = await load();
const FAR = cellsOf("14 18 19 2 5/13 0 22 3 8/10 6 11 4 1/16 15 17 9 23/24 7 12 20 21");

const wordsOf = (options) =>
  Object.entries(options).flatMap(([key, value]) => [`--${key.replace("N", "-n")}`, String(value)]);

for (const [puzzle, distance] of [
  [{}, "0-31"],
  [{ size: "2x5", goal: "spiral" }, "30-50"],
  [{ size: "3x3", goal: "8 0 7/6 5 4/3 2 1", metric: "tile-number" }, "40-120"],
  [{ size: "3x2", metric: "directions:U1,D3,L2,R2" }, "5-40"],
  [{ size: "4x4" }, "25-40"],
  [{ size: "4x4", goal: "spiral", metric: "multi-tile" }, "8-12"],
  [{ size: "6x6", goal: "blank-first" }, "20"],
]) {
  test(`the answers equal the commands' on ${JSON.stringify(puzzle)}`, () => {
    const oracle = engine.oracle(puzzle);
    const draw = { distance, count: 8, seed: "level 1" };
    const drawn = records(["sample", ...wordsOf({ ...puzzle, ...draw })]).map(({ board }) => board);
    const boards = oracle.sample(draw);
    assert.deepEqual(boards, drawn.map(cellsOf));
    const [a, b] = boards[0].filter(Boolean);
    boards.push(boards[0].map((tile) => ({ [a]: b, [b]: a })[tile] ?? tile));

    const ask = (command, options) =>
      records([command, ...wordsOf({ ...puzzle, ...options }), ...boards.map(String)]);
    const solved = ask("solve");
    assert.deepEqual(
      boards.map((board) => oracle.distance(board)),
      solved.map((each) => each.distance),
    );
    assert.deepEqual(
      boards.map((board) => oracle.solve(board)),
      solved.map((each) => each.moves),
    );
    const notation = { notation: "number" };
    assert.deepEqual(
      boards.map((board) => oracle.hint(board, notation)),
      ask("hint", notation),
    );
    const answers = solved.map(({ board, moves }, n) => ({
      board,
      answer: ["", "UD", "LR"][n % 3] + (moves ?? "U"),
    }));
    const grades = records(
      ["grade", "-f", "-", ...wordsOf(puzzle)],
      answers.map((each) => JSON.stringify(each)).join("\n"),
    );
    assert.deepEqual(
      answers.map(({ board, answer }) => oracle.grade(board, answer)),
      grades,
    );
  });
}

test("a draw of thousands repeats no board and misses none, though size_t has 32 bits", () => {
  const draw = { size: "4x4", distance: 20, count: 3000 };
  const { size, ...options } = draw;
  const drawn = tilebase(["sample", ...wordsOf(draw)])
    .trim()
    .split("\n");
  assert.deepEqual(engine.oracle({ size }).sample(options), drawn.map(cellsOf));
});

test("at a limit the reports are the commands', and a bare answer is refused", () => {
  const oracle = engine.oracle({ size: "5x5" });
  const limit = { maxNodes: 100_000 };
  const ask = (...words) => records([...words, String(FAR), ...wordsOf(limit)])[0];
  assert.deepEqual(oracle.hint(FAR, limit), ask("hint"));
  assert.deepEqual(oracle.nearOptimal(FAR, limit), ask("solve", "--near-optimal"));
  const { lower_bound, upper_bound, found_moves } = ask("solve");
  for (const call of [oracle.distance, oracle.solve]) {
    assert.throws(() => call(FAR, limit), {
      name: "LimitReached",
      lower_bound,
      upper_bound,
      message: /^maxNodes ended/,
    });
  }
  assert.throws(
    () => oracle.solve(FAR, limit),
    (error) => error instanceof LimitReached && error.found_moves === found_moves,
  );
});

test("every sample answer gets the command's grade", () => {
  const input = readFileSync(join(ROOT, "tests/data/verdicts.jsonl"), "utf8");
  const answers = input
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  for (const [index, grade] of records(["grade", "-f", "-"], input).entries()) {
    const { hints, ...own } = engine
      .oracle({ goal: grade.goal })
      .grade(grade.board, answers[index].response);
    assert.deepEqual({ ...own, hints: hints.length }, { ...grade, hints: grade.hints.length });
  }
});

test("every sample file of one board is read as the command reads it", () => {
  const texts = [
    "\ufeff１２３\u00a0４５６\u200b ７０８",
    "┃1┃2┃3┃\n┃4┃‿┃5┃\n┃7┃8┃6┃",
    "【1、2、3】【4、−1、5】【7、8、6】",
    "DÉPART: 123405786\nZIEL：123456708",
  ];
  for (const folder of ["forms", "layouts", "misreads"].map((name) =>
    join(ROOT, "tests/data", name),
  )) {
    texts.push(...readdirSync(folder).map((name) => readFileSync(join(folder, name), "utf8")));
  }
  let taken = 0;
  for (const text of texts) {
    const { status, stdout } = spawnSync(
      join(ROOT, "build/bin/tilebase"),
      ["distance", "--format=json", "--max-nodes=1"],
      { input: text, encoding: "utf8" },
    );
    if (status === 2 || stdout.trim().split("\n").length > 1) continue;
    const { board, goal } = JSON.parse(stdout);
    assert.equal(
      engine.oracle({ goal }).grade(text, "unsolvable", { maxNodes: 1 }).board,
      board,
      text,
    );
    taken++;
  }
  assert.ok(taken > 20, `${taken}`);
});

test("each form of a board gives one distance, whichever oracle was asked before", () => {
  const [plain, spiral] = [
    engine.oracle(),
    engine.oracle({
      goal: [
        [1, 2, 3],
        [8, 0, 4],
        [7, 6, 5],
      ],
    }),
  ];
  const cells = [2, 8, 3, 1, 0, 4, 7, 6, 5];
  for (const board of [
    cells,
    cells,
    Uint8Array.from(cells),
    Float64Array.from(cells),
    "283104765",
    cells.map(String),
  ]) {
    assert.deepEqual(
      [
        spiral.distance(board),
        spiral.distance(board),
        plain.distance(board),
        plain.distance(board),
      ],
      [4, 4, null, null],
    );
  }
  assert.deepEqual([spiral.goal, spiral.rows, spiral.columns], [[1, 2, 3, 8, 0, 4, 7, 6, 5], 3, 3]);
  assert.equal(plain.grade(cells, plain.solve(cells)).verdict, "optimal");
  assert.equal(spiral.grade(cells, ["up", "left", "down", "right"]).verdict, "optimal");
});

test("bad input is named, and no option is ignored", () => {
  const oracle = engine.oracle();
  const cells = [1, 2, 3, 4, 0, 5, 7, 8, 6];
  const cases = [
    ...[0.5, 256, 2 ** 32, undefined, 1].map((cell) => [
      () => oracle.distance(cells.with(4, cell)),
      /./,
    ]),
    [() => oracle.distance(cells.slice(1)), /8/],
    [() => oracle.distance(), /undefined/],
    [() => oracle.solve("start: 283104765\ngoal: 123804765"), /not the oracle's/],
    [() => oracle.solve(cells, { timeOut: 1 }), /'timeOut' is not an option.*timeout, maxNodes/],
    [() => oracle.solve(cells, { timeout: -1 }), /timeout takes a number of seconds/],
    [() => oracle.sample(30), /must be an object/],
    [() => oracle.sample({ all: "yes" }), /all takes true or false/],
    [() => oracle.sample({ all: true, count: 2 }), /all and count cannot be given together/],
    [() => engine.oracle({ size: "1x1" }), /1x1/],
    [() => engine.oracle({ size: "4x4", goal: cells }), /4x4/],
  ];
  for (const [call, message] of cases) {
    assert.throws(
      call,
      (error) => error instanceof InputError && message.test(error.message),
      `${call}`,
    );
  }
  assert.equal(oracle.distance(cells), 2);
});

test("a worker answers by promises, and a signal ends a call that runs or waits", async () => {
  const threaded = await worker.load();
  const [small, large] = [await threaded.oracle(), threaded.oracle({ size: "5x5" })];
  assert.deepEqual(await small.hint("123405786"), engine.oracle().hint("123405786"));
  await assert.rejects(small.solve([1, 2]), worker.InputError);
  await assert.rejects(large.solve(FAR, { maxNodes: 10 }), worker.LimitReached);
  await assert.rejects(small.solve("123405786", { signal: AbortSignal.abort() }), {
    name: "AbortError",
  });

  const endless = { timeout: 1e6, signal: AbortSignal.timeout(100) };
  const calls = [
    large.distance(FAR, endless),
    large.distance(FAR, endless),
    small.solve("123405786"),
  ];
  const results = await Promise.allSettled(calls);
  assert.deepEqual(
    results.map(({ value, reason }) => value ?? reason.name),
    ["TimeoutError", "TimeoutError", "RD"],
  );

  const running = large.distance(FAR, { timeout: 1e6 });
  const waiting = large.distance(FAR, { timeout: 1e6 });
  setTimeout(threaded.close, 50);
  await Promise.all([running, waiting].map((call) => assert.rejects(call, /closed/)));
  assert.equal(await small.solve("123405786"), "RD");
});

test("the README's examples run and end by themselves, and TypeScript takes them", () => {
  const readme = readFileSync(join(PROJECT, "node_modules/tilebase-wasm/README.md"), "utf8");
  const examples = [...readme.matchAll(/```js\n(.*?)```/gs)].map(([, code]) => code);
  assert.equal(examples.length, 2);
  for (const [index, code] of examples.entries()) {
    const printed = [...code.matchAll(/^console\.log.* \/\/ (.*)$/gm)].map(
      ([, text]) => `${text}\n`,
    );
    const { stdout, stderr } = spawnSync("node", ["--input-type=module"], {
      cwd: PROJECT,
      input: code,
      encoding: "utf8",
    });
    assert.equal(stdout + stderr, printed.join(""));
    writeFileSync(
      join(PROJECT, `example${index}.ts`),
      `${code}\n// @ts-expect-error\noracle.hint([0], { timeout: "1" });`,
    );
  }
  const words = ["--noEmit", "--strict", "--module", "nodenext", "example0.ts", "example1.ts"];
  const { status, stdout } = spawnSync("tsc", words, { cwd: PROJECT, encoding: "utf8" });
  assert.equal(status, 0, stdout);
});
