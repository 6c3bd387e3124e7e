// A visitor sets up boards, checks a solver's moves and shares links, in a real browser.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { test } from "node:test";
import {
  checkMoves,
  headline,
  line,
  press,
  shownBoard,
  typeBoard,
  until,
  useBrowser,
} from "./browser.js";
import { exported, records } from "./programs.js";

const open = useBrowser();
const PAGE = exported("puzzle.html", "123405786");
const PUZZLE = "#size=3x3&goal=123456780";
const MARKUP = "<img src=a onerror=alert(1)>";

test("with no board, the page opens on one of middling distance", async (t) => {
  const page = await open(t, exported("random.html"));
  assert.equal(await headline(page), "16 moves from the goal");
  assert.equal(records(["distance", await shownBoard(page)])[0].distance, 16);
});

test("a typed board is shown, and its place in the histogram", async (t) => {
  const page = await open(t, PAGE);
  assert.equal(await typeBoard(page, "8 6 7\n2 5 4\n3 _ 1"), "");
  assert.equal(await shownBoard(page), "867254301");
  assert.match(
    await page.innerText("#histogram-note"),
    /2 are at distance 31, with 181,438 nearer/,
  );
  assert.equal(await page.getAttribute(".bar.here", "title"), "2 boards at distance 31");

  const [{ counts }] = records(["stats"]);
  const heights = await page.$$eval(".bar", (bars) => bars.map((bar) => bar.offsetHeight));
  const scale = Math.max(...heights) / Math.max(...counts);
  assert.equal(heights.length, counts.length);
  assert.ok(counts.every((count, at) => Math.abs(count * scale - heights[at]) <= 2));
});

test("a mistyped or unsolvable board is explained", async (t) => {
  const page = await open(t, PAGE);
  assert.match(await typeBoard(page, "123456770"), /tile 7 twice/);
  assert.equal(await shownBoard(page), "123405786");
  assert.equal(await page.inputValue("#typed-board"), "123456770");

  await typeBoard(page, "213456780");
  const { y, height } = await page.locator("#why-unsolvable").boundingBox();
  assert.ok(y > 0 && y + height < page.viewportSize().height, "The reason is in sight.");
  await page.locator("h1").click();
  await page.keyboard.press("ArrowRight");
  assert.deepEqual([await headline(page), await line(page)], ["Unsolvable", "L"]);
  assert.match(
    await page.innerText("#why-unsolvable"),
    /has 1, which is odd.*has 0, which is even/,
  );
  assert.equal(await page.locator(".mark:visible, .bar.here").count(), 0);
  assert.match(await checkMoves(page, "U"), /no moves can be right/);
  await typeBoard(page, "123456780");
  assert.equal(await page.locator("#unsolvable").isVisible(), false);
});

test("an answer of “unsolvable” is judged", async (t) => {
  const page = await open(t, PAGE);
  for (const answer of ["unsolvable", "No solution possible.\n", "-1"]) {
    await page.getByLabel("Type or paste one").fill("213456780");
    assert.match(await checkMoves(page, answer), /^Right/);
    await page.getByLabel("Type or paste one").fill("123405786");
    assert.match(await checkMoves(page, answer), /^Wrong: .* in 2 moves/);
  }
});

test("a board is drawn at the chosen distance", async (t) => {
  const page = await open(t, PAGE);
  for (const distance of [0, 13, 31]) {
    await page.getByLabel("Or pick one").fill(String(distance));
    await press(page, "Pick");
    assert.equal(records(["distance", await shownBoard(page)])[0].distance, distance);
  }
  // Only two boards are at distance 31, so a draw that could repeat one would soon do so.
  for (let draw = 0; draw < 12; draw++) {
    const before = await shownBoard(page);
    await press(page, "Pick");
    assert.notEqual(await shownBoard(page), before);
  }
  await page.getByLabel("Or pick one").fill("32");
  await press(page, "Pick");
  assert.match(await page.innerText("#pick-form .reply"), /from 0 to 31/);
});

