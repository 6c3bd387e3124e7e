// Measures the packed npm package in Chromium. Each part has a new context, and so nothing cached.

import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { launch } from "./browser.js";
import { ROOT, cellsOf, projectWithPackage, records, serveProject, tilebase } from "./programs.js";

projectWithPackage();
const server = await serveProject('<!doctype html><link rel="icon" href="data:,">');
const browser = await launch();

/** Runs in the page. The time of the first board counts from the call of `load`. */
async function askEach({ puzzle, call, options, boards }) {
  const { load } = await import("/node_modules/tilebase-wasm/client/index.js");
  const { instantiate } = WebAssembly;
  let started;
  WebAssembly.instantiate = async (...given) => (started = await instantiate(...given));
  const began = performance.now();
  const oracle = (await load()).oracle(puzzle);
  const [answers, ends] = [[], []];
  for (const board of boards) {
    answers.push(oracle[call](board, options));
    ends.push(performance.now() - began);
  }
  return { answers, ends, megabytes: started.instance.exports.memory.buffer.byteLength / 1e6 };
}

async function measure(puzzle, call, boards, options) {
  const page = await browser.newPage();
  await page.goto(`http://127.0.0.1:${server.address().port}/`);
  const { ends, ...rest } = await page.evaluate(askEach, { puzzle, call, options, boards });
  await page.close();
  return { ...rest, first: ends[0], times: ends.slice(1).map((end, index) => end - ends[index]) };
}

const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;

function summary(times) {
  const sorted = times.toSorted((a, b) => a - b);
  const figures = [mean(times), sorted[times.length >> 1], sorted.at(-1)];
  const [average, median, most] = figures.map((figure) => figure.toFixed(1));
  return `mean ${average} ms, median ${median}, at most ${most}`;
}

function drawn(size, count) {
  const words = ["sample", "--size", size, "--count", count, "--seed", process.argv[2] ?? "wasm"];
  return tilebase(words).trim().split("\n").map(cellsOf);
}

for (const name of readdirSync(join(ROOT, "dist")).filter((each) => /wasm|explorer/.test(each))) {
  console.log(`${name}: ${statSync(join(ROOT, "dist", name)).size} bytes`);
}

for (const size of ["3x3", "4x4"]) {
  const firsts = [];
  for (const board of drawn(size, 15))
    firsts.push((await measure({ size }, "solve", [board])).first);
  console.log(`from load() to a first ${size} path: ${summary(firsts)}`);
}

const small = await measure({}, "distance", drawn("3x3", 100_000));
console.log(`a 3x3 distance: ${(1000 * mean(small.times)).toFixed(2)} us, with the clock`);

for (const [metric, count] of [
  ["single-tile", 1001],
  ["multi-tile", 21],
]) {
  const { times, megabytes } = await measure({ size: "4x4", metric }, "solve", drawn("4x4", count));
  console.log(`${count - 1} ${metric} 4x4 paths: ${summary(times)}; ${megabytes.toFixed(0)} MB`);
}

const fifty = records(["sample", "--set", "korf-felner50"]);
const boards = fifty.map(({ board }) => cellsOf(board));
const near = await measure({ goal: fifty[0].goal }, "nearOptimal", boards, { timeout: 0.1 });
const ratio = mean(near.answers.map((each, index) => each.upper_bound / fifty[index].distance));
console.log(`Korf and Felner's 50 in 0.1 s: ${(100 * ratio - 100).toFixed(1)}% above the optimum`);
console.log(`  ${summary(near.times)}; ${near.megabytes.toFixed(0)} MB`);

await browser.close();
server.close();
