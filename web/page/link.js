import { InputError } from "../core/board.js";
import { readMoves } from "./pasted.js";
import { linkText, quoted } from "./words.js";
/** @import { Puzzle, SetUp } from "./explorer.js" */
/** @import { Game } from "./game.js" */

// A link keeps all that it says after its "#", which a browser never sends to a server.

const LINK_FIELDS = ["size", "goal", "metric", "board", "moves", "at", "marks"];

/**
 * Names a puzzle as a link or a form does.
 * @param {Puzzle} puzzle
 */
export function choiceOf({ goal, name, metric }) {
  return { size: goal.size, goal: name, metric };
}

/**
 * Returns the part of a link that opens a game, as in "#size=2x2&goal=1230&board=1203&moves=R&at=0".
 * @param {Pick<Game, "puzzle" | "start" | "moves" | "made">} game
 * @param {boolean} showsMarks
 */
export function fragmentOf({ puzzle: { goal, metric }, start, moves, made }, showsMarks) {
  const fields = [
    `size=${goal.size}&goal=${linkText(goal)}`,
    metric !== "single-tile" && `metric=${metric}`,
    `board=${linkText(start)}`,
    moves && `moves=${moves}`,
    made < moves.length && `at=${made}`,
    !showsMarks && "marks=off",
  ];
  return `#${fields.filter(Boolean).join("&")}`;
}

/**
 * Undoes `fragmentOf`. Throws InputError if the link is bad.
 * @param {string} fragment
 * @param {SetUp} setUp
 */
export async function readFragment(fragment, setUp) {
  const fields = Object.fromEntries(new URLSearchParams(fragment.slice(1)));
  const stray = Object.keys(fields).find((name) => !LINK_FIELDS.includes(name));
  if (stray !== undefined) {
    throw new InputError(`${quoted(stray)} is not one of its fields: ${LINK_FIELDS.join(", ")}.`);
  }
  const { board = null, moves = "", marks = "on" } = fields;
  if (marks !== "on" && marks !== "off") throw new InputError("Its “marks” must be on or off.");
  const game = await setUp(fields, board);
  if (!game.play(readMoves(moves, "blank").join(""))) {
    throw new InputError(`Its move ${game.made + 1} is illegal.`);
  }
  const place = fields.at ?? String(game.made);
  if (!/^\d+$/.test(place) || Number(place) > game.made) {
    throw new InputError(`Its “at” must be a number from 0 to ${game.made}.`);
  }
  game.goTo(Number(place));
  return { game, showsMarks: marks === "on" };
}
