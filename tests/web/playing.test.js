// A visitor plays on the exported page, in a real browser.

import assert from "node:assert/strict";
import { test } from "node:test";
import { PHONE, headline, line, press, shownBoard, tile, useBrowser } from "./browser.js";
import { exported, records } from "./programs.js";

const open = useBrowser();
const PAGE = exported("spiral.html", "283104765", "--goal", "spiral");

/** Returns the distance that each marked tile shows. */
async function marks(page) {
  const texts = await page.locator(".tile:has(.mark:visible)").allInnerTexts();
  return Object.fromEntries(texts.map((text) => text.match(/\d+/g).map(Number)));
}

test("each legal move is marked with the program's distance", async (t) => {
  const page = await open(t, PAGE);
  assert.equal(await shownBoard(page), "283104765");
  for (const key of ["ArrowLeft", "ArrowUp", "ArrowRight", "ArrowDown"]) {
    const [hint] = records(["hint", await shownBoard(page), "--goal", "spiral"]);
    const expected = hint.options.map((option) => [option.tile, option.distance]);
    assert.deepEqual(await marks(page), Object.fromEntries(expected));
    assert.equal(await headline(page), `${hint.distance} moves from the goal`);
    await page.keyboard.press(key);
  }
  assert.equal(await shownBoard(page), "283105746");
});

test("a click slides a tile, or a row of them, and no other", async (t) => {
  const page = await open(t, PAGE);
  await tile(page, 2).click({ force: true });
  assert.equal(await shownBoard(page), "283104765");
  await tile(page, 1).click();
  await tile(page, 4).click();
  assert.equal(await shownBoard(page), "283140765");
  assert.equal(await line(page), "L? R R?");
  await page.locator(".option", { hasText: "tile 3 down" }).click();
  assert.equal(await shownBoard(page), "280143765");
});

test("a tile slides, and does not jump", async (t) => {
  const page = await open(t, PAGE, { reducedMotion: "no-preference" });
  const slides = await tile(page, 8).evaluate(async (button) => {
    button.click();
    return (await Promise.all(button.getAnimations().map((each) => each.finished))).length;
  });
  assert.equal(slides, 1);
  assert.equal(await shownBoard(page), "203184765");
});

test("a finger taps a tile, or swipes it towards the blank", async (t) => {
  const page = await open(t, PAGE, PHONE);
  const screen = await page.context().newCDPSession(page);
  const swipe = async (number, right, down) => {
    const box = await tile(page, number).boundingBox();
    const [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
    const touch = (type, touchPoints) =>
      screen.send("Input.dispatchTouchEvent", { type, touchPoints });
    await touch("touchStart", [{ x, y }]);
    await touch("touchMove", [{ x: x + right, y: y + down }]);
    await touch("touchEnd", []);
  };
  await tile(page, 8).tap();
  await swipe(2, 0, 70);
  assert.equal(await line(page), "U");
  await swipe(2, 70, 0);
  assert.equal(await shownBoard(page), "023184765");
});

test("wasted moves are marked, and can be undone and redone", async (t) => {
  const page = await open(t, PAGE);
  for (const number of [8, 3, 3, 2, 1, 8]) await tile(page, number).click();
  assert.equal(await line(page), "U R? L L D R");
  assert.equal(await headline(page), "Solved");
  assert.equal(await page.innerText("#progress"), "That took 6 moves, and the fewest is 4.");

  await press(page, "Undo");
  await page.keyboard.press("Control+z");
  assert.equal(await shownBoard(page), "023184765");
  await press(page, "Redo");
  assert.equal(await page.innerText("#progress"), "5 moves made, 1 wasted.");
  await page.getByRole("button", { name: "Move 1 U tile 8 down" }).click();
  await press(page, "Best move");
  assert.equal(await line(page), "U L");
  await press(page, "Restart");
  assert.equal(await shownBoard(page), "283104765");
});

test("the solution plays to the goal, and can be paused and stepped through", async (t) => {
  const page = await open(t, PAGE);
  await page.clock.install();
  await page.clock.pauseAt(Date.now() + 60_000);
  await press(page, "Solve");
  await press(page, "Pause");
  await page.clock.runFor(5000);
  assert.deepEqual([await line(page), await shownBoard(page)], ["U L D R", "203184765"]);
  await press(page, "Best move");
  await press(page, "Solve");
  await page.clock.runFor(5000);
  assert.equal(await page.innerText("#progress"), "That took 4 moves, which is optimal.");

  await press(page, "Restart");
  await press(page, "Solve");
  await page.keyboard.press("ArrowLeft");
  await page.clock.runFor(5000);
  assert.equal(await line(page), "U R?");
});

test("hidden marks are hidden from the eye and from a screen reader", async (t) => {
  const page = await open(t, PAGE);
  const spoken = () => page.locator("main").ariaSnapshot();
  assert.match(await spoken(), /button "Tile 8 slides down, best distance 3"/);
  await page.getByLabel("Marks").uncheck();
  assert.deepEqual(await marks(page), {});
  assert.doesNotMatch(await spoken(), /best|worse|distance [35]/);
});

test("the keyboard alone reaches everything", async (t) => {
  const page = await open(t, PAGE);
  const tabTo = async (selector) => {
    for (let presses = 0; !(await page.locator(`${selector}:focus`).count()); presses++) {
      assert.ok(presses < 40, selector);
      await page.keyboard.press("Tab");
    }
  };
  await tabTo(".tile:nth-child(8)");
  await page.keyboard.press("Enter");
  assert.equal(await page.locator(".tile:focus .number").innerText(), "8");
  assert.match(await page.textContent("#announcement"), /^3 moves.*2 blank 3, 1 8 4, 7 6 5/);
  await tabTo("#undo");
  await page.keyboard.press("Space");
  assert.equal(await page.locator("#undo:focus").count(), 1);

  await tabTo("#line");
  await page.keyboard.press("ArrowRight");
  assert.deepEqual([await line(page), await shownBoard(page)], ["U", "203184765"]);

  await tabTo("#typed-board");
  await page.keyboard.press("Control+a");
  await page.keyboard.type("123840765\n");
  await page.keyboard.press("ArrowRight");
  assert.equal(await headline(page), "1 move from the goal");
  await tabTo("#pasted-moves");
  await page.keyboard.type("left\n");
  assert.match(await page.innerText("#check-form .reply"), /^Optimal/);
  await tabTo("#copy");
});
