import { find, fromTemplate, setText } from "./dom.js";
import { counted, withCommas } from "./words.js";
/** @import { Table } from "../core/table.js" */
/** @import { Explorer, View } from "./explorer.js" */

/**
 * Makes the histogram of distances, with a pointer over the bar that holds the board.
 * @param {Explorer} explorer
 * @returns {View}
 */
export function makeHistogramView(explorer) {
  const { table } = explorer.game;
  const tallest = Math.max(...table.counts);
  const labelEvery = 5 * Math.ceil(table.counts.length / 40);
  const bars = table.counts.map((count, distance) => {
    const bar = fromTemplate("#bar");
    bar.style.setProperty("--share", String(count / tallest));
    bar.title = `${counted(count, "board")} at distance ${distance}`;
    const isLabelled = table.counts.length < 10 || distance % labelEvery === 0;
    setText(".tick", isLabelled ? String(distance) : "", bar);
    return bar;
  });
  find("#histogram", HTMLElement).append(...bars);

  return ({ game }) => {
    for (const [distance, bar] of bars.entries()) {
      bar.classList.toggle("here", distance === game.distance);
    }
    setText("#histogram-note", histogramNote(table, game.distance));
  };
}

/**
 * @param {Table} table
 * @param {number | null} distance
 */
function histogramNote({ counts, boardCount }, distance) {
  const all = `${withCommas(boardCount)} solvable boards`;
  if (distance === null) return `This is not one of the ${all}. As many again are unsolvable.`;
  const nearer = counts.slice(0, distance).reduce((sum, count) => sum + count, 0);
  const farther = boardCount - nearer - counts[distance];
  return (
    `Of the ${all}, ${withCommas(counts[distance])} ${counts[distance] === 1 ? "is" : "are"} at ` +
    `distance ${distance}, with ${withCommas(nearer)} nearer and ${withCommas(farther)} farther.`
  );
}
