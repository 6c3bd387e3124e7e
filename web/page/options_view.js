import { markMove } from "./board_view.js";
import { drawList, setAvailable, setText } from "./dom.js";
import { moveName, tileDirection } from "./words.js";
/** @import { Explorer, View } from "./explorer.js" */

/**
 * Makes the list of the moves, each with where it leads. A direction that has none keeps its row, so
 * that no other moves from under the pointer.
 * @param {Explorer} explorer
 * @returns {View}
 */
export function makeOptionsView(explorer) {
  return ({ game, showsMarks }) => {
    const options = game.options();
    const longer = options.map((step) => step.moves).filter((moves) => moves.length > 1);
    drawList("#options", "#option", [..."UDLR", ...longer], (row, moves) => {
      const step = options.find((each) => each.moves === moves);
      setText(".letter", moveName(moves), row);
      setText(".action", step ? `tile ${step.tile} ${tileDirection(moves)}` : "off the board", row);
      setText(".worth", markMove(row, step, showsMarks), row);
      setAvailable(row, step !== undefined);
      row.onclick = () => explorer.act(() => game.play(moves));
    });
  };
}
