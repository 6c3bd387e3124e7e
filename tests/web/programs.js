// These helpers run the C++ program, whose answers are the truth for all of these tests.

import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

export const ROOT = join(import.meta.dirname, "../..");
export const BUILD = process.env.TILEBASE_BUILD ?? join(ROOT, "build");

export const FOLDER = mkdtempSync(join(tmpdir(), "tilebase-web-"));
process.on("exit", () => rmSync(FOLDER, { recursive: true }));

/** Runs `tilebase` with no database, and returns what it prints. Exit 1 is a verdict, not a fault. */
export function tilebase(words, input = "") {
  const { status, stdout, stderr, error } = spawnSync(join(BUILD, "bin/tilebase"), words, {
    input,
    cwd: FOLDER,
    env: { XDG_DATA_HOME: FOLDER },
    encoding: "utf8",
    maxBuffer: Infinity,
  });
  if (status !== 0 && status !== 1) throw error ?? new Error(stderr);
  return stdout;
}

export function records(words, input = "") {
  const text = tilebase([...words, "--format", "json"], input);
  return text
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
}

/** Exports a file, and returns its URL. */
export function exported(name, ...words) {
  tilebase(["export", name, ...words]);
  return pathToFileURL(join(FOLDER, name)).href;
}

/** Reads a board as the program prints it. */
export function cellsOf(text) {
  return text.match(/\d/g).map(Number);
}

/** Returns a generator of numbers from 0 up to 1 that repeats for a seed: Park and Miller's. */
export function seeded(seed) {
  let state = seed;
  return () => (state = (state * 48271) % 2147483647) / 2147483647;
}
