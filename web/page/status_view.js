import { drawCells, find, setText } from "./dom.js";
import { distanceOf } from "./game.js";
import { counted, spokenBoard, whyUnsolvable, withCommas } from "./words.js";
/** @import { Explorer } from "./explorer.js" */
/** @import { Game } from "./game.js" */

/** A picture of a larger goal would take the room of the board. */
const MAX_PICTURED_SIDE = 5;

/**
 * Fits the page to the puzzle, and draws the words above the board and the goal beside them.
 * @param {Explorer} explorer
 */
export function drawStatus({ game, isPlaying, isStudying }) {
  const { goal, name } = game.puzzle;
  document.title = `${goal.cells.length - 1}-puzzle explorer`;
  setText("h1", document.title);
  document.documentElement.style.setProperty("--rows", String(goal.rows));
  document.documentElement.style.setProperty("--columns", String(goal.columns));
  const pictured = Math.max(goal.rows, goal.columns) <= MAX_PICTURED_SIDE ? goal.cells : [];
  find("#goal", HTMLElement).ariaLabel = spokenBoard(goal);
  drawCells(find("#goal", HTMLElement), pictured);
  setText("figcaption", pictured.length > 0 ? "Goal" : name.replace(/.*\d.*/, "your goal"));

  const isOpen = game.isSolvable && distanceOf(game.bounds()) === null;
  const [headline, progress] = [headlineOf(game), progressOf(game)];
  const explanation = game.isSolvable ? "" : whyUnsolvable(game.board, goal);
  setText("#headline", headline);
  const caveat = `Not proved${isStudying ? " yet" : ""}. ${game.made ? progress : ""}`;
  setText("#progress", isOpen ? caveat : progress);
  setText("#why-unsolvable", explanation);
  find("#unsolvable", HTMLElement).hidden = game.isSolvable;
  // A playback moves faster than a screen reader speaks, and so do bounds that are closing.
  if (isPlaying) return;
  const known = isOpen && isStudying ? "" : `${headline}. `;
  const once = game.made === 0 ? explanation : "";
  setText("#announcement", `${known}${progress} Board: ${spokenBoard(game.board)}. ${once}`);
}

/** @param {Game} game */
function hasCosts({ puzzle }) {
  return !puzzle.metric.endsWith("-tile");
}

/** @param {Game} game */
function headlineOf(game) {
  const { lower, upper } = game.bounds();
  if (upper === Infinity) return game.isSolvable ? "Searching…" : "Unsolvable";
  if (upper === 0) return "Solved";
  const length = `${lower < upper ? `${withCommas(lower)} to ` : ""}${withCommas(upper)}`;
  if (hasCosts(game)) return `A cost of ${length} to go`;
  return lower < upper ? `${length} moves to go` : `${counted(upper, "move")} from the goal`;
}

/** @param {Game} game */
function progressOf(game) {
  const [left, least] = [game.bounds(), game.bounds(game.start)].map(distanceOf);
  if (!game.isSolvable) return "No moves lead from this board to the goal.";
  if (game.made === 0) return left === 0 ? "This is the goal." : "Slide a tile into the gap.";
  const made = hasCosts(game) ? `a cost of ${withCommas(game.spent)}` : counted(game.spent, "move");
  const soFar = hasCosts(game) ? `${withCommas(game.spent)} spent` : `${made} made`;
  if (left === null || least === null) return left === 0 ? `That took ${made}.` : `${soFar}.`;
  const excess = game.spent + left - least;
  if (left === 0) {
    const best = hasCosts(game) ? "least cost" : "fewest";
    return `That took ${made}, ${excess === 0 ? "which is optimal" : `and the ${best} is ${least}`}.`;
  }
  // A wasted single-tile move costs two: itself, and the way back.
  return `${soFar}, ${withCommas(game.puzzle.metric === "single-tile" ? excess / 2 : excess)} wasted.`;
}
