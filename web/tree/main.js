import { connectThemeButton, find, setAction, setText } from "../page/dom.js";
import { Pane } from "./pane.js";
import { stored } from "./trace.js";

const panes = stored.traces.map((trace) => new Pane(trace));
const lastStep = Math.max(...stored.traces.map((trace) => trace.steps));
const slider = find("#slider", HTMLInputElement);
const truth = find("#truth", HTMLInputElement);
const speed = find("#speed", HTMLSelectElement);
let playback = 0;

// A button has the name of its key for its id, so a key only has to press it.
const STRIDES = { Home: -lastStep, ArrowLeft: -1, ArrowRight: 1, End: lastStep };
const ZOOMS = { "+": 2, "-": 0.5, f: 0 };
/** @type {Partial<Record<string, string>>} A presenter's remote sends the page keys. */
const OTHER_KEYS = { PageUp: "ArrowLeft", PageDown: "ArrowRight", " ": "play", "=": "+", F: "f" };
/** @type {Partial<Record<string, [number, number]>>} */
const PANS = { ArrowLeft: [-80, 0], ArrowRight: [80, 0], ArrowUp: [0, -80], ArrowDown: [0, 80] };

/** @param {string} id */
const buttonOf = (id) => find(`[id="${id}"]`, HTMLButtonElement);

/** The slider keeps the step, and holds it within its range. */
function showStep(wanted = slider.valueAsNumber) {
  slider.valueAsNumber = wanted;
  const step = slider.valueAsNumber;
  for (const pane of panes) pane.show(step, truth.checked);
  for (const [id, stride] of Object.entries(STRIDES)) {
    setAction(buttonOf(id), stride < 0 ? step > 0 : step < lastStep, () => pauseAt(step + stride));
  }
}

/** @param {number} [step] */
function pauseAt(step) {
  cancelAnimationFrame(playback);
  playback = 0;
  setText("#play", "Play");
  showStep(step);
}

/** Steps are made by the clock, so a slow frame does not slow the playback. */
function playOrPause() {
  if (playback) return pauseAt();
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

document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (key === " " && target instanceof Element && target.matches("button, select, #truth")) return;
  const pan = event.shiftKey && PANS[key];
  const button = document.getElementById(OTHER_KEYS[key] ?? key);
  if (pan || button) event.preventDefault();
  if (pan) panes.forEach(({ view }) => view.pan(...pan));
  else button?.click();
});
buttonOf("play").onclick = playOrPause;
for (const [id, factor] of Object.entries(ZOOMS)) {
  buttonOf(id).onclick = () => panes.forEach(({ view }) => view.zoomBy(factor).show());
}
// A button that kept the focus after a click would take Space from the playback.
for (const button of document.querySelectorAll(".controls button")) {
  button.addEventListener("mouseup", () => button instanceof HTMLElement && button.blur());
}
slider.addEventListener("input", () => pauseAt());
connectThemeButton();
for (const source of [truth, buttonOf("theme")]) source.addEventListener("click", () => showStep());
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => pauseAt());

const [{ board, goal, metric }] = stored.traces;
document.title = `Search from ${board} to ${goal}${metric && `, in the metric ${metric}`}`;
setText("h1", document.title);
find("main", HTMLElement).append(...panes.map((pane) => pane.element));
slider.max = String(lastStep);
showStep(0);
