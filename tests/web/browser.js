// These helpers open an exported page in Chromium, and read it as a visitor would.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { after, before } from "node:test";
import { chromium } from "playwright-core";

export const DESK = { viewport: { width: 1280, height: 720 } };
export const PROJECTOR = { viewport: { width: 1920, height: 1080 } };
export const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };

export function launch() {
  const find = ["-c", 'command -v "$0"', process.env.CHROMIUM ?? "chromium"];
  return chromium.launch({
    executablePath: execFileSync("sh", find, { encoding: "utf8" }).trim(),
    args: ["--disable-background-networking", "--disable-component-update", "--disable-quic"],
  });
}

/**
 * Starts a browser for the tests of a file, and returns the function that opens a page in it. A test
 * fails if its page throws, logs an error, shows a dialog, or asks for anything but itself.
 */
export function useBrowser() {
  let browser;
  before(async () => (browser = await launch()));
  after(() => browser.close());

  return async (t, url, device = DESK) => {
    const context = await browser.newContext({ reducedMotion: "reduce", ...device });
    const page = await context.newPage();
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    page.on("dialog", (dialog) => faults.push(dialog.message()) && dialog.dismiss());
    page.on("request", (request) => request.isNavigationRequest() || faults.push(request.url()));
    t.after(async () => {
      await context.close();
      assert.deepEqual(faults, []);
    });
    await page.goto(url);
    return page;
  };
}

/** Returns the board's digits from where its tiles are on the screen. */
export function shownBoard(page) {
  return page.evaluate(() => {
    const frame = document.querySelector("#board").getBoundingClientRect();
    const tiles = [...document.querySelectorAll(".tile")];
    const cells = Array(tiles.length + 1).fill("0");
    for (const tile of tiles) {
      const { left, top, width } = tile.getBoundingClientRect();
      const [row, column, columns] = [top - frame.top, left - frame.left, frame.width].map(
        (length) => Math.round(length / width),
      );
      cells[row * columns + column] = tile.querySelector(".number").textContent;
    }
    return cells.join("");
  });
}

export const tile = (page, number) => page.locator(".tile").nth(number - 1);
export const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
export const headline = (page) => page.innerText("#headline");
export const line = async (page) => (await page.locator(".chip b").allInnerTexts()).join(" ");

export async function typeBoard(page, text) {
  await page.getByLabel("Type or paste one").fill(text);
  await press(page, "Show");
  return page.innerText("#board-form .reply");
}

export async function checkMoves(page, text, notation = "blank") {
  await page.getByLabel("Paste its moves").fill(text);
  await page.getByLabel("Each move names").selectOption(notation);
  await press(page, "Check");
  return page.innerText("#check-form .reply");
}
