import { InputError, MOVES, OPPOSITE } from "../core/board.js";
import { claimsUnsolvable, readMoves } from "./pasted.js";
import { DIRECTION, counted, withCommas } from "./words.js";
/** @import { Board } from "../core/board.js" */
/** @import { Table } from "../core/table.js" */
/** @import { Notation, WrittenMove } from "./pasted.js" */

/**
 * Judges a solver's answer by a table, with the verdicts of `tilebase grade`.
 * @param {Table} table
 * @param {Board} start
 * @param {string} text
 * @param {Notation} notation
 * @returns {import("./explorer.js").Judgement}
 */
export function judge(table, start, text, notation) {
  const distance = table.distance(start);
  if (claimsUnsolvable(text)) {
    const wrong = `Wrong: the board can be solved in ${counted(distance ?? 0, "move")}.`;
    const summary = distance === null ? "Right: the board is unsolvable." : wrong;
    return { verdict: distance === null ? "optimal" : "false-unsolvable", summary, moves: "" };
  }
  const written = readMoves(text, notation);
  if (!written[0] && distance !== 0) throw new InputError("Paste some moves, such as ULDR.");
  const { moves, left, first_wasted_move, solves } = replay(table, start, written);
  const [verdict, outcome] = outcomeOf(distance, left, moves.length, written[moves.length]);
  const sentences = [outcome];
  // Solvers disagree on whether "up" moves the blank or the tile, which is the commonest false alarm.
  const turned = written.map((move) => (typeof move === "string" ? OPPOSITE[move] : move));
  if (left !== 0 && replay(table, start, turned).solves) {
    sentences.push("They do reach the goal if they name the other direction: change that above.");
  }
  if (!solves) sentences.push(readingSentence(written));
  return { verdict, summary: sentences.join(" "), moves, first_wasted_move };
}

/**
 * Makes moves up to the first illegal one.
 * @param {Table} table
 * @param {Board} start
 * @param {WrittenMove[]} written
 */
function replay(table, start, written) {
  let [board, moves, left] = [start, "", table.distance(start)];
  let first_wasted_move = null;
  for (const each of written) {
    const cell = board.cells.indexOf(Number(each));
    const move = typeof each === "string" ? each : MOVES.find((way) => board.target(way) === cell);
    const next = move && board.moved(move);
    if (!next) break;
    const before = left ?? Infinity;
    [board, moves, left] = [next, moves + move, table.distance(next)];
    if ((left ?? 0) > before) first_wasted_move ??= moves.length;
  }
  return { moves, left, first_wasted_move, solves: left === 0 && moves.length === written.length };
}

/**
 * @param {number | null} distance
 * @param {number | null} left The distance after the last legal move.
 * @param {number} made
 * @param {WrittenMove | undefined} illegal
 */
function outcomeOf(distance, left, made, illegal) {
  const length = counted(made, "move");
  if (left === null) return ["false-solvable", "It is unsolvable, so no moves can be right."];
  if (illegal !== undefined) {
    const cause =
      typeof illegal === "number"
        ? `tile ${illegal} is not next to the blank`
        : `the blank is at the edge, and cannot go ${DIRECTION[illegal]}`;
    return ["illegal-move", `Illegal: at move ${withCommas(made + 1)}, ${cause}.`];
  }
  const rest = counted(left, "move");
  if (left > 0) return ["wrong-end", `Unfinished: after ${length}, the goal is ${rest} away.`];
  return made === distance
    ? ["optimal", `Optimal: ${length}, and no path is shorter.`]
    : ["too-long", `Too long: ${length}, and the fewest is ${distance}.`];
}

/**
 * Moves that fail may have been misread, as when "R5" names tile 5 and not a run. This shows it.
 * @param {WrittenMove[]} moves
 */
function readingSentence(moves) {
  const shown = 12;
  const end = moves.length > shown ? " …" : ".";
  const count =
    counted(moves.length, "move") + (typeof moves[0] === "string" ? " of the blank" : "");
  return `The text was read as ${count}: ${moves.slice(0, shown).join(" ")}${end}`;
}
