import { find, setAvailable, setText } from "./dom.js";
import { goToEarlierGame, hasEarlierGame } from "./sharing.js";
/** @import { Move } from "../core/board.js" */
/** @import { Explorer, View } from "./explorer.js" */
/** @import { Game } from "./game.js" */

/**
 * An arrow key slides a tile its own way, so the blank goes the other way.
 * @type {Readonly<Partial<Record<string, Move>>>}
 */
const MOVE_OF_KEY = { ArrowUp: "D", ArrowDown: "U", ArrowLeft: "R", ArrowRight: "L" };

/** @param {Game} game */
const hasSolution = (game) => game.isSolvable && game.bounds().upper > 0;

/** @type {(stride: number) => (explorer: Explorer) => void} */
const stepper = (stride) => (explorer) => explorer.act((game) => game.step(stride));

/** @type {Record<string, {can: (game: Game) => boolean, run: (explorer: Explorer) => void}>} */
const BUTTONS = {
  restart: { can: (game) => game.made > 0, run: stepper(-Infinity) },
  undo: {
    can: (game) => game.made > 0 || hasEarlierGame(),
    run: (explorer) => (explorer.game.made > 0 ? stepper(-1)(explorer) : goToEarlierGame()),
  },
  redo: { can: (game) => game.made < game.moves.length, run: stepper(1) },
  best: { can: hasSolution, run: (explorer) => explorer.playBest() },
  play: { can: hasSolution, run: (explorer) => explorer.togglePlayback() },
};

/**
 * Connects the buttons under the board, the switch for the marks, and the keys.
 * @param {Explorer} explorer
 * @returns {View}
 */
export function makeControls(explorer) {
  const buttons = Object.entries(BUTTONS).map(([id, { can, run }]) => {
    const button = find(`#${id}`, HTMLButtonElement);
    button.addEventListener("click", () => run(explorer));
    return { button, can };
  });
  const play = find("#play", HTMLButtonElement);
  const marks = find("#marks", HTMLInputElement);
  marks.addEventListener("change", () => {
    explorer.showsMarks = marks.checked;
    explorer.redraw();
  });
  document.addEventListener("keydown", (event) => onKey(event, explorer));

  return ({ game, isPlaying, showsMarks }) => {
    for (const { button, can } of buttons) setAvailable(button, can(game));
    setText("span", isPlaying ? "Pause" : "Solve", play);
    find("use", SVGUseElement, play).setAttribute("href", isPlaying ? "#i-pause" : "#i-play");
    marks.checked = showsMarks;
  };
}

/**
 * @param {KeyboardEvent} event
 * @param {Explorer} explorer
 */
function onKey(event, explorer) {
  const fields = "textarea, select, input:not([type=checkbox])";
  if (event.altKey || (event.target instanceof Element && event.target.matches(fields))) return;
  const isShortcut = event.ctrlKey || event.metaKey;
  const move = MOVE_OF_KEY[event.key];
  if (move && !isShortcut && !event.shiftKey) {
    explorer.act((game) => game.play(move));
  } else if (isShortcut && event.key.toLowerCase() === "z") {
    // A key that is held stops at the start of this game.
    const undo = event.repeat ? stepper(-1) : BUTTONS.undo.run;
    (event.shiftKey ? BUTTONS.redo.run : undo)(explorer);
  } else {
    return;
  }
  event.preventDefault();
}
