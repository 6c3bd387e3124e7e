// These helpers open a page in Chromium, or in Firefox if $TEST_BROWSER says so, and read it as a visitor would.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { after, before } from "node:test";
import { setTimeout } from "node:timers/promises";
import { chromium, firefox } from "playwright-core";

export const DESK = { viewport: { width: 1280, height: 720 } };
export const PROJECTOR = { viewport: { width: 1920, height: 1080 } };
export const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };

export const IS_FIREFOX = process.env.TEST_BROWSER === "firefox";
/** Marks a test that needs what Playwright can do only in Chromium: touch, a clock or a clipboard. */
export const CHROMIUM_ONLY = { skip: IS_FIREFOX };

function pathOf(program) {
  return execFileSync("sh", ["-c", 'command -v "$0"', program], { encoding: "utf8" }).trim();
}

export function launch() {
  if (IS_FIREFOX) {
    const executablePath = pathOf(process.env.FIREFOX ?? "firefox-esr");
    const firefoxUserPrefs = { "ui.prefersReducedMotion": 1 };
    return firefox.launch({ channel: "moz-firefox", executablePath, firefoxUserPrefs });
  }
  return chromium.launch({
    executablePath: pathOf(process.env.CHROMIUM ?? "chromium"),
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
    page.on("request", (request) => {
      const isOwn = request.isNavigationRequest() || /^(blob|data):/.test(request.url());
      if (!isOwn && !device.mayFetch) faults.push(request.url());
    });
    t.after(async () => {
      await context.close();
      assert.deepEqual(faults, []);
    });
    await page.goto(url);
    if (await page.locator("#board").count()) await page.locator(".tile").first().waitFor();
    return page;
  };
}

/** Returns the board's cells from where its tiles are on the screen, with spaces if some are long. */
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
    return cells.join(cells.length > 10 ? " " : "");
  });
}

export const tile = (page, number) => page.locator(".tile").nth(number - 1);
export const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
export const headline = (page) => page.innerText("#headline");
export const line = async (page) => (await page.locator(".chip b").allInnerTexts()).join(" ");

/** Presses a form's button, and returns its reply. */
export async function submit(page, form) {
  await page.click(`#${form}-form button`);
  return page.innerText(`#${form}-form:not([aria-busy]) .reply`);
}

export async function typeBoard(page, text) {
  await page.getByLabel("Type or paste one").fill(text);
  return submit(page, "board");
}

export async function checkMoves(page, text, notation = "blank") {
  await page.getByLabel("Paste its moves").fill(text);
  await page.getByLabel("Each move names").selectOption(notation);
  return submit(page, "check");
}

/** Returns the distance that each marked tile shows. */
export async function marks(page) {
  const texts = await page.locator(".tile:has(.mark:visible)").allInnerTexts();
  return Object.fromEntries(texts.map((text) => text.match(/≤?\d+/g).map(Number)));
}

/** Waits until a function gives a value, since the explorer's answers come from a worker. */
export async function until(get, expected) {
  for (const end = Date.now() + 30_000; ; await setTimeout(20)) {
    const value = await get();
    try {
      return expected instanceof RegExp
        ? assert.match(value, expected)
        : assert.deepEqual(value, expected);
    } catch (error) {
      if (Date.now() > end) throw error;
    }
  }
}