test("a solver's moves are judged, and the board stops before the first wrong one", async (t) => {
  const page = await open(t, PAGE);
  assert.match(await checkMoves(page, "['Right', 'Down']"), /^Optimal: 2 moves/);
  assert.match(await checkMoves(page, "5 6", "number"), /^Optimal/);
  assert.match(await checkMoves(page, "LU", "tile"), /^Optimal/);
  assert.match(await checkMoves(page, "LU"), /do reach the goal if they name the other direction/);
  assert.match(await checkMoves(page, "RUDD"), /^Too long: 4 moves.*move 2 \(U, tile 3\)/);
  assert.deepEqual([await shownBoard(page), await line(page)], ["123450786", "R U? D D"]);
  assert.match(await checkMoves(page, "RR"), /^Illegal: at move 2, .* cannot go right/);
  assert.match(await checkMoves(page, "5 1", "number"), /tile 1 is not next to the blank/);
  assert.match(await checkMoves(page, "R"), /^Unfinished: after 1 move/);
  assert.match(await checkMoves(page, " "), /Paste some moves/);
  assert.match(await checkMoves(page, "R5 D6"), /read as 11 moves of the blank: R R R R R D/);
  assert.match(await checkMoves(page, "Nodes expanded: 8", "number"), /Paste just the moves/);
  await page.getByLabel("Type or paste one").fill("123456708");
  assert.match(await checkMoves(page, "R"), /^Optimal: 1 move/);
});

test("a verdict goes when its text is changed", async (t) => {
  const page = await open(t, PAGE);
  for (const field of ["Paste its moves", "Type or paste one"]) {
    await typeBoard(page, "123405786");
    assert.match(await checkMoves(page, "RD"), /^Optimal/);
    await page.getByLabel(field).pressSequentially("L");
    assert.equal(await page.innerText("#check-form .reply"), "");
  }
});

test("the path of a depth-first search is judged, and only a part of it is drawn", async (t) => {
  const page = await open(t, `${PAGE}#board=867254301`);
  const [{ moves }] = records(["search", "867254301", "--algorithm", "dfs"]);
  assert.ok(moves.length > 10_000);
  const length = moves.length.toLocaleString("en-US");
  assert.match(await checkMoves(page, moves), new RegExp(`^Too long: ${length} moves`));
  assert.ok((await page.locator(".chip").count()) <= 200);
  assert.ok((await page.inputValue("#link")).endsWith(`&board=${await shownBoard(page)}`));
  assert.match(await page.innerText("#left-out"), new RegExp(`^${length} moves are too many`));
  await page.reload();
  await press(page, "Redo");
  assert.match(await page.innerText("#left-out"), new RegExp(`^${length} moves`));
});

test("a link opens the same board and moves", async (t) => {
  const page = await open(t, PAGE, { permissions: ["clipboard-read", "clipboard-write"] });
  await checkMoves(page, "RUDD");
  await press(page, "Copy");
  await page.getByText("The link is copied.").waitFor();
  const link = await page.evaluate(() => navigator.clipboard.readText());
  assert.equal(link, `${PUZZLE}&board=123405786&moves=RUDD&at=1`, "It names no file of the disk.");
  await page.waitForURL(PAGE + link);

  const other = await open(t, PAGE);
  await typeBoard(other, link);
  assert.deepEqual([await shownBoard(other), await line(other)], ["123450786", "R U? D D"]);
  await other.goto(`${PAGE}#board=867254301`);
  await other.getByRole("heading", { name: "31 moves from the goal" }).waitFor();
});

test("an address gives the same board, whatever was shown before", async (t) => {
  const page = await open(t, PAGE);
  const visit = async (go, heading) => {
    await go;
    await page.getByRole("heading", { name: heading }).waitFor();
  };
  await visit(page.goto(`${PAGE}#board=867254301`), "31 moves from the goal");
  await visit(page.goBack(), "2 moves from the goal");
  await visit(page.goForward(), "31 moves from the goal");
  await visit(page.goto(`${PAGE}#moves=R`), "1 move from the goal");
  assert.equal(await shownBoard(page), "123450786");
});

