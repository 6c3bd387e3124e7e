// The page that steps through a search, as a lecturer uses it. Its screenshots are for a person to
// look at.

import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import axe from "axe-core";
import { DESK, PHONE, PROJECTOR, press, useBrowser } from "./browser.js";
import { BUILD, FOLDER, records } from "./programs.js";

const open = useBrowser();

function searched(name, line) {
  const reports = records(["search", ...line.split(" "), "--tree", `${name}.html`]);
  return { url: pathToFileURL(join(FOLDER, `${name}.html`)).href, reports };
}

const PAIR = searched(
  "pair",
  "283164705 --goal spiral --algorithm bfs --algorithm astar:misplaced",
);
const LARGE = searched("large", "724506831 --goal blank-first --heuristic misplaced");

const step = async (page) => Number(await page.inputValue("#slider"));
const cards = async (page, pane = 0) =>
  await page.locator("section").nth(pane).locator("li").allTextContents();
const picture = async (page) => {
  await page.evaluate(
    () => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))),
  );
  return page
    .locator("canvas")
    .first()
    .evaluate((canvas) => canvas.toDataURL());
};

test("buttons, keys and the slider all step, and stop at the ends", async (t) => {
  const page = await open(t, PAIR.url);
  const last = PAIR.reports[0].expanded + 1;
  for (const [button, expected] of [
    ["Back", 0],
    ["Step", 1],
    ["End", last],
    ["Step", last],
    ["Back", last - 1],
    ["Start", 0],
  ]) {
    await page.getByRole("button", { name: button, exact: true }).click({ force: true });
    assert.equal(await step(page), expected);
  }
  await page.locator("#slider").fill("7");
  for (const [key, expected] of [
    ["ArrowRight", 8],
    ["PageDown", 9],
    ["ArrowLeft", 8],
    ["End", last],
    ["Home", 0],
  ]) {
    await page.keyboard.press(key);
    assert.equal(await step(page), expected);
  }
});

test("it plays to the end, and a step pauses it", async (t) => {
  const page = await open(t, PAIR.url);
  await press(page, "Step");
  await page.keyboard.press("Space");
  await page.waitForFunction(() => document.querySelector("#slider").value > 2);
  await page.keyboard.press("ArrowLeft");
  assert.equal(await page.innerText("#play"), "Play");
  await page.selectOption("#speed", "300");
  await press(page, "Play");
  await page.getByText("The goal is found").nth(1).waitFor();
  const counts = await page.locator(".counts").allInnerTexts();
  assert.deepEqual(
    counts.map((text) => Number(text.match(/\d+/))),
    PAIR.reports.map((report) => report.expanded),
  );
});

test("the frontier is in order, with g, h, f and the true distance", async (t) => {
  const page = await open(t, PAIR.url);
  await press(page, "Step");
  assert.deepEqual(await cards(page, 1), [
    "now28316475g=0 h=4 f=45 left ✓",
    "next28314765g=1 h=3 f=44 left ✓",
    "228316475g=1 h=5 f=66 left",
    "328316475g=1 h=5 f=66 left",
  ]);
  const marked = await picture(page);
  await page.getByLabel("True distances").uncheck();
  assert.doesNotMatch((await cards(page, 1)).join(), /left|✓/);
  assert.notEqual(await picture(page), marked);
});

test("duplicates and new iterations are told", async (t) => {
  const page = await open(t, searched("told", "413726580 --algorithm bfs --algorithm ids").url);
  const stories = await page.evaluate(() =>
    Array.from({ length: 150 }, () => {
      document.querySelector("#ArrowRight").click();
      return [...document.querySelectorAll(".story")].map((story) => story.textContent);
    }),
  );
  assert.ok(stories.some(([bfs]) => bfs.includes("duplicate")));
  assert.match(stories[0][1], /U cut off, L cut off/);
  assert.match(stories[1][1], /The bound is raised/);
  assert.match(await page.locator(".counts").last().innerText(), /With bound 7:/);
});

test("the tree zooms, pans, fits again, and shows a board that is clicked", async (t) => {
  const page = await open(t, LARGE.url);
  await page.keyboard.press("End");
  assert.match(await page.innerText(".story"), /The recording ends here/);
  const seen = [await picture(page)];
  const { x, y, width } = await page.locator("canvas").boundingBox();
  await page.mouse.click(x + width / 2, y + 2);
  assert.match((await cards(page))[0], /^step 172456831g=0/);
  for (const act of [
    () => page.keyboard.press("+"),
    () => page.keyboard.press("Shift+ArrowLeft"),
    () => page.mouse.wheel(0, -400),
    async () => {
      await page.mouse.down();
      await page.mouse.move(x + width / 3, y + 50);
      await page.mouse.up();
    },
  ]) {
    await act();
    assert.ok(!seen.includes(await picture(page)), String(act));
    seen.push(await picture(page));
  }
  await press(page, "Fit");
  assert.equal(await picture(page), seen[0]);
});

test("a board that needs no search, or has no path", async (t) => {
  for (const [line, story] of [
    ["123456780", /goal is found/],
    ["213456780", /unsolvable.*parity/],
    ["2130 --size 2x2 --no-parity-check", /unsolvable/],
  ]) {
    const page = await open(t, searched("short", line).url);
    await page.keyboard.press("End");
    assert.match(await page.innerText(".story"), story);
  }
});

for (const [name, device, { url }] of [
  ["projector", PROJECTOR, PAIR],
  ["dark", { ...PROJECTOR, colorScheme: "dark" }, LARGE],
  ["desk", DESK, PAIR],
  ["phone", PHONE, PAIR],
]) {
  test(`looks: ${name}`, async (t) => {
    const page = await open(t, url, device);
    await page.locator("#slider").fill(url === LARGE.url ? "3000" : "5");
    await page.locator("#slider").blur();
    await picture(page);
    await page.screenshot({ path: join(BUILD, "screenshots", `tree-${name}.png`), fullPage: true });
    const [scrollWidth, scrollHeight] = await page
      .locator("html")
      .evaluate((html) => [html.scrollWidth, html.scrollHeight]);
    assert.equal(scrollWidth, device.viewport.width);
    assert.ok(device === PHONE || scrollHeight === device.viewport.height);
    await page.evaluate(axe.source);
    const { violations } = await page.evaluate(() => window.axe.run());
    assert.deepEqual(
      violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`),
      [],
    );
  });
}
