import { find, focusBoard, setText } from "./dom.js";
import { Game } from "./game.js";
import { readFragment } from "./link.js";
import { boardText, moveName, sentence } from "./words.js";
/** @import { Explorer, View } from "./explorer.js" */

/** @typedef {{text: string, isGood: boolean}} Reply What a form says under its fields. */

/**
 * Connects the forms that choose a puzzle, set up a board and check a solver's moves.
 * @param {Explorer} explorer
 * @returns {View}
 */
export function makeForms(explorer) {
  const typed = find("#typed-board", HTMLTextAreaElement);
  const wanted = find("#wanted", HTMLInputElement);
  const typedGame = () => explorer.setUp(choiceOf(explorer.game), typed.value);
  onSubmit("#puzzle-form", explorer, async () => explorer.open(await chosenGame(explorer)));
  onSubmit("#board-form", explorer, async () => {
    const [fragment] = /#size=\S+/.exec(typed.value) ?? [];
    const linked = fragment ? await readFragment(fragment, explorer.setUp) : null;
    explorer.showsMarks = linked?.showsMarks ?? explorer.showsMarks;
    explorer.open(linked?.game ?? (await typedGame()));
  });
  onSubmit("#draw-form", explorer, async () =>
    explorer.open(
      await anotherGame(explorer.game, wanted.value ? wanted.valueAsNumber : undefined),
    ),
  );
  onSubmit("#check-form", explorer, async () => checkAnswer(await typedGame(), explorer));
  // What the forms said was about the text, or the game, before this one.
  const clearReplies = () => [...document.forms].forEach((form) => showReply(form));
  find(".tools", HTMLElement).addEventListener("input", clearReplies);

  /** @type {Game | null} */
  let shown = null;
  return ({ game }) => {
    if (game === shown) return;
    const { counts } = game.puzzle;
    setText("#wanted-range", counts ? `0 to ${counts.length - 1}` : "your choice");
    for (const [name, value] of Object.entries(choiceOf(game))) showChoice(name, value);
    shown = game;
    typed.value = boardText(game.start);
    clearReplies();
  };
}

/** @param {Game} game */
function choiceOf({ puzzle: { goal, name, metric } }) {
  return { size: goal.size, goal: name, metric };
}

/**
 * Each choice is a list, whose last entry opens a field for any other value.
 * @param {string} name
 * @returns {[HTMLSelectElement, HTMLInputElement]}
 */
function fieldsOf(name) {
  return [
    find(`#${name}-list`, HTMLSelectElement),
    find(`#${name}-list + input`, HTMLInputElement),
  ];
}

/**
 * @param {string} name
 * @param {string} value
 */
function showChoice(name, value) {
  const [list, other] = fieldsOf(name);
  list.value = [...list.options].some((option) => option.value === value) ? value : "";
  other.value = list.value ? "" : value;
}

/**
 * Starts the puzzle that the form names. A change of the metric alone keeps the board.
 * @param {Explorer} explorer
 */
function chosenGame({ game, setUp }) {
  const [size, goal, metric] = ["size", "goal", "metric"]
    .map(fieldsOf)
    .map(([list, other]) => list.value || other.value);
  const keepsBoard = size === game.start.size && goal === game.puzzle.name;
  return setUp({ size, goal, metric }, keepsBoard ? boardText(game.start) : null);
}

/**
 * Draws a board at a distance, or at any. It is not the one that is shown, unless others are rare.
 * @param {Game} game
 * @param {number} [distance]
 */
async function anotherGame({ puzzle, board }, distance) {
  for (let tries = 1; ; tries++) {
    const drawn = await puzzle.sample(distance);
    if (tries === 30 || boardText(drawn) !== boardText(board)) return new Game(puzzle, drawn);
  }
}

/**
 * Shows the answer's legal moves, and stops the board just before the first wrong one.
 * @param {Game} game
 * @param {Explorer} explorer
 * @returns {Promise<Reply>}
 */
async function checkAnswer(game, explorer) {
  const answer = find("#pasted-moves", HTMLTextAreaElement).value;
  const notation = find("#notation", HTMLSelectElement).value;
  const { verdict, summary, moves, first_wasted_move } = await game.puzzle.judge(
    game.start,
    answer,
    notation,
  );
  game.play(moves);
  let text = summary;
  if (first_wasted_move !== null && first_wasted_move <= game.made) {
    game.goTo(first_wasted_move - 1);
    const wrong = game.moves.slice(game.made, game.next(game.made, 1));
    text +=
      ` The first wrong one is move ${game.count + 1} (${moveName(wrong)}, tile ${game.preview(wrong)?.tile}), ` +
      "which begins no optimal path. The board was set to just before it.";
  }
  explorer.open(game);
  return { text, isGood: verdict === "optimal" || verdict === null };
}

/**
 * Answers a form by a function, which may fail for its input or a limit. The browser never sends it.
 * @param {string} selector
 * @param {Explorer} explorer
 * @param {() => Promise<Reply | void>} answer
 */
function onSubmit(selector, explorer, answer) {
  const form = find(selector, HTMLFormElement);
  const submit = async (/** @type {Event} */ event) => {
    event.preventDefault();
    if (explorer.isPlaying) explorer.act();
    showReply(form);
    form.ariaBusy = "true";
    try {
      const reply = await answer();
      showReply(form, reply);
      // On a phone the board is out of sight, far above the forms.
      if (!reply) find("#play-area", HTMLElement).scrollIntoView({ block: "nearest" });
      if (form.contains(document.activeElement)) focusBoard();
    } catch (error) {
      explorer.redraw();
      showReply(form, { text: /** @type {Error} */ (error).message, isGood: false });
    }
  };
  // A course site may show the page in a sandboxed frame, where a form fires no "submit" event.
  find("button", HTMLButtonElement, form).addEventListener("click", submit);
  form.addEventListener("keydown", (event) => {
    const isInField = !(event.target instanceof HTMLSelectElement);
    if (event.key === "Enter" && isInField && !event.shiftKey && !event.isComposing) submit(event);
  });
}

/**
 * @param {HTMLFormElement} form
 * @param {Reply | void} [reply]
 */
function showReply(form, reply) {
  const line = find(".reply", HTMLElement, form);
  form.ariaBusy = null;
  line.textContent = reply ? sentence(reply.text) : "";
  line.classList.toggle("good", reply?.isGood ?? false);
  if (reply) line.scrollIntoView({ block: "nearest" });
}
