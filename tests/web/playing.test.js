// A visitor plays, in a real browser, on the exported page and on the explorer.

import assert from "node:assert/strict";
import { describe, test } from "node:test";
import {
  CHROMIUM_ONLY,
  PHONE,
  headline,
  line,
  marks,
  press,
  shownBoard,
  tile,
  until,
  useBrowser,
} from "./browser.js";
import { EXPLORER, exported, records } from "./programs.js";

const open = useBrowser();
const PAGES = {
  exported: exported("spiral.html", "283104765", "--goal", "spiral"),
  explorer: `${EXPLORER}#goal=spiral&board=283104765`,
};

for (const [form, PAGE] of Object.entries(PAGES))
  describe(form, () => {
    test("each legal move is marked with the program's distance", async (t) => {
      const page = await open(t, PAGE);
      await until(() => shownBoard(page), "283104765");
      for (const key of ["ArrowLeft", "ArrowUp", "ArrowRight", "ArrowDown"]) {
        const [hint] = records(["hint", await shownBoard(page), "--goal", "spiral"]);
        const expected = hint.options.map((option) => [option.tile, option.distance]);
        await until(() => marks(page), Object.fromEntries(expected));
        await until(() => headline(page), `${hint.distance} moves from the goal`);
        await page.keyboard.press(key);
      }
      await until(() => shownBoard(page), "283105746");
    });

    test("a click slides a tile, or a row of them, and no other", async (t) => {
      const page = await open(t, PAGE);
      await tile(page, 2).click({ force: true });
      await until(() => shownBoard(page), "283104765");
      await tile(page, 1).click();
      await tile(page, 4).click();
      await until(() => shownBoard(page), "283140765");
      await until(() => line(page), "L? R R?");
      await page.locator(".option", { hasText: "tile 3 down" }).click();
      await until(() => shownBoard(page), "280143765");
    });

    test("a tile slides, and does not jump", CHROMIUM_ONLY, async (t) => {
      const page = await open(t, PAGE, { reducedMotion: "no-preference" });
      const slides = await tile(page, 8).evaluate(async (button) => {
        button.click();
        return (await Promise.all(button.getAnimations().map((each) => each.finished))).length;
      });
      assert.equal(slides, 1);
      await until(() => shownBoard(page), "203184765");
    });

    test("a finger taps a tile, or swipes it towards the blank", CHROMIUM_ONLY, async (t) => {
      const page = await open(t, PAGE, PHONE);
      const screen = await page.context().newCDPSession(page);
      const swipe = async (number, right, down) => {
        const box = await tile(page, number).boundingBox();
        const [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
        const touch = (type, touchPoints) =>
          screen.send("Input.dispatchTouchEvent", { type, touchPoints });
        await touch("touchStart", [{ x, y }]);
        for (const part of [0.3, 0.6, 1])
          await touch("touchMove", [{ x: x + part * right, y: y + part * down }]);
        await touch("touchEnd", []);
      };
      await tile(page, 8).tap();
      await swipe(2, 0, 70);
      await until(() => line(page), "U");
      await swipe(2, 70, 0);
      await until(() => shownBoard(page), "023184765");
      await tile(page, 1).tap();
      assert.equal(await shownBoard(page), "123084765", "A tap counts just after a swipe.");
    });

    test("a double click plays one move, and does not slide the tile back", async (t) => {
      const page = await open(t, PAGE, { reducedMotion: "no-preference" });
      const { x, y } = await tile(page, 8).boundingBox();
      await page.mouse.dblclick(x + 30, y + 30);
      await until(() => page.innerText("#progress"), "1 move made, 0 wasted.");
    });

    test("a slow click in the list counts during Solve, and the arrow keys then slide tiles", async (t) => {
      const page = await open(t, PAGE);
      await press(page, "Solve");
      await page.locator(".chip").nth(2).click({ delay: 500 });
      assert.equal(await shownBoard(page), "123084765");
      assert.equal(await page.innerText("#line-note"), "3 moves. The dashed ones lie ahead.");
      await page.keyboard.press("ArrowUp");
      await until(() => line(page), "U L D D?");
    });

    test("wasted moves are marked, and can be undone and redone", async (t) => {
      const page = await open(t, PAGE);
      for (const number of [8, 3, 3, 2, 1, 8]) await tile(page, number).click();
      await until(() => line(page), "U R? L L D R");
      await until(() => headline(page), "Solved");
      await until(() => page.innerText("#progress"), "That took 6 moves, and the fewest is 4.");

      await press(page, "Undo");
      await page.keyboard.press("Control+z");
      await until(() => shownBoard(page), "023184765");
      await press(page, "Redo");
      await until(() => page.innerText("#progress"), "5 moves made, 1 wasted.");
      await page.getByRole("button", { name: "Move 1 U tile 8 down" }).click();
      await press(page, "Best move");
      await until(() => line(page), "U L");
      await press(page, "Restart");
      await until(() => shownBoard(page), "283104765");
    });

    test(
      "the solution plays to the goal, and can be paused and stepped through",
      CHROMIUM_ONLY,
      async (t) => {
        const page = await open(t, PAGE);
        await until(() => headline(page), /^4 moves/);
        await page.clock.install();
        await page.clock.pauseAt(Date.now() + 60_000);
        await press(page, "Solve");
        await press(page, "Pause");
        await page.clock.runFor(5000);
        assert.deepEqual([await line(page), await shownBoard(page)], ["U L D R", "203184765"]);
        await press(page, "Best move");
        await until(() => shownBoard(page), "023184765");
        await press(page, "Solve");
        await page.getByRole("button", { name: "Pause" }).waitFor();
        await page.clock.runFor(5000);
        await until(() => page.innerText("#progress"), "That took 4 moves, which is optimal.");

        await press(page, "Restart");
        await press(page, "Solve");
        await page.getByRole("button", { name: "Pause" }).waitFor();
        await page.keyboard.press("ArrowLeft");
        await page.clock.runFor(5000);
        await until(() => line(page), "U R?");
      },
    );

    test("hidden marks are hidden from the eye and from a screen reader", async (t) => {
      const page = await open(t, PAGE);
      const spoken = () => page.locator("main").ariaSnapshot();
      await until(spoken, /button "Tile 8 slides down, best distance 3"/);
      await page.getByLabel("Marks").uncheck();
      assert.deepEqual(await marks(page), {});
      assert.doesNotMatch(await spoken(), /best|worse|distance [35]/);
    });

    test("the keyboard alone reaches everything", async (t) => {
      const page = await open(t, PAGE);
      const tabTo = async (selector) => {
        for (let presses = 0; !(await page.locator(`${selector}:focus`).count()); presses++) {
          assert.ok(presses < 60, selector);
          await page.keyboard.press("Tab");
        }
      };
      await tabTo(".tile:nth-child(8)");
      await until(() => marks(page), { 8: 3, 1: 5, 4: 5, 6: 5 });
      const unfocused = await tile(page, 1).screenshot();
      await tile(page, 1).focus();
      assert.notDeepEqual(await tile(page, 1).screenshot(), unfocused, "The ring can be seen.");
      await tile(page, 8).focus();
      await page.keyboard.press("Enter");
      assert.equal(await page.locator(".tile:focus .number").innerText(), "8");
      await until(() => page.textContent("#announcement"), /^3 moves.*2 blank 3, 1 8 4, 7 6 5/);
      await tabTo("#undo");
      await page.keyboard.press("Space");
      assert.equal(await page.locator("#undo:focus").count(), 1);

      await tabTo("#line");
      await page.keyboard.press("ArrowRight");
      assert.deepEqual([await line(page), await shownBoard(page)], ["U", "203184765"]);

      await tabTo("#typed-board");
      await page.keyboard.press("Control+a");
      await page.keyboard.type("123840765\n");
      await until(() => headline(page), "1 move from the goal");
      await page.keyboard.press("ArrowRight");
      await until(() => headline(page), "Solved");
      await tabTo("#pasted-moves");
      await page.keyboard.type("left\n");
      await until(() => page.innerText("#check-form .reply"), /^Optimal/);
      await tabTo("#copy");
    });
  });
