import { InputError } from "../core/board.js";
import { Game } from "./game.js";
import { readBoard, readMoves } from "./pasted.js";
import { boardText, quoted } from "./words.js";

// A link keeps all that it says after its "#", which a browser never sends to a server.

const LINK_FIELDS = ["board", "moves", "at", "marks"];

/** Mail and chat programs cut long links, so a longer line is left out of its link. */
const MAX_LINKED_MOVES = 1000;

/**
 * Returns the part of a link that opens this game, as in "#board=123405786&moves=RD&at=1".
 * @param {Game} game
 * @param {boolean} showsMarks
 */
export function fragmentOf(game, showsMarks) {
  // The moves ahead may be a solution, which an exercise must not give away.
  const line = showsMarks ? game.line : game.line.slice(0, game.made);
  const hasLine = line.length > 0 && line.length <= MAX_LINKED_MOVES;
  const board = hasLine ? game.start : game.board;
  // Rows keep a 2x5 board from being read as a 5x2 one, if the link reaches another page.
  const cells =
    board.rows === board.columns ? board.cells.join("") : boardText(board).replaceAll(" ", "");
  const fields = [`board=${cells}`];
  if (hasLine) fields.push(`moves=${line.map((step) => step.move).join("")}`);
  if (hasLine && game.made < line.length) fields.push(`at=${game.made}`);
  if (!showsMarks) fields.push("marks=off");
  return `#${fields.join("&")}`;
}

/**
 * Undoes `fragmentOf`. Throws InputError if the link is bad.
 * @param {string} fragment
 * @param {Game} home A link that names no board starts where this game does.
 */
export function readFragment(fragment, { table, start }) {
  const fields = new URLSearchParams(fragment.slice(1));
  const stray = [...fields.keys()].find((name) => !LINK_FIELDS.includes(name));
  if (stray !== undefined) {
    throw new InputError(`${quoted(stray)} is not one of its fields: ${LINK_FIELDS.join(", ")}.`);
  }
  const marks = fields.get("marks") ?? "on";
  if (marks !== "on" && marks !== "off") throw new InputError("Its “marks” must be on or off.");
  const board = fields.get("board");
  const game = new Game(table, board === null ? start : readBoard(board, table.goal));
  if (!game.playAll(readMoves(fields.get("moves") ?? "", "blank"))) {
    throw new InputError(`Its move ${game.made + 1} is illegal.`);
  }
  const place = fields.get("at") ?? String(game.made);
  if (!/^\d+$/.test(place) || Number(place) > game.made) {
    throw new InputError(`Its “at” must be a number from 0 to ${game.made}.`);
  }
  game.goTo(Number(place));
  return { game, showsMarks: marks === "on" };
}
