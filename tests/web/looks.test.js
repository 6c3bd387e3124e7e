// The page must fit each screen and pass axe's rules of accessibility. Each case leaves a screenshot,
// for a person to look at.

import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import axe from "axe-core";
import { DESK, PHONE, PROJECTOR, checkMoves, press, typeBoard, useBrowser } from "./browser.js";
import { BUILD, exported } from "./programs.js";

const open = useBrowser();
const PAGE = `${exported("puzzle.html")}#board=413726580&moves=LLRLUURDDR&at=5`;
const SCREENS = { phone: PHONE, desk: DESK, projector: PROJECTOR };

async function inspect(page, name) {
  await page.screenshot({ path: join(BUILD, "screenshots", `${name}.png`), fullPage: true });
  const { width, height } = page.viewportSize();
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), width);
  const [top, bottom] = await Promise.all(
    ["header", ".controls"].map((part) => page.locator(part).boundingBox()),
  );
  assert.ok(bottom.y + bottom.height - top.y < height, "The board and its controls are in sight.");

  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => window.axe.run());
  const faults = violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
  assert.deepEqual(faults, []);
}

for (const [screen, device] of Object.entries(SCREENS)) {
  for (const colorScheme of ["light", "dark"]) {
    test(`${screen}, ${colorScheme}`, async (t) => {
      await inspect(await open(t, PAGE, { ...device, colorScheme }), `${screen}-${colorScheme}`);
    });
  }
}

for (const size of ["2x5", "5x2"]) {
  const url = exported(`${size}.html`, "--size", size);
  for (const screen of ["phone", "desk"]) {
    test(`${screen}, ${size}`, async (t) => {
      await inspect(await open(t, url, SCREENS[screen]), `${screen}-${size}`);
    });
  }
}

test("a tablet, with an unsolvable board and both kinds of message", async (t) => {
  const page = await open(t, PAGE, { viewport: { width: 820, height: 1100 } });
  await typeBoard(page, "213456780");
  await checkMoves(page, "sideways");
  await inspect(page, "tablet-messages");
});

test("the button turns either theme into the other", async (t) => {
  const ground = (page) => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  const light = await open(t, PAGE, { colorScheme: "light" });
  const dark = await open(t, PAGE, { colorScheme: "dark" });
  const before = [await ground(light), await ground(dark)];
  assert.notEqual(before[0], before[1]);
  for (const page of [light, dark]) await press(page, "Switch between light and dark");
  assert.deepEqual([await ground(dark), await ground(light)], before);
});
