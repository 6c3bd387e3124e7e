// The address always names the game that is shown. The browser's history keeps more than a link may
// hold, and keeps each game that another replaces.

import { find, setText } from "./dom.js";
import { fragmentOf, readFragment } from "./link.js";
import { sentence, withCommas } from "./words.js";
/** @import { Explorer, View } from "./explorer.js" */
/** @import { Game } from "./game.js" */

/** Mail and chat programs cut long links, so a longer line is left out of its link. */
const MAX_LINKED_MOVES = 1000;

/**
 * A browser refuses a page that rewrites its address over 100 times in ten seconds, as a held key
 * would make it. So rewrites are this far apart on average, though a burst may use time that was saved.
 */
const [REWRITE_MILLISECONDS, MOST_SAVED] = [250, 14_000];
let nextRewrite = -Infinity;
let pendingRewrite = 0;
/** @type {object | null} While an address is being followed, nothing may be written over it. */
let following = null;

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
  if (!before || following) return;
  // To take one move back and try another loses no game.
  if (before.game !== now.game || !now.moves.startsWith(before.moves.slice(0, -1))) {
    rewrite(before);
    history.pushState({ whole: now.whole, hasEarlier: true }, "", now.link);
  } else if (nextRewrite <= performance.now()) {
    rewrite(now);
  } else {
    pendingRewrite = setTimeout(rewrite, nextRewrite - performance.now(), now);
  }
}

/** @param {NonNullable<typeof kept>} entry */
function rewrite({ whole, link }) {
  nextRewrite = Math.max(nextRewrite, performance.now() - MOST_SAVED) + REWRITE_MILLISECONDS;
  history.replaceState({ ...history.state, whole }, "", link);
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
  const own = (following = {});
  if (explorer.isPlaying || explorer.awaited) explorer.act();
  const linked = await readFragment(history.state?.whole ?? location.hash, explorer.setUp).catch(
    (/** @type {Error} */ error) => error,
  );
  if (following !== own) return;
  following = kept = null;
  if (!(linked instanceof Error)) return explorer.open(linked.game, linked.showsMarks);
  explorer.redraw();
  setText("#bad-link", `The link could not be followed. ${sentence(linked.message)}`);
}
