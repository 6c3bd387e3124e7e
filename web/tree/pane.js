import { find, fromTemplate, setText } from "../page/dom.js";
import { Moment } from "./trace.js";
import { TreeView } from "./tree_view.js";
/** @import { Trace, TreeNode } from "./trace.js" */

const LISTED = 24;

/** @param {number} count */
const withCommas = (count) => count.toLocaleString("en");

/** A Pane shows one search: its counts, its tree, what the step did, and its frontier. */
export class Pane {
  element = fromTemplate("#pane");
  view = new TreeView(find("canvas", HTMLCanvasElement, this.element));

  /** @param {Trace} trace */
  constructor(trace) {
    this.trace = trace;
    this.element.style.setProperty("--columns", String(trace.columns));
    const path = trace.length === null ? "no path" : `a path of length ${withCommas(trace.length)}`;
    const verdict = trace.length === trace.distance ? " (optimal)" : " (not optimal)";
    const isJudged = trace.length !== null && trace.distance !== null;
    const result = `${withCommas(trace.expanded)} expanded for ${path}${isJudged ? verdict : ""}`;
    setText("h2", `${trace.name}: ${result}`, this.element);
  }

  /**
   * @param {number} step
   * @param {boolean} showsTruth
   */
  show(step, showsTruth) {
    const moment = new Moment(this.trace, step);
    const { frontier, current, tree } = moment;
    const discarded = [...tree].filter((node) => moment.stateOf(node) === "discarded").length;
    const counts = [moment.step - Number(moment.isSolved), frontier.length, discarded];
    const [expanded, waiting, dropped] = counts.map(withCommas);
    const soFar = `So far ${expanded} expanded, ${waiting} on the frontier, ${dropped} discarded`;
    setText(".counts", soFar, this.element);
    setText(".story", storyOf(moment), this.element);
    /** @param {TreeNode} first */
    const list = (first) =>
      find("ol", HTMLElement, this.element).replaceChildren(
        cardOf(moment, first, first === current ? "now" : stateInWords(moment, first), showsTruth),
        ...frontier
          .slice(0, LISTED)
          .map((node, place) => cardOf(moment, node, place ? `${place + 1}` : "next", showsTruth)),
      );
    list(current);
    this.view.show(moment, showsTruth, list);
  }
}

/**
 * @param {Moment} moment
 * @param {TreeNode} node
 */
function stateInWords(moment, node) {
  const state = moment.stateOf(node);
  if (state === "expanded") return `step ${node.step}`;
  return state === "frontier" ? state : node.discarded.replace("bound", "cut off") || "replaced";
}

/** @param {Moment} moment */
function storyOf(moment) {
  const { trace, step, current } = moment;
  if (moment.isSolved) return "The goal is found. The thick line is the path that it returns.";
  const children = trace.nodes.filter(
    (node) => node !== current && moment.parentOf(node) === current,
  );
  const fates = children.map((node) => `${node.move} ${stateInWords(moment, node)}`);
  const cheaper = trace.nodes.some((node) => node.replaced === step)
    ? " It finds a cheaper way to a board."
    : "";
  const again =
    step > 1 && moment.parentOf(current) === current
      ? " starts again with a higher bound, and"
      : "";
  const did = `Step ${step}${again} expands this board: ${fates.join(", ").replaceAll("frontier", "is new")}.${cheaper}`;
  const ending = trace.cut ? "The recording ends here." : `The search ends: ${trace.outcome}.`;
  return `${step ? did : "Only the start is on the frontier."} ${step === trace.steps ? ending : ""}`;
}

/**
 * @param {Moment} moment
 * @param {TreeNode} node
 * @param {string} title
 * @param {boolean} showsTruth
 */
function cardOf(moment, node, title, showsTruth) {
  const card = fromTemplate("#node");
  const tiles = node.cells.map((tile) =>
    Object.assign(document.createElement("span"), { textContent: tile || "" }),
  );
  find(".cells", HTMLElement, card).append(...tiles);
  setText("small", title, card);
  setText(
    ".sum",
    `g ${node.g}${moment.trace.heuristic ? ` h ${node.h} f ${+node.f.toFixed(2)}` : ""}`,
    card,
  );
  setText(
    "b",
    showsTruth ? `${moment.distanceOf(node)} left${node.optimal ? " ✓" : ""}` : "",
    card,
  );
  find("b", HTMLElement, card).classList.toggle("optimal", node.optimal === true);
  return card;
}
