// The address always names the game that is shown. The browser's history keeps more than a link may
// hold, and keeps each game that another replaces.

import { InputError } from "../core/board.js";
import { find, setText } from "./dom.js";
import { fragmentOf, readFragment } from "./link.js";
import { sentence, withCommas } from "./words.js";
/** @import { Explorer, View } from "./explorer.js" */
/** @import { Game } from "./game.js" */

/** Mail and chat programs cut long links, so a longer line is left out of its link. */
const MAX_LINKED_MOVES = 1000;

/** A browser refuses a page that rewrites its address more often than this in ten seconds. */
const MAX_REWRITES = 80;
let recentRewrites = 0;
let pendingRewrite = 0;

/** @type {{game: Game, moves: string, whole: string, link: string} | null} What the history has. */
let kept = null;

/**
 * Keeps the link to what is shown up to date, in its field and in the address bar.
 * @returns {View}
 */
export function makeLinkView() {
  const field = find("#link", HTMLInputElement);
  field.addEventListener("focus", () => field.select());
  find("#copy", HTMLButtonElement).addEventListener("click", () => copyLink(field));
  const isOnDisk = location.protocol === "file:";
  find("#on-disk", HTMLElement).hidden = !isOnDisk;

  return ({ game, showsMarks }) => {
    const whole = fragmentOf(game, showsMarks);
    if (whole === kept?.whole) return;
    // The moves ahead may be a solution, which an exercise must not give away.
    const moves = showsMarks ? game.moves : game.moves.slice(0, game.made);
    const isLong = moves.length > MAX_LINKED_MOVES;
    const shared = isLong ? { start: game.board, moves: "", made: 0 } : { moves };
    const fragment = fragmentOf({ ...game, ...shared }, showsMarks);
    const link = location.href.split("#")[0] + fragment;
    field.value = isOnDisk ? fragment : link;
    field.scrollLeft = field.scrollWidth; // The end of the link is the part that changes.
    const why = `${withCommas(moves.length)} moves are too many for a link, so this has just the board that is shown.`;
    setText("#left-out", isLong ? why : "");
    setText("#copied", "");
    setText("#bad-link", "");
    keep({ game, moves: game.moves, whole, link });
  };
}

/** @param {NonNullable<typeof kept>} now */
function keep(now) {
  const before = kept;
  kept = now;
  clearTimeout(pendingRewrite);
  // The address stays as it is until the visitor acts, so that a bad link can be corrected, and a
  // page that is exported again opens on its new board when it is reloaded.
  if (!before) return;
  const { state } = history;
  const rewrite = ({ whole, link } = now) => history.replaceState({ ...state, whole }, "", link);
  // To take one move back and try another loses no game.
  if (before.game !== now.game || !now.moves.startsWith(before.moves.slice(0, -1))) {
    rewrite(before);
    history.pushState({ whole: now.whole, hasEarlier: true }, "", now.link);
  } else if (recentRewrites < MAX_REWRITES) {
    rewrite();
    recentRewrites++;
    setTimeout(() => recentRewrites--, 10_000);
  } else {
    pendingRewrite = setTimeout(rewrite, 400);
  }
}

/** Tells whether there is a game of this page to go back to. */
export function hasEarlierGame() {
  return kept !== null && Boolean(history.state?.hasEarlier);
}

export function goToEarlierGame() {
  if (!hasEarlierGame()) return;
  kept = null; // Another press before the game is back could leave the page.
  history.back();
}

/** @param {HTMLInputElement} field */
async function copyLink(field) {
  try {
    await navigator.clipboard.writeText(field.value);
    setText("#copied", "The link is copied.");
  } catch {
    // A page that is served without HTTPS, or in another site's frame, may not use the clipboard.
    field.focus();
    setText("#copied", "The link is selected, for you to copy.");
  }
}

/**
 * Opens the game that the history keeps here, or that the address names. If that is bad, the page
 * says why.
 * @param {Explorer} explorer
 */
export async function followAddress(explorer) {
  clearTimeout(pendingRewrite);
  let { game, showsMarks } = explorer;
  let fault = "";
  kept = null;
  if (explorer.isPlaying) explorer.act();
  try {
    const fragment = history.state?.whole ?? location.hash;
    ({ game, showsMarks } = await readFragment(fragment, explorer.setUp));
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    fault = `The link could not be followed. ${sentence(error.message)}`;
  }
  kept = null;
  explorer.open(game, showsMarks);
  setText("#bad-link", fault);
}
