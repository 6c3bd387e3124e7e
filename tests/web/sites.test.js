// The packed npm package works in a page with no bundler and in a Vite project, with its worker.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import * as vite from "vite";
import { until, useBrowser } from "./browser.js";
import { projectWithPackage, serveProject } from "./programs.js";

const open = useBrowser();
const root = projectWithPackage();

const pageWith = (
  main,
  worker,
) => `<!doctype html><link rel="icon" href="data:,"><script type="module">
  import { load } from "${main}";
  import { load as loadWorker } from "${worker}";
  const cells = [1, 2, 3, 4, 0, 5, 7, 8, 6];
  document.title = (await load()).oracle().solve(cells) + (await (await loadWorker()).oracle().distance(cells));
</script>`;

async function assertWorks(t, server) {
  const page = await open(t, `http://127.0.0.1:${server.address().port}/`, { mayFetch: true });
  await until(() => page.title(), "RD2");
}

test("with no bundler", async (t) => {
  const folder = "/node_modules/tilebase-wasm/client";
  const server = await serveProject(pageWith(`${folder}/index.js`, `${folder}/worker.js`));
  t.after(() => server.close());
  await assertWorks(t, server);
});

test("in Vite's server, and in what it builds", async (t) => {
  writeFileSync(join(root, "index.html"), pageWith("tilebase-wasm", "tilebase-wasm/worker"));
  const place = { host: "127.0.0.1", port: 0 };
  const config = { root, logLevel: "error", server: { ...place, hmr: false }, preview: place };
  assert.equal(
    (await vite.build(config)).output.length,
    2,
    "A page and a script, and no other file.",
  );
  for (const server of [
    await vite.preview(config),
    await (await vite.createServer(config)).listen(),
  ]) {
    t.after(() => server.close());
    await assertWorks(t, server.httpServer);
  }
});
