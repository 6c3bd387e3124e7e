import { drawCells, find, fromTemplate, setText } from "../page/dom.js";
import { Moment } from "./trace.js";
import { TreeView } from "./tree_view.js";
/** @import { Trace, TreeNode } from "./trace.js" */

/** So much of the frontier is listed. */
const LISTED = 16;

/** @param {number} count */
const withCommas = (count) => count.toLocaleString("en");

/** A Pane shows one search: its counts, its tree, what the step did, and its frontier. */
export class Pane {
  element = fromTemplate("#pane");

  /** @param {Trace} trace */
  constructor(trace) {
    const { name, expanded, length, distance } = trace;
    const canvas = find("canvas", HTMLCanvasElement, this.element);
    this.moment = new Moment(trace, 0, true);
    this.view = new TreeView(canvas, this.moment, (node) => this.list(node));
    this.element.style.setProperty("--columns", String(trace.columns));
    const verdict = distance === null ? "" : ` (${length === distance ? "" : "not "}optimal)`;
    const path = length === null ? "no path" : `length ${withCommas(length)}${verdict}`;
    setText("h2", `${name}: ${withCommas(expanded)} expanded, ${path}`, this.element);
  }

  /**
   * @param {number} step
   * @param {boolean} showsTruth
   */
  show(step, showsTruth) {
    const moment = (this.moment = new Moment(this.moment.trace, step, showsTruth));
    const dropped = [...moment.tree].filter((node) => moment.stateOf(node) === "discarded");
    const counts = [moment.step - Number(moment.isSolved), moment.frontier.length, dropped.length];
    const [expanded, waiting, discarded] = counts.map(withCommas);
    const [{ bound }] = moment.tree;
    const iteration = bound === undefined ? "," : `. With bound ${+bound.toFixed(2)}:`;
    const soFar = `So far ${expanded} expanded${iteration} ${waiting} on the frontier`;
    setText(".counts", `${soFar}, ${discarded} discarded`, this.element);
    setText(".story", storyOf(moment), this.element);
    this.list(moment.current);
    this.view.show(moment);
  }

  /** @param {TreeNode} first Stands before the frontier. */
  list(first) {
    const { current, frontier } = this.moment;
    const title = first === current ? "now" : fateOf(this.moment, first);
    const waiting = frontier.slice(0, LISTED).map((node, i) => this.card(node, i ? i + 1 : "next"));
    find("ol", HTMLElement, this.element).replaceChildren(this.card(first, title), ...waiting);
  }

  /**
   * @param {TreeNode} node
   * @param {string | number} title
   */
  card(node, title) {
    const { moment } = this;
    const card = fromTemplate("#node");
    drawCells(find(".cells", HTMLElement, card), node.cells);
    const estimate = moment.trace.heuristic ? ` h=${node.h} f=${+node.f.toFixed(2)}` : "";
    const truth = `${moment.distanceOf(node)} left${node.optimal ? " ✓" : ""}`;
    setText("small", `${title}`, card);
    setText(".sum", `g=${node.g}${estimate}`, card);
    setText("b", moment.showsTruth ? truth : "", card);
    find("b", HTMLElement, card).classList.toggle("optimal", moment.isKnownOptimal(node));
    return card;
  }
}

/**
 * @param {Moment} moment
 * @param {TreeNode} node
 */
function fateOf(moment, node) {
  const fate = moment.isPast(node.replaced) ? "replaced" : node.discarded || "queued";
  return moment.isPast(node.step) ? `step ${node.step}` : fate;
}

/** @param {Moment} moment */
function storyOf(moment) {
  const { trace, step, current, tree } = moment;
  if (moment.isSolved) return "The goal is found. The thick line is the path that is returned.";
  const children = [...tree].filter((node) => node.move && moment.parentOf(node) === current);
  const fates = children.map((node) => `${node.move} ${fateOf(moment, node)}`).join(", ");
  const ending = trace.cut ? "The recording ends here." : `The search ends: ${trace.outcome}.`;
  const parity = "The board and the goal differ in parity, which no move changes.";
  return [
    step > 1 && !current.move && "The bound is raised.",
    step
      ? `Step ${withCommas(step)} expands the framed board: ${fates}.`
      : "Only the start is known.",
    trace.nodes.some((node) => node.replaced === step) && "A cheaper way replaces an older node.",
    step === trace.steps && ending,
    step === trace.steps && !trace.solvable && parity,
  ]
    .filter(Boolean)
    .join(" ");
}
