import { Board } from "../core/board.js";
import { stored } from "../core/stored.js";
import { Table } from "../core/table.js";
import { makeBoardView } from "./board_view.js";
import { makeControls } from "./controls.js";
import { connectThemeButton, setText } from "./dom.js";
import { Explorer } from "./explorer.js";
import { makeForms } from "./forms.js";
import { Game } from "./game.js";
import { makeHistogramView } from "./histogram_view.js";
import { makeLineView } from "./line_view.js";
import { makeOptionsView } from "./options_view.js";
import { followLink, makeLinkView } from "./sharing.js";
import { makeStatusView } from "./status_view.js";

/**
 * Returns the board that the page was exported with, or else one that is halfway to the farthest.
 * @param {Table} table
 */
function firstBoard(table) {
  return stored.start
    ? new Board(stored.start, stored.columns)
    : table.sample(Math.floor(table.counts.length / 2), Math.random);
}

/** @param {Board} goal */
function fitPageTo(goal) {
  document.title = `${goal.cells.length - 1}-puzzle explorer`;
  setText("h1", document.title);
  document.documentElement.style.setProperty("--rows", String(goal.rows));
  document.documentElement.style.setProperty("--columns", String(goal.columns));
}

function startPage() {
  const table = new Table(stored);
  fitPageTo(table.goal);
  const home = new Game(table, firstBoard(table));
  const explorer = new Explorer(home);
  explorer.views = [
    makeBoardView,
    makeStatusView,
    makeControls,
    makeOptionsView,
    makeHistogramView,
    makeForms,
    makeLinkView,
    makeLineView,
  ].map((make) => make(explorer));
  connectThemeButton();
  followLink(explorer, home);
  window.addEventListener("hashchange", () => followLink(explorer, home));
}

startPage();
