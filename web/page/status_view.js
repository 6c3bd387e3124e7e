import { find, setText } from "./dom.js";
import { counted, distanceWords, spokenBoard, whyUnsolvable, withCommas } from "./words.js";
/** @import { Board } from "../core/board.js" */
/** @import { Explorer, View } from "./explorer.js" */
/** @import { Game } from "./game.js" */

/**
 * Makes the words above the board, and the small picture of the goal beside them.
 * @param {Explorer} explorer
 * @returns {View}
 */
export function makeStatusView(explorer) {
  const { goal } = explorer.game.table;
  drawGoal(goal);
  return ({ game, isPlaying }) => {
    const headline = distanceWords(game.distance);
    const explanation = game.distance === null ? whyUnsolvable(game.board, goal) : "";
    setText("#headline", headline);
    setText("#progress", progressOf(game));
    setText("#why-unsolvable", explanation);
    find("#unsolvable", HTMLElement).hidden = game.distance !== null;
    // A playback moves faster than a screen reader speaks, so only its end is announced.
    if (!isPlaying) {
      const board = `Board: ${spokenBoard(game.board)}.`;
      const once = game.made === 0 ? explanation : "";
      setText("#announcement", `${headline}. ${progressOf(game)} ${board} ${once}`);
    }
  };
}

/** @param {Board} goal */
function drawGoal(goal) {
  const picture = find("#goal", HTMLElement);
  picture.setAttribute("aria-label", spokenBoard(goal));
  for (const tile of goal.cells) {
    picture.appendChild(document.createElement("span")).textContent = String(tile || "");
  }
}

/** @param {Game} game */
function progressOf({ distance, startDistance, made, wasted }) {
  if (distance === null) return "No moves lead from this board to the goal.";
  if (made === 0) return distance === 0 ? "This is the goal." : "Slide a tile into the gap.";
  if (distance > 0) return `${counted(made, "move")} made, ${withCommas(wasted)} wasted.`;
  const comparison = wasted === 0 ? "which is optimal" : `and the fewest is ${startDistance}`;
  return `That took ${counted(made, "move")}, ${comparison}.`;
}
