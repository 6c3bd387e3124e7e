import { drawList, find, focusBoard, setText } from "./dom.js";
import { counted, moveName, tileDirection, withCommas } from "./words.js";
/** @import { Explorer, View } from "./explorer.js" */

/** @type {Readonly<Partial<Record<string, number>>>} */
const STRIDE_OF_KEY = { Left: -1, Up: -1, Right: 1, Down: 1, Home: -Infinity, End: Infinity };

/**
 * Makes the list of the moves that were made, in which a wasted one has a "?", as in chess.
 * @param {Explorer} explorer
 * @returns {View}
 */
export function makeLineView(explorer) {
  const list = find("#line", HTMLElement);
  list.addEventListener("keydown", (event) => stepByKey(event, explorer));
  // Pausing on the press keeps the list from scrolling under the pointer.
  list.addEventListener("pointerdown", () => explorer.isPlaying && explorer.act());
  list.addEventListener("click", focusBoard);
  let scrolledTo = explorer.game.puzzle.goal;
  return ({ game, showsMarks }) => {
    // The moves ahead may be a solution, so they are hidden along with the marks.
    const end = showsMarks ? game.moves.length : game.made;
    const steps = game.stepsNear(end);
    drawList("#line", "#chip", steps, (chip, step) => {
      const isWasted = step.worth === "worse";
      setText("small", String(step.number), chip);
      setText("b", moveName(step.moves) + (isWasted ? "?" : ""), chip);
      chip.title = `tile ${step.tile} ${tileDirection(step.moves)}${isWasted ? ", wasted" : ""}`;
      setText(".detail", chip.title, chip);
      chip.classList.toggle("wasted", isWasted);
      chip.classList.toggle("ahead", step.number > game.count);
      chip.ariaCurrent = step.number === game.count ? "step" : null;
      chip.onclick = () => explorer.act(() => game.goTo(step.end));
    });
    const [first, last] = [steps[0], steps.at(-1)].map((step) => withCommas(step?.number ?? 0));
    const ahead = end > game.made ? " The dashed ones lie ahead." : "";
    const isWhole = first === "1" && steps.at(-1)?.end === end;
    const note = `${counted(game.count, "move")}.${ahead}${isWhole ? "" : ` These are ${first} to ${last}.`}`;
    setText("#line-note", end > 0 ? note : "None yet. A wasted move gets a “?”.");

    // News of a distance must not undo the visitor's own scrolling.
    if (scrolledTo === game.board) return;
    scrolledTo = game.board;
    const current = list.querySelector("[aria-current]");
    list.scrollTop = current instanceof HTMLElement ? current.offsetTop - list.clientHeight / 2 : 0;
  };
}

/**
 * While the list has the focus, the keys go through its moves, and slide no tile.
 * @param {KeyboardEvent} event
 * @param {Explorer} explorer
 */
function stepByKey(event, explorer) {
  const stride = STRIDE_OF_KEY[event.key.replace("Arrow", "")];
  if (stride === undefined || event.altKey) return;
  event.preventDefault();
  event.stopPropagation();
  explorer.step(stride);
}