test("with the marks off, neither the page nor its link gives the solution away", async (t) => {
  const page = await open(t, `${PAGE}#moves=RD&at=1&marks=off`);
  assert.equal(await page.getByLabel("Marks").isChecked(), false);
  assert.equal(await line(page), "R");
  assert.equal(await page.inputValue("#link"), `${PUZZLE}&board=123405786&moves=R&marks=off`);
});

test("the address changes only once the visitor has acted", async (t) => {
  const page = await open(t, "about:blank");
  await page.clock.install();
  await page.goto(PAGE);
  await page.clock.runFor(5000);
  assert.equal(await page.evaluate(() => location.hash), "");
  await press(page, "Best move");
  await page.waitForURL(/moves=R$/);
});

test("a bad link is explained", async (t) => {
  const links = {
    "board=12345678": /9 cells, and this has 8/,
    "board=%E0%A4%A": /is not a tile/,
    "board=123456780&moves=D": /move 1 is illegal/,
    "board=123456780&moves=U&at=2": /from 0 to 1/,
    "board=123456780&start=spiral": /“start” is not one of its fields/,
    "goal=123804765&board=283104765": /goal is “123804765”, and this page has only 123456780/,
    "size=2x5&board=1234567809": /size is “2x5”/,
    "metric=multi-tile": /metric is “multi-tile”/,
    "board=123456780&marks=0": /on or off/,
  };
  const page = await open(t, `${PAGE}#board=12345678`);
  for (const [fragment, message] of Object.entries(links)) {
    await page.evaluate((hash) => (location.hash = hash), fragment);
    await until(() => page.innerText("#bad-link"), message);
    assert.equal(await shownBoard(page), "123405786");
  }
});

test("pasted text and the link stay text", async (t) => {
  const page = await open(t, `${PAGE}?$&#board=123405786&moves=${encodeURIComponent(MARKUP)}`);
  assert.match(await page.innerText("#bad-link"), /is not a move/);
  assert.match(await checkMoves(page, "<img>"), /“<img>” is not a move/);
  assert.match(await typeBoard(page, "<b>123</b>"), /“<b>123<” is not a tile/);
  assert.equal(await page.locator("img, .reply *").count(), 0);
  assert.equal(await page.inputValue("#link"), `${PUZZLE}&board=123405786`);
});

test("a course site can serve the page in a sandboxed frame, and the module", async (t) => {
  const files = {
    "/": ["text/html", '<link rel=icon href="data:,"><iframe sandbox=allow-scripts src=page>'],
    "/page": ["text/html", readFileSync(new URL(PAGE))],
    "/module": ["text/javascript", readFileSync(new URL(exported("puzzle.mjs")))],
  };
  const asked = [];
  const server = createServer(({ url }, response) => {
    asked.push(url);
    response.writeHead(200, { "content-type": files[url][0] }).end(files[url][1]);
  });
  await new Promise((ready) => server.listen(0, "127.0.0.1", ready));
  t.after(() => server.close());
  const site = `http://127.0.0.1:${server.address().port}`;

  const page = await open(t, site);
  const frame = page.frames()[1];
  await typeBoard(frame, "867254301");
  assert.equal(await headline(frame), "31 moves from the goal");
  await frame.waitForURL(/board=867254301/);
  assert.equal(await frame.inputValue("#link"), `${site}/page${PUZZLE}&board=867254301`);
  assert.deepEqual(asked, ["/", "/page"]);

  const game = await page.context().newPage();
  await game.goto(site);
  const solve = async () => (await import("/module")).solve([1, 2, 3, 4, 0, 5, 7, 8, 6]);
  assert.equal(await game.evaluate(solve), "RD");
});
