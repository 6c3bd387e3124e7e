// No action of a visitor loses a game: Back, Undo or a reload gives it again, on either page.

import { describe, test } from "node:test";
import {
  checkMoves,
  line,
  press,
  shownBoard,
  submit,
  typeBoard,
  until,
  useBrowser,
} from "./browser.js";
import { EXPLORER, exported } from "./programs.js";

const open = useBrowser();
const PAGES = {
  exported: exported("kept.html", "123405786"),
  explorer: `${EXPLORER}#board=123405786`,
};
const PLAYED = ["023145786", "L? U?"];

const shown = (page) => async () => [await shownBoard(page), await line(page)];

async function playedPage(t, url) {
  const page = await open(t, url);
  for (const key of ["ArrowRight", "ArrowDown"]) await page.keyboard.press(key);
  return page;
}

for (const [form, url] of Object.entries(PAGES)) {
  describe(form, () => {
    test("Back and Undo return from Show, Pick and Check", async (t) => {
      const page = await playedPage(t, url);
      const actions = [
        () => typeBoard(page, "867254301"),
        () => submit(page, "pick"),
        () => checkMoves(page, "LR"),
      ];
      for (const act of actions) {
        for (const back of [() => page.evaluate(() => history.back()), () => press(page, "Undo")]) {
          await act();
          await until(async () => (await shownBoard(page)) !== PLAYED[0], true);
          await back();
          await until(shown(page), PLAYED);
        }
      }
    });

    test("Back returns from Restart and Solve", async (t) => {
      const page = await playedPage(t, url);
      await press(page, "Restart");
      await press(page, "Solve");
      await until(shown(page), ["123456780", "R D"]);
      await page.evaluate(() => history.back());
      await until(shown(page), ["123405786", "L? U?"]);
    });

    test("the address keeps up with more moves than a browser lets it be rewritten for", async (t) => {
      const page = await open(t, url);
      await page.evaluate(() => {
        for (let laps = 0; laps < 60; laps++) {
          for (const way of ["Down", "Right", "Up", "Left"]) {
            document.dispatchEvent(new KeyboardEvent("keydown", { key: `Arrow${way}` }));
          }
        }
      });
      await until(() => page.evaluate(() => location.hash), /moves=(ULDR){60}$/);
      await page.reload();
      await until(() => page.innerText("#line-note"), /^240 moves/);
    });

    test("a reload keeps a move just made, and those that hidden marks hide", async (t) => {
      const page = await playedPage(t, url);
      await page.reload();
      await until(shown(page), PLAYED);
      await page.getByLabel("Marks").uncheck();
      await press(page, "Undo");
      await until(() => page.evaluate(() => location.hash), /moves=L&marks=off$/);
      await page.reload();
      await until(shown(page), ["123045786", "L?"]);
      await press(page, "Redo");
      await until(shown(page), PLAYED);
    });
  });
}
