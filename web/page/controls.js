import { find, setAvailable, setText } from "./dom.js";
/** @import { Move } from "../core/board.js" */
/** @import { Explorer, View } from "./explorer.js" */
/** @import { Game } from "./game.js" */

/**
 * An arrow key slides a tile its own way, so the blank goes the other way.
 * @type {Readonly<Partial<Record<string, Move>>>}
 */
const MOVE_OF_KEY = { ArrowUp: "D", ArrowDown: "U", ArrowLeft: "R", ArrowRight: "L" };

/** @type {Record<string, {can: (game: Game) => boolean, run: (game: Game) => void}>} */
const BUTTONS = {
  restart: { can: (game) => game.made > 0, run: (game) => game.goTo(0) },
  undo: { can: (game) => game.made > 0, run: (game) => game.goTo(game.made - 1) },
  redo: { can: (game) => game.made < game.line.length, run: (game) => game.goTo(game.made + 1) },
  best: { can: (game) => Boolean(game.distance), run: (game) => game.playBest() },
};

/**
 * Connects the buttons under the board, the switch for the marks, and the keys.
 * @param {Explorer} explorer
 * @returns {View}
 */
export function makeControls(explorer) {
  const buttons = Object.entries(BUTTONS).map(([id, { can, run }]) => {
    const button = find(`#${id}`, HTMLButtonElement);
    button.addEventListener("click", () => explorer.act(run));
    return { button, can };
  });
  const play = find("#play", HTMLButtonElement);
  play.addEventListener("click", () => explorer.togglePlayback());
  const marks = find("#marks", HTMLInputElement);
  marks.addEventListener("change", () => {
    explorer.showsMarks = marks.checked;
    explorer.redraw();
  });
  document.addEventListener("keydown", (event) => onKey(event, explorer));

  return ({ game, isPlaying, showsMarks }) => {
    for (const { button, can } of buttons) setAvailable(button, can(game));
    setAvailable(play, Boolean(game.distance));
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
    explorer.act(BUTTONS[event.shiftKey ? "redo" : "undo"].run);
  } else {
    return;
  }
  event.preventDefault();
}
