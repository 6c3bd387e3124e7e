// What explorer.html does beyond the exported page: any puzzle, bounds, and the commands' readers.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  checkMoves,
  headline,
  line,
  marks,
  press,
  shownBoard,
  submit,
  tile,
  typeBoard,
  until,
  useBrowser,
} from "./browser.js";
import { EXPLORER, records } from "./programs.js";

const open = useBrowser();
const FAR = "14,18,19,2,5/13,0,22,3,8/10,6,11,4,1/16,15,17,9,23/24,7,12,20,21";

async function choose(page, choices) {
  for (const [name, value] of Object.entries(choices)) {
    await page.selectOption(`#${name}-list`, "");
    await page.fill(`#${name}-list + input`, value);
  }
  return submit(page, "puzzle");
}

test("it opens on a 4x4 board, with the program's marks", async (t) => {
  const page = await open(t, EXPLORER);
  const [hint] = records(["hint", await shownBoard(page)]);
  await until(
    () => marks(page),
    Object.fromEntries(hint.options.map((each) => [each.tile, each.distance])),
  );
  assert.equal(await headline(page), `${hint.distance} moves from the goal`);
});

test("a visitor chooses the size, the goal and the metric, and the link holds them", async (t) => {
  const page = await open(t, `${EXPLORER}#board=123405786`);
  const words = ["--size", "2x3", "--goal", "5 0 1/2 4 3", "--metric", "directions:U1,D3,L2,R2"];
  assert.equal(await choose(page, { size: words[1], goal: words[3], metric: words[5] }), "");
  await page.getByLabel("Or pick one").fill("20");
  await submit(page, "pick");
  assert.equal(records(["distance", await shownBoard(page), ...words])[0].distance, 20);
  const other = await open(t, EXPLORER + (await page.inputValue("#link")));
  await until(() => headline(other), "A cost of 20 to go");
  await press(other, "Solve");
  await until(() => other.innerText("#progress"), "That took a cost of 20, which is optimal.");

  assert.match(await choose(page, { size: "11x11", goal: "spiral" }), /up to 10 rows/);
  assert.match(await choose(page, { size: "3x3", metric: "tiles:1,2" }), /2 costs/);
  await page.evaluate(() => history.go(-2));
  await until(() => headline(page), "2 moves from the goal");
});

test("a board of two columns is answered, and its link opens again", async (t) => {
  const page = await open(t, `${EXPLORER}#board=1,2/3,4/0,5`);
  await until(() => headline(page), "1 move from the goal");
  const other = await open(t, EXPLORER + (await page.inputValue("#link")));
  await until(() => headline(other), "1 move from the goal");
  assert.equal(await shownBoard(other), "123405");
});

test("in the multi-tile metric a click slides the row, as one move", async (t) => {
  const page = await open(t, `${EXPLORER}#metric=multi-tile&board=023156478`);
  await until(() => headline(page), "2 moves from the goal");
  await tile(page, 4).click();
  for (const number of [7, 8]) await tile(page, number).click();
  await until(() => line(page), "D2 R2");
  await until(() => page.innerText("#progress"), "That took 2 moves, which is optimal.");
  await press(page, "Undo");
  assert.equal(await shownBoard(page), "123456078");
});

test("bounds close while the page goes on answering", async (t) => {
  const page = await open(t, `${EXPLORER}#board=${FAR}`);
  const gap = async () =>
    (await headline(page)).match(/\d+/g)?.reduce((lower, upper) => upper - lower);
  await until(() => headline(page), /^\d+ to \d+ moves to go$/);
  const first = await gap();
  await until(async () => (await gap()) < first, true);
  assert.match(await page.innerText("#progress"), /^Not proved/);
  assert.equal(await page.locator('[data-worth="best"]').count(), 0);
  await press(page, "Best move");
  await until(() => page.innerText("#progress"), /1 move made/);
  assert.equal(await typeBoard(page, "123405786"), "");
  await until(() => headline(page), "2 moves from the goal");
});

test("Solve plays the path of the bound that is shown, after Best move too", async (t) => {
  const page = await open(t, `${EXPLORER}#size=7x7&metric=multi-tile`);
  await until(() => headline(page), /to \d+ moves/);
  const [bound, link] = await page.evaluate(async () => {
    const click = (id) =>
      new Promise((done) => setTimeout(done, 0, document.getElementById(id).click()));
    for (const id of ["best", "best", "best", "play", "play"]) await click(id);
    return [document.querySelector("#headline").textContent, document.querySelector("#link").value];
  });
  const { moves, at } = Object.fromEntries(new URLSearchParams(link));
  assert.match(await page.innerText("#line-note"), /^[34] moves/);
  assert.match(bound, new RegExp(`to ${moves.slice(at).match(/(.)\1*/g).length} moves`));
});

test("a slow Pick gives way to Back, and writes over no game", async (t) => {
  const page = await open(t, `${EXPLORER}#board=123405786`);
  await page.keyboard.press("ArrowRight");
  await typeBoard(page, FAR);
  await page.getByLabel("Or pick one").fill("110");
  await press(page, "Pick");
  await press(page, "Undo");
  await until(() => line(page), "L?");
  assert.equal(await page.locator("[aria-busy]").count(), 0);
  await page.reload();
  await until(() => line(page), "L?");
});

test("it reads what the commands read", async (t) => {
  const page = await open(t, `${EXPLORER}#board=123405786`);
  const output =
    "Nodes expanded: 7\n1 2 3\n4 _ 5\n7 8 6\n\n1 2 3\n4 5 _\n7 8 6\n\n1 2 3\n4 5 6\n7 8 _\n";
  assert.match(await checkMoves(page, output), /^Optimal: 2 moves/);
  assert.match(await checkMoves(page, "Answer: RUDD"), /^Too long: 4 moves.*move 2 \(U, tile 3\)/);
  assert.match(await checkMoves(page, "<b>no idea</b>"), /^Unreadable/);
  assert.equal(await page.locator(".reply *").count(), 0);
  await typeBoard(
    page,
    "start = np.array([[2, 8, 3], [1, 0, 4], [7, 6, 5]])\ngoal = [[1, 2, 3], [8, 0, 4], [7, 6, 5]]",
  );
  await until(() => headline(page), "4 moves from the goal");
  assert.equal(await page.inputValue("#goal-list"), "spiral");
  assert.match(await typeBoard(page, "1 2 3/4 5 5/7 8 0"), /5/);
});
