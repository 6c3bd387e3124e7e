// Measures the exported files: their size, how soon the page is ready, and the module's answers.

import { statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { launch } from "./browser.js";
import { FOLDER, cellsOf, exported, tilebase } from "./programs.js";

const ROUNDS = 15;
const browser = await launch();

function summary(values, unit) {
  const sorted = values.toSorted((a, b) => a - b).map((value) => value.toFixed(1));
  return `median ${sorted[sorted.length >> 1]} ${unit}, at most ${sorted.at(-1)}`;
}

/** Runs in the page. It is ready once its script has run and the frame after that is on screen. */
function noteWhenReady() {
  window.ready = new Promise((resolve) => {
    const afterPaint = () => setTimeout(() => resolve(performance.now()));
    addEventListener("DOMContentLoaded", () => requestAnimationFrame(afterPaint));
  });
}

/** Each round has a new context, and so a new process with nothing cached. */
async function millisecondsUntilReady(url) {
  const context = await browser.newContext();
  const page = await context.newPage();
  await page.addInitScript(noteWhenReady);
  await page.goto(url);
  const time = await page.evaluate(() => window.ready);
  await context.close();
  return time;
}

function microsecondsEach(call, inputs) {
  return Array.from({ length: ROUNDS }, () => {
    const began = performance.now();
    for (const input of inputs) call(input);
    return (1000 * (performance.now() - began)) / inputs.length;
  });
}

async function timesUntilReady(url) {
  const times = [];
  while (times.length < ROUNDS) times.push(await millisecondsUntilReady(url));
  return summary(times, "ms");
}

writeFileSync(join(FOLDER, "empty.html"), "<!doctype html><p>Nothing");
const empty = pathToFileURL(join(FOLDER, "empty.html")).href;
console.log(`an empty page: ${await timesUntilReady(empty)}`);

for (const size of ["3x3", "2x5"]) {
  const began = performance.now();
  const page = exported(`${size}.html`, "--size", size);
  console.log(`${size} export: ${(performance.now() - began).toFixed(0)} ms`);
  const module = exported(`${size}.mjs`, "--size", size);
  console.log(`  bytes: ${[page, module].map((url) => statSync(new URL(url)).size).join(" and ")}`);

  console.log(`  page ready: ${await timesUntilReady(page)}`);

  const { distance, solve, sample } = await import(module);
  const boards = tilebase(["sample", "--size", size, "--count", "10000"]).trim().split("\n");
  console.log(`  distance: ${summary(microsecondsEach(distance, boards.map(cellsOf)), "us")}`);
  console.log(`  solve: ${summary(microsecondsEach(solve, boards.map(cellsOf)), "us")}`);
  console.log(`  sample: ${summary(microsecondsEach(sample, Array(20).fill(20)), "us")}`);
}
await browser.close();
