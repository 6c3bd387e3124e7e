import { find, setAction, setText } from "./dom.js";
import { goToEarlierGame, hasEarlierGame } from "./sharing.js";
/** @import { Move } from "../core/board.js" */
/** @import { Explorer, View } from "./explorer.js" */

/**
 * An arrow key slides a tile its own way, so the blank goes the other way.
 * @type {Readonly<Partial<Record<string, Move>>>}
 */
const MOVE_OF_KEY = { ArrowUp: "D", ArrowDown: "U", ArrowLeft: "R", ArrowRight: "L" };

const [PLAY_ICON, PAUSE_ICON] = ["M7 5l12 7-12 7z", "M9 5v14M15 5v14"];

/**
 * Connects the buttons under the board, the switch for the marks, and the keys.
 * @param {Explorer} explorer
 * @returns {View}
 */
export function makeControls(explorer) {
  const marks = find("#marks", HTMLInputElement);
  marks.addEventListener("change", () => {
    explorer.showsMarks = marks.checked;
    explorer.redraw();
  });
  document.addEventListener("keydown", (event) => onKey(event, explorer));

  /** @param {string} id */
  const button = (id) => find(`#${id}`, HTMLButtonElement);
  return ({ game, isPlaying, showsMarks }) => {
    const hasSolution = game.isSolvable && game.bounds().upper > 0;
    setAction(button("restart"), game.made > 0, () => explorer.step(-Infinity));
    setAction(button("undo"), game.made > 0 || hasEarlierGame(), () => undo(explorer));
    setAction(button("redo"), game.made < game.moves.length, () => explorer.step(1));
    setAction(button("best"), hasSolution, () => explorer.playBest());
    setAction(button("play"), hasSolution, () => explorer.togglePlayback());
    setText("#play span", isPlaying ? "Pause" : "Solve");
    find("#play path", SVGElement).setAttribute("d", isPlaying ? PAUSE_ICON : PLAY_ICON);
    marks.checked = showsMarks;
  };
}

/**
 * Takes a move back, or at the start of a game returns to the one that it replaced.
 * @param {Explorer} explorer
 * @param {boolean} isHeld A key that is held stops at the start of this game.
 */
function undo(explorer, isHeld = false) {
  if (explorer.game.made > 0 || isHeld) explorer.step(-1);
  else goToEarlierGame();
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
    if (event.shiftKey) explorer.step(1);
    else undo(explorer, event.repeat);
  } else {
    return;
  }
  event.preventDefault();
}
