// Reads a search that the library recorded. lib/tilebase/operations/trace.hpp explains the fields.

/**
 * @typedef {{cells: number[], parent: number, move: string, g: number, h: number, f: number,
 *   step: number | null, discarded: string, replaced: number | null, rank: number,
 *   distance: number | null, optimal: boolean | null, solution: boolean,
 *   bound?: number}} TreeNode
 * @typedef {{name: string, board: string, goal: string, heuristic: string | null, columns: number,
 *   solvable: boolean, outcome: string, length: number | null, distance: number | null,
 *   expanded: number, steps: number, cut: boolean, metric: string, nodes: TreeNode[]}} Trace
 */

/** @type {{traces: Trace[]}} */
export const stored = { traces: [] };

/** A Moment is a search as it stands after a step, or at its end if it has fewer. */
export class Moment {
  /**
   * @param {Trace} trace
   * @param {number} step
   * @param {boolean} showsTruth If not, nothing may give the true distances away.
   */
  constructor(trace, step, showsTruth) {
    const { nodes } = trace;
    this.trace = trace;
    this.showsTruth = showsTruth;
    /** @type {number} */
    this.step = Math.min(step, trace.steps);
    this.current = nodes.find((node) => node.step === this.step) ?? nodes[0];
    this.isSolved = trace.outcome === "solved" && !trace.cut && this.step === trace.steps;
    let root = this.current;
    while (this.parentOf(root) !== root) root = this.parentOf(root);
    /** The tree of this iteration so far, with each node after its parent. */
    this.tree = new Set([root]);
    for (const node of nodes) {
      const parent = this.parentOf(node);
      if (this.tree.has(parent) && this.isPast(parent.step)) this.tree.add(node);
    }
    this.frontier = [...this.tree].filter((node) => this.stateOf(node) === "frontier");
    this.frontier.sort((a, b) => a.rank - b.rank);
  }

  /** @param {TreeNode} node A root is its own parent. */
  parentOf(node) {
    return this.trace.nodes[node.parent];
  }

  /** @param {number | null} step */
  isPast(step) {
    return step !== null && step <= this.step;
  }

  /** @param {TreeNode} node */
  stateOf(node) {
    if (this.isPast(node.step)) return "expanded";
    return node.discarded || this.isPast(node.replaced) ? "discarded" : "frontier";
  }

  /** @param {TreeNode} node */
  isKnownOptimal(node) {
    return this.showsTruth && node.optimal === true;
  }

  /** @param {TreeNode} node */
  distanceOf(node) {
    return String(node.distance ?? (this.trace.solvable ? "?" : "∞"));
  }
}
