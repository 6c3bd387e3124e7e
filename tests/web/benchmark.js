// Measures the exported files: their size, how soon the page is ready, the module's answers, and the
// frames of a search's page.

import { statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { PROJECTOR, launch } from "./browser.js";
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

/** Runs in the page. Makes a step for each of the last frames, and returns the times between them. */
async function millisecondsOfFrames() {
  const slider = document.querySelector("#slider");
  slider.value = slider.max - 200;
  const times = [];
  for (let then = 0; times.length < 200;) {
    document.querySelector("#ArrowRight").click();
    const now = await new Promise(requestAnimationFrame);
    if (then) times.push(now - then);
    then = now;
  }
  return times;
}

for (const searches of [["bfs"], ["dfs"], ["bfs", "astar:misplaced"]]) {
  const words = searches.flatMap((search) => ["--algorithm", search]);
  tilebase(["search", "867254301", ...words, "--tree", "tree.html"]);
  const page = await (await browser.newContext(PROJECTOR)).newPage();
  await page.goto(pathToFileURL(join(FOLDER, "tree.html")).href);
  console.log(
    `5,000 nodes of ${searches}, a frame: ${summary(await page.evaluate(millisecondsOfFrames), "ms")}`,
  );
  for (let zooms = 0; zooms < 8; zooms++) await page.keyboard.press("+");
  console.log(`  zoomed in: ${summary(await page.evaluate(millisecondsOfFrames), "ms")}`);
  await page.close();
}
await browser.close();
