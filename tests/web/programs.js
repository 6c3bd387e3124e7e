// These helpers run the C++ program, whose answers are the truth for all of these tests.

import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

export const ROOT = join(import.meta.dirname, "../..");
export const BUILD = process.env.TILEBASE_BUILD ?? join(ROOT, "build");

export const FOLDER = mkdtempSync(join(tmpdir(), "tilebase-web-"));
process.on("exit", () => rmSync(FOLDER, { recursive: true }));

/** Runs `tilebase` with no database, and returns what it prints. Exits 1 and 4 are no faults. */
export function tilebase(words, input = "") {
  const { status, stdout, stderr, error } = spawnSync(join(BUILD, "bin/tilebase"), words, {
    input,
    cwd: FOLDER,
    env: { XDG_DATA_HOME: FOLDER },
    encoding: "utf8",
    maxBuffer: Infinity,
  });
  if (![0, 1, 4].includes(status)) throw error ?? new Error(stderr);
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

export const EXPLORER = pathToFileURL(join(ROOT, "dist/explorer.html")).href;

/** Installs the packed file in a project outside the checkout, and returns that project's folder. */
export function projectWithPackage() {
  const packed = readdirSync(join(ROOT, "dist")).find((name) => /^tilebase-wasm-.*tgz$/.test(name));
  writeFileSync(join(FOLDER, "package.json"), '{"type": "module"}');
  const words = ["install", "--offline", "--no-audit", "--silent", join(ROOT, "dist", packed)];
  execFileSync("npm", words, { cwd: FOLDER });
  return FOLDER;
}

/** Serves that project on the loopback address, with this page at its root. */
export async function serveProject(page) {
  const server = createServer(({ url }, response) => {
    response.setHeader("content-type", url === "/" ? "text/html" : "text/javascript");
    response.end(url === "/" ? page : readFileSync(join(FOLDER, url)));
  });
  await new Promise((ready) => server.listen(0, "127.0.0.1", ready));
  return server;
}

/** Reads a board as the program prints it. */
export function cellsOf(text) {
  return text.match(/\D/.test(text) ? /\d+/g : /\d/g).map(Number);
}

/** Returns a generator of numbers from 0 up to 1 that repeats for a seed: Park and Miller's. */
export function seeded(seed) {
  let state = seed;
  return () => (state = (state * 48271) % 2147483647) / 2147483647;
}
