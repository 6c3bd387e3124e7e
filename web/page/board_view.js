import { drawList, find, fromTemplate, setAction, setText } from "./dom.js";
import { distanceOf } from "./game.js";
import { spokenBoard, tileDirection } from "./words.js";
/** @import { Board } from "../core/board.js" */
/** @import { Explorer, View } from "./explorer.js" */
/** @import { Step } from "./game.js" */

/** A finger that travels so far swipes. A browser takes a shorter way for a tap, and clicks. */
const SWIPE_PIXELS = 16;

/**
 * Puts a move's mark on its tile or its row, and returns the word for what the move is worth. A mark
 * that is hidden leaves no trace, so that those who use a screen reader can practise too.
 * @param {HTMLElement} element
 * @param {Step | undefined} step There is none where no move is legal.
 * @param {boolean} showsMarks
 */
export function markMove(element, step, showsMarks) {
  const shown = showsMarks && step && step.bounds.upper < Infinity ? step : null;
  const mark = element.querySelector(".mark") ?? element.appendChild(fromTemplate("#mark"));
  // The arrow is drawn for "L", which slides a tile to the right, and is turned by quarters.
  if (step) find("svg", SVGElement, mark).style.rotate = `${90 * "LURD".indexOf(step.moves[0])}deg`;
  element.dataset.worth = shown ? shown.worth || "unproved" : "";
  const distance = shown && (distanceOf(shown.bounds) ?? `≤${shown.bounds.upper}`);
  setText(".distance", String(distance ?? ""), mark);
  return element.dataset.worth;
}

/**
 * Makes the board. Each tile keeps its button wherever it goes, so CSS can slide it there.
 * @param {Explorer} explorer
 * @returns {View}
 */
export function makeBoardView(explorer) {
  const frame = find("#board", HTMLElement);
  listenToBoard(frame, explorer);

  return ({ game, showsMarks }) => {
    const { board } = game;
    const options = game.options();
    frame.setAttribute("aria-label", `Board: ${spokenBoard(board)}`);
    const cells = board.cells.slice(1).map((_, index) => board.cells.indexOf(index + 1));
    drawList("#board", "#tile", cells, (button, cell, index) => {
      const [row, column] = [board.row(cell), board.column(cell)];
      const step = options.find(({ tile }) => tile === index + 1);
      const worth = markMove(button, step, showsMarks);
      const where = `in row ${row + 1}, column ${column + 1}`;
      setText(".number", String(index + 1), button);
      setText(".detail", step ? `slides ${tileDirection(step.moves)}, ${worth}` : where, button);
      button.style.translate = `${100 * column}% ${100 * row}%`;
      button.tabIndex = step ? 0 : -1;
      const canSlide = movesThatSlide(cell, board) !== "";
      // A pointer's click is for the board to place. This is for a key's, or a screen reader's.
      setAction(button, canSlide, ({ detail }) => detail === 0 && slideFrom(cell, explorer));
    });
  };
}

/**
 * Returns the moves that slide a cell's tile towards the blank, along with any tiles between the two.
 * There are none unless it is in the blank's row or column.
 * @param {number} cell
 * @param {Board} board
 */
function movesThatSlide(cell, board) {
  const down = board.row(cell) - board.row(board.blank);
  const right = board.column(cell) - board.column(board.blank);
  return down !== 0 && right !== 0 ? "" : moveTowards(right, down).repeat(Math.abs(down + right));
}

/**
 * @param {number} right
 * @param {number} down
 */
function moveTowards(right, down) {
  if (Math.abs(right) > Math.abs(down)) return right > 0 ? "R" : "L";
  return down > 0 ? "D" : "U";
}

/**
 * @param {number} cell
 * @param {Explorer} explorer
 */
function slideFrom(cell, explorer) {
  explorer.act((game) => game.play(movesThatSlide(cell, game.board)));
}

/**
 * Slides a tile when it is clicked, tapped, or swiped towards the blank. What counts is the cell, and
 * not a tile that is still leaving it, which a double click would slide back.
 * @param {HTMLElement} frame
 * @param {Explorer} explorer
 */
function listenToBoard(frame, explorer) {
  /** @param {{x: number, y: number}} point */
  const cellAt = ({ x, y }) => {
    const { left, top, width } = frame.getBoundingClientRect();
    const { rows, columns } = explorer.game.board;
    const row = Math.min(Math.trunc(((y - top) * columns) / width), rows - 1);
    return row * columns + Math.min(Math.trunc(((x - left) * columns) / width), columns - 1);
  };
  frame.onclick = (event) => event.detail > 0 && slideFrom(cellAt(event), explorer);

  let touched = { x: 0, y: 0, cell: 0 };
  const touchedMoves = () => movesThatSlide(touched.cell, explorer.game.board);
  frame.onpointerdown = ({ x, y }) => void (touched = { x, y, cell: cellAt({ x, y }) });
  frame.onpointerup = ({ x, y, pointerType }) => {
    if (pointerType !== "touch" || Math.hypot(x - touched.x, y - touched.y) < SWIPE_PIXELS) return;
    const blankMove = moveTowards(touched.x - x, touched.y - y);
    if (touchedMoves()[0] === blankMove) slideFrom(touched.cell, explorer);
  };
  // Chromium takes a quick swipe for a fling even where nothing scrolls, and the next tap for its end.
  frame.addEventListener("touchmove", (event) => touchedMoves() && event.preventDefault());
}
