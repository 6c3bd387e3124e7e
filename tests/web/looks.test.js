// The page must fit each screen and pass axe's rules of accessibility. Each case leaves a screenshot,
// for a person to look at.

import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import axe from "axe-core";
import { DESK, PHONE, PROJECTOR, checkMoves, press, typeBoard, useBrowser } from "./browser.js";
import { BUILD, EXPLORER, exported } from "./programs.js";

const open = useBrowser();
const PAGE = `${exported("puzzle.html")}#board=413726580&moves=LLRLUURDDR&at=5`;
const NARROW = { ...PHONE, viewport: { width: 320, height: 568 } };
const SIDEWAYS = { ...PHONE, viewport: { width: 740, height: 360 } };
const SCREENS = { phone: PHONE, desk: DESK, projector: PROJECTOR };

async function inspect(page, name) {
  await page.screenshot({ path: join(BUILD, "screenshots", `${name}.png`), fullPage: true });
  const { width, height } = page.viewportSize();
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), width);
  const [top, bottom] = await Promise.all(
    ["header", ".controls"].map((part) => page.locator(part).boundingBox()),
  );
  assert.ok(bottom.y + bottom.height - top.y < height, "The board and its controls are in sight.");

  const controls = page.locator(".controls");
  assert.ok(await controls.evaluate((row) => row.scrollWidth <= row.clientWidth));
  const smallTargets = await page.$$eval(
    "button:not(.tile), select, textarea, .card input, .switch",
    (all) =>
      all
        .filter((each) => matchMedia("(pointer: coarse)").matches && each.offsetWidth > 0)
        .filter((each) => Math.min(each.offsetWidth, each.offsetHeight) < 44)
        .map((each) => each.outerHTML),
  );
  assert.deepEqual(smallTargets, []);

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

for (const [name, url, device] of [
  ["narrow", PAGE, NARROW],
  ["sideways", PAGE, SIDEWAYS],
  ["explorer-desk", `${EXPLORER}#size=10x10&metric=multi-tile`, DESK],
  ["explorer-phone", `${EXPLORER}#size=5x5&goal=spiral`, PHONE],
]) {
  test(name, async (t) => {
    const page = await open(t, url, device);
    await page.locator(".mark:visible").first().waitFor();
    await inspect(page, name);
  });
}

test("on a phone, the verdict comes into sight", async (t) => {
  const page = await open(t, PAGE, NARROW);
  await page.getByLabel("Paste its moves").fill("LLRLUURDDR");
  await page.getByLabel("Paste its moves").evaluate((field) => field.scrollIntoView(false));
  await page.keyboard.press("Enter");
  const { y, height } = await page.locator("#check-form .reply").boundingBox();
  assert.ok(height > 0 && y >= 0 && y + height <= NARROW.viewport.height);
});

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
