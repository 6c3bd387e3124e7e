import { Painter } from "./painter.js";
/** @import { Moment, TreeNode } from "./trace.js" */
/** @typedef {{x: number, y: number}} Point */

/** Where boards are drawn, a row is at least this many times as high as a column is wide. */
const ROW = 1.5;
const MARGIN = 8;

/**
 * Gives each leaf a column of its own, and puts each parent over the middle of its leaves.
 * @param {Moment} moment
 */
function layOut(moment) {
  /** @type {Map<TreeNode, Point & {leaves: number, next: number}>} */
  const places = new Map();
  for (const node of moment.tree) places.set(node, { x: 0, y: 0.35, leaves: 0, next: 0 });
  /** @param {TreeNode} node */
  const above = (node) => places.get(moment.parentOf(node)) ?? root;
  const [[, root], ...rest] = places;
  for (const [node, place] of rest.toReversed()) above(node).leaves += place.leaves ||= 1;
  const extent = { x: root.leaves || 1, y: 1 };
  root.x = extent.x / 2;
  for (const [node, place] of rest) {
    place.next = above(node).next;
    above(node).next += place.leaves;
    Object.assign(place, { x: place.next + place.leaves / 2, y: above(node).y + 1 });
    extent.y = Math.max(extent.y, place.y + 0.5);
  }
  return { moment, places, extent };
}

/** A TreeView fits a tree into a canvas. Once it is zoomed in, it follows the search. */
export class TreeView {
  /** The width of a column in pixels, unless it takes more to fill the canvas. */
  zoom = 0;
  /** The column and the row in the middle of the canvas. */
  centre = { x: 0, y: 0 };
  /** @type {Map<TreeNode, Point>} Where each node is drawn, on its way to its place. */
  drawn = new Map();
  frame = 0;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {Moment} moment
   * @param {(node: TreeNode) => void} onPick Is told of the node nearest to a click.
   */
  constructor(canvas, moment, onPick) {
    this.canvas = canvas;
    this.layout = layOut(moment);
    new ResizeObserver(() => this.redraw()).observe(canvas);
    let travel = 0;
    canvas.addEventListener("pointerdown", ({ pointerId }) => {
      canvas.setPointerCapture(pointerId);
      travel = 0;
    });
    canvas.addEventListener("pointermove", ({ pointerId, movementX, movementY }) => {
      travel += Math.hypot(movementX, movementY);
      if (canvas.hasPointerCapture(pointerId)) this.pan(-movementX, -movementY);
    });
    canvas.addEventListener("click", ({ offsetX, offsetY }) => {
      /** @param {[TreeNode, Point]} entry */
      const gap = ([, { x, y }]) => Math.hypot(x - offsetX, y - offsetY);
      if (travel < 8) onPick([...this.drawn].reduce((a, b) => (gap(a) <= gap(b) ? a : b))[0]);
    });
    canvas.addEventListener("wheel", (event) => {
      event.preventDefault();
      const x = event.offsetX - canvas.clientWidth / 2;
      const y = event.offsetY - canvas.clientHeight / 2;
      this.pan(x, y);
      this.zoomBy(2 ** (-event.deltaY / 200));
      this.pan(-x, -y);
    });
  }

  /** The pixels for a column, for a row, and for a node, now and when the whole tree fits. */
  get scale() {
    const { canvas, layout } = this;
    const largest = 7 * parseFloat(getComputedStyle(canvas).fontSize);
    const wide = Math.min((canvas.clientWidth - 2 * MARGIN) / layout.extent.x, largest);
    const high = Math.min((canvas.clientHeight - 2 * MARGIN) / layout.extent.y / ROW, largest);
    const fitting = Math.min(wide, high);
    const size = Math.max(fitting, Math.min(this.zoom, 2 * largest));
    return { x: Math.max(wide, size), y: ROW * Math.max(high, size), size, fitting };
  }

  /** @param {Moment} moment Its board is brought to the middle. */
  show(moment = this.layout.moment) {
    this.layout = layOut(moment);
    this.centre = { ...this.centre, ...this.layout.places.get(moment.current) };
    this.redraw(matchMedia("(prefers-reduced-motion)").matches ? 1 : 0.25);
  }

  /** @param {number} factor With 0 the whole tree fits, and goes on doing so as it grows. */
  zoomBy(factor) {
    const { size, fitting } = this.scale;
    this.zoom = size * factor > fitting ? size * factor : 0;
    return this;
  }

  /**
   * @param {number} x
   * @param {number} y
   */
  pan(x, y) {
    const { scale, centre } = this;
    this.centre = { x: centre.x + x / scale.x, y: centre.y + y / scale.y };
    this.redraw();
  }

  /** @param {number} share Each frame takes a node this part of the rest of its way. */
  redraw(share = 1) {
    cancelAnimationFrame(this.frame);
    this.frame = requestAnimationFrame(() => {
      const { scale, centre, canvas, drawn: before } = this;
      const { moment, places, extent } = this.layout;
      const half = { x: canvas.clientWidth / 2, y: canvas.clientHeight / 2 };
      for (const axis of /** @type {const} */ (["x", "y"])) {
        const room = (half[axis] - MARGIN) / scale[axis];
        const least = axis === "x" ? Math.min(room, extent.x / 2) : room;
        centre[axis] = Math.max(least, Math.min(centre[axis], extent[axis] - room));
      }
      let farthest = 0;
      this.drawn = new Map();
      for (const [node, place] of places) {
        const x = half.x + (place.x - centre.x) * scale.x;
        const y = half.y + (place.y - centre.y) * scale.y;
        const from = before.get(node) ?? this.drawn.get(moment.parentOf(node)) ?? { x, y };
        const [right, down] = [x - from.x, y - from.y];
        farthest = Math.max(farthest, Math.hypot(right, down));
        this.drawn.set(node, { x: from.x + share * right, y: from.y + share * down });
      }
      new Painter(canvas, moment, scale.size).paint(this.drawn);
      if (farthest > 0.5 && share < 1) this.redraw(share);
    });
  }
}
