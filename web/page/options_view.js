import { markMove } from "./board_view.js";
import { drawList, setAction, setText } from "./dom.js";
import { moveName, tileDirection } from "./words.js";
/** @import { Explorer } from "./explorer.js" */

/**
 * Draws the list of the moves, each with where it leads. A direction that has none keeps its row, so
 * that no other moves from under the pointer.
 * @param {Explorer} explorer
 */
export function drawOptions(explorer) {
  const { game, showsMarks } = explorer;
  const options = game.options();
  const longer = options.map((step) => step.moves).filter((moves) => moves.length > 1);
  drawList("#options", "#option", [..."UDLR", ...longer], (row, moves) => {
    const step = options.find((each) => each.moves === moves);
    setText(".letter", moveName(moves), row);
    setText(".action", step ? `tile ${step.tile} ${tileDirection(moves)}` : "off the board", row);
    setText(".worth", markMove(row, step, showsMarks), row);
    setAction(row, step !== undefined, () => explorer.act(() => game.play(moves)));
  });
}
