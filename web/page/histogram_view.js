import { drawList, find, setText } from "./dom.js";
import { distanceOf } from "./game.js";
import { counted, withCommas } from "./words.js";
/** @import { Explorer } from "./explorer.js" */

/** Costs can give more distances than there is room for. */
const MAX_BARS = 200;

/**
 * Draws the histogram of distances, with a pointer over the bar that holds the board.
 * @param {Explorer} explorer
 */
export function drawHistogram({ game }) {
  const { counts = [] } = game.puzzle;
  const card = find("#histogram-card", HTMLElement);
  card.hidden = counts.length === 0 || counts.length > MAX_BARS;
  const here = distanceOf(game.bounds());
  if (card.hidden || (here === null && game.isSolvable)) return;
  const tallest = Math.max(...counts);
  const labelEvery = counts.length < 10 ? 1 : 5 * Math.ceil(counts.length / 40);
  drawList("#histogram", "#bar", counts, (bar, count, distance) => {
    bar.style.setProperty("--share", String(count / tallest));
    bar.title = `${counted(count, "board")} at distance ${distance}`;
    bar.classList.toggle("here", distance === here);
    setText("small", distance % labelEvery === 0 ? String(distance) : "", bar);
  });
  setText("#histogram-note", histogramNote(counts, here));
}

/**
 * @param {number[]} counts
 * @param {number | null} distance
 */
function histogramNote(counts, distance) {
  const boardCount = counts.reduce((sum, count) => sum + count);
  const all = `${withCommas(boardCount)} solvable boards`;
  if (distance === null) return `This is not one of the ${all}. As many again are unsolvable.`;
  const nearer = counts.slice(0, distance).reduce((sum, count) => sum + count, 0);
  const farther = boardCount - nearer - counts[distance];
  return (
    `Of the ${all}, ${withCommas(counts[distance])} ${counts[distance] === 1 ? "is" : "are"} at ` +
    `distance ${distance}, with ${withCommas(nearer)} nearer and ${withCommas(farther)} farther.`
  );
}
