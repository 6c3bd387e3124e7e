import { find, focusBoard, setText } from "./dom.js";
import { Game } from "./game.js";
import { choiceOf, readFragment } from "./link.js";
import { boardText, moveName, sentence } from "./words.js";
/** @import { Explorer, View } from "./explorer.js" */

/**
 * @typedef {{text: string, isGood: boolean}} Reply What a form says under its fields.
 * @typedef {{game: Game, showsMarks?: boolean, reply?: Reply}} Outcome What comes of a form.
 */

/**
 * Connects the forms that choose a puzzle, set up a board and check a solver's moves.
 * @param {Explorer} explorer
 * @returns {View}
 */
export function makeForms(explorer) {
  const typed = find("#typed-board", HTMLTextAreaElement);
  const wanted = find("#wanted", HTMLInputElement);
  const typedGame = () => explorer.setUp(choiceOf(explorer.game.puzzle), typed.value);
  onSubmit("#puzzle-form", explorer, () => chosenGame(explorer));
  onSubmit("#board-form", explorer, async () => {
    const [fragment] = /#(size|board)=\S+/.exec(typed.value) ?? [];
    return fragment ? readFragment(fragment, explorer.setUp) : { game: await typedGame() };
  });
  onSubmit("#pick-form", explorer, () => anotherGame(explorer.game, wanted.value));
  onSubmit("#check-form", explorer, () => typedGame().then(checkAnswer));
  // What the forms said was about the text, or the game, before this one.
  const clearReplies = () => [...document.forms].forEach((form) => showReply(form));
  find(".tools", HTMLElement).addEventListener("input", () => explorer.act(clearReplies));

  /** @type {Game | null} */
  let shown = null;
  return ({ game, awaited }) => {
    for (const form of document.forms) form.ariaBusy = form === awaited?.form ? "true" : null;
    if (game === shown) return;
    const { counts } = game.puzzle;
    setText("#wanted-range", counts ? `0 to ${counts.length - 1}` : "your choice");
    showChoice(choiceOf(game.puzzle));
    shown = game;
    typed.value = boardText(game.start);
    clearReplies();
  };
}

/** Each choice is a list, whose last entry opens a field for any other value. */
function choiceFields() {
  return [...document.querySelectorAll("select[name]")].map((each) => ({
    list: /** @type {HTMLSelectElement} */ (each),
    other: /** @type {HTMLInputElement} */ (each.nextElementSibling),
  }));
}

/** @param {Record<string, string>} choice */
function showChoice(choice) {
  for (const { list, other } of choiceFields()) {
    const isListed = [...list.options].some((option) => option.value === choice[list.name]);
    [list.value, other.value] = isListed ? [choice[list.name], ""] : ["", choice[list.name]];
  }
}

/**
 * Starts the puzzle that the form names. A change of the metric alone keeps the board.
 * @param {Explorer} explorer
 */
async function chosenGame({ game, setUp }) {
  const [size, goal, metric] = choiceFields().map(({ list, other }) => list.value || other.value);
  const keepsBoard = size === game.start.size && goal === game.puzzle.name;
  return { game: await setUp({ size, goal, metric }, keepsBoard ? boardText(game.start) : null) };
}

/**
 * Picks a board at a distance, or at any. It is not the one that is shown, unless others are rare.
 * @param {Game} game
 * @param {string} distance
 */
async function anotherGame({ puzzle, board }, distance) {
  for (let tries = 1; ; tries++) {
    const picked = await puzzle.sample(distance ? Number(distance) : undefined);
    const isNew = boardText(picked) !== boardText(board);
    if (isNew || tries === 30) return { game: new Game(puzzle, picked) };
  }
}

/**
 * Shows the answer's legal moves, and stops the board just before the first wrong one.
 * @param {Game} game
 * @returns {Promise<Outcome>}
 */
async function checkAnswer(game) {
  const answer = find("#pasted-moves", HTMLTextAreaElement).value;
  const notation = find("#notation", HTMLSelectElement).value;
  const grade = await game.puzzle.judge(game.start, answer, notation);
  game.play(grade.moves);
  game.goTo((grade.first_wasted_move ?? Infinity) - 1);
  const wrong = game.ahead();
  const which = wrong && `move ${game.count + 1} (${moveName(wrong.moves)}, tile ${wrong.tile})`;
  const where = ` The first wrong one is ${which}. The board was set to just before it.`;
  const isGood = (grade.verdict ?? "optimal") === "optimal";
  return { game, reply: { text: grade.summary + (wrong ? where : ""), isGood } };
}

/**
 * Answers a form by a function, which may fail for its input or a limit. The browser never sends it.
 * @param {string} selector
 * @param {Explorer} explorer
 * @param {() => Promise<Outcome>} answer
 */
function onSubmit(selector, explorer, answer) {
  const form = find(selector, HTMLFormElement);
  const submit = async (/** @type {Event} */ event) => {
    event.preventDefault();
    const wait = { form };
    explorer.act(() => (explorer.awaited = wait));
    showReply(form);
    const outcome = await answer().catch((/** @type {Error} */ error) => error);
    if (explorer.awaited !== wait) return explorer.redraw();
    if (outcome instanceof Error) {
      explorer.act();
      return showReply(form, { text: outcome.message, isGood: false });
    }
    explorer.open(outcome.game, outcome.showsMarks);
    showReply(form, outcome.reply);
    // On a phone the board is out of sight, far above the forms.
    if (!outcome.reply) find("#play-area", HTMLElement).scrollIntoView({ block: "nearest" });
    if (form.contains(document.activeElement)) focusBoard();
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
 * @param {Reply} [reply]
 */
function showReply(form, reply) {
  const line = find(".reply", HTMLElement, form);
  line.textContent = reply ? sentence(reply.text) : "";
  line.classList.toggle("good", reply?.isGood ?? false);
  if (reply) line.scrollIntoView({ block: "nearest" });
}
