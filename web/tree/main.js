import { connectThemeButton, find, setAvailable, setText } from "../page/dom.js";
import { Pane } from "./pane.js";
import { stored } from "./trace.js";

const panes = stored.traces.map((trace) => new Pane(trace));
const lastStep = Math.max(...stored.traces.map((trace) => trace.steps));
const slider = find("#slider", HTMLInputElement);
const truth = find("#truth", HTMLInputElement);
const speed = find("#speed", HTMLSelectElement);
let playback = 0;

/** @param {number} step The slider keeps it, and holds it within its range. */
function showStep(step) {
  slider.valueAsNumber = step;
  for (const pane of panes) pane.show(slider.valueAsNumber, truth.checked);
  for (const button of document.querySelectorAll("#Home, #ArrowLeft"))
    setAvailable(button, step > 0);
  for (const button of document.querySelectorAll("#End, #ArrowRight"))
    setAvailable(button, step < lastStep);
}

/** @param {number} step */
function pauseAt(step) {
  cancelAnimationFrame(playback);
  playback = 0;
  setText("#play", "Play");
  showStep(step);
}

/** Steps are made by the clock, so a slow frame does not slow the playback. */
function playOrPause() {
  if (playback) return pauseAt(slider.valueAsNumber);
  let step = slider.valueAsNumber === lastStep ? 0 : slider.valueAsNumber + 0.9;
  let then = performance.now();
  const advance = () => {
    const now = performance.now();
    step += (Math.min(now - then, 500) * Number(speed.value)) / 1000;
    then = now;
    if (step >= lastStep) return pauseAt(lastStep);
    if (Math.floor(step) !== slider.valueAsNumber) showStep(Math.floor(step));
    playback = requestAnimationFrame(advance);
  };
  setText("#play", "Pause");
  advance();
}

/** @param {number} steps */
const stepBy = (steps) => () => pauseAt(slider.valueAsNumber + steps);
/** @param {number} factor */
const zoomAll = (factor) => () => panes.forEach(({ view }) => view.zoomBy(factor).show());

/**
 * What each key does. A button has the name of its key, and a presenter's remote sends the page keys.
 * @type {Partial<Record<string, () => void>>}
 */
const ACTIONS = {
  Home: () => pauseAt(0),
  End: () => pauseAt(lastStep),
  ArrowLeft: stepBy(-1),
  PageUp: stepBy(-1),
  ArrowRight: stepBy(1),
  PageDown: stepBy(1),
  play: playOrPause,
  " ": playOrPause,
  "+": zoomAll(2),
  "=": zoomAll(2),
  "-": zoomAll(0.5),
  f: zoomAll(0),
};

/** @type {Partial<Record<string, [number, number]>>} */
const PANS = { ArrowLeft: [-80, 0], ArrowRight: [80, 0], ArrowUp: [0, -80], ArrowDown: [0, 80] };

document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  const isTaken =
    key === " " && target instanceof Element && target.matches("button, select, #truth");
  const pan = event.shiftKey && PANS[key];
  const action = pan
    ? () => panes.forEach(({ view }) => view.pan(...pan))
    : ACTIONS[key === "F" ? "f" : key];
  if (!action || isTaken || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  action();
});
for (const button of document.querySelectorAll(".controls button")) {
  button.addEventListener("click", () => ACTIONS[button.id]?.());
  // A button that kept the focus after a click would take Space from the playback.
  button.addEventListener("mouseup", () => button instanceof HTMLElement && button.blur());
}
slider.addEventListener("input", stepBy(0));
connectThemeButton();
for (const source of [truth, find("#theme", HTMLElement)]) {
  source.addEventListener("click", () => showStep(slider.valueAsNumber));
}
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", stepBy(0));

const [{ board, goal, metric }] = stored.traces;
document.title = `Search from ${board} to ${goal}${metric && `, in the metric ${metric}`}`;
setText("h1", document.title);
find("main", HTMLElement).append(...panes.map((pane) => pane.element));
slider.max = String(lastStep);
showStep(0);
