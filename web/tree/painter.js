import { find } from "../page/dom.js";
/** @import { Moment, TreeNode } from "./trace.js" */
/** @import { Point } from "./tree_view.js" */

/** A node with fewer pixels is drawn as a dot. */
const LEAST_FOR_A_BOARD = 26;

/** @param {string} name The class of an entry in the legend. */
const colourOf = (name) => getComputedStyle(find(`footer .${name}`, HTMLElement)).color;

/** A Painter draws one frame of a tree. */
export class Painter {
  /**
   * @param {HTMLCanvasElement} canvas
   * @param {Moment} moment
   * @param {number} size The pixels from a node to the next.
   */
  constructor(canvas, moment, size) {
    this.width = canvas.clientWidth;
    this.height = canvas.clientHeight;
    canvas.width = this.width * devicePixelRatio;
    canvas.height = this.height * devicePixelRatio;
    this.pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    this.pen.scale(devicePixelRatio, devicePixelRatio);
    this.moment = moment;
    this.size = size;
    this.hasBoards = size >= LEAST_FOR_A_BOARD;
    this.side = Math.max(0.76 * size, 3);
    this.weight = Math.min(Math.max(size / 40, 1), 3);
    this.ink = getComputedStyle(canvas).color;
    this.green = colourOf("optimal");
  }

  /** @param {Map<TreeNode, Point>} points */
  paint(points) {
    const { moment, pen, size, side } = this;
    this.edges(points, colourOf("expanded"), size < 8 ? 0.5 : 1, () => true);
    this.edges(points, this.ink, 5, (node) => moment.isSolved && node.solution);
    this.edges(points, this.green, 2.5, (node) => moment.isKnownOptimal(node));
    for (const state of ["expanded", "discarded", "frontier"]) {
      const isOnTiles = this.hasBoards && state === "discarded"; // They are pale in both themes.
      this.use(isOnTiles ? "#a23d0b" : colourOf(state), this.hasBoards ? 1.3 : 1);
      for (const [node, at] of points) {
        if (moment.stateOf(node) !== state || !this.isInSight(at, at)) continue;
        const [left, top] = [Math.round(at.x - side / 2), Math.round(at.y - side / 2)];
        if (this.hasBoards) this.board(node, left, top);
        else if (state === "expanded") pen.fillRect(left, top, side, side);
        if (state === "frontier") pen.strokeRect(left, top, side, side);
        if (state === "discarded") this.line(left, top, left + side, top + side);
        if (state === "discarded") this.line(left, top + side, left + side, top);
      }
    }
    const { x, y } = points.get(moment.current) ?? { x: 0, y: 0 };
    const ring = this.hasBoards ? 0.82 * size : side + 12;
    this.use(this.ink, 2);
    pen.strokeRect(x - ring / 2, y - ring / 2, ring, ring);
  }

  /**
   * @param {Map<TreeNode, Point>} points
   * @param {string} colour
   * @param {number} weight
   * @param {(node: TreeNode) => boolean} isAmong Picks the nodes whose edges from above are drawn.
   */
  edges(points, colour, weight, isAmong) {
    const gap = this.hasBoards ? this.size : 0;
    this.use(colour, weight);
    for (const [node, to] of points) {
      const from = points.get(this.moment.parentOf(node)) ?? to;
      if (from === to || !isAmong(node) || !this.isInSight(from, to)) continue;
      this.line(from.x, from.y + 0.72 * gap, to.x, to.y - 0.38 * gap);
    }
  }

  /**
   * @param {TreeNode} node
   * @param {number} left
   * @param {number} top
   */
  board(node, left, top) {
    const { pen, side, moment, size } = this;
    const { columns, heuristic } = moment.trace;
    const [wide, high] = [side / columns, (side * columns) / node.cells.length];
    pen.textAlign = "center";
    pen.font = `600 ${size / 4.8}px system-ui`;
    pen.fillStyle = moment.isKnownOptimal(node) ? this.green : this.ink;
    const truth = moment.showsTruth ? ` (${moment.distanceOf(node)})` : "";
    const label = `${node.g}${heuristic ? `+${node.h}` : ""}${truth}`;
    pen.fillText(label, left + side / 2, top + side + size / 4, 0.9 * size);
    pen.font = `600 ${Math.min(wide, high) * (node.cells.length > 10 ? 0.65 : 0.85)}px system-ui`;
    pen.fillStyle = "#8a6544";
    pen.fillRect(left, top, side, side);
    for (const [cell, tile] of node.cells.entries()) {
      if (tile === 0) continue;
      const [x, y] = [left + (cell % columns) * wide, top + Math.floor(cell / columns) * high];
      pen.fillStyle = "#f3dfbf";
      pen.fillRect(x + 0.5, y + 0.5, wide - 1, high - 1);
      pen.fillStyle = "#3d2b1a";
      pen.fillText(`${tile}`, x + wide / 2, y + high / 2 + 0.3 * Math.min(wide, high));
    }
  }

  /**
   * @param {string} colour
   * @param {number} weight
   */
  use(colour, weight) {
    this.pen.fillStyle = this.pen.strokeStyle = colour;
    this.pen.lineWidth = weight * this.weight;
  }

  /**
   * @param {Point} upper
   * @param {Point} lower
   */
  isInSight(upper, lower) {
    const [left, right] = [Math.min(upper.x, lower.x), Math.max(upper.x, lower.x)];
    return Math.min(right, lower.y, this.width - left, this.height - upper.y) > -this.size;
  }

  /** @param {number[]} ends A stroke for each line is far faster than one path of thousands. */
  line(...ends) {
    this.pen.beginPath();
    this.pen.moveTo(ends[0], ends[1]);
    this.pen.lineTo(ends[2], ends[3]);
    this.pen.stroke();
  }
}
