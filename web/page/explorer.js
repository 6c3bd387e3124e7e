/** @import { Game } from "./game.js" */

/** @typedef {(explorer: Explorer) => void} View A view draws its part of the page afresh. */

const MILLISECONDS_PER_MOVE = 450;

/** An Explorer holds all that the page shows. Whenever that changes, it calls every view. */
export class Explorer {
  showsMarks = true;
  /** @type {View[]} */
  views = [];
  /** @type {number | null} */
  #playback = null;

  /** @param {Game} game */
  constructor(game) {
    this.game = game;
  }

  get isPlaying() {
    return this.#playback !== null;
  }

  /**
   * Does something to the game for the visitor, whose every action ends a playback.
   * @param {(game: Game) => unknown} action
   */
  act(action) {
    this.#endPlayback();
    action(this.game);
    this.redraw();
  }

  /** @param {Game} game */
  open(game) {
    this.act(() => (this.game = game));
  }

  /** Plays an optimal solution from the board that is shown, or pauses the one that is playing. */
  togglePlayback() {
    if (this.isPlaying || !this.game.distance) {
      this.#endPlayback();
      this.redraw();
      return;
    }
    const advance = () => {
      this.game.playBest();
      if (this.game.distance === 0) this.#endPlayback();
      this.redraw();
    };
    this.game.planSolution();
    this.#playback = window.setInterval(advance, MILLISECONDS_PER_MOVE);
    advance();
  }

  redraw() {
    for (const view of this.views) view(this);
  }

  #endPlayback() {
    if (this.#playback !== null) window.clearInterval(this.#playback);
    this.#playback = null;
  }
}
