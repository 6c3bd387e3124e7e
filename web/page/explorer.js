/** @import { Board } from "../core/board.js" */
/** @import { Game } from "./game.js" */

/**
 * @typedef {{lower: number, upper: number}} Bounds What is known of a board's distance.
 * @typedef {Partial<Record<string, string>>} Choice The size, goal and metric, as a visitor names them.
 * @typedef {(explorer: Explorer) => void} View A view draws its part of the page afresh.
 */

/**
 * @typedef {object} Judgement
 * @property {string | null} verdict That of `tilebase grade`.
 * @property {string} summary
 * @property {string} moves The blank's directions, of which the last may be illegal.
 * @property {number | null} [first_wasted_move]
 */

/**
 * @typedef {object} Puzzle A goal and a metric, and the answers about their boards. Those come from
 *   a table in over_table.js, and from the library in over_engine.js. A promise may be rejected with an
 *   InputError, a LimitReached, or an AbortError because the visitor went on to something else.
 * @property {Board} goal
 * @property {string} name The goal's, or else its cells.
 * @property {string} metric
 * @property {number[]} [counts] The number of boards at each distance, if a table has them.
 * @property {(tile: number, move: string) => number} cost
 * @property {(board: Board) => Bounds} bounds The board must be solvable.
 * @property {(game: Game, onNews: () => void) => boolean} [study] Goes on narrowing the bounds that
 *   the game shows, and tells whether that is still under way.
 * @property {(board: Board) => Promise<string>} solve Gives the shortest path that is known.
 * @property {(distance?: number) => Promise<Board>} sample
 * @property {(start: Board, text: string, notation: any) => Promise<Judgement>} judge
 */

/**
 * @typedef {(choice: Choice, board: string | null) => Promise<Game>} SetUp Starts a game on a board
 *   as someone wrote it, or else on one that is the same until the page is loaded again.
 */

/** An Explorer holds all that the page shows. Whenever that changes, it calls every view. */
export class Explorer {
  showsMarks = true;
  isStudying = false;
  /** @type {View[]} */
  views = [];
  /** @type {{form?: Element} | null} The visitor waits for this, until they do something else. */
  awaited = null;
  /** @type {number | null} */
  #playback = null;

  /**
   * @param {SetUp} setUp
   * @param {Game} game
   */
  constructor(setUp, game) {
    this.setUp = setUp;
    this.game = game;
  }

  get isPlaying() {
    return this.#playback !== null;
  }

  /**
   * Does something to the game for the visitor, whose every action ends a playback or a wait.
   * @param {(game: Game) => unknown} [action]
   */
  act(action) {
    clearInterval(this.#playback ?? 0);
    this.#playback = this.awaited = null;
    action?.(this.game);
    this.redraw();
  }

  /** @param {number} stride As for a Game. */
  step(stride) {
    this.act((game) => game.step(stride));
  }

  /** @param {Game} game */
  open(game, showsMarks = this.showsMarks) {
    this.act(() => Object.assign(this, { game, showsMarks }));
  }

  /** Makes a move of a shortest path. It keeps to the line if that goes on with one. */
  playBest() {
    this.#withSolution((game, path) => {
      const ahead = game.ahead();
      const first = game.isMultiTile ? path.replace(/((.)\2*).*/, "$1") : path[0];
      game.play(ahead?.worth === "best" ? ahead.moves : first);
    });
  }

  /** Plays a shortest path from the board that is shown, or pauses the one that is playing. */
  togglePlayback() {
    if (this.isPlaying) return this.act();
    this.#withSolution((game, path) => {
      const [here, end] = [game.made, game.made + path.length];
      game.play(path);
      game.goTo(here);
      const advance = () => {
        game.step(1);
        game.made < end ? this.redraw() : this.act();
      };
      // A long path is played faster, but no faster than a tile can slide.
      this.#playback = setInterval(advance, Math.min(450, Math.max(160, 20_000 / path.length)));
      advance();
    });
  }

  redraw() {
    this.isStudying = this.game.puzzle.study?.(this.game, () => this.redraw()) ?? false;
    for (const view of this.views) view(this);
  }

  /** @param {(game: Game, path: string) => void} action */
  #withSolution(action) {
    const { game } = this;
    const { board } = game;
    if (!game.isSolvable) return;
    game.puzzle.solve(board).then(
      (path) => board === this.game.board && this.act(() => path && action(game, path)),
      (error) => error.name === "AbortError" || reportError(error),
    );
  }
}
